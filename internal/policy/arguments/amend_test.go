package arguments_test

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/test/property"
)

func amendable(t rapid.TB, original, amended string, maxEdits int) bool {
	definition := &v1alpha1.ActionDefinition{Spec: v1alpha1.ActionDefinitionSpec{Amendable: []v1alpha1.Amendable{{Argument: "text", MaxEdits: int32(maxEdits)}}}}
	return arguments.CheckAmendments(definition, &v1alpha1.ActionRequest{Spec: v1alpha1.ActionRequestSpec{
		Arguments:  &runtime.RawExtension{Raw: []byte(property.JSON(t, map[string]string{"text": original}))},
		Amendments: map[string]string{"text": amended},
	}}) == nil
}

// levenshtein fills the whole table, where the product looks only at a band of it.
func levenshtein(from, to string) int {
	a, b := []rune(from), []rune(to)
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			switch {
			case i == 0 || j == 0:
				table[i][j] = i + j
			case a[i-1] == b[j-1]:
				table[i][j] = table[i-1][j-1]
			default:
				table[i][j] = 1 + min(table[i-1][j-1], table[i-1][j], table[i][j-1])
			}
		}
	}
	return table[len(a)][len(b)]
}

func TestTheAllowanceIsTheLevenshteinDistanceOfTheWords(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[abé]{1,8}`)
		var original, amended string
		distance := 0
		for _, between := range rapid.SliceOfN(rapid.SampledFrom([]string{" ", ", ", ".\n", " 42 ", "-"}), 1, 3).Draw(t,
			"frame") {
			was, now := word.Draw(t, "was"), word.Draw(t, "now")
			original, amended, distance = original+was+between, amended+now+between, distance+levenshtein(was, now)
		}
		for maxEdits := range distance + 2 {
			if amendable(t, original, amended, maxEdits) != (maxEdits >= distance) {
				t.Fatalf("they are %d edits apart, and the allowance is %d", distance, maxEdits)
			}
		}
	})
}

func TestAnAmendmentChangesOnlyAFewLetters(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		original := rapid.StringMatching(`[ab ,.1$é]{1,12}`).Draw(t, "original")
		runes := []rune(original)
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			at := rapid.IntRange(0, len(runes)).Draw(t, "at")
			runes = slices.Replace(runes, at, min(len(runes), at+rapid.IntRange(0, 1).Draw(t, "removed")),
				[]rune(rapid.StringMatching(`[abé ,2]?`).Draw(t, "added"))...)
		}
		amended, rest := string(runes), strings.NewReplacer("a", "", "b", "", "é", "")
		if amendable(t, original, amended, 2) &&
			(levenshtein(original, amended) > 2 || rest.Replace(original) != rest.Replace(amended)) {
			t.Fatalf("%q was allowed", amended)
		}
	})
}

func TestNumbersLinksAndAddressesCannotBeAmended(t *testing.T) {
	for original, amended := range map[string]string{
		"pay 100 now":             "pay 900 now",
		"about 5k":                "about 5m",
		"see https://a.example/x": "see https://a.example/y",
		"see shop.example.":       "see shap.example.",
		"write to ann@a.example":  "write to anne@a.example",
		"we will pay":             "we will not pay",
		"paid.":                   "paid?",
		"paid":                    "pa\u200bid",
		"due":                     "due\u3164",
	} {
		if amendable(t, original, amended, 16) {
			t.Errorf("%q may become %q", original, amended)
		}
	}
}
