package check

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Grant is an ActionGrant.
type Grant struct {
	Spec struct {
		Action, Requester, When string
		MaxUses                 int
		ExpiresAt               time.Time
		Terms                   struct {
			DefinitionGeneration int64
			Policies             []struct{ Name, Version string }
		}
		Stamp struct{ By struct{ Username string } }
	}
	Status struct{ Uses []Use }
}

// Use is a request that has spent one use of a grant.
type Use struct{ Request, UID string }

// SpentGrant is what an Operation says of the grant that served it.
type SpentGrant struct {
	Name, UID, By string
	Use           int
}

// Definition is an ActionDefinition, of which only the Metadata matters.
type Definition struct{}

// flaw is a reason why a grant can't serve a request.
type flaw string

const (
	forAnother flaw = "it is for another action or requester"
	ownGrant   flaw = "the requester made it"
	uncovered  flaw = "its condition is false"
	revoked    flaw = "it had been revoked"
	expired    flaw = "it had expired"
	outdated   flaw = "the definition or the policy's version had changed since it was made"
)

// occasion is a request for an amount, as a check could see it.
type occasion struct {
	request Request
	cents   int64
	check   span
	began   time.Time
}

// flaws lists all that keeps a grant from serving on an occasion, its uses and the level aside. What it was made under
// is taken from the history, and not from the terms that admission wrote.
func (h *History) flaws(grant timeline[Grant], o occasion) (flaws []flaw) {
	note := func(f flaw, is bool) {
		if is {
			flaws = append(flaws, f)
		}
	}
	spec, asked := grant[0].Object.Spec, o.request.Spec
	if spec.Action != asked.Action || spec.Requester != asked.Principal.Username {
		return []flaw{forAnother}
	}
	note(ownGrant, spec.Stamp.By.Username == asked.Principal.Username)
	note(uncovered, !grant[0].Object.covers(o.cents))
	note(revoked, len(grant.during(o.check)) == 0)
	note(expired, !o.began.Before(spec.ExpiresAt))
	made := grant[0].Revision
	note(outdated, h.rulesAt(spec.Action, made) != h.rulesAt(spec.Action, max(made, o.check.from)))
	return flaws
}

func (g Grant) covers(cents int64) bool {
	var limit int64
	_, err := fmt.Sscanf(g.Spec.When, GrantCondition, &limit)
	return g.Spec.When == "" || err == nil && cents <= limit
}

// rules are what a grant is made under. Neither ever returns to an earlier value in a run.
type rules struct {
	definition    Metadata
	policyVersion string
}

func (h *History) rulesAt(action string, revision int64) rules {
	definition, _ := h.definitions[Name{Name: action}].at(revision)
	policy, _ := h.policy().at(revision)
	return rules{definition.Metadata, policy.Object.Spec.Version}
}

// grantOf is every version of the grant that an Operation names.
func (h *History) grantOf(name Name, operation Operation) timeline[Grant] {
	spent := operation.Spec.Grant
	return slices.DeleteFunc(slices.Clone(h.grants[Name{name.Namespace, spent.Name}]), func(v Version[Grant]) bool {
		return v.UID != spent.UID
	})
}

// checkGranted judges every attempt at the call of a request that a grant served.
func (j *judge) checkGranted(name Name) {
	for _, attempt := range j.attempts(name) {
		if spent := attempt.operation.Spec.Grant; attempt.Part == 0 && spent != (SpentGrant{}) {
			if err := j.grantServes(name, attempt); err != nil {
				j.report(Granted, name, "attempt %d, under the grant %s: %v", attempt.Number, spent.Name, err)
			}
		}
	}
}

