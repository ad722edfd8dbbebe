package policy

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// oneRefusal gives its refusal to any search, and notes the search.
type oneRefusal struct {
	World
	refusal Refusal
	search  RefusalSearch
}

func (w *oneRefusal) Refusals(_ context.Context, search RefusalSearch) ([]Refusal, error) {
	w.search = search
	return []Refusal{w.refusal}, nil
}

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// randomEvaluation draws from so few values that two often have something in common.
func randomEvaluation(random *rand.Rand) *evaluation {
	e := &evaluation{request: &v1alpha1.ActionRequest{}, definition: &v1alpha1.ActionDefinition{}}
	e.request.Namespace, e.definition.Name = "studio", oneOf(random, "send", "share")
	e.request.Spec.Action = e.definition.Name
	e.request.Spec.Principal = v1alpha1.Principal{Username: oneOf(random, "ann", "bo"),
		UID: oneOf(random, "", "1", "2")}
	e.likeness = v1alpha1.Likeness{
		Effect: oneOf(random, "a", "b"), Arguments: oneOf(random, "a", "b"), Place: oneOf(random, "", "a", "b"),
	}
	for _, name := range oneOf(random, nil, []string{"x"}, []string{"y"}, []string{"x", "y"}) {
		target := v1alpha1.BoundTarget{Name: name, UID: name, Version: oneOf(random, "1", "2")}
		e.targets = append(e.targets, effect.Target{BoundTarget: target})
	}
	return e
}

func share(a, b []string) bool {
	return slices.ContainsFunc(a, func(key string) bool { return slices.Contains(b, key) })
}

func TestKeysFindEveryRefusalThatBearsOnARequest(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	var denied, reviewed int
	for range 5000 {
		refused, e := randomEvaluation(random), randomEvaluation(random)
		requester := refused.request.Spec.Principal
		subject := &v1alpha1.Subject{Requester: requester.Username, Action: refused.definition.Name,
			Targets: refused.boundTargets()}
		refusal := NewRefusal(subject, requester.UID, refused.likeness, e.now.Add(time.Hour))
		refusal.Person = oneOf(random, "", "founder")
		if random.IntN(10) == 0 {
			refusal = Refusal{Requester: requester.Username, RequesterUID: requester.UID, Until: refusal.Until,
				Everywhere: true}
		}
		world := &oneRefusal{refusal: refusal}
		e.world = world
		if e.applyRefusals(t.Context()) != nil {
			denied++
			g.Expect(share(world.search.Denying, refusal.DenyingKeys("studio"))).To(BeTrue(), "%+v", refusal)
			continue
		}
		// Only the latest under a key is read, so the key must mean exactly that a review is needed.
		needsReview := len(e.authority.Rules) > 0
		g.Expect(share(world.search.Nearby, refusal.NearbyKeys("studio"))).To(Equal(needsReview), "%+v", refusal)
		if needsReview {
			reviewed++
		}
	}
	g.Expect([]int{denied, reviewed}).To(HaveEach(BeNumerically(">", 500)))
}

func TestKeysFindJustTheUnknownOutcomesThatARequestMayRepeat(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	var reviewed int
	for range 5000 {
		earlier, e := randomEvaluation(random), randomEvaluation(random)
		requester := earlier.request.Spec.Principal
		unknown := Unknown{
			UID: "earlier", Requester: requester.Username, RequesterUID: requester.UID, Action: e.definition.Name,
			Places: placesOf(earlier.boundTargets(), earlier.likeness),
		}
		verdict := Verdict{
			Authority: &v1alpha1.Authority{Level: v1alpha1.LevelAutonomous}, Holds: oneOf(random, nil, []Hold{{}}),
			Subject: &v1alpha1.Subject{Targets: e.boundTargets()}, Likeness: &e.likeness, Request: e.request,
		}
		verdict.AfterUnknowns([]Unknown{unknown}, e.now)
		needsReview := len(verdict.Authority.Rules) > 0
		g.Expect(share(verdict.UnknownKeys(), unknown.Keys("studio"))).To(Equal(needsReview), "%+v", unknown)
		if needsReview {
			reviewed++
		}
	}
	g.Expect(reviewed).To(BeNumerically(">", 500))
}
