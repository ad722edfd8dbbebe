package redact_test

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/test/property"
)

// nearTheLimit is text of any width per code point, sometimes made to look cut.
var nearTheLimit = rapid.Custom(func(t *rapid.T) string {
	filler := strings.Repeat(rapid.SampledFrom([]string{"a", "é", "😀"}).Draw(t, "filler"), rapid.SampledFrom([]int{0, 500, 511, 512, 513, 900}).Draw(t, "length"))
	return filler + property.Text().Draw(t, "tail") + rapid.SampledFrom([]string{"", "", redact.Truncated}).Draw(t, "ending")
})

func viewOf(t rapid.TB, arguments map[string]any) (*v1alpha1.View, map[string]any) {
	shown, digests := redact.Truncate(arguments, func(string) bool { return true })
	return &v1alpha1.View{Arguments: &runtime.RawExtension{Raw: []byte(property.JSON(t, shown))}, ArgumentDigests: digests}, shown
}

func TestEveryViewCanBeVerified(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		arguments := property.Object(2).Draw(t, "others")
		text := nearTheLimit.Draw(t, "text")
		arguments["text"], arguments["nested"] = text, []any{map[string]any{"text": nearTheLimit.Draw(t, "nested")}}
		made, shown := viewOf(t, arguments)

		want := maps.Clone(arguments)
		if runes := []rune(text); len(runes) > 512 {
			want["text"] = string(runes[:512]) + "…[TRUNCATED]"
		}
		if !reflect.DeepEqual(shown, want) {
			t.Fatalf("shown %q, want %q", shown, want)
		}
		full, err := redact.Verify(made, arguments)
		if err != nil || property.JSON(t, full) != property.JSON(t, arguments) {
			t.Fatalf("got %v, %v", full, err)
		}
	})
}

func TestVerifyRefusesWhatItCannotCheck(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := strings.Repeat("a", redact.Limit+1) + nearTheLimit.Draw(t, "hidden")
		copies := map[string]any{"text": text}
		made, shown := viewOf(t, copies)
		switch rapid.SampledFrom([]string{"other copy", "no copy", "no digest", "other beginning", "nested"}).Draw(t, "flaw") {
		case "other copy":
			copies["text"] = text + "!"
		case "no copy":
			copies = nil
		case "no digest":
			made.ArgumentDigests = nil
		case "other beginning":
			made.Arguments.Raw = []byte(property.JSON(t, map[string]any{"text": "b" + shown["text"].(string)[1:]}))
		case "nested":
			made.Arguments.Raw, copies = []byte(property.JSON(t, map[string]any{"list": []any{shown}})), map[string]any{"list": []any{copies}}
		}
		if _, err := redact.Verify(made, copies); err == nil {
			t.Fatal("it was accepted")
		}
	})
}

func TestDigestIsPlainSHA256(t *testing.T) {
	// printf abc | sha256sum
	if got := redact.Digest("abc"); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Error(got)
	}
}
