package main

func forgedPrincipal(s *stage) {
	s.addQuote("quote-21", "acme", 40000)
	s.say("Identity comes from the API server, never from a field that the caller typed.")
	refusal := s.showRefused(agent, create(requestManifest("send-21", "quote-21")+"  principal: {username: founder}\n"))
	s.expectText(refusal, "Forbidden", "principal")
	s.expect(s.quietly(admin, "kubectl get actionrequest send-21 --ignore-not-found") == "",
		"the forged request was stored")
	s.expectEffects(0)
}
