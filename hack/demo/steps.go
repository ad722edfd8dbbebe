package main

import (
	"fmt"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// create is the command that creates a manifest.
func create(manifest string) string { return "kubectl create -f - <<EOF\n" + manifest + "EOF" }

func (s *stage) addQuote(name, customer string, cents int) {
	s.quietly(admin, create(fmt.Sprintf(`apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata: {name: %s}
spec: {customer: %s, amountCents: %d, state: Draft}
`, name, customer, cents)))
}

func requestManifest(name, quote string) string {
	return fmt.Sprintf(`apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: %s}
spec:
  action: send-quote
  targets: [{name: %s}]
  arguments: {message: Here is your quote.}
`, name, quote)
}

// propose shows the agent asking to send a quote.
func (s *stage) propose(request, quote string) {
	s.show(agent, create(requestManifest(request, quote)))
}

// field reads a JSONPath of an object given as kind/name.
func (s *stage) field(object, path string) string {
	return s.quietly(admin, fmt.Sprintf("kubectl get %s -o jsonpath='{%s}'", object, path))
}

// awaitField waits for a JSONPath of an object given as kind/name to have a value.
func (s *stage) awaitField(object, path, value string) {
	s.quietly(admin,
		fmt.Sprintf("kubectl wait %[1]s --for=jsonpath='{%[2]s}'=%[3]s --timeout=2m || { kubectl get %[1]s; exit 1; }",
			object, path, value))
}

// await waits for a request's phase.
func (s *stage) await(request string, phase v1alpha1.Phase) {
	s.awaitField("actionrequest/"+request, ".status.phase", string(phase))
}

// showPhase waits for a request's phase and shows the request as the agent sees it.
func (s *stage) showPhase(request string, phase v1alpha1.Phase) string {
	s.await(request, phase)
	output := s.show(agent, "kubectl get actionrequest "+request)
	s.expectText(output, string(phase))
	return output
}

// review is an Approval as a person saw it.
type review struct{ approval, digest string }

// awaitReview waits for a request's Approval to open.
func (s *stage) awaitReview(request string) review {
	s.await(request, v1alpha1.PhaseAwaitingApproval)
	approval := s.field("actionrequest/"+request, ".status.approval")
	return review{approval, s.field("approval/"+approval, ".spec.subject.digest")}
}

// approveCommand is a person's approval with nothing but kubectl.
func (r review) approveCommand(who actor) string {
	return fmt.Sprintf(`kubectl patch approval %s --type merge -p '{"spec":{"decisions":[{
  "approver": %q, "verdict": "Approve",
  "digest": %q}]}}'`, r.approval, who, r.digest)
}
