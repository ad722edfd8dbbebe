package main

import "actiongate.dev/actiongate/api/v1alpha1"

func approvedSend(s *stage) {
	s.say("The agent proposes to send quote-17, for 6,000.00. Nothing leaves yet.")
	s.show(agent, "kubectl create -f config/samples/quote/4-request.yaml")
	s.showPhase("send-17", v1alpha1.PhaseAwaitingApproval)
	s.expect(len(s.outbox.Sent()) == 0, "a message left before anyone approved it")

	s.say("The founder reads the exact call that would be made, and approves its digest.")
	review := s.awaitReview("send-17")
	s.expectText(s.show(founder, "kubectl get approvals"), "6,000.00 USD", "buyer@acme.example")
	s.show(founder, "kubectl get approval "+review.approval+" -o jsonpath='{.spec.view.effect.http.json}'")
	s.show(founder, review.approveCommand(founder))

	s.say("The gate checks everything again, sends once, keeps the receipt and marks the quote.")
	s.showPhase("send-17", v1alpha1.PhaseConfirmed)
	receipt := s.show(agent, "kubectl get actionrequest send-17 -o jsonpath='{.status.receipt}'")
	s.expectText(s.show(admin, "kubectl get quote quote-17 -o jsonpath='{.spec.state}'"), "Sent")
	for _, message := range s.expectEffects(1) {
		s.expectText(receipt, message.ID)
	}
}
