package audit

import (
	"errors"
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/levels"
)

// checkGrant holds a grant to what is asked of the approval that it stood for.
func (v Verifier) checkGrant(record *Record) error {
	grant := record.Grant
	switch {
	case grant.Name == "" || grant.UID == "":
		return errors.New("it has no name or no UID")
	case record.Subject == nil || record.Authority == nil:
		return errors.New("the record has no binding or no authority")
	case grant.By == record.Origin.Principal.Username:
		return errors.New("it is the requester's own")
	case grant.By == "" || strings.HasPrefix(grant.By, "system:"):
		return errors.New("it is not a person's")
	case grant.Use < 1 || grant.Use > grant.MaxUses:
		return fmt.Errorf("it has no use %d, but %d in all", grant.Use, grant.MaxUses)
	case !grant.MadeAt.Time.Before(grant.ExpiresAt.Time):
		return errors.New("it had expired when it was made")
	case v.RequireSignatures:
		return errors.New("a grant has no signature")
	}
	if err := checkGrantServes(record); err != nil {
		return err
	}
	for _, attempt := range record.Attempts {
		// A later part may follow an applied one past the expiry, and a restore's stand-in was never sent.
		checked := attempt.Part == 0 && attempt.Token != ledger.RestoredToken
		switch started := attempt.StartedAt.Time; {
		case grant.MadeAt.Sub(started) > clockSkew:
			return fmt.Errorf("attempt %d began before it was made", attempt.Number)
		case checked && !started.Before(grant.ExpiresAt.Time):
			return fmt.Errorf("attempt %d began after it had expired", attempt.Number)
		}
	}
	return nil
}

// checkGrantServes finds a review that the grant could not have stood for, whoever else decided.
func checkGrantServes(record *Record) error {
	need := policy.Reviewed(impliedAuthority(*record.Authority))
	if need.Level != v1alpha1.LevelReview {
		return fmt.Errorf("no grant serves level %.64s", need.Level)
	}
	for _, rule := range need.Rules {
		ordinary := rule.Source == v1alpha1.SourceDefinition || rule.Source == v1alpha1.SourcePolicy
		if !ordinary && !levels.Below(rule.Level, v1alpha1.LevelReview) {
			return fmt.Errorf("no grant serves a review whose cause has the source %.64q", rule.Source)
		}
	}
	if len(redact.Undeclared(record.View)) > 0 {
		return errors.New("no grant serves a review whose withheld values a person must acknowledge")
	}
	tally := binding.Count(need, []binding.Judged{{
		Decision: v1alpha1.Decision{Approver: record.Grant.By, Verdict: v1alpha1.VerdictApprove},
		Reason:   v1alpha1.ReasonCounted, Groups: record.Grant.Groups,
	}})
	if !tally.Approved() {
		return fmt.Errorf("its maker's approval lacks %s", strings.Join(tally.Missing, " and "))
	}
	return nil
}
