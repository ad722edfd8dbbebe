// Package policytest runs tests of definitions and policies offline, through the operator's own evaluation.
package policytest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/manifest"
)

// Kind marks a test. It is a file format and not a resource: no cluster serves it.
const Kind = "PolicyTest"

type test struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Include lists files and folders of manifests, relative to the test's file.
	Include []string `json:"include"`
	setting
	// Cases are decoded one by one, so that a mistake names its case.
	Cases []json.RawMessage `json:"cases"`
}

// setting is the world that a request meets. A case's is laid over its test's.
type setting struct {
	Tenant    string     `json:"tenant"`
	Principal *principal `json:"principal"`
	Now       string     `json:"now"`
	// Objects are added, or merged into the object of the same kind and name.
	Objects []json.RawMessage `json:"objects"`
	Records []record          `json:"records"`
	Spent   []spending        `json:"spent"`
}

type principal struct {
	v1alpha1.Principal
	Person bool `json:"person"`
}

// record is a Provider's reply to the read of an outside target or fact.
type record struct {
	Provider string `json:"provider"`
	// Path finds a record of a web API. Name finds any other, with Kind where two kinds have that name.
	Path    string            `json:"path"`
	Kind    string            `json:"kind"`
	Name    string            `json:"name"`
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers"`
	Body    json.RawMessage   `json:"body"`
}

func (r record) place() string {
	if r.Kind != "" {
		return r.Kind + "/" + r.Name
	}
	return r.Path + r.Name
}

// spending is what other requests have taken from a budget.
type spending struct {
	// Budget is policy/budget.
	Budget string `json:"budget"`
	// Per limits the entry to one value of the budget's per.
	Per    string `json:"per"`
	Amount int64  `json:"amount"`
}

type testCase struct {
	Name string `json:"name"`
	setting
	// Without removes objects, each given as Kind/name.
	Without []string                   `json:"without"`
	Request v1alpha1.ActionRequestSpec `json:"request"`
	Expect  expectation                `json:"expect"`

	// source names the case in messages, and has the slips within it.
	source manifest.Document
}

// defaultNow is fixed, so that a test gives the same result on every day. It is a Monday.
var defaultNow = time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC)

func decodeTest(source manifest.Document) (parsed test, cases []testCase, err error) {
	if err := checkTestSlips(source); err != nil {
		return parsed, nil, err
	}
	if err := source.Decode(&parsed); err != nil {
		return parsed, nil, err
	}
	if err := cmp.Or(parsed.check(), checkValues(source.JSON)); err != nil {
		return parsed, nil, fmt.Errorf("%s: %w", source.Source, err)
	}
	cases = make([]testCase, len(parsed.Cases))
	for i, raw := range parsed.Cases {
		c := &cases[i]
		err := manifest.Unmarshal(raw, c)
		c.source = source.Part(fmt.Sprintf("%s: cases[%d] %q", source.Source, i, c.Name), raw, "cases", strconv.Itoa(i))
		if err := cmp.Or(err, checkValues(raw), c.check(cases[:i])); err != nil {
			return parsed, nil, fmt.Errorf("%s: %w", c.source.Source, err)
		}
	}
	return parsed, cases, nil
}

func (t test) check() error {
	switch {
	case t.Kind != Kind:
		return fmt.Errorf("kind must be %s", Kind)
	case t.APIVersion != v1alpha1.GroupVersion.String():
		return fmt.Errorf("apiVersion must be %s", v1alpha1.GroupVersion)
	case len(t.Cases) == 0:
		return errors.New("cases is empty")
	}
	return t.setting.check()
}

func (c testCase) check(earlier []testCase) error {
	switch {
	case c.Name == "":
		return errors.New("name is required")
	case slices.ContainsFunc(earlier, func(other testCase) bool { return other.Name == c.Name }):
		return errors.New("name is used by an earlier case")
	case c.Request.Action == "":
		return errors.New("request.action is required")
	case !reflect.ValueOf(c.Request.Principal).IsZero():
		return errors.New("request.principal belongs beside request, as principal")
	case c.Request.Cancel || c.Request.Seal != nil || c.Request.RepeatOf != "":
		return errors.New("request.cancel, seal and repeatOf have no effect in a test; remove them")
	}
	return cmp.Or(c.setting.check(), c.Expect.check())
}

func (s setting) check() error {
	if s.Tenant != "" && len(validation.IsDNS1123Label(s.Tenant)) > 0 {
		return fmt.Errorf("tenant %q can't be a namespace's name; use lower-case letters, digits and hyphens", s.Tenant)
	}
	for i, given := range s.Records {
		sameRead := func(other record) bool { return other.Provider == given.Provider && other.place() == given.place() }
		if slices.ContainsFunc(s.Records[:i], sameRead) {
			return fmt.Errorf("records[%d] has the provider and path or name of an earlier record; keep one", i)
		}
		if given.Status != 0 && (given.Status < 200 || given.Status > 599) {
			return fmt.Errorf("records[%d].status must be from 200 to 599", i)
		}
	}
	for i, given := range s.Spent {
		covers := func(other spending) bool {
			return other.Budget == given.Budget && (other.Per == "" || other.Per == given.Per)
		}
		if slices.ContainsFunc(s.Spent[:i], covers) {
			return fmt.Errorf("spent[%d] is hidden by an earlier entry for its budget; remove it, or put it first", i)
		}
		if given.Amount < 0 {
			return fmt.Errorf("spent[%d].amount can't be negative", i)
		}
	}
	return nil
}

// checkValues refuses the nulls and empty strings of a test or a case, which would decode as if they were left out.
func checkValues(raw []byte) error {
	return manifest.Walk(raw, func(path []string, value any) error {
		if field := keysOf(path); freeForm.MatchString(field) || strings.HasPrefix(field, "cases") {
			return nil
		}
		text, isText := value.(string)
		entry, isObject := value.(map[string]any)
		switch field := manifest.FieldPath(path); {
		case value == nil:
			return fmt.Errorf("%s is null; give it a value, or remove it", field)
		case isText && strings.TrimSpace(text) == "":
			return fmt.Errorf("%s is empty; give it a value, or remove it", field)
		case isObject && keysOf(path) == "spent" && entry["amount"] == nil:
			return fmt.Errorf("%s.amount is required", field)
		}
		return nil
	})
}
