package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// CheckNumbers names the first number in a JSON value that Kubernetes would round.
func CheckNumbers(path string, raw []byte) error {
	value, err := Value(raw)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return checkNumbers(path, value)
}

// Value decodes JSON of any shape, with numbers as they were written.
func Value(raw []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

func checkNumbers(path string, value any) error {
	switch value := value.(type) {
	case json.Number:
		if !exact(value.String()) {
			return fmt.Errorf("%s has more digits than a JSON number can hold", path)
		}
	case []any:
		for i, item := range value {
			if err := checkNumbers(fmt.Sprintf("%s[%d]", path, i), item); err != nil {
				return err
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if err := checkNumbers(path+"."+key, value[key]); err != nil {
				return err
			}
		}
	}
	return nil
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
