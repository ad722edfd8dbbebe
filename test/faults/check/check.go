package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Rule is a promise that a run can break.
type Rule string

// The rules.
const (
	Once       Rule = "once"       // A request has at most one effect.
	Twins      Rule = "twins"      // A retry under a new name has no second effect; one in new words needs a person.
	Exclusive  Rule = "exclusive"  // Nothing is sent for a target while another request's outcome on it is open.
	Bound      Rule = "bound"      // Every call has valid authority for exactly its payload.
	Frozen     Rule = "frozen"     // Nothing is tried under a freeze, and nothing is lost to one.
	Granted    Rule = "granted"    // A grant serves only what it covers, while it stands, and as often as it says.
	Budget     Rule = "budget"     // No sum passes its limit, and what was not applied is given back.
	Honest     Rule = "honest"     // "Nothing was sent" has no effect, and "done" has one.
	Evidence   Rule = "evidence"   // Every try, reply and finding is on the ledger, and stays there.
	Stable     Rule = "stable"     // A final phase never changes.
	Settles    Rule = "settles"    // Once the faults stop, everything ends or waits for a person.
	Resolvable Rule = "resolvable" // A resolver can end whatever is open, and that frees its holds.
	Archived   Rule = "archived"   // The log has each ending before the cluster loses it, and a used name stays used.
)

// Violation is a broken rule.
type Violation struct {
	Rule    Rule
	Request Name
	Detail  string
}

func (v Violation) String() string { return fmt.Sprintf("%s: %s: %s", v.Rule, v.Request, v.Detail) }

// judge gathers violations.
type judge struct {
	*History
	log Log
	// calls, effects and changes are keyed by the request that they were made for.
	changes map[Name][]Change
	calls   map[Name][]Call
	effects map[Name][]Effect
	// askedFor counts the requests that name each quote.
	askedFor   map[Name]int
	violations []Violation
}

func (j *judge) report(rule Rule, request Name, format string, values ...any) {
	j.violations = append(j.violations, Violation{rule, request, fmt.Sprintf(format, values...)})
}

// Check judges a run that has ended.
func (h *History) Check(log Log) []Violation {
	h.mu.Lock()
	defer h.mu.Unlock()
	j := h.newJudge(log)
	for name := range h.requests {
		j.checkOnce(name)
		j.checkBound(name)
		j.checkLaterTries(name)
		j.checkFrozen(name)
		j.checkUnharmed(name)
		j.checkGranted(name)
		j.checkHonest(name)
		j.checkLaterParts(name)
		j.checkEvidence(name)
		j.checkStable(name)
		j.checkSettled(name)
	}
	j.checkExclusive()
	j.checkTwins()
	j.checkBudgets()
	j.checkUses()
	j.checkArchive()
	return j.sorted()
}

