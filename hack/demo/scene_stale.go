package main

import "actiongate.dev/actiongate/api/v1alpha1"

func staleApproval(s *stage) {
	s.addQuote("quote-18", "acme", 600000)
	s.say("The agent proposes quote-18 at 6,000.00, and the founder starts reading.")
	s.propose("send-18", "quote-18")
	seen := s.awaitReview("send-18")

	s.say("Meanwhile someone raises it to 6,500.00. The approval goes stale, and a new one opens.")
	s.show(admin, `kubectl patch quote quote-18 --type merge -p '{"spec":{"amountCents":650000}}'`)
	s.awaitField("approval/"+seen.approval, ".status.phase", string(v1alpha1.ApprovalStale))
	s.awaitField("actionrequest/send-18", ".status.revisions[1].number", "2")
	s.expectText(s.show(founder, "kubectl get approvals --field-selector spec.subject.request=send-18"),
		"STALE", "PENDING", "6,500.00 USD")
	s.expectText(s.show(founder, "kubectl get approval "+seen.approval+" -o jsonpath='{.status.message}'"), "quote-18")

	s.say("The founder's yes was for 6,000.00, so it sends nothing.")
	s.expectText(s.showRefused(founder, seen.approveCommand(founder)), "Forbidden")
	s.showPhase("send-18", v1alpha1.PhaseAwaitingApproval)
	s.expectEffects(0)
}
