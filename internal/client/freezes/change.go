package freezes

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/policy"
)

// Terms are what a person wants frozen.
type Terms struct {
	Namespace string
	// Name defaults to one made from Match, so that asking twice makes one freeze.
	Name string
	// AllTenants has admission check that Namespace is the operator's.
	AllTenants bool
	Match      v1alpha1.FreezeMatch
	Message    string
	// Until is zero for a freeze that lasts until it is lifted.
	Until time.Time
}

// Result is what Make had to do.
type Result string

// The results.
const (
	Created   Result = "Created"
	Updated   Result = "Updated"
	Unchanged Result = "Unchanged"
)

// The conflicts with a freeze that is there.
var (
	ErrNameTaken = errors.New("a freeze of that name is in force on something else")
	ErrChanged   = errors.New("the freeze was changed meanwhile, and is still in force")
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// NameFor is the same for the same requesters and actions, in any order.
func NameFor(match v1alpha1.FreezeMatch) string {
	match = sorted(match)
	all := slices.Concat(match.Requesters, match.Actions)
	if len(all) == 0 {
		return "everything"
	}
	first := all[0][strings.LastIndex(all[0], ":")+1:]
	readable := strings.Trim(fmt.Sprintf("%.40s", notInName.ReplaceAllString(strings.ToLower(first), "-")), "-")
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", match.Requesters, match.Actions))
	return fmt.Sprintf("%s-%x", cmp.Or(readable, "freeze"), sum[:3])
}

func sorted(match v1alpha1.FreezeMatch) v1alpha1.FreezeMatch {
	return v1alpha1.FreezeMatch{
		Requesters: sets.List(sets.New(match.Requesters...)), Actions: sets.List(sets.New(match.Actions...)),
	}
}

// Make puts a freeze in force. It may lengthen one that is there, but never shortens or narrows it.
func Make(ctx context.Context, c client.Client, terms Terms) (made Freeze, result Result, err error) {
	wanted := &v1alpha1.ActionFreeze{
		ObjectMeta: metav1.ObjectMeta{Namespace: terms.Namespace, Name: cmp.Or(terms.Name, NameFor(terms.Match))},
		Spec:       v1alpha1.ActionFreezeSpec{Match: sorted(terms.Match), Message: terms.Message},
	}
	if terms.AllTenants {
		wanted.Labels = map[string]string{policy.LabelAllTenants: "true"}
	}
	if !terms.Until.IsZero() {
		wanted.Spec.Until = new(metav1.NewTime(terms.Until.Truncate(time.Second)))
	}
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err = retry.OnError(retry.DefaultRetry, raced, func() error {
		object, err := reader.Find[v1alpha1.ActionFreeze](ctx, c, wanted.Namespace, wanted.Name)
		switch {
		case err != nil:
			return err
		// Admission explains a namespace that is not the operator's.
		case object == nil, terms.AllTenants && !Of(object).AllTenants:
			object, result = wanted.DeepCopy(), Created
			err = c.Create(ctx, object)
		default:
			result, err = renew(ctx, c, object, wanted.Spec)
		}
		made = Of(object)
		return err
	})
	return made, result, err
}

func renew(
	ctx context.Context, c client.Client, object *v1alpha1.ActionFreeze, spec v1alpha1.ActionFreezeSpec,
) (Result, error) {
	was := object.Spec
	if !object.InForce(time.Now()) {
		object.Spec = spec
		return Created, c.Update(ctx, object)
	}
	if !equality.Semantic.DeepEqual(sorted(was.Match), spec.Match) {
		return "", fmt.Errorf("%w: %s holds back %s", ErrNameTaken, object.Name, Of(object).Scope())
	}
	spec.Match, spec.Message, spec.Stamp = was.Match, cmp.Or(spec.Message, was.Message), was.Stamp
	if policy.FreezeNarrows(was, spec) {
		spec.Until = was.Until
	}
	if equality.Semantic.DeepEqual(was, spec) {
		return Unchanged, nil
	}
	object.Spec = spec
	return Updated, c.Update(ctx, object)
}

// Version changes whenever what a freeze says does.
func (f Freeze) Version() string { return fmt.Sprintf("%s-%d", f.object.UID, f.object.Generation) }

// Lift ends a freeze and then deletes it. A delete alone would not have admission stamp who did it.
// If seen is not empty, the freeze must still be of that Version. It returns the freeze as it was.
func Lift(ctx context.Context, c client.Client, key client.ObjectKey, seen string) (lifted Freeze, err error) {
	// The operator writes the status in between, so conflicts are ordinary.
	err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		object := &v1alpha1.ActionFreeze{}
		if err := c.Get(ctx, key, object); err != nil {
			return err
		}
		current := Of(object.DeepCopy())
		if lifted.object == nil {
			lifted, seen = current, cmp.Or(seen, current.Version())
		}
		if current.Active() && current.Version() != seen {
			return ErrChanged
		}
		if current.Active() {
			// That time has passed by the cluster's clock, whatever this one says. Admission makes it the present.
			object.Spec.Until = new(object.CreationTimestamp)
			if err := c.Update(ctx, object); err != nil {
				return err
			}
			seen = Of(object).Version()
		}
		unchanged := client.Preconditions{UID: &object.UID, ResourceVersion: &object.ResourceVersion}
		return client.IgnoreNotFound(c.Delete(ctx, object, unchanged))
	})
	return lifted, err
}