func (j *judge) sorted() []Violation {
	slices.SortFunc(j.violations, func(a, b Violation) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(j.violations)
}

// newJudge finds the request behind each call by its reference, which is an Operation's key.
func (h *History) newJudge(log Log) *judge {
	j := &judge{
		History: h, log: log,
		calls: map[Name][]Call{}, effects: map[Name][]Effect{}, changes: map[Name][]Change{},
		askedFor: map[Name]int{},
	}
	for name, versions := range h.requests {
		j.askedFor[Name{name.Namespace, versions[0].Object.quote()}]++
	}
	owners := map[string]Name{}
	for name, versions := range h.operations {
		for _, version := range versions {
			owners[version.Object.Spec.Key] = name
		}
	}
	for _, call := range log.Calls {
		payload, err := call.payload()
		if name, ok := owners[payload.Reference]; ok && err == nil && h.requests[name] != nil {
			j.calls[name] = append(j.calls[name], call)
		} else {
			j.report(Bound, name, "no request accounts for the call %s", call.Body)
		}
	}
	for _, effect := range log.Effects {
		payload, _ := effect.payload() // Its call has been reported.
		if name, ok := owners[payload.Reference]; ok {
			j.effects[name] = append(j.effects[name], effect)
		}
	}
	for _, change := range log.Changes {
		if name, ok := owners[change.Key]; ok {
			j.changes[name] = append(j.changes[name], change)
		} else {
			j.report(Bound, name, "no request accounts for the change at %s", change.URL)
		}
	}
	return j
}

// origin is the life of a request that an Operation was made for.
func (h *History) origin(name Name, operation Operation) (Version[Request], bool) {
	return h.requests[name].first(func(v Version[Request]) bool { return v.UID == operation.Spec.Origin.UID })
}

func (j *judge) checkOnce(name Name) {
	if effects := j.effects[name]; len(effects) > 1 {
		j.report(Once, name, "%d effects, among them %s and %s", len(effects), effects[0].ID, effects[1].ID)
	}
	spent := map[string]string{}
	for _, review := range j.reviews[name] {
		if v, ok := j.approvals[review].first(consumed); ok {
			request := v.Object.Spec.Subject.RequestUID
			if other, twice := spent[request]; twice {
				j.report(Once, name, "both %s and %s were consumed", other, review.Name)
			}
			spent[request] = review.Name
		}
	}
}

func consumed(v Version[Approval]) bool { return v.Object.Status.Phase == Consumed }

// checkExclusive compares, for each quote, the spans from an Operation's first attempt until it lets go.
func (j *judge) checkExclusive() {
	type tenure struct {
		span
		request Name
	}
	tenures := map[string][]tenure{}
	for name, versions := range j.operations {
		began, ok := versions.first(func(v Version[Operation]) bool { return len(v.Object.Status.Attempts) > 0 })
		if !ok {
			continue
		}
		t := tenure{span{began.Revision, j.clock[len(j.clock)-1].revision}, name}
		if ended, ok := versions.first(func(v Version[Operation]) bool { return !v.Object.holds() }); ok {
			t.to = ended.Revision
		}
		quote := began.Object.Spec.Subject.quote().UID
		tenures[quote] = append(tenures[quote], t)
	}
	for _, rivals := range tenures {
		slices.SortFunc(rivals, func(a, b tenure) int { return cmp.Compare(a.from, b.from) })
		for i, later := range rivals {
			for _, earlier := range rivals[:i] {
				if later.from <= earlier.to {
					j.report(Exclusive, later.request,
						"began an attempt while %s was open on the same quote; they had %d and %d effects",
						earlier.request.Name, len(j.effects[later.request]), len(j.effects[earlier.request]))
				}
			}
		}
	}
}

func (j *judge) checkHonest(name Name) {
	operation, _ := j.operations[name].latest()
	origin, known := j.origin(name, operation.Object)
	for _, v := range j.operations[name] {
		j.checkClaim(name, "its Operation", v.Object.Status.Status, v.Seen, j.effects[name])
	}
	for _, v := range j.requests[name] {
		// A name that is used again for something else has no claim on the effect.
		var effects []Effect
		if known && v.Object.asksTheSame(origin.Object) {
			effects = j.effects[name]
		}
		j.checkClaim(name, "the request", v.Object.Status.Status, v.Seen, effects)
	}
}

func (j *judge) checkClaim(name Name, who string, status Status, seen time.Time, effects []Effect) {
	switch receipt := status.Receipt.effect(); {
	case saysUnsent(status.Phase) && len(effects) > 0:
		j.report(Honest, name, "%s says %s, but the provider applied %s", who, status.Phase, effects[0].ID)
	case !saysSent(status.Phase):
	case len(effects) == 0 || effects[0].Applied.After(seen):
		j.report(Honest, name, "%s says %s, but the provider had applied nothing", who, status.Phase)
	case receipt != "" && !slices.ContainsFunc(effects, func(e Effect) bool { return e.ID == receipt }):
		j.report(Honest, name, "%s has the receipt %s, but its effect is %s", who, receipt, effects[0].ID)
	}
}

func (j *judge) checkStable(name Name) {
	stable(j, name, "the request", j.requests[name], func(r Request) string { return r.Status.Phase })
	stable(j, name, "its Operation", j.operations[name], func(o Operation) string { return o.Status.Phase })
	for _, review := range j.reviews[name] {
		stable(j, name, "Approval "+review.Name, j.approvals[review], func(a Approval) string { return a.Status.Phase })
	}
}

func stable[T any](j *judge, name Name, who string, versions timeline[T], phase func(T) string) {
	for i := 1; i < len(versions); i++ {
		before, after := phase(versions[i-1].Object), phase(versions[i].Object)
		if versions[i-1].UID == versions[i].UID && Final(before) && after != before {
			j.report(Stable, name, "%s went from %s to %s", who, before, after)
		}
	}
}
