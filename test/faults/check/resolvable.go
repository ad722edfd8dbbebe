package check

import "strings"

// Unended applies the rule Resolvable, once a resolver has had time to end everything.
// Until then it tells the resolver what is left.
func (h *History) Unended() []Violation {
	h.mu.Lock()
	defer h.mu.Unlock()
	j := &judge{History: h}
	for name, versions := range h.requests {
		if request, exists := versions.latest(); exists && !Final(request.Object.Status.Phase) {
			j.report(Resolvable, name, "the request is still %s", request.Object.Status.Status)
		}
		if operation, exists := h.operations[name].latest(); exists && operation.Object.holds() {
			j.report(Resolvable, name, "its Operation is unresolved, and %s", operation.Object.Status.Status)
		}
	}
	for name, versions := range h.leases {
		lease, exists := versions.latest()
		if exists && lease.Object.Metadata.Labels["actiongate.dev/record"] == "hold" {
			tenant, request, _ := strings.Cut(lease.Object.Spec.HolderIdentity, "/")
			j.report(Resolvable, Name{tenant, request}, "it still has the hold %s", name.Name)
		}
	}
	return j.sorted()
}