// grantServes leaves a refusal of the request itself, and a level above Review, to the rule Bound. That counts a grant
// as one approval.
func (h *History) grantServes(name Name, attempt recorded) error {
	spec, grant := attempt.operation.Spec, h.grantOf(name, attempt.operation)
	if len(grant) == 0 {
		return errors.New("there never was such a grant")
	}
	if maker := grant[0].Object.Spec.Stamp.By.Username; spec.Grant.By != maker || maker == "" {
		return fmt.Errorf("the record names %q as its maker, and not %q", spec.Grant.By, maker)
	}
	stored, _ := grant.at(attempt.check.to)
	if use := slices.Index(stored.Object.Status.Uses, Use{name.Name, spec.Origin.UID}) + 1; use == 0 {
		return errors.New("no use was stored before it")
	} else if use != spec.Grant.Use {
		return fmt.Errorf("the record names use %d, and not %d", spec.Grant.Use, use)
	}
	request, _ := h.origin(name, attempt.operation)
	o := occasion{request.Object, spec.View.payload().AmountCents, attempt.check, attempt.StartedAt}
	if flaws := h.flaws(grant, o); len(flaws) > 0 {
		return errors.New(string(flaws[0]))
	}
	cause := spec.Authority.personalCause()
	if quote, _ := h.quoteOf(name, attempt.operation).at(attempt.check.to); quote.Object.sum() == OverBudget {
		cause = sourceBudget
	}
	if cause != "" {
		return fmt.Errorf("a rule of the source %s had called for a person", cause)
	}
	return nil
}

// The sources of the rules that call for a person to look at this very request.
const (
	sourceBudget  = "Budget"
	sourceRefusal = "Refusal"
	sourceRepeat  = "Repeat"
)

// personalCause is the first such source among the rules, if there is one.
func (a Authority) personalCause() string {
	for _, rule := range a.Rules {
		if slices.Contains([]string{sourceBudget, sourceRefusal, sourceRepeat}, rule.Source) {
			return rule.Source
		}
	}
	return ""
}

// checkUses requires of each grant that its uses only grow, stay within its limit and are of different requests.
func (j *judge) checkUses() {
	for name, versions := range j.grants {
		for i, v := range versions {
			uses := v.Object.Status.Uses
			if len(uses) > v.Object.Spec.MaxUses {
				j.report(Granted, name, "it has %d uses, of at most %d", len(uses), v.Object.Spec.MaxUses)
			}
			for at, use := range uses {
				if slices.Contains(uses[:at], use) {
					j.report(Granted, name, "%s has two of its uses", use.Request)
				}
			}
			if i == 0 || versions[i-1].UID != v.UID {
				continue
			}
			if was := versions[i-1].Object.Status.Uses; len(uses) < len(was) || !slices.Equal(was, uses[:len(was)]) {
				j.report(Granted, name, "its uses went from %v to %v", was, uses)
			}
		}
	}
}

// idleGrant names a grant that should have served a request that is still under review, if there is one.
func (h *History) idleGrant(tenant string, request Request, cents int64) string {
	if need := request.Status.Authority; need.Approvals != 1 || need.personalCause() != "" {
		return ""
	}
	// The history doesn't show how long ago its last write was, so a grant that expires soon after may have done so.
	last := h.clock[len(h.clock)-1]
	o := occasion{request, cents, span{last.revision, last.revision}, last.seen.Add(10 * time.Minute)}
	current := h.rulesAt(request.Spec.Action, last.revision)
	var idle []string
	for name, versions := range h.grants {
		grant, _ := versions.latest()
		// The rules may have changed between a grant's admission and its write.
		terms := grant.Object.Spec.Terms
		admitted := terms.DefinitionGeneration == current.definition.Generation &&
			slices.Contains(terms.Policies, struct{ Name, Version string }{PolicyName, current.policyVersion})
		if name.Namespace == tenant && admitted && !grant.Object.usedUp() && len(h.flaws(versions, o)) == 0 {
			idle = append(idle, name.Name)
		}
	}
	if len(idle) == 0 {
		return ""
	}
	return slices.Min(idle)
}

func (g Grant) usedUp() bool { return len(g.Status.Uses) >= g.Spec.MaxUses }
