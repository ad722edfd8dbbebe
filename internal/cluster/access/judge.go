package access

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// Judge says whether a decision has authority now. Admission and the lifecycle use the same one.
type Judge struct {
	Reviewer *Reviewer
	Keys     keyring.Source
	// Approvers is where people's keys are read.
	Approvers client.Reader
	// BeforeKeyRead, if set, is told whose keys are about to be read.
	BeforeKeyRead func(username string)
	// AssumeRights skips the SubjectAccessReview. It is for a cached evaluation, which a live one will follow.
	AssumeRights bool
}

// Decision judges one stamped entry of an Approval that has a subject.
func (j Judge) Decision(
	ctx context.Context, approval *v1alpha1.Approval, decision v1alpha1.Decision,
) (binding.Judged, error) {
	judged, subject := binding.Judged{Decision: decision}, approval.Spec.Subject
	discount := func(reason v1alpha1.Reason, format string, args ...any) (binding.Judged, error) {
		judged.Reason, judged.Message = reason, status.Text(fmt.Sprintf(format, args...))
		return judged, nil
	}
	err := seal.ErrInvalid
	if decision.Stamp != nil {
		_, err = j.Keys.Verify(ctx, seal.Decision(approval, decision), &decision.Stamp.Seal)
	}
	// An Approve whose seal can't be checked must not hold up the others. A refusal has to wait, since it may be real.
	_, uncheckable := errors.AsType[*status.Stop](err)
	if errors.Is(err, seal.ErrInvalid) || uncheckable && decision.Verdict == v1alpha1.VerdictApprove {
		return discount(v1alpha1.ReasonUnsealed, "The entry did not come through admission.")
	} else if err != nil {
		return judged, err
	}
	switch {
	case decision.Digest != subject.Digest:
		return discount(v1alpha1.ReasonWrongDigest,
			"The decision is for another binding; this one's digest is %s.", subject.Digest)
	case decision.Approver == subject.Requester:
		return discount(v1alpha1.ReasonOwnRequest, "%s made the request, so can't decide on it.", decision.Approver)
	case !decision.Stamp.Seal.Time.Time.Before(subject.ExpiresAt.Time):
		return discount(v1alpha1.ReasonTooLate, "The Approval had expired.")
	}
	user := User(decision.Stamp.By)
	if decision.Stamp.Delivered {
		if decision.Signature == "" {
			return discount(v1alpha1.ReasonUnsigned,
				"A decision that someone else delivers needs the approver's signature.")
		}
		signer, err := binding.Signer(binding.Statement(decision), decision.Signature)
		if err != nil {
			return discount(v1alpha1.ReasonBadSignature,
				"The signature is not over this digest, approver and verdict, with any suggestion: %v.", err)
		}
		judged.Key = binding.FormatKey(signer)
		owner, err := j.keyOwner(ctx, decision.Approver, judged.Key)
		if err != nil {
			return judged, err
		}
		if owner == nil {
			return discount(v1alpha1.ReasonUnknownKey,
				"No Approver for %s has the signing key, or it is past its notAfter.", decision.Approver)
		}
		user = *owner
	}
	if origin := approval.Spec.Origin; origin != nil {
		if same, why := j.Reviewer.SamePerson(user, User(origin.Principal)); same {
			return discount(v1alpha1.ReasonOwnRequest,
				"%s made the request, so can't decide on it. %s", origin.Principal.Username, why)
		}
	}
	if !j.Reviewer.Human(user) {
		return discount(v1alpha1.ReasonNotAPerson,
			"%s is not a person: agents and system users can't decide.", decision.Approver)
	}
	if !j.AssumeRights {
		allowed, err := j.Reviewer.Can(ctx, user, v1alpha1.VerbApprove, subject.Tenant, subject.Action)
		if err != nil {
			return judged, err
		}
		if !allowed {
			return discount(v1alpha1.ReasonNotAuthorized,
				"%s may not approve %s in %s.", decision.Approver, subject.Action, subject.Tenant)
		}
	}
	if decision.Suggestion != nil && !decision.Verdict.Refuses() {
		return discount(v1alpha1.ReasonInvalidArguments,
			"Only a Decline can carry a suggestion: an approval is of the arguments as they are.")
	}
	if paths := unacknowledged(approval, decision); len(paths) > 0 {
		return discount(v1alpha1.ReasonUnacknowledged,
			"Values that the action doesn't declare as secret are withheld, "+
				"and the approval doesn't acknowledge that they would be sent unseen: %s.",
			strings.Join(paths, ", "))
	}
	judged.Reason, judged.Groups, judged.PersonUID = v1alpha1.ReasonCounted, user.Groups, j.Reviewer.PersonUID(user)
	return judged, nil
}

// unacknowledged lists the withheld values that an Approve has to acknowledge, and doesn't.
// It finds none once the Approval is consumed.
func unacknowledged(approval *v1alpha1.Approval, decision v1alpha1.Decision) (paths []string) {
	consumed := approval.Status.Phase == v1alpha1.ApprovalConsumed
	if decision.Verdict.Refuses() || decision.Acknowledged || approval.Spec.View == nil || consumed {
		return nil
	}
	for _, withheld := range redact.Undeclared(approval.Spec.View) {
		paths = append(paths, withheld.Path)
	}
	return paths
}

func (j Judge) keyOwner(ctx context.Context, username, key string) (*authenticationv1.UserInfo, error) {
	if j.BeforeKeyRead != nil {
		j.BeforeKeyRead(username)
	}
	var approvers v1alpha1.ApproverList
	if err := j.Approvers.List(ctx, &approvers, client.MatchingFields{UsernameField: username}); err != nil {
		return nil, err
	}
	for _, approver := range approvers.Items {
		if binding.HasKey(approver, key, j.Reviewer.Clock.Now()) {
			groups := slices.Concat(approver.Spec.Groups, []string{"system:authenticated"})
			return &authenticationv1.UserInfo{Username: username, Groups: groups}, nil
		}
	}
	return nil, nil
}

// UsernameField selects Approvers, at the API server and in a cache that indexes it.
const UsernameField = "spec.username"

func UsernameValues(object client.Object) []string {
	return []string{object.(*v1alpha1.Approver).Spec.Username}
}

func (j Judge) All(ctx context.Context, approval *v1alpha1.Approval) ([]binding.Judged, error) {
	all := make([]binding.Judged, len(approval.Spec.Decisions))
	for i, decision := range approval.Spec.Decisions {
		var err error
		if all[i], err = j.Decision(ctx, approval, decision); err != nil {
			return nil, err
		}
	}
	return all, nil
}
