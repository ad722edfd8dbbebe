package audit

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// OwnsName reports whether the record is that of the request which used its name up.
func (r *Record) OwnsName() bool { return r.Reason != v1alpha1.ReasonKeyReused }

// Operation is the record in the form of the Operation that it was made from, for code that reads those. It has no
// seal, no UID and nothing with which to send.
func (r *Record) Operation() *v1alpha1.Operation {
	stamp := func(by string, at metav1.MicroTime) *v1alpha1.Stamp {
		return &v1alpha1.Stamp{By: v1alpha1.Principal{Username: by}, Seal: v1alpha1.Seal{Time: at}}
	}
	operation := &v1alpha1.Operation{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: r.Tenant, Name: r.Request, CreationTimestamp: metav1.NewTime(r.Origin.CreatedAt.Time),
		},
		Spec: v1alpha1.OperationSpec{
			Key: r.Key, Origin: r.Origin, Subject: r.Subject, View: r.View, Background: r.Background,
			Authority: r.Authority, Revisions: r.Revisions, Decisions: r.Decisions, Grant: r.Grant, Freezes: r.Freezes,
			Shadow: r.Shadow, Amendments: r.Amendments, DuplicateOf: r.DuplicateOf,
		},
		Status: v1alpha1.OperationStatus{Ledger: v1alpha1.Ledger{
			State: r.State, Evidence: v1alpha1.Evidence{Receipt: r.Receipt, Parts: r.Parts},
			Attempts: r.Attempts, Findings: r.Findings, AttemptCount: r.AttemptCount, EndedAt: r.EndedAt,
		}},
	}
	// A record doesn't say whether its Operation was created with its ending. With no attempt, nothing shows otherwise.
	if r.Phase.Final() && r.AttemptCount == 0 {
		operation.Spec.Closed = new(r.State)
	}
	if found := r.Resolution; found != nil {
		operation.Spec.Resolution = &v1alpha1.Resolution{
			Outcome: found.Outcome, Abandon: found.Abandon, Evidence: found.Evidence, Stamp: stamp(found.By, found.Time),
		}
	}
	if lift := r.Lift; lift != nil {
		operation.Spec.Lift = &v1alpha1.Lift{Comment: lift.Comment, Stamp: stamp(lift.By, lift.Time)}
	}
	return operation
}
