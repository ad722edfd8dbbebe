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
