package requester

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/arguments"
)

// A call with no key belongs to a series: the calls of one requester to one action, with the same arguments but for
// their secrets. The first request's name is a hash of those, and each later name is a hash of the UID of the request
// before it. So callers that race pick the same name, and only one creates it. The label LabelCall finds the newest
// request without a walk from the first, and stays on only those that a call may still need.
//
// This spares requests and reviews. It is not what keeps an effect from happening twice: the gate's twins do that.

const (
	callHashDigits   = 24
	maxActionInName  = maxNameLength - callHashDigits - 1
	maxSeriesSteps   = 100
	maxLabelsRemoved = 4
	// Comparing secrets takes a call to the API server for each request. Past this many, twins are left to the gate.
	maxComparisons = 16
)

// Match says how a call with no key came by its request.
type Match int

const (
	// Created means that no earlier request answers the call. It is also the Match of a refusal.
	Created Match = iota
	// Joined is a request that was open.
	Joined
	// Collected is one that ended after its caller was told to come back.
	Collected
	// Duplicate is one that was applied, and whose result its caller has had.
	Duplicate
)

type series struct {
	Client
	definition *v1alpha1.ActionDefinition
	wanted     *v1alpha1.ActionRequest
	requester  string
	hash       string
}

// Call is Submit for a call with no key. It creates a request only if no earlier one answers the same call.
func (c Client) Call(
	ctx context.Context, definition *v1alpha1.ActionDefinition, spec v1alpha1.ActionRequestSpec,
) (Report, Match, error) {
	s, err := c.seriesOf(ctx, definition, spec)
	if err != nil {
		return failedCall(err)
	}
	report, createErr := s.createAs(ctx, s.name(s.hash))
	if createErr == nil {
		return report, Created, nil
	}
	// Admission runs before the name is checked, so even after a refusal the first request may exist.
	labelled, err := s.list(ctx)
	if err != nil {
		return failedCall(err)
	}
	if report, match, err := s.search(ctx, labelled); match != Created || err != nil {
		return report, match, err
	}
	if !apierrors.IsAlreadyExists(createErr) {
		return failedCall(createErr)
	}
	report, match, err := s.walk(ctx, s.nextName(labelled))
	if report.createdVersion != "" {
		s.removeLabels(ctx, labelled)
	}
	return report, match, err
}

// Repeat asks again for the effect of a request that was applied or was a duplicate, unless a later request of the
// same call is open or applied. spec needs arguments only if they hold a secret, which the stored request can't supply.
func (c Client) Repeat(
	ctx context.Context, definition *v1alpha1.ActionDefinition, earlier Report, spec v1alpha1.ActionRequestSpec,
) (Report, Match, error) {
	spec.RepeatOf = earlier.Request
	if earlier.DuplicateOf != "" {
		spec.RepeatOf = earlier.DuplicateOf
	}
	if spec.Arguments == nil {
		spec.Arguments = &runtime.RawExtension{Raw: argumentsOf(earlier.stored)}
		if bytes.Contains(spec.Arguments.Raw, []byte(`"`+seal.WithheldPrefix)) {
			return Report{}, Created, fmt.Errorf("request %s holds a secret, which is not kept in a form that can be "+
				"sent again. Give the first call's input as arguments", earlier.Request)
		}
	} else if same, err := c.sameArguments(ctx, earlier.stored, &v1alpha1.ActionRequest{Spec: spec}); err != nil {
		return failedCall(err)
	} else if !same {
		return Report{}, Created, fmt.Errorf("request %s had other arguments. Give its own, unchanged", earlier.Request)
	}
	s, err := c.seriesOf(ctx, definition, spec)
	if err != nil {
		return failedCall(err)
	}
	return s.walk(ctx, s.nameAfter(earlier.stored))
}

// NoteAnswered records that a call with no key was told to come back, or that it has now had its answer.
func (c Client) NoteAnswered(ctx context.Context, report Report) error {
	if !report.Keyless() || isAwaited(report) != report.Final {
		return nil
	}
	value := `"true"`
	if report.Final {
		value = "null"
	}
	return c.patchMetadata(ctx, report.Request, "annotations", v1alpha1.AnnotationAwaited, value)
}

func isAwaited(report Report) bool {
	return metav1.HasAnnotation(report.stored.ObjectMeta, v1alpha1.AnnotationAwaited)
}

func (c Client) patchMetadata(ctx context.Context, name, field, key, value string) error {
	request := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: c.Tenant, Name: name}}
	patch := fmt.Appendf(nil, `{"metadata":{%q:{%q:%s}}}`, field, key, value)
	return c.Kube.Patch(ctx, request, client.RawPatch(types.MergePatchType, patch))
}

func failedCall(err error) (Report, Match, error) {
	if report, refused := refusalOf("", err); refused {
		return report, Created, nil
	}
	return Report{}, Created, fmt.Errorf("the request may or may not be stored; make the same call again: %w", err)
}

