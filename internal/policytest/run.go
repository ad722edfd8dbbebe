package policytest

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/agent"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/document"
	"actiongate.dev/actiongate/internal/outcome"
	"actiongate.dev/actiongate/internal/seal"
)

// Run runs the tests in files and folders. A mistake in a file is an error; a case that fails is in the report.
func Run(ctx context.Context, paths ...string) (*Report, error) {
	files, err := find(paths)
	if err != nil {
		return nil, err
	}
	report := &Report{Rules: []Rule{}}
	for _, file := range files {
		if err := report.runFile(ctx, file); err != nil {
			return nil, err
		}
	}
	return report, nil
}

// runFile treats the file's other documents as manifests for its tests.
func (r *Report) runFile(ctx context.Context, file string) error {
	documents, err := document.ReadFile(file)
	if err != nil {
		return err
	}
	var tests, others []document.Document
	for _, source := range documents {
		if kind := (metav1.TypeMeta{}); json.Unmarshal(source.JSON, &kind) == nil && kind.Kind == Kind {
			tests = append(tests, source)
		} else {
			others = append(others, source)
		}
	}
	if len(tests) == 0 {
		return fmt.Errorf("%s holds no document with kind: %s", file, Kind)
	}
	for _, source := range tests {
		parsed, cases, err := decodeTest(source)
		if err != nil {
			return err
		}
		objects, err := parsed.manifests(file, source.Source, others)
		if err != nil {
			return err
		}
		// A mistake in what all cases share is none of the first case's.
		if _, err := newWorld(objects, setting{Now: parsed.Now}, setting{}); err != nil {
			return fmt.Errorf("%s: %w", source.Source, err)
		}
		for i, testCase := range cases {
			if err := r.runCase(ctx, file, objects, parsed.setting, testCase); err != nil {
				return fmt.Errorf("%s: cases[%d] %q: %w", source.Source, i, testCase.Name, err)
			}
		}
	}
	return nil
}

func (t test) manifests(file, source string, beside []document.Document) (manifests, error) {
	var included []document.Document
	for i, path := range t.Include {
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(file), path)
		}
		documents, err := readIncluded(path)
		if err != nil {
			return nil, fmt.Errorf("%s: include[%d]: %w", source, i, err)
		}
		included = append(included, documents...)
	}
	return manifests{}.with(slices.Concat(included, beside, inline(source+": objects", t.Objects))...)
}

func (r *Report) runCase(ctx context.Context, file string, objects manifests, shared setting, c testCase) error {
	objects, err := objects.without(c.Without)
	if err != nil {
		return err
	}
	if objects, err = objects.with(inline("objects", c.Objects)...); err != nil {
		return err
	}
	w, err := newWorld(objects, shared, c.setting)
	if err != nil {
		return err
	}
	decision, err := w.decide(ctx, c.Request)
	if err != nil {
		return err
	}
	result := Result{File: file, Name: c.Name}
	if result.Diff, err = c.Expect.diff(decision); err != nil {
		return err
	}
	if result.Passed = result.Diff == ""; !result.Passed {
		result.Decision = fmt.Sprintf("%s: %s", agent.OutcomeOf(decision), decision.Message)
	}
	r.Cases = append(r.Cases, result)
	r.cover(w, c.Request.Action, decision)
	return nil
}

// decide takes a request through admission's checks and the operator's evaluation.
func (w *world) decide(ctx context.Context, spec v1alpha1.ActionRequestSpec) (v1alpha1.Preview, error) {
	request := &v1alpha1.ActionRequest{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.tenant, Name: "policy-test", UID: "policy-test", CreationTimestamp: metav1.NewTime(w.now)},
		Spec:       spec,
	}
	request.Spec.Principal = w.principal.Principal
	definition := w.definition(spec.Action)
	if definition == nil {
		// Not a denial: a case that expects one would pass on a misspelling.
		return v1alpha1.Preview{}, fmt.Errorf("request.action: no ActionDefinition named %q is included", spec.Action)
	}
	vault, err := throwawayVault(request)
	if err != nil {
		return v1alpha1.Preview{}, err
	}
	if err := authority.Admit(definition, request, vault); err != nil {
		return v1alpha1.Preview{State: outcome.Of(err)}, nil
	}
	return authority.Evaluate(ctx, w, request, vault, w.now).Preview(), nil
}

// throwawayVault has a key of zeros. It protects nothing, and keeps runs repeatable.
func throwawayVault(request *v1alpha1.ActionRequest) (*seal.Vault, error) {
	secret := map[string][]byte{}
	id := seal.AddKey(secret, [seal.KeySize]byte{})
	keys, err := seal.Parse(secret)
	if err != nil {
		return nil, err
	}
	return keys.Vault(id, request.Namespace, request.Name, request.Spec.Principal.Username)
}
