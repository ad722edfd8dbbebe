// Package property runs property tests under a fixed seed, and has the generators that several packages share.
package property

import (
	"encoding/json"
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with the same cases on every run. -rapid.seed and -rapid.checks explore others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{
		"rapid.seed": "8785", "rapid.checks": "400", "rapid.nofailfile": "true",
	} {
		if given[name] {
			continue
		}
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Text is any text, rich in the pieces that mean something to a template, JSON, a URL, HTML or a terminal.
func Text() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{
		"${", "}", "${args.other}", `"`, "'", `\`, "/", "..", "?", "&", "=", "#",
		"%2F", "+", " ", "<b>", "[", "]", "\r\n", "\x1b[2J", "\u202e", "é", "😀",
	}))
	return rapid.Custom(func(t *rapid.T) (text string) {
		for _, part := range rapid.SliceOfN(piece, 0, 5).Draw(t, "pieces") {
			text += part
		}
		return text
	})
}

// Value is a JSON value, nested to the given depth at most, whose numbers JSON keeps exact.
func Value(depth int) *rapid.Generator[any] {
	const exact = 1<<53 - 1
	kinds := []*rapid.Generator[any]{
		Text().AsAny(), rapid.Bool().AsAny(), rapid.Int64Range(-exact, exact).AsAny(),
		rapid.Map(rapid.Int32(), func(n int32) any { return float64(n) + 0.25 }),
		rapid.Map(rapid.Bool(), func(bool) any { return nil }),
	}
	if depth > 0 {
		kinds = append(kinds, rapid.SliceOfN(Value(depth-1), 0, 3).AsAny(), Object(depth-1).AsAny())
	}
	return rapid.OneOf(kinds...)
}

// Object is a JSON object of Values.
func Object(depth int) *rapid.Generator[map[string]any] {
	return rapid.MapOfN(Text(), Value(depth), 0, 4)
}

// JSON encodes a value, with its keys sorted, or fails the test.
func JSON(t rapid.TB, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}
