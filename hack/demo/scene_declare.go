package main

import "fmt"

func declareAction(s *stage) {
	s.say("The sample is a studio whose sales agent may ask to send quotes. Only the gate holds the mail\n" +
		"provider's credential. Up to 500.00 a quote goes at once; above that, a person must approve.")
	s.quietly(admin, "kubectl apply -f config/samples/quote/1-business-objects.yaml")
	s.quietly(admin,
		"kubectl wait --for=condition=Established --timeout=2m -f config/samples/quote/1-business-objects.yaml")
	s.show(admin, "kubectl apply -f config/samples/quote/2-platform.yaml")
	s.quietly(admin, "kubectl apply -f config/samples/quote/3-tenant.yaml")
	s.quietly(admin,
		fmt.Sprintf(`kubectl patch provider outbox --type merge -p '{"spec":{"http":{"url":%q}}}'`, s.outbox.URL))
	s.awaitField("provider/outbox", ".status.observedGeneration", "2")
	s.quietly(admin, "kubectl wait --for=condition=Ready --timeout=2m actiondefinition/send-quote")
	s.show(admin, "kubectl get actiondefinitions")
}
