package expr

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// Absent is the value of an empty optional. A field or item with that value is left out.
type Absent struct{}

// adapter gives CEL maps that iterate in key order, since Go's random order would make rendering unrepeatable.
type adapter struct{}

func (a adapter) NativeToValue(value any) ref.Val {
	switch value := value.(type) {
	case map[string]any:
		return sortedMap{types.NewStringInterfaceMap(a, value), value}
	case []any:
		return types.NewDynamicList(a, value)
	default:
		return types.DefaultTypeAdapter.NativeToValue(value)
	}
}

type sortedMap struct {
	traits.Mapper
	native map[string]any
}

func (m sortedMap) Iterator() traits.Iterator {
	return types.NewStringList(adapter{}, slices.Sorted(maps.Keys(m.native))).Iterator()
}

func (m sortedMap) IsZeroValue() bool { return len(m.native) == 0 }

// native turns a CEL value into what encoding/json would hold, with integers as int64.
func native(value ref.Val) (any, error) {
	switch value := value.(type) {
	case types.Bool, types.Int, types.String:
		return value.Value(), nil
	case types.Null:
		return nil, nil
	case types.Uint:
		return native(value.ConvertToType(types.IntType))
	case types.Double:
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			return nil, errors.New("the result is not a finite number")
		}
		return float64(value), nil
	case types.Bytes:
		return base64.StdEncoding.EncodeToString(value), nil
	case types.Timestamp:
		return value.UTC().Format(time.RFC3339Nano), nil
	case types.Duration:
		return value.String(), nil
	case *types.Optional:
		if !value.HasValue() {
			return Absent{}, nil
		}
		return native(value.GetValue())
	case traits.Mapper:
		return nativeObject(value)
	case traits.Lister:
		return nativeList(value)
	case *types.Err:
		return nil, value
	default:
		return nil, fmt.Errorf("a %s has no JSON form; convert it with string()", value.Type().TypeName())
	}
}

func nativeObject(value traits.Mapper) (any, error) {
	object := map[string]any{}
	for keys := value.Iterator(); keys.HasNext() == types.True; {
		key := keys.Next()
		name, isText := key.(types.String)
		if !isText {
			return nil, errors.New("a map's keys must be strings")
		}
		field, err := native(value.Get(key))
		if err != nil {
			return nil, err
		}
		if field != (Absent{}) {
			object[string(name)] = field
		}
	}
	return object, nil
}

func nativeList(value traits.Lister) (any, error) {
	list := []any{}
	for items := value.Iterator(); items.HasNext() == types.True; {
		item, err := native(items.Next())
		if err != nil {
			return nil, err
		}
		if item != (Absent{}) {
			list = append(list, item)
		}
	}
	return list, nil
}

// Text writes a value as it stands inside text: a number with no exponent, a list or object as JSON.
func Text(value any) (string, error) {
	switch value := value.(type) {
	case nil, Absent:
		return "", errors.New("there is no value to put into the text")
	case string:
		return value, nil
	case int64:
		return strconv.FormatInt(value, 10), nil
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	default:
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(value)
		return strings.TrimSuffix(text.String(), "\n"), err
	}
}

// MapLeaves copies a JSON tree, passing each value that is no list or object through replace, in a fixed order.
// The path that replace is given is overwritten afterwards.
func MapLeaves(value any, path Path, replace func(path Path, leaf any) any) any {
	path = slices.Clone(path)
	var walk func(value any) any
	below := func(key string, value any) any {
		path = append(path, key)
		value = walk(value)
		path = path[:len(path)-1]
		return value
	}
	walk = func(value any) any {
		switch value := value.(type) {
		case map[string]any:
			object := make(map[string]any, len(value))
			for _, key := range slices.Sorted(maps.Keys(value)) {
				object[key] = below(key, value[key])
			}
			return object
		case []any:
			list := make([]any, len(value))
			for i, item := range value {
				list[i] = below(strconv.Itoa(i), item)
			}
			return list
		default:
			return replace(path, value)
		}
	}
	return walk(value)
}
