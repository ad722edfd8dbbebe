package approver

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

// Seen is how an Operation stood when a person read it. Their finding is about that, and nothing later.
type Seen struct {
	Attempts int32
	Partial  bool
}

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

func LoadOperation(ctx context.Context, c client.Reader, namespace, name string) (*v1alpha1.Operation, error) {
	operation, err := reader.Find[v1alpha1.Operation](ctx, c, namespace, name)
	if operation == nil && err == nil {
		err = fmt.Errorf("an Operation named %q was %w in namespace %s", name, ErrNotFound, namespace)
	}
	return operation, err
}

// Resolve records the caller's finding on an unknown or partial outcome, and waits for the operator to act on it.
// seen is nil where the caller was shown nothing. status.FromAdmission reads a refusal from the error.
func Resolve(
	ctx context.Context, c client.Client, namespace, name string, finding v1alpha1.Resolution, seen *Seen,
) (FindingReport, error) {
	me, err := caller.WhoAmI(ctx, c)
	if err != nil {
		return FindingReport{}, err
	}
	if seen != nil && finding.Attempt == 0 {
		finding.Attempt = seen.Attempts
	}
	var report FindingReport
	err = retry.OnError(retry.DefaultRetry, lostRace, func() error {
		operation, err := LoadOperation(ctx, c, namespace, name)
		if err != nil {
			return err
		}
		report = checkFinding(operation, finding, seen, me.Username)
		if report.Standing != Unconfirmed {
			return nil
		}
		before := operation.DeepCopy()
		operation.Spec.Resolution = finding.DeepCopy()
		return c.Patch(ctx, operation, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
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
		book := &operation.Status.Ledger
		found := ledger.FindingOf(book, stored)
		// A finding on a PARTIAL Operation stays in its spec, and is never copied to the ledger.
		onPartial := book.Phase == v1alpha1.PhasePartial &&
			equality.Semantic.DeepEqual(operation.Spec.Resolution, stored)
		switch {
		case found != nil && found.Discarded != "":
			report.Standing, report.Message = TooLate, found.Discarded
		case found != nil, onPartial:
			report.Standing = Counted
		case book.Phase.Final():
			report.Standing, report.Message = TooLate, "Other evidence came first."
		}
		// The remaining changes take only a moment, so wait and report their outcome.
		underWay := report.Standing == Counted && book.Reason == v1alpha1.ReasonSending
		return report.Standing != Unconfirmed && !underWay
	})
	return report, nil
}

// lostRace is true where the Operation changed between the read and the write.
func lostRace(err error) bool {
	refusal, typed := status.FromAdmission(err)
	return apierrors.IsConflict(err) && !typed || typed && refusal.Reason == v1alpha1.ReasonTooLate
}

// checkFinding is Unconfirmed for a finding that should be written: it is new, and the Operation is as it was seen.
func checkFinding(operation *v1alpha1.Operation, finding v1alpha1.Resolution, seen *Seen, person string) FindingReport {
	report, now := FindingReport{Standing: TooLate, Operation: operation}, SeenOf(operation)
	aboutPartial := now.Partial && (seen == nil || seen.Partial)
	switch {
	case !aboutPartial && alreadyCounted(operation, finding, person):
		report.Standing = Counted
	// Abandoning claims nothing about any attempt, so a later one doesn't matter to it.
	case finding.Outcome == "", seen == nil, *seen == now:
		report.Standing = Unconfirmed
	case seen.Attempts != now.Attempts:
		report.Message = "There has been another attempt since you looked. Check with the provider again."
	default:
		report.Message = "The outcome has become partial since you looked. Read it again."
	}
	return report
}

// alreadyCounted reports whether the person has given the same finding before, and it counted.
func alreadyCounted(operation *v1alpha1.Operation, finding v1alpha1.Resolution, person string) bool {
	return slices.ContainsFunc(operation.Status.Findings, func(earlier v1alpha1.Finding) bool {
		sameAttempts := earlier.Attempt == finding.Attempt || finding.Outcome == ""
		return earlier.By == person && earlier.Discarded == "" && sameAttempts &&
			earlier.Result == finding.Outcome && earlier.Retry == finding.Retry && earlier.Abandon == finding.Abandon
	})
}
