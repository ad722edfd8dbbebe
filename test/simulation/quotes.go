package main

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/test/faults/check"
)

// This file models connector/kube for the workload's one Kubernetes change, which gives a quote the state Sent.
// The patch carries the resourceVersion that was just read, and marks the quote with the Operation's key.

// quoteState is what a read of the quote shows of a change.
type quoteState int

const (
	unchanged quoteState = iota
	marked
	// moved means that the quote is gone, or is no longer at the version that was bound.
	moved
)

func (m modelConnector) readQuote(ctx context.Context, call connector.Call) (quote *version, _ quoteState, _ error) {
	c, bound := m.process.cluster, call.Planned().Bound
	var read *version
	key := client.ObjectKey{Namespace: call.Tenant, Name: bound.Name}
	err := m.process.live.read(ctx, func() { read = c.api.get(bound.Kind, key) })
	switch {
	case err != nil || read == nil:
		return nil, moved, err
	case read.GetAnnotations()[check.MarkAnnotation] == call.Key:
		return read, marked, nil
	case string(read.GetUID()) != bound.UID || strconv.FormatInt(read.GetGeneration(), 10) != bound.Version:
		return read, moved, nil
	}
	return read, unchanged, nil
}

// DryRun reads the quote, if the plan changes it.
func (m modelConnector) DryRun(ctx context.Context, call connector.Call) error {
	call.Part = len(call.Plan.Parts) - 1
	if call.Planned().Provider != nil {
		return nil
	}
	if _, state, _ := m.readQuote(ctx, call); state == moved {
		return status.Wait(v1alpha1.ReasonReadFailed, "A dry run could not be made.", "Wait: the gate keeps trying.")
	}
	return nil
}

var quoteChanged = effect.Answer{Result: v1alpha1.ResultApplied, Message: "The quote was changed."}

func (m modelConnector) findPatch(ctx context.Context, call connector.Call) (effect.Answer, error) {
	_, state, err := m.readQuote(ctx, call)
	switch state {
	case marked:
		return quoteChanged, nil
	case unchanged:
		return effect.Answer{Result: v1alpha1.ResultNotApplied, Message: "The quote is unchanged."}, nil
	default:
		return effect.Answer{Result: v1alpha1.ResultUnknown}, err
	}
}

func (m modelConnector) patchQuote(ctx context.Context, call connector.Call, leaveBy time.Time) effect.Answer {
	for {
		quote, state, err := m.readQuote(ctx, call)
		switch {
		case err != nil:
			return effect.NotSent("The quote could not be read.")
		case state == marked:
			return quoteChanged
		case state == moved:
			return effect.Answer{Result: v1alpha1.ResultRejected, Message: "The quote has changed, or is gone."}
		}
		switch err := m.writePatch(ctx, quote, call.Key, leaveBy); {
		case err == nil:
			return quoteChanged
		case errors.Is(err, connector.ErrTooLate):
			return effect.NotSent("The time to change the quote ran out.")
		case !apierrors.IsConflict(err) && !apierrors.IsNotFound(err):
			return effect.Answer{Result: v1alpha1.ResultUnknown, Message: "The API server did not say what it did."}
		}
	}
}

// writePatch logs for the checker each patch that may have been stored, as the fault run's proxy does.
func (m modelConnector) writePatch(ctx context.Context, quote *version, key string, leaveBy time.Time) error {
	c := m.process.cluster
	c.interrupt(m.process, time.Millisecond)
	if m.tooLate(ctx, leaveBy) {
		return connector.ErrTooLate
	}
	t := c.planWrite(m.process, write{verbPatch, quote.kind, quote.key.Name})
	try := check.Change{Call: check.Call{Arrived: c.now(), URL: quote.key.String()}, Key: key, Role: check.RoleQuote}
	if t.err != nil {
		try.Status = http.StatusInternalServerError
		c.log.Changes = append(c.log.Changes, try)
	}
	var refused error
	err := c.send(ctx, t, func() {
		if _, refused = c.api.current(quote.Object); refused != nil {
			return
		}
		patched := deepCopy(quote.Object).(*unstructured.Unstructured)
		specOf(patched)["state"] = check.Sent
		patched.SetAnnotations(map[string]string{check.MarkAnnotation: key})
		c.api.updateSpec(quote, patched)
		if t.err == nil {
			try.Status = http.StatusOK
			c.log.Changes = append(c.log.Changes, try)
		}
	})
	if err != nil {
		return err
	}
	return refused
}
