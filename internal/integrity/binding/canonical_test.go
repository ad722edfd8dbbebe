package binding_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/gowebpki/jcs"
	"pgregory.net/rapid"

	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/test/property"
)

// released is how the first release made canonical JSON. Stored digests and seals depend on its exact bytes.
func released(value any) ([]byte, error) {
	raw, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	// The library takes only an object or an array at the top.
	wrapped, err := jcs.Transform(slices.Concat([]byte("["), raw, []byte("]")))
	if err != nil {
		return nil, err
	}
	return wrapped[1 : len(wrapped)-1], nil
}

func expectAsReleased(t rapid.TB, value any) {
	got, err := binding.Canonical(value)
	if errors.Is(err, binding.ErrInexactNumber) {
		return
	}
	want, wantErr := released(value)
	if string(got) != string(want) || (err == nil) != (wantErr == nil) {
		t.Fatalf("got %q, %v; want %q, %v", got, err, want, wantErr)
	}
}

func TestCanonicalGivesTheReleasedBytes(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		expectAsReleased(t, property.Value(3).Draw(t, "value"))
		numbers := rapid.Float64Range(-binding.MaxExactInteger, binding.MaxExactInteger)
		expectAsReleased(t, rapid.MapOf(rapid.String(), numbers).Draw(t, "numbers"))
	})
}

func FuzzCanonical(f *testing.F) {
	for _, seed := range []string{
		`{"\ufb33":-0,"\ud83d\ude00":[1.0,2e-7,1e-400,-0.0,0.000001],"":{"b":null,"a":"<\u2028\u007f\b"}}`,
		`{"a":1,"\u0061":2}`, `"\ud800\u0041"`, `"\udc00"`, `"\uffff\ufffd"`, "\"\xff\"",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { expectAsReleased(t, json.RawMessage(text)) })
}

func BenchmarkCanonical(b *testing.B) {
	subject, view := bound(b)
	for name, canonical := range map[string]func(any) ([]byte, error){"now": binding.Canonical, "released": released} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := canonical([]any{subject, view}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
