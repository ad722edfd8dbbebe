package policytest

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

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

// usage compares what a test gives its cases with what they read. An object, record or sum under a misspelt name is
// never read, and leaves its case testing something else.
type usage struct {
	settings []givenSetting

	objects sets.Set[objectKey]
	// paths are the reads of each Provider, and sums the values of `per` in each budget.
	paths, sums map[string][]string
}

type objectKey struct {
	kind schema.GroupVersionKind
	name string
}

type givenSetting struct {
	source string
	setting
	objects manifests
}

func newUsage() *usage {
	return &usage{objects: sets.New[objectKey](), paths: map[string][]string{}, sums: map[string][]string{}}
}

func (u *usage) given(source string, given setting, objects manifests) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(object declaration) bool {
		return !object.inTest || object.decides() || object.GroupVersionKind() == crdKind
	})
	u.settings = append(u.settings, givenSetting{source, given, objects})
}

func (u *usage) wasRead(object declaration) bool {
	return u.objects.Has(objectKey{object.GroupVersionKind(), object.Metadata.Name})
}

// check runs after a test's last case.
func (u *usage) check() error {
	for _, given := range u.settings {
		if err := u.checkSetting(given); err != nil {
			return fmt.Errorf("%s: %w", given.source, err)
		}
	}
	return nil
}

func (u *usage) checkSetting(given givenSetting) error {
	for _, object := range given.objects {
		if !u.wasRead(object) {
			return fmt.Errorf("objects: no case reads %s %s; correct its apiVersion, kind or name, or remove it",
				object.APIVersion, object.header)
		}
	}
	for i, record := range given.Records {
		if read := sets.New(u.paths[record.Provider]...); !read.Has(record.place()) {
			return fmt.Errorf("records[%d]: no case reads %s at Provider %s, only %q; correct the path, or remove it",
				i, record.place(), record.Provider, sets.List(read))
		}
	}
	for i, spent := range given.Spent {
		// A test may give someone else's sum to show that it doesn't count, so only a near miss is a mistake.
		charged := sets.New(u.sums[spent.Budget]...)
		if spent.Per == "" || charged.Has(spent.Per) {
			continue
		}
		for _, per := range sets.List(charged) {
			lacksPrefix := strings.HasSuffix(per, ":"+spent.Per) || strings.HasSuffix(per, "/"+spent.Per)
			if lacksPrefix || spelling.Typo(spent.Per, per) {
				return fmt.Errorf("spent[%d].per: no case is charged to %q; did you mean %q?", i, spent.Per, per)
			}
		}
	}
	return nil
}
