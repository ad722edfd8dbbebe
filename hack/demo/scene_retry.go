package main

import "actiongate.dev/actiongate/api/v1alpha1"

func retryUnderNewKey(s *stage) {
	s.addQuote("quote-30", "acme", 30000)
	s.say("At 300.00, quote-30 needs no review, and is sent. The agent restarts before it reads the answer.")
	s.propose("send-30", "quote-30")
	s.await("send-30", v1alpha1.PhaseConfirmed)

	s.say("It has lost its key, so it asks for the same under a new one. The gate recognises the effect, and sends nothing.")
	s.propose("try-again-30", "quote-30")
	s.showPhase("try-again-30", v1alpha1.PhaseConflict)

	s.say("The agent is told which request did it, and gets that receipt.")
	answer := s.show(agent,
		"kubectl get actionrequest try-again-30 -o jsonpath='{.status.reason} of {.status.duplicateOf}: {.status.receipt}'")
	for _, message := range s.expectEffects(1) {
		s.expectText(answer, string(v1alpha1.ReasonDuplicateEffect), "send-30", message.ID)
	}
}
