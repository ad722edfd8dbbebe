package decide

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// NewApproval is the Approval of a revision, yet to be sealed.
func (e *Evaluation) NewApproval(revision int32) *v1alpha1.Approval {
	subject := e.Verdict.Bind(revision)
	return &v1alpha1.Approval{
		ObjectMeta: metav1.ObjectMeta{Namespace: e.Request.Namespace, Name: binding.ApprovalName(subject)},
		Spec: v1alpha1.ApprovalSpec{
			Subject: subject, View: e.Verdict.View, Authority: &e.Need, Origin: new(policy.Origin(e.Request)),
			Likeness: e.Verdict.Likeness, Previous: e.Request.Status.Approval, Differences: e.describeChanges(),
			Background: e.Verdict.Background(),
		},
	}
}

// describeChanges says why the last revision is void, and then all that changed since the first.
func (e *Evaluation) describeChanges() (differences []string) {
	switch {
	case len(e.Differences) > 0:
		differences = slices.Clone(e.Differences)
	case e.Current != nil:
		differences = []string{"The binding changed and changed back, so earlier decisions are void"}
	case e.Revision() > 0:
		differences = []string{"The previous Approval was deleted, so its decisions are void"}
	default:
		return nil
	}
	var earlier []*v1alpha1.Approval
	var views []*v1alpha1.View
	for _, revision := range e.Request.Status.Revisions {
		if approval := e.ApprovalOf(revision); approval != nil {
			earlier, views = append(earlier, approval), append(views, approval.Spec.View)
		}
	}
	if deleted := len(e.Request.Status.Revisions) - len(earlier); deleted > 1 || deleted == 1 && e.Current != nil {
		differences = append(differences, "An earlier Approval was deleted, so values that only it held are not shown")
	}
	if len(earlier) > 0 && earlier[0] != e.Current {
		first := earlier[0].Spec.Subject
		for _, change := range binding.TargetDifferences(first.Targets, e.Verdict.Targets) {
			differences = append(differences, fmt.Sprintf("Since revision %d, %s", first.Revision, change))
		}
	}
	differences = append(differences, binding.ChangedValues(append(views, e.Verdict.View))...)
	for i := range differences {
		differences[i] = status.Text(differences[i])
	}
	return differences
}

// RevisionOf is how a request and its Operation name an Approval.
func RevisionOf(approval *v1alpha1.Approval) v1alpha1.Revision {
	return v1alpha1.Revision{
		Number: approval.Spec.Subject.Revision, Approval: approval.Name, UID: approval.UID,
		OpenedAt: approval.CreationTimestamp,
	}
}

// BlankOperation is the spec of an Operation of which only the origin is known.
func BlankOperation(origin v1alpha1.Origin) v1alpha1.OperationSpec {
	return v1alpha1.OperationSpec{Key: binding.OperationKey(origin.UID), Origin: origin}
}

// OperationFrom is the spec of an Operation for a deleted request, of which an Approval is left.
func OperationFrom(approval *v1alpha1.Approval) v1alpha1.OperationSpec {
	spec, reviewed := BlankOperation(*approval.Spec.Origin), approval.Spec
	spec.Subject, spec.View, spec.Likeness = reviewed.Subject, reviewed.View, reviewed.Likeness
	spec.Authority, spec.Revisions = reviewed.Authority, []v1alpha1.Revision{RevisionOf(approval)}
	spec.Background = operationBackground(ptr.Deref(reviewed.Background, v1alpha1.Background{}).Values)
	return spec
}

// NewOperation is what an Operation keeps of an evaluation, whether it is then opened or closed.
func (e *Evaluation) NewOperation() v1alpha1.OperationSpec {
	spec := BlankOperation(policy.Origin(e.Request))
	if e.Sealed {
		spec.Amendments = e.Request.Spec.Amendments
	} else {
		spec.Origin.Principal, spec.Origin.Provenance = v1alpha1.Principal{}, nil
	}
	spec.Subject, spec.View, spec.Likeness = e.Verdict.Bind(e.Revision()), e.Verdict.View, e.Verdict.Likeness
	spec.Authority, spec.Revisions, spec.Decisions = e.Verdict.Authority, e.Request.Status.Revisions, e.Tally.Counted
	spec.Grant, spec.Freezes = e.SpentGrant, policy.WithFreezes(e.Request.Status.Freezes, e.Verdict.Freezes...)
	spec.Shadow = e.shadow()
	// What people decided on is what the record must show, whatever has changed since.
	if approval := cmp.Or(e.Refused, e.Current); approval != nil {
		reviewed := approval.Spec
		spec.Subject, spec.View, spec.Likeness = reviewed.Subject, reviewed.View, reviewed.Likeness
		spec.Authority = new(policy.Stricter(*reviewed.Authority, ptr.Deref(e.Verdict.Authority, *reviewed.Authority)))
		spec.Background = operationBackground(ptr.Deref(reviewed.Background, v1alpha1.Background{}).Values)
	} else {
		spec.Background = operationBackground(e.Verdict.EarlierValues())
	}
	return spec
}

// operationBackground has no description, which would be the same in thousands of Operations.
func operationBackground(values []v1alpha1.EarlierValue) *v1alpha1.Background {
	if len(values) == 0 {
		return nil
	}
	return &v1alpha1.Background{Values: values}
}