func (c Client) seriesOf(
	ctx context.Context, definition *v1alpha1.ActionDefinition, spec v1alpha1.ActionRequestSpec,
) (s series, err error) {
	spec.Action = definition.Name
	s = series{Client: c, definition: definition, wanted: &v1alpha1.ActionRequest{Spec: spec}}
	// Anyone who can list requests could test guesses against a hash of a secret.
	blanked, err := arguments.Blanked(definition, spec.Arguments)
	if err != nil {
		return s, err
	}
	argumentHash, err := binding.Hash(blanked)
	if err != nil {
		return s, err
	}
	s.requester, err = c.username(ctx)
	s.hash = binding.Short(binding.HashOf("call", s.requester, spec.Action, argumentHash), callHashDigits)
	s.wanted.Labels = map[string]string{v1alpha1.LabelCall: s.hash}
	return s, err
}

func (s series) name(hash string) string {
	return strings.TrimRight(fmt.Sprintf("%.*s", maxActionInName, s.definition.Name), ".-") + "-" + hash
}

func (s series) nameAfter(request *v1alpha1.ActionRequest) string {
	return s.name(binding.Short(binding.HashOf("next call", s.requester, string(request.UID)), callHashDigits))
}

// nextName follows the newest request. If that was deleted, the series starts again at a name that callers of the same
// minute share, since a walk from the first could have any length.
func (s series) nextName(labelled []Report) string {
	if len(labelled) > 0 {
		return s.nameAfter(labelled[0].stored)
	}
	minute := time.Now().UTC().Truncate(time.Minute).Format(time.RFC3339)
	return s.name(binding.Short(binding.HashOf("call after a gap", s.hash, minute), callHashDigits))
}

func (s series) createAs(ctx context.Context, name string) (Report, error) {
	request := s.wanted.DeepCopy()
	request.Name = name
	if err := s.create(ctx, request); err != nil {
		return Report{}, err
	}
	return reportOnCreated(request), nil
}

// list returns the requests that have the series' label, newest first.
func (s series) list(ctx context.Context) (reports []Report, err error) {
	var list v1alpha1.ActionRequestList
	err = s.Kube.List(ctx, &list, client.InNamespace(s.Tenant), client.MatchingLabels(s.wanted.Labels),
		client.MatchingFields{"spec.principal.username": s.requester})
	admitted := func(report Report) time.Time {
		if made := report.stored.Spec.Seal; made != nil {
			return made.Time.Time
		}
		return report.stored.CreationTimestamp.Time
	}
	for i := range list.Items {
		reports = append(reports, reportOn(&list.Items[i]))
	}
	slices.SortFunc(reports, func(a, b Report) int { return admitted(b).Compare(admitted(a)) })
	return reports, err
}

// search returns the first of the requests that answers the call.
func (s series) search(ctx context.Context, earlier []Report) (Report, Match, error) {
	candidates := slices.DeleteFunc(slices.Clone(earlier), s.isSpent)
	for _, report := range candidates[:min(len(candidates), maxComparisons)] {
		stored := report.stored.Spec
		if stored.Principal.Username != s.requester || stored.Action != s.definition.Name {
			continue
		}
		same, err := s.sameArguments(ctx, report.stored, s.wanted)
		if err != nil {
			return Report{}, Created, fmt.Errorf("request %s could not be checked; make the same call again: %w",
				report.Request, err)
		}
		if same {
			return report, s.match(report), nil
		}
	}
	return Report{}, Created, nil
}

// match says how a request would answer the call if its arguments are the same.
func (s series) match(report Report) Match {
	if !report.Final {
		return Joined
	}
	spec, age := s.definition.Spec, time.Since(report.EndedAt())
	// Any ending is kept, or a caller that came back to look would ask anew and never hear of a denial.
	// Only a review makes a read too dear to make again.
	keepsEnding := isAwaited(report) && (spec.Impact != v1alpha1.ImpactRead || report.Reviewed())
	inWindow := effect.AddsUp(spec) && age < spec.Effect.RepeatWindow.Or(v1alpha1.DefaultRepeatWindow.Or(0))
	switch {
	case keepsEnding && !report.NameWasUsed() && age < v1alpha1.AwaitedFor:
		return Collected
	case report.Applied() && (inWindow || s.wanted.Spec.RepeatOf != ""):
		return Duplicate
	default:
		return Created
	}
}

func (s series) isSpent(report Report) bool { return s.match(report) == Created }

// walk goes through the series from a name, to the first request that answers the call or else the first free name.
func (s series) walk(ctx context.Context, name string) (Report, Match, error) {
	for range maxSeriesSteps {
		report, createErr := s.createAs(ctx, name)
		if createErr == nil {
			return report, Created, nil
		}
		taken, err := reader.Find[v1alpha1.ActionRequest](ctx, s.Kube, s.Tenant, name)
		if err != nil {
			return failedCall(err)
		}
		if taken == nil {
			return failedCall(createErr)
		}
		if report, match, err := s.search(ctx, []Report{reportOn(taken)}); match != Created || err != nil {
			return report, match, err
		}
		name = s.nameAfter(taken)
	}
	return Report{}, Created, errors.New("this call stored nothing: too many like it have been made meanwhile")
}

// removeLabels keeps the series' list short. A label that stays is removed by a later call.
func (s series) removeLabels(ctx context.Context, earlier []Report) {
	spent := slices.DeleteFunc(earlier, func(report Report) bool { return !s.isSpent(report) })
	for _, report := range spent[:min(len(spent), maxLabelsRemoved)] {
		_ = s.patchMetadata(ctx, report.Request, "labels", v1alpha1.LabelCall, "null")
	}
}
