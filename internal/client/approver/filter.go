package approver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/spelling"
)

// Filter narrows a list of reviews. An empty field matches all.
type Filter struct {
	Action string
	// Requester is a user name, or NAMESPACE/NAME for a ServiceAccount.
	Requester string
}

// Matches reports whether an item passes the filter.
func (f Filter) Matches(item Item) bool {
	return (f.Action == "" || f.Action == item.Action) &&
		(f.Requester == "" || f.Requester == item.Requester || f.Requester == ShortName(item.Requester))
}

// Apply returns the items that match, in order.
func (f Filter) Apply(items []Item) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !f.Matches(item) })
}

// ShortName shortens a ServiceAccount's user name to namespace/name.
func ShortName(username string) string { return index.ShortName(username) }

// WhyNone explains why the filter matches none of the waiting items. It is an error where a name looks mistyped.
func (f Filter) WhyNone(ctx context.Context, c client.Reader, waiting []Item) (string, error) {
	actions, requesters := sets.New[string](), sets.New[string]()
	for _, item := range waiting {
		actions.Insert(item.Action)
		if f.Action == "" || f.Action == item.Action {
			requesters.Insert(ShortName(item.Requester))
		}
	}
	if f.Action != "" && !actions.Has(f.Action) {
		return f.whyNoAction(ctx, c, sets.List(actions))
	}
	if len(requesters) == 0 {
		return "Nothing waits for approval.", nil
	}
	typed, known := ShortName(f.Requester), sets.List(requesters)
	for _, name := range known {
		if spelling.Typo(typed, name) || strings.HasSuffix(name, "/"+typed) {
			return "", fmt.Errorf("nothing by %q waits; did you mean %q?", f.Requester, name)
		}
	}
	return fmt.Sprintf("Nothing by %q waits; %s", f.Requester, spelling.Hint(typed, known)), nil
}

func (f Filter) whyNoAction(ctx context.Context, c client.Reader, waiting []string) (string, error) {
	var catalog v1alpha1.ActionDefinitionList
	err := c.List(ctx, &catalog)
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	var defined []string
	for _, definition := range catalog.Items {
		defined = append(defined, definition.Name)
	}
	meant := spelling.Mistyped(f.Action, waiting)
	switch {
	case slices.Contains(defined, f.Action):
		return fmt.Sprintf("Nothing waits for approval of %s.", f.Action), nil
	case err == nil:
		return "", fmt.Errorf("there is no action named %q; %s", f.Action, spelling.Hint(f.Action, defined))
	case meant != "":
		return "", fmt.Errorf("nothing waits for %q; did you mean %q?", f.Action, meant)
	case len(waiting) > 0:
		return fmt.Sprintf("Nothing waits for %q; %s", f.Action, spelling.Hint(f.Action, waiting)), nil
	}
	return "Nothing waits for approval.", nil
}
