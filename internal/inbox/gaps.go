package inbox

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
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
	allowed, anywhere := map[string]sets.Set[string]{}, sets.New[string]()
	for _, resource := range []string{"approvals", "operations", "actionrequests"} {
		namespaces, err := s.namespaces(ctx, resource)
		if err != nil {
			return nil, err
		}
		allowed[resource] = sets.New(namespaces...)
		anywhere.Insert(namespaces...)
	}
	if s.scope.Only {
		anywhere.Insert(s.scope.Namespaces...)
	}
	for _, need := range lacking[list] {
		has := allowed[need.resource]
		closed := sets.List(anywhere.Difference(has))
		if len(closed) == 0 || has.Has("") {
			continue
		}
		where := strings.Join(closed, ", ")
		if closed[0] == "" {
			where = "every namespace"
		}
		gaps = append(gaps,
			fmt.Sprintf("You may not list %s in %s, so %s are missing.", need.resource, where, need.missing))
	}
	return gaps, nil
}
