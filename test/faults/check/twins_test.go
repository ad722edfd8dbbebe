package check_test

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/test/faults/check"
)

// another is a history's request again, as "s", with the same quote and words.
func another(history string) string {
	const first = "actiongate.dev/actionrequests"
	_, rest, _ := strings.Cut(expand(history), first)
	return strings.NewReplacer("/n/r ", "/n/s ", "/n/a ", "/n/b ", `"request":"r"`, `"request":"s"`, `"R"`, `"S"`,
		`"key":"key"`, `"key":"k2"`, `"reference":"key"`, `"reference":"k2"`).Replace(first + rest)
}

func TestTwinsHaveOneEffect(t *testing.T) {
	first := expand(sound) + "\n"
	expect(t, "the same effect twice", first+another(sound), check.Twins)
	expect(t, "other words after a confirmed request", first+edit(t, another(sound), "Hello", "Hi"))

	refused := edit(t, `actiongate.dev/actionrequests/n/s {$REQUEST},"status":{"phase":"CONFLICT","duplicateOf":"r"}}
actiongate.dev/operations/n/s {"status":{"phase":"CONFLICT"}}`)
	expect(t, "a duplicate", first+refused)
	expect(t, "a duplicate of nothing", first+edit(t, refused, `"duplicateOf":"r"`, `"duplicateOf":"x"`), check.Twins)
}

func TestOtherWordsNeedAReviewWhileAnOutcomeIsUnknown(t *testing.T) {
	retry := func(of, made string) string {
		return resolved() + "\n" + edit(t, another(of), "Hello", "Hi", `"principal"`, `"seal":{"time":"`+made+`"},"principal"`)
	}
	const whileUnknown, onceProved = "2030-01-01T00:04:00Z", "2030-01-01T00:06:00Z"
	expect(t, "unreviewed", retry(automatic(), whileUnknown), check.Twins)
	expect(t, "reviewed", retry(edit(t, sound, "600000", "6000"), whileUnknown))
	expect(t, "made once it was proved", retry(automatic(), onceProved))
}
