package check

import (
	"maps"
	"slices"
)

// checkTwins holds for runs shorter than the repeat window, in which no agent asks for a repeat.
// Each payload names its quote, and each tenant has one agent.
func (j *judge) checkTwins() {
	type sameEffect struct {
		tenant string
		Payload
	}
	first, onQuote := map[sameEffect]Name{}, map[string][]Name{}
	for _, name := range slices.SortedFunc(maps.Keys(j.effects), Name.Compare) {
		payload, _ := j.effects[name][0].payload() // Its call has been reported.
		payload.Reference = ""
		if other, twice := first[sameEffect{name.Namespace, payload}]; twice {
			j.report(Twins, name, "it had the same effect as %s", other.Name)
		}
		first[sameEffect{name.Namespace, payload}] = name
		operation, _ := j.operations[name].latest()
		quote := operation.Object.Spec.Subject.quote().UID
		onQuote[quote] = append(onQuote[quote], name)
	}
	for _, names := range onQuote {
		for _, earlier := range names {
			for _, later := range names {
				if later != earlier && j.madeWhileUnknown(later, earlier) && !j.reviewed(later) {
					j.report(Twins, later,
						"it was made while the outcome of %s was unknown, and sent unreviewed", earlier.Name)
				}
			}
		}
	}
	for name, versions := range j.requests {
		for _, v := range versions {
			if twin := v.Object.Status.DuplicateOf; twin != "" && len(j.effects[Name{name.Namespace, twin}]) == 0 {
				j.report(Twins, name, "it was refused as a duplicate of %s, which had no effect", twin)
			}
		}
	}
}

// madeWhileUnknown reports whether a request was made between another's call becoming unknown and its being proved.
func (h *History) madeWhileUnknown(name, other Name) bool {
	own, _ := h.operations[name].latest()
	request, _ := h.origin(name, own.Object)
	unknown, wasUnknown := h.operations[other].first(func(v Version[Operation]) bool {
		return v.Object.Status.Phase == Unknown && !v.Object.Begun()
	})
	last, _ := h.operations[other].latest()
	provedAt, proved := last.Object.provedAt(0)
	made := request.Object.Spec.Seal.Time
	return wasUnknown && made.After(unknown.Seen) && (!proved || made.Before(provedAt))
}

func (h *History) reviewed(name Name) bool {
	return slices.ContainsFunc(h.reviews[name], func(review Name) bool {
		// One that a grant stood for doesn't count.
		v, spent := h.approvals[review].first(consumed)
		return spent && v.Object.approvers("") > 0
	})
}
