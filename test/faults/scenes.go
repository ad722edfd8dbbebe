package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/provider"
)

// These faults each tell a story of their own, so that even a short run is sure to have them.
var (
	quoteKeepsFailing   = fault{"a target's change gets 500 after its dry run, for good", breakForGood(quoteFails)}
	recordKeepsDropping = fault{"an http change loses its reply, for good", breakForGood(recordDrops)}
	recordKeepsRefusing = fault{"an http change is refused, for good", breakForGood(recordRefuses)}

	laterPartFails       = fault{"a later part fails for a while", breakForAWhile(twist{})}
	laterPartIsCancelled = fault{"a later part fails, and its agent gives up", breakForAWhile(cancel, remove)}
	laterPartIsAbandoned = fault{"a later part fails, and a resolver abandons it", breakForAWhile(abandon)}

	lostMailReply = fault{"relay loses the reply, and the agent insists", (*run).loseMailReply}
)

// newScene is a story that needs no approval, and that nobody else disturbs.
func (r *run) newScene(dice *rand.Rand, quotePrefix, action string) *story {
	tenant, name := oneOf(dice, tenants...), fmt.Sprint("scene", r.scenes.Add(1), "x")
	return &story{
		run: r, dice: dice, Name: check.Name{Namespace: tenant, Name: name}, agent: r.agents[tenant],
		action: action, quote: quotePrefix + name, customer: steadyCustomer, cents: 1000,
	}
}

// awaitStrike reports whether a fault met the story's request, and false once that has ended untouched by it.
func (s *story) awaitStrike(ctx, met context.Context) bool {
	s.awaitLong(ctx, func(request check.Version[check.Request], _ check.Version[check.Operation]) bool {
		return met.Err() != nil || check.Final(request.Object.Status.Phase)
	})
	return met.Err() != nil
}

// breakage makes every try of one of a story's later parts fail until it is lifted, and calls met for each.
type breakage func(s *story, met func()) (lift func())

func quoteFails(s *story, met func()) (lift func()) {
	patching := func(call apitap.Call) bool { return strings.HasSuffix(call.Path, "/quotes/"+s.quote) }
	return s.run.refusals.add(patching, errInternal, met)
}

var (
	recordDrops   = recordAnswers(provider.LoseReply())
	recordRefuses = recordAnswers(provider.Refuse(http.StatusTooManyRequests))
)

func recordAnswers(reply provider.Reply) breakage {
	return func(s *story, met func()) (lift func()) {
		return s.run.outboxes.aim("/records/"+s.quote+"/", func() provider.Reply { met(); return reply })
	}
}

// breakLaterPart returns a story whose later part has just failed, or nil if ctx ends.
// Another fault may end a request before it gets that far, and then there is a next one.
func (r *run) breakLaterPart(ctx context.Context, dice *rand.Rand, prefix string, breaks breakage) (*story, func()) {
	for ctx.Err() == nil {
		s := r.newScene(dice, prefix, check.ActionRecord)
		met, meet := context.WithCancel(context.WithoutCancel(ctx))
		lift := breaks(s, meet)
		s.open(ctx)
		if s.awaitStrike(ctx, met) {
			return s, lift
		}
		lift()
	}
	return nil, nil
}

func breakForGood(breaks breakage) injector {
	return func(r *run, ctx context.Context, dice *rand.Rand, struck func()) {
		if s, _ := r.breakLaterPart(ctx, dice, check.BrokenPrefix, breaks); s != nil {
			struck()
		}
	}
}

// breakForAWhile has one of the twists happen between two tries.
func breakForAWhile(twists ...twist) injector {
	return func(r *run, ctx context.Context, dice *rand.Rand, struck func()) {
		s, lift := r.breakLaterPart(ctx, dice, "quote-", oneOf(dice, quoteFails, recordDrops, recordRefuses))
		if s == nil {
			return
		}
		defer lift()
		struck()
		pause(ctx, between(dice, 0, 2*time.Second))
		s.take(ctx, oneOf(dice, twists...))
		pause(ctx, between(dice, time.Second, 3*time.Second))
	}
}

var abandon = twist{"resolver abandons later parts", func(s *story, ctx context.Context) error {
	return s.run.people.abandon(ctx, s.Name)
}}

// loseMailReply leaves a mail's outcome unknown, and has its agent ask again in the same words and in others.
func (r *run) loseMailReply(ctx context.Context, dice *rand.Rand, struck func()) {
	for ctx.Err() == nil {
		s := r.newScene(dice, "quote-", check.ActionMail)
		met, meet := context.WithCancel(context.WithoutCancel(ctx))
		lift := r.outboxes.aim(s.message(), func() provider.Reply { meet(); return provider.LoseReply() })
		s.open(ctx)
		lost := s.awaitStrike(ctx, met)
		lift()
		if lost {
			struck()
			s.awaitLong(ctx, answered)
			s.take(ctx, insist)
			return
		}
	}
}
