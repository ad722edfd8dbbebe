package review

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/outcome"
)

// Seen is how an Operation stood when a person read it. Their finding is about that, and nothing later.
type Seen struct {
	Attempts int32
	Partial  bool
}

// SeenOf is what a reader of the Operation sees.
func SeenOf(operation *v1alpha1.Operation) Seen {
	return Seen{Attempts: operation.Status.AttemptCount, Partial: operation.Status.Phase == v1alpha1.PhasePartial}
}

// FindingReport says what really happened to a finding.
type FindingReport struct {
	// Standing is Counted where the gate took the finding, Unconfirmed where it has yet to, and else TooLate.
	Standing Standing
	// Message says why it came too late.
	Message   string
	Operation *v1alpha1.Operation
}

// LoadOperation reads the Operation of the request with that name.
func LoadOperation(ctx context.Context, c client.Reader, namespace, name string) (*v1alpha1.Operation, error) {
	operation, err := fresh.Find[v1alpha1.Operation](ctx, c, namespace, name)
	if operation == nil && err == nil {
		err = fmt.Errorf("an Operation named %q was %w in namespace %s", name, ErrNotFound, namespace)
	}
	return operation, err
}

// Resolve records the caller's finding on an unknown or partial outcome, and waits for the operator to act on it.
// seen is nil where the caller was shown nothing. outcome.FromAdmission reads a refusal from the error.
func Resolve(ctx context.Context, c client.Client, namespace, name string, finding v1alpha1.Resolution, seen *Seen) (FindingReport, error) {
	me, err := WhoAmI(ctx, c)
	if err != nil {
		return FindingReport{}, err
	}
	if seen != nil && finding.Attempt == 0 {
		finding.Attempt = seen.Attempts
	}
	var report FindingReport
	err = retry.OnError(retry.DefaultRetry, lostRace, func() (err error) {
		report, err = writeFinding(ctx, c, namespace, name, finding, seen, me.Username)
		return err
	})
	if err != nil || report.Standing != Unconfirmed {
		return report, err
	}
	// Admission has filled in the attempt and the stamp.
	operation, stored := report.Operation, report.Operation.Spec.Resolution.DeepCopy()
	if stored == nil || stored.Stamp == nil {
		return report, nil
	}
	await(ctx, c, operation, func() bool {
		replaced := operation.Spec.Resolution == nil || operation.Spec.Resolution.Attempt != stored.Attempt
		switch {
		case taken(operation, *stored, stored.Stamp.By.Username):
			report.Standing = Counted
		case operation.Status.Phase == v1alpha1.PhasePartial && !replaced:
			report.Standing = Counted
		case operation.Status.Phase.Final() || operation.Status.AttemptCount > stored.Attempt:
			report.Standing, report.Message = TooLate, "Other evidence, or another attempt, came first."
		}
		return report.Standing != Unconfirmed
	})
	return report, nil
}

// lostRace is true where the Operation changed between the read and the write.
func lostRace(err error) bool {
	refusal, typed := outcome.FromAdmission(err)
	return apierrors.IsConflict(err) && !typed || typed && refusal.Reason == v1alpha1.ReasonTooLate
}

// writeFinding stores the finding, if the Operation is still as it was seen.
func writeFinding(ctx context.Context, c client.Client, namespace, name string, finding v1alpha1.Resolution, seen *Seen, person string) (FindingReport, error) {
	operation, err := LoadOperation(ctx, c, namespace, name)
	if err != nil {
		return FindingReport{}, err
	}
	now := SeenOf(operation)
	aboutPartial := now.Partial && (seen == nil || seen.Partial)
	// The attempts don't record a wish to retry, but a later attempt shows it.
	sameCourse := finding.Outcome == v1alpha1.ResultApplied || finding.Retry && now.Attempts > finding.Attempt
	switch {
	case !aboutPartial && sameCourse && taken(operation, finding, person):
		return FindingReport{Standing: Counted, Operation: operation}, nil
	case seen != nil && seen.Attempts != now.Attempts:
		return FindingReport{TooLate, "There has been another attempt since you looked. Check with the provider again.", operation}, nil
	case seen != nil && seen.Partial != now.Partial:
		return FindingReport{TooLate, "The outcome has become partial since you looked. Read it again.", operation}, nil
	}
	before := operation.DeepCopy()
	operation.Spec.Resolution = &finding
	err = c.Patch(ctx, operation, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	return FindingReport{Standing: Unconfirmed, Operation: operation}, err
}

// taken reports whether the last attempt that a finding covers has its result from that finding.
func taken(operation *v1alpha1.Operation, finding v1alpha1.Resolution, person string) bool {
	for _, attempt := range slices.Backward(operation.Status.Attempts) {
		failed := attempt.Result == v1alpha1.ResultNotApplied || attempt.Result == v1alpha1.ResultRejected
		if neverInDoubt := failed && attempt.Witness == v1alpha1.WitnessSender; attempt.Number <= finding.Attempt && !neverInDoubt {
			return attempt.ResolvedBy == person && attempt.Result == finding.Outcome
		}
	}
	return false
}
