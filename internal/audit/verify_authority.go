package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
)

// Check returns the first thing that is wrong with a record.
func (v Verifier) Check(record *Record) error {
	if err := record.checkDigest(); err != nil {
		return err
	}
	if err := checkBinding(record); err != nil {
		return err
	}
	decided := map[string]bool{}
	for _, decision := range record.Decisions {
		if decided[decision.Approver] {
			return fmt.Errorf("%q decided twice", decision.Approver)
		}
		decided[decision.Approver] = true
		if err := v.checkDecision(record, decision); err != nil {
			return fmt.Errorf("the decision of %q: %w", decision.Approver, err)
		}
	}
	if record.Grant != nil {
		if err := v.checkGrant(record); err != nil {
			return fmt.Errorf("grant %q: %w", record.Grant.Name, err)
		}
	}
	if err := checkAuthority(record); err != nil {
		return err
	}
	return checkHistory(record)
}

func checkBinding(record *Record) error {
	subject, origin := record.Subject, record.Origin
	if record.Key != binding.OperationKey(origin.UID) {
		return errors.New("the key does not belong to the request's UID")
	}
	if subject == nil && record.View == nil {
		return nil
	}
	if err := binding.Verify(subject, record.View); err != nil {
		return err
	}
	if subject.Tenant != record.Tenant || subject.Request != record.Request || subject.RequestUID != origin.UID ||
		subject.Action != origin.Action || subject.Requester != origin.Principal.Username {
		return errors.New("the subject is that of another request")
	}
	return nil
}

func (v Verifier) checkDecision(record *Record, decision v1alpha1.CountedDecision) error {
	current := record.Subject != nil && decision.Digest == record.Subject.Digest
	// A refusal of an earlier revision ends a request too. An Approval's name ends in its digest's first digits.
	earlier := decision.Verdict.Refuses() && slices.ContainsFunc(record.Revisions, func(r v1alpha1.Revision) bool {
		return strings.HasSuffix(r.Approval, "-"+binding.Short(decision.Digest, 16))
	})
	switch {
	case !current && !earlier:
		return errors.New("it is for another binding")
	case decision.Approver == record.Origin.Principal.Username:
		return errors.New("it is the requester's own")
	case decision.Approver == "" || strings.HasPrefix(decision.Approver, "system:"):
		return errors.New("it is not a person's")
	case decision.Verdict != v1alpha1.VerdictApprove && !decision.Verdict.Refuses():
		return fmt.Errorf("%.64q is not a verdict", decision.Verdict)
	case current && !decision.Time.Time.Before(record.Subject.ExpiresAt.Time):
		return errors.New("it came after the binding had expired")
	case decision.Signature != "":
		return v.checkSignature(decision)
	case decision.DeliveredBy != "":
		return errors.New("it was delivered by someone else, and has no signature")
	case v.RequireSignatures:
		return errors.New("it was made directly, and has no signature")
	}
	return nil
}

func (v Verifier) checkSignature(decision v1alpha1.CountedDecision) error {
	statement := binding.Statement(v1alpha1.Decision{
		Digest: decision.Digest, Approver: decision.Approver, Verdict: decision.Verdict,
		Acknowledged: decision.Acknowledged, Suggestion: decision.Suggestion,
	})
	signer, err := binding.Signer(statement, decision.Signature)
	if err != nil {
		return fmt.Errorf("the signature is not over this decision: %w", err)
	}
	key := binding.FormatKey(signer)
	if recorded, err := binding.ParseKey(decision.Key); err != nil || binding.FormatKey(recorded) != key {
		return errors.New("the signature was not made by the recorded key")
	}
	trusted := slices.ContainsFunc(v.Approvers, func(approver v1alpha1.Approver) bool {
		return approver.Spec.Username == decision.Approver && binding.HasKey(approver, key, decision.Time.Time)
	})
	if len(v.Approvers) > 0 && !trusted {
		return errors.New("the key is not one of that person's trusted keys, or had expired")
	}
	return nil
}

// checkAuthority finds a request that was tried without the approvals that its own record asks for.
func checkAuthority(record *Record) error {
	// After a restore the gate adds an attempt that it never made, to stand for any that were lost.
	made := func(attempt v1alpha1.Attempt) bool { return attempt.Token != ledger.RestoredToken }
	if !slices.ContainsFunc(record.Attempts, made) {
		return nil
	}
	if record.Subject == nil || record.Authority == nil {
		return errors.New("there are attempts, but no binding or no authority")
	}
	if err := checkAmendments(record); err != nil {
		return err
	}
	need := impliedAuthority(*record.Authority)
	if need.Level == v1alpha1.LevelForbidden {
		return errors.New("there are attempts at level Forbidden, or at one that doesn't exist")
	}
	reviewed := record.Subject.Revision > 0 || len(record.Revisions) > 0 || need.Approvals > 0 ||
		len(need.Approvers) > 0
	if !reviewed && record.Grant == nil && (need.Level == v1alpha1.LevelAutonomous || need.Level == v1alpha1.LevelNotify) {
		return nil
	}
	var decisions []binding.Judged
	for _, decision := range record.Decisions {
		decisions = append(decisions, binding.Judged{
			Decision: v1alpha1.Decision{Approver: decision.Approver, Verdict: decision.Verdict},
			Reason:   v1alpha1.ReasonCounted, Groups: decision.Groups, Key: decision.Key,
		})
	}
	switch tally := binding.Count(need, decisions); {
	case tally.Refusal != nil:
		return fmt.Errorf("there are attempts, though %q refused", tally.Refusal.Approver)
	case !tally.Approved() && record.Grant == nil:
		return fmt.Errorf("there are attempts, though the decisions lack %s", strings.Join(tally.Missing, " and "))
	}
	return nil
}

// impliedAuthority asks for all that the recorded level and each matched rule do, whatever the count beside them says.
func impliedAuthority(recorded v1alpha1.Authority) v1alpha1.Authority {
	const quorum = 2
	need := recorded
	for _, rule := range append([]v1alpha1.MatchedRule{{Level: recorded.Level}}, recorded.Rules...) {
		need.Level = policy.Stricter(v1alpha1.Authority{Level: need.Level}, v1alpha1.Authority{Level: rule.Level}).Level
		if rule.Level == v1alpha1.LevelQuorum {
			need.Approvals = max(need.Approvals, quorum)
		}
	}
	return need
}

func checkAmendments(record *Record) error {
	for argument := range record.Amendments {
		allows := func(allowed v1alpha1.Amendable) bool { return allowed.Argument == argument }
		if !slices.ContainsFunc(record.View.Amendable, allows) {
			return fmt.Errorf("the argument %.64q was amended, which its view doesn't allow", argument)
		}
	}
	return nil
}
