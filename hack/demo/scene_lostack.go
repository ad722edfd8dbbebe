package main

import (
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func lostAcknowledgement(s *stage) {
	s.addQuote("quote-20", "acme", 40000)
	s.outbox.LoseAcknowledgement(time.Hour)
	s.say("At 400.00, quote-20 needs no review. The provider sends it, then goes down before it can reply.")
	s.propose("send-20", "quote-20")

	s.say("The gate can't know what happened. It says so, and does not send again.")
	s.showPhase("send-20", v1alpha1.PhaseOutcomeUnknown)

	s.say("The provider comes back, and the action's lookup finds the message.")
	s.outbox.Recover()
	s.showPhase("send-20", v1alpha1.PhaseConfirmed)
	evidence := s.show(founder,
		"kubectl get operation send-20 -o jsonpath='{.status.findings[0].result} by {.status.findings[0].witness}: {.status.receipt}'")
	for _, message := range s.expectEffects(1) {
		s.expectText(evidence, message.ID, string(v1alpha1.WitnessLookup))
	}
}
