package policytest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// Run runs the tests in files and folders. A mistake in a file is an error; a case that fails is in the report.
func Run(ctx context.Context, paths ...string) (*Report, error) {
	found, err := find(paths)
	if err != nil {
		return nil, err
	}
	run := &runner{report: Report{Rules: []Rule{}}, tested: map[string]bool{}}
	for _, file := range found.tests {
		if err := run.runFile(ctx, file); err != nil {
			return nil, err
		}
	}
	run.report.Untested = slices.DeleteFunc(found.declared, func(u Untested) bool { return run.tested[u.Name] })
	return &run.report, nil
}

type runner struct {
	report Report
	// tested has each object that a test includes, as Kind/name.
	tested map[string]bool
}

// runFile treats the file's other documents as manifests for its tests.
func (r *runner) runFile(ctx context.Context, file string) error {
	documents, err := readFile(file)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(documents), isTest)
	if len(others) == len(documents) {
		return fmt.Errorf("%s holds no document with kind: %s", file, Kind)
	}
	for _, source := range documents {
		if !isTest(source) {
			continue
		}
		if err := r.runTest(ctx, file, source, others); err != nil {
			return err
		}
	}
	return nil
}

// testRun is one test, while its cases run.
type testRun struct {
	report  *Report
	file    string
	shared  setting
	objects manifests
	usage   *usage
}

func (r *runner) runTest(ctx context.Context, file string, source manifest.Document, beside []manifest.Document) error {
	parsed, cases, err := decodeTest(source)
	if err != nil {
		return err
	}
	included, err := readIncludes(filepath.Dir(file), parsed.Include)
	if err != nil {
		return fmt.Errorf("%s: %w", source.Source, err)
	}
	objects, err := declare(slices.Concat(included, beside))
	if err != nil {
		return err
	}
	if objects, err = objects.with(parts(source, source.Source+": ", "objects", parsed.Objects)...); err != nil {
		return err
	}
	// Check what all cases share first, so that a mistake in it is not blamed on the first case.
	shared, err := newWorld(objects, setting{Now: parsed.Now}, setting{})
	if err != nil {
		return fmt.Errorf("%s: %w", source.Source, err)
	}
	r.report.cover(shared, "", v1alpha1.Preview{})
	for _, object := range objects {
		r.tested[object.String()] = true
	}

	run := &testRun{report: &r.report, file: file, shared: parsed.setting, objects: objects, usage: newUsage()}
	run.usage.given(source.Source, parsed.setting, objects)
	failedBefore := len(r.report.Failed())
	for _, testCase := range cases {
		if err := run.runCase(ctx, testCase); err != nil {
			return fmt.Errorf("%s: %w", testCase.source.Source, err)
		}
	}
	// A case that failed may have stopped before it read its part, and its diff says more.
	if len(r.report.Failed()) > failedBefore {
		return nil
	}
	return run.usage.check()
}

func (t *testRun) runCase(ctx context.Context, c testCase) error {
	objects, err := t.objects.without(c.Without)
	if err != nil {
		return err
	}
	if objects, err = objects.with(parts(c.source, "", "objects", c.Objects)...); err != nil {
		return err
	}
	w, err := newWorld(objects, t.shared, c.setting)
	if err != nil {
		return err
	}
	definition := w.definition(c.Request.Action)
	if definition == nil {
		// Not a denial: a case that expects one would pass on a misspelling.
		return fmt.Errorf("request.action: no ActionDefinition named %q is included", c.Request.Action)
	}
	if err := cmp.Or(objects.checkNamespaces(w.tenant), checkArgumentSlips(c.source, definition)); err != nil {
		return err
	}
	t.usage.given(c.source.Source, c.setting, objects)
	w.usage = t.usage
	if err := w.noteControls(); err != nil {
		return err
	}
	decision, err := decide(ctx, w, definition, c.Request)
	if err != nil {
		return err
	}
	if err := t.checkFacts(w, objects); err != nil {
		return err
	}

	result := Result{File: t.file, Name: c.Name}
	if result.Diff, err = c.Expect.diff(decision, definition); err != nil {
		return err
	}
	result.Passed = result.Diff == ""
	if !result.Passed {
		result.Decision = fmt.Sprintf("%s: %s", requester.OutcomeOf(decision), decision.Message)
	}
	t.report.Cases = append(t.report.Cases, result)
	t.report.cover(w, c.Request.Action, decision)
	return nil
}

// checkFacts checks the objects that the cases have read, and the records.
func (t *testRun) checkFacts(w *world, objects manifests) error {
	optional, err := optionalFieldsOf(w)
	if err != nil {
		return err
	}
	for _, object := range objects {
		if !t.usage.wasRead(object) || object.isControl() {
			continue
		}
		if err := object.checkAsRead(w); err != nil {
			return err
		}
		if err := optional.check(object.JSON); err != nil {
			return fmt.Errorf("%s: %s: %w", object.Source, object.header, err)
		}
	}
	for _, record := range w.records {
		if err := optional.check(record.Body); err != nil {
			return fmt.Errorf("the record %s: %w", record.place(), err)
		}
	}
	return nil
}

// decide takes a request through admission's checks and the operator's evaluation.
func decide(
	ctx context.Context, w *world, definition *v1alpha1.ActionDefinition, spec v1alpha1.ActionRequestSpec,
) (v1alpha1.Preview, error) {
	request := &v1alpha1.ActionRequest{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: w.tenant, Name: "policy-test", UID: "policy-test", CreationTimestamp: metav1.NewTime(w.now),
		},
		Spec: spec,
	}
	request.Spec.Principal = w.principal.Principal
	vault, err := seal.ThrowawayVault(request.Namespace, request.Name, request.Spec.Principal.Username)
	if err != nil {
		return v1alpha1.Preview{}, err
	}
	ctx = expr.WithTimer(ctx, fairshare.Timed)
	var preview v1alpha1.Preview
	if err := policy.Admit(ctx, definition, request, vault); err != nil {
		preview.State = status.Of(err)
	} else {
		preview = policy.Evaluate(ctx, w, request, vault, w.now).Preview()
	}
	// That depends on the machine, so no case may expect it.
	if preview.Reason == v1alpha1.ReasonEvaluationTimedOut {
		return preview, errors.New(preview.Message)
	}
	return preview, nil
}
