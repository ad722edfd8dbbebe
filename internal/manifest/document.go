// Package manifest reads YAML and JSON as kubectl would, and refuses what kubectl would silently misread.
package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	strictjson "sigs.k8s.io/json"
)

// MaxBytes bounds one file.
const MaxBytes = 8 << 20

// syntaxHint lists the usual causes, which the parser's own words don't name.
const syntaxHint = "look for a tab, a no-break space, a Markdown fence, a // comment or a missing quote"

// Document is one YAML document or JSON value.
type Document struct {
	// Source is the file, and the line at which a YAML document begins.
	Source string
	JSON   json.RawMessage
	// Slips are the values that may read otherwise than they look.
	Slips []Slip
}

// Text reads UTF-8, or UTF-16 with a byte-order mark.
func Text(name string, input io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(input, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, MaxBytes>>20)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), text); err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	return text, nil
}

// TextFile is Text for a path.
func TextFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Text(path, file)
}

// ReadFile is Parse for a path.
func ReadFile(path string) ([]Document, error) {
	text, err := TextFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse returns the documents in UTF-8 text that are not empty. cli-runtime's resource.Builder can't take its place:
// that converts YAML to JSON first, which loses the line numbers and everything that a Slip is about.
func Parse(name string, text []byte) ([]Document, error) {
	// JSON has escapes that YAML lacks.
	if json.Valid(text) {
		return []Document{{Source: name, JSON: text, Slips: repeatedKeys(name, text)}}, nil
	}
	var documents []Document
	file := &yamlFile{
		name: name, lines: lineBreak.Split(string(text), -1), runes: map[int][]rune{}, found: map[*yaml.Node]finding{},
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w (%s)", name, err, syntaxHint)
		}
		source := fmt.Sprintf("%s:%d", name, root.Content[0].Line)
		file.retag(root.Content[0], false)
		var value any
		if err := root.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		if value != nil {
			documents = append(documents, Document{source, encoded, file.slips(root.Content[0], nil)})
		}
	}
}

// Decode fills a struct, and names any field that is unknown, repeated or of the wrong type.
func (d Document) Decode(into any) error {
	for _, slip := range d.Slips {
		if slip.Kind == Number {
			return slip
		}
	}
	if err := Unmarshal(d.JSON, into); err != nil {
		return fmt.Errorf("%s: %w", d.Source, err)
	}
	return nil
}

// Unmarshal is Decode for JSON from elsewhere than a file.
func Unmarshal(raw []byte, into any) error {
	mistakes, err := strictjson.UnmarshalStrict(raw, into)
	if err == nil {
		return errors.Join(mistakes...)
	}
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if !isMismatch {
		return err
	}
	// The library's path also has the names of embedded structs, which no file does.
	unwritten := func(name string) bool { return !bytes.Contains(raw, []byte(`"`+name+`"`)) }
	path := slices.DeleteFunc(strings.Split(mismatch.Field, "."), unwritten)
	found, field, wanted := mismatch.Value, cmp.Or(strings.Join(path, "."), "the top level"), mismatch.Type.String()
	switch {
	case wanted == "string" && (found == "number" || found == "bool"):
		return fmt.Errorf("%s must be a string; put it in quotes", field)
	case strings.HasPrefix(wanted, "int"):
		return fmt.Errorf("%s must be a whole number, with no point or quotes", field)
	case strings.HasPrefix(wanted, "[]"):
		return fmt.Errorf("%s must be a list", field)
	default:
		return fmt.Errorf("%s can't be of type %s", field, found)
	}
}

// CheckNumbers names the first number in a JSON value that Kubernetes would round.
func CheckNumbers(name string, raw []byte) error {
	root, err := Value(raw)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return walk([]string{name}, root, func(path []string, value any) error {
		if number, ok := value.(json.Number); ok && !exact(number.String()) {
			return fmt.Errorf("%s has more digits than a JSON number can hold", FieldPath(path))
		}
		return nil
	})
}

// Value decodes JSON of any shape, with numbers as they were written.
func Value(raw []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// exact reports whether a decimal number keeps all its digits in a float64.
func exact(number string) bool {
	parsed, err := strconv.ParseFloat(number, 64)
	return err == nil && significantDigits(number) == significantDigits(strconv.FormatFloat(parsed, 'e', -1, 64))
}

func significantDigits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.Replace(mantissa, ".", "", 1), "+-0")
}

// Walk visits every value within a JSON document, parents first and in a fixed order.
func Walk(raw []byte, visit func(path []string, value any) error) error {
	root, err := Value(raw)
	if err != nil {
		return err
	}
	return walk(nil, root, visit)
}

func walk(path []string, value any, visit func(path []string, value any) error) error {
	if err := visit(path, value); err != nil {
		return err
	}
	fields, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if err := walk(append(path, key), fields[key], visit); err != nil {
			return err
		}
	}
	items, _ := value.([]any)
	for i, item := range items {
		if err := walk(append(path, strconv.Itoa(i)), item, visit); err != nil {
			return err
		}
	}
	return nil
}
