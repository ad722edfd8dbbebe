// Package granter makes, lists and revokes grants, for the plugin and the inbox.
package granter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/policy"
)

// ErrNameTaken means that a grant of that name exists, and says something else.
var ErrNameTaken = errors.New("another grant has that name")

// Plan is a grant that admission would accept, with what it would do.
type Plan struct {
	Namespace string                   `json:"namespace"`
	Name      string                   `json:"name"`
	Spec      v1alpha1.ActionGrantSpec `json:"spec"`
	// Covered are the reviews that it would approve at once, as far as its uses go. Unchecked ones may be among them.
	Covered   []approver.Item `json:"covered,omitempty"`
	Unchecked []approver.Item `json:"unchecked,omitempty"`
	// Repeats are the standing grants with the same action, requester and condition.
	Repeats  []Item   `json:"repeats,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// After is the end of a grant that lasts for a duration. A long one is cut to a whole minute, which reads better, and
// usually keeps it within the definition's limit if this clock is a little ahead.
func After(duration time.Duration) metav1.Time {
	precision := time.Second
	if duration >= 10*time.Minute {
		precision = time.Minute
	}
	return metav1.NewTime(time.Now().Add(duration).Truncate(precision))
}

// Prepare tries a grant in a dry run. Without a name it takes the first free one, so that two who make the same grant
// at one moment collide.
func Prepare(
	ctx context.Context, c client.Client, namespace, name string, spec v1alpha1.ActionGrantSpec,
) (*Plan, error) {
	existing, err := List(ctx, c, namespace)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Namespace: namespace, Name: name, Spec: spec}
	for n := 1; plan.Name == ""; n++ {
		// Admission refuses an action that has no valid name.
		free := fmt.Sprintf("%s-%d", strings.TrimRight(fmt.Sprintf("%.50s", spec.Action), ".-"), n)
		if !slices.ContainsFunc(existing, func(other Item) bool { return other.Name == free }) {
			plan.Name = free
		}
	}
	plan.Repeats = slices.DeleteFunc(existing, func(other Item) bool {
		return !other.Stands() || other.Action != spec.Action ||
			other.Requester != spec.Requester || other.When != spec.When
	})
	trial := plan.grant()
	trial.Annotations = map[string]string{v1alpha1.AnnotationPreview: "true"}
	if err := c.Create(ctx, trial, client.DryRunAll); apierrors.IsAlreadyExists(err) {
		return nil, fmt.Errorf("%w: %s", ErrNameTaken, plan.Name)
	} else if err != nil {
		return nil, err
	}
	var preview policy.GrantPreview
	if json.Unmarshal([]byte(trial.Annotations[v1alpha1.AnnotationPreview]), &preview) != nil {
		return nil, errors.New("the gate's webhook did not check the grant; " +
			"the platform team should run `kubectl actiongate doctor`")
	}
	waiting, _, err := approver.Waiting(ctx, c, namespace)
	if err != nil && !apierrors.IsForbidden(err) {
		return nil, err
	}
	plan.Covered, plan.Unchecked = reviewsOf(preview.Covered, waiting), reviewsOf(preview.Unchecked, waiting)
	plan.Warnings = preview.Warnings
	return plan, nil
}

// reviewsOf keeps the bare name of a request whose review can't be read.
func reviewsOf(requests []string, waiting []approver.Item) (reviews []approver.Item) {
	byRequest := map[string]approver.Item{}
	for _, item := range waiting {
		byRequest[item.Request] = item
	}
	for _, name := range slices.Sorted(slices.Values(requests)) {
		review := byRequest[name]
		review.Request = name
		reviews = append(reviews, review)
	}
	return reviews
}

func (p *Plan) grant() *v1alpha1.ActionGrant {
	return &v1alpha1.ActionGrant{ObjectMeta: metav1.ObjectMeta{Namespace: p.Namespace, Name: p.Name}, Spec: p.Spec}
}

// AtOnce says how many waiting requests the grant would approve.
func (p *Plan) AtOnce() string {
	switch covered := len(p.Covered); {
	case covered > int(p.Spec.MaxUses):
		return fmt.Sprintf("It covers %d waiting requests, and would approve any %d of them at once.",
			covered, p.Spec.MaxUses)
	case covered > 0:
		return "It would approve " + Requests(covered) + " that you may not have read, at once."
	case len(p.Unchecked) > 0:
		return "It covers none of the waiting requests that could be checked."
	}
	return "It covers no request that is waiting now."
}

// Requests counts them in words.
func Requests[N int | int32](count N) string {
	if count == 1 {
		return "1 request"
	}
	return fmt.Sprintf("%d requests", count)
}

// Make stores the grant. Making the same plan again changes nothing.
func (p *Plan) Make(ctx context.Context, c client.Client) (Item, error) {
	grant := p.grant()
	err := c.Create(ctx, grant)
	if !apierrors.IsAlreadyExists(err) {
		return ItemOf(grant), err
	}
	stored := &v1alpha1.ActionGrant{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(grant), stored); err != nil {
		return Item{}, err
	}
	asked := stored.Spec
	asked.Terms, asked.Stamp = nil, nil
	if !equality.Semantic.DeepEqual(asked, p.Spec) {
		return Item{}, fmt.Errorf("%w: %s", ErrNameTaken, p.Name)
	}
	return ItemOf(stored), nil
}

// Possible reports whether the caller could make a grant for a requester. Only admission knows, since an approver
// need not have the right to read definitions.
func Possible(ctx context.Context, c client.Writer, namespace, action, requester string) bool {
	trial := &v1alpha1.ActionGrant{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "trial-"},
		Spec: v1alpha1.ActionGrantSpec{
			Action: action, Requester: requester, MaxUses: 1, ExpiresAt: After(time.Minute),
		},
	}
	return c.Create(ctx, trial, client.DryRunAll) == nil
}
