package policytest

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/spelling"
)

// optionalRead matches a.?b, has(a.b), a[?'b'] and 'b' in a.
var optionalRead = regexp.MustCompile(`\.\?(\w+)|has\([^()]*\.(\w+)\)|\[\?'([^']+)'\]|'([^' ]+)' in `)

// optionalFields are the fields that the rules can do without, and the labels that policies select by.
// Misspelling any other in a test's objects or records makes an expression fail, which the case then shows.
type optionalFields struct {
	names map[string]bool
	// rules is the text of the definitions and policies.
	rules string
}

func optionalFieldsOf(w *world) (optionalFields, error) {
	text, err := json.Marshal([]any{w.definitions, w.policies})
	fields := optionalFields{names: map[string]bool{}, rules: string(text)}
	for _, match := range optionalRead.FindAllStringSubmatch(fields.rules, -1) {
		fields.names[strings.Join(match[1:], "")] = true
	}
	for _, policy := range w.policies {
		if selector := policy.Spec.Match.NamespaceSelector; selector != nil {
			for label := range selector.MatchLabels {
				fields.names[label] = true
			}
			for _, requirement := range selector.MatchExpressions {
				fields.names[requirement.Key] = true
			}
		}
	}
	return fields, err
}

// check refuses a key that no rule mentions, where it stands in the place of an optional field of nearly its name.
func (o optionalFields) check(raw []byte) error {
	if len(raw) == 0 {
		return nil
	}
	return manifest.Walk(raw, func(path []string, value any) error {
		fields, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			meant := meantBy(key, maps.Keys(o.names))
			if _, hasBoth := fields[meant]; meant != "" && !hasBoth && !o.mentions(key) {
				return fmt.Errorf("no rule reads %s; did you mean %s?", manifest.FieldPath(append(path, key)), meant)
			}
		}
		return nil
	})
}

func (o optionalFields) mentions(key string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(key) + `\b`).MatchString(o.rules)
}

// resembles is true of a name and of a typo of it.
func resembles(name, known string) bool { return name == known || spelling.Typo(name, known) }

// meantBy returns the first, in sorted order, of the known names that an unknown one is a typo of.
// It is empty if there is none, or if the name is known.
func meantBy(name string, known iter.Seq[string]) string {
	return spelling.Mistyped(name, slices.Sorted(known))
}
