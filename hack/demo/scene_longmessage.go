package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func longMessage(s *stage) {
	s.addQuote("quote-22", "acme", 600000)
	letter := "Dear Acme,\n\nHere are the terms that we discussed.\n"
	for week := 1; week <= 9; week++ {
		letter += fmt.Sprintf("Week %d: two days of design, and a review with your team on Friday.\n", week)
	}
	letter += "\nPayment is due within 30 days."
	s.writeFile("letter.txt", letter)
	s.writeFile("other.txt", strings.Replace(letter, "30 days", "90 days", 1))

	s.say(fmt.Sprintf(
		"The agent proposes a letter of %d characters. The Approval keeps the first 512, and a digest of all.",
		len(letter)))
	manifest := strings.Replace(requestManifest("send-22", "quote-22"),
		"Here is your quote.", fmt.Sprintf("%q", letter), 1)
	s.writeFile("send-22.yaml", manifest)
	s.show(agent, "kubectl create -f $DEMO/send-22.yaml")
	seen := s.awaitReview("send-22")
	s.expectText(s.field("approval/"+seen.approval, ".spec.view.arguments.message"), "[TRUNCATED]")
	s.show(founder, "kubectl get approval "+seen.approval+" -o jsonpath='{.spec.view.argumentDigests}'")

	s.say("The plugin shows the whole letter, checked against that digest and against the founder's own copy.")
	s.expectText(s.show(founder, "kubectl actiongate show send-22 --copy message=$DEMO/letter.txt"),
		"within 30 days", "Your copy of message is identical")

	s.say("A copy that says 90 days in its last line is refused. The right one goes through.")
	approve := "kubectl actiongate approve send-22 --copy message=$DEMO/%s \\\n  --digest " + seen.digest
	s.expectText(s.showRefused(founder, fmt.Sprintf(approve, "other.txt")), "differs")
	s.expect(len(s.outbox.Sent()) == s.sentBefore, "a message left on a copy that differed")
	s.expectText(s.show(founder, fmt.Sprintf(approve, "letter.txt")), "Approved")
	s.await("send-22", v1alpha1.PhaseConfirmed)
	for _, message := range s.expectEffects(1) {
		s.expect(message.Text == letter, "the letter did not arrive whole: %q", message.Text)
	}
}

// writeFile puts a file in $DEMO.
func (s *stage) writeFile(name, text string) {
	err := os.WriteFile(filepath.Join(s.cluster.Dir, name), []byte(text), 0o600)
	s.expect(err == nil, "writing %s: %v", name, err)
}
