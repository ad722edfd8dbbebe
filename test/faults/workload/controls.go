package workload

import (
	"context"
	"math/rand/v2"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/test/faults/check"
)

// Control is something that people do with freezes and grants. It makes requests of its own to meet them, and hits
// whatever else is under way.
type Control func(ctx context.Context, w *Workload, rng *rand.Rand)

// storiesPerControl spaces the controls out. They come in turn and not by chance, so that a short run has them all.
const storiesPerControl = 11

// unreadPrefix begins the name of a request whose reviews people ignore, so that it still waits when a grant comes.
const unreadPrefix = "unread-"

// reviewedCents needs one approval under every policy, and quorumCents two.
const reviewedCents, quorumCents = 600000, 920000

// beginControl starts the control, if any, that is due with a story.
func (w *Workload) beginControl(ctx context.Context, story int) {
	if controls := w.Mix.Controls; story%storiesPerControl == 0 && len(controls) > 0 {
		turn := (w.Seed + uint64(story/storiesPerControl)) % uint64(len(controls))
		w.Go(func() { controls[turn](ctx, w, w.Rand("control", story)) })
	}
}

// newReviewed is a story that needs one approval, and that is yet to be opened.
func (w *Workload) newReviewed(rng *rand.Rand) *Story {
	s := w.newScene(rng, "quote-",
		OneOf(rng, check.ActionLookup, check.ActionRecord, check.ActionKeyed, check.ActionBlind))
	s.cents = reviewedCents
	return s
}

// another is a story like this one, on a quote of its own.
func (s *Story) another(namePrefix string) *Story {
	other := s.workload.newScene(s.rng, "quote-", s.action)
	other.request = check.Name{Namespace: s.request.Namespace, Name: namePrefix + other.request.Name}
	other.cents = s.cents
	return other
}

// openAll makes the stories' requests at once, and waits until each has a review or an Operation.
func (w *Workload) openAll(ctx context.Context, stories ...*Story) {
	for _, s := range stories {
		w.Go(func() { s.open(ctx) })
	}
	for _, s := range stories {
		s.await(ctx, taken)
	}
}

func (s *Story) requester() string { return "system:serviceaccount:" + s.request.Namespace + ":agent" }

func (s *Story) person() client.Client { return s.workload.People[OneOf(s.rng, Approvers...)] }

// create has a person make a freeze or a grant that ends at a time, unless that is zero. Admission refuses one whose
// time has passed, as it may during an outage.
func (s *Story) create(ctx context.Context, event string, object client.Object, ends time.Time) {
	w, person := s.workload, s.person()
	w.try(ctx, event, func() error {
		err := client.IgnoreAlreadyExists(person.Create(ctx, object))
		if err != nil && !ends.IsZero() && !w.Cluster.Now().Before(ends) {
			return apierrors.NewConflict(schema.GroupResource{}, object.GetName(), err)
		}
		return err
	})
}

func (s *Story) remove(ctx context.Context, event string, object client.Object) {
	person := s.person()
	s.workload.try(ctx, event, func() error { return person.Delete(ctx, object) })
}

// soon is a whole second, as the API stores it, that is one to two seconds away.
func (w *Workload) soon() time.Time {
	return w.Cluster.Now().Add(2 * time.Second).Truncate(time.Second)
}
