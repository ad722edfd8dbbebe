package inbox

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// lacking says, for each list, what is missing from it without the right to list a resource.
var lacking = map[string][]struct{ resource, missing string }{
	"waiting": {{"approvals", "reviews"}},
	"unknown": {{"operations", "unknown outcomes"}},
	"notices": {{"operations", "notices"}},
	"history": {
		{"operations", "requests that were sent"},
		{"actionrequests", "requests that are still open"},
		{"approvals", "the summaries of requests under review"},
	},
}

// gaps finds the namespaces where the person may list some of the gate's records, but not those that a list needs.
func (s *session) gaps(ctx context.Context, list string) (gaps []string, err error) {
	allowed := map[string][]string{}
	var anywhere []string
	for _, resource := range []string{"approvals", "operations", "actionrequests"} {
		if allowed[resource], err = s.namespaces(ctx, resource); err != nil {
			return nil, err
		}
		anywhere = append(anywhere, allowed[resource]...)
	}
	if s.scope.Only {
		anywhere = append(anywhere, s.scope.Namespaces...)
	}
	slices.Sort(anywhere)
	anywhere = slices.Compact(anywhere)
	for _, need := range lacking[list] {
		has := allowed[need.resource]
		closed := slices.DeleteFunc(slices.Clone(anywhere), func(name string) bool { return slices.Contains(has, name) })
		if len(closed) == 0 || slices.Contains(has, "") {
			continue
		}
		where := strings.Join(closed, ", ")
		if closed[0] == "" {
			where = "every namespace"
		}
		gaps = append(gaps, fmt.Sprintf("You may not list %s in %s, so %s are missing.", need.resource, where, need.missing))
	}
	return gaps, nil
}
