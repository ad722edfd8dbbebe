package main

import "actiongate.dev/actiongate/api/v1alpha1"

func optOut(s *stage) {
	s.quietly(admin, create(`apiVersion: demo.actiongate.dev/v1
kind: Customer
metadata: {name: birch}
spec: {email: office@birch.example}
`))
	s.addQuote("quote-19", "birch", 600000)
	s.say("The founder approves quote-19 while sending is suspended for maintenance.")
	s.propose("send-19", "quote-19")
	review := s.awaitReview("send-19")
	s.show(admin, `kubectl patch provider outbox --type merge -p '{"spec":{"suspend":true}}'`)
	s.show(founder, review.approveCommand(founder))
	s.awaitField("approval/"+review.approval, ".status.decisions[0].counted", "true")

	s.say("Before sending resumes, the customer opts out. No approval overrules that.")
	s.show(admin, `kubectl patch customer birch --type merge -p '{"spec":{"emailOptOut":true}}'`)
	s.show(admin, `kubectl patch provider outbox --type merge -p '{"spec":{"suspend":false}}'`)
	s.expectText(s.showPhase("send-19", v1alpha1.PhaseDenied), "opted out")
	s.expectText(s.show(agent, "kubectl get actionrequest send-19 -o jsonpath='{.status.remedy}'"), "another channel")
	s.expectEffects(0)
}
