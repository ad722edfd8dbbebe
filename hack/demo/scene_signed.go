package main

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"strings"

	"golang.org/x/crypto/ssh"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// The demo's repository must not depend on the user's own Git settings, such as hooks or commit signing.
const isolatedGit = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; "

func signedQuorum(s *stage) {
	s.addQuote("quote-23", "acme", 2500000)
	s.enrol(founder, "[]")
	s.enrol(accountant, "[finance]")
	s.quietly(admin, isolatedGit+"git init -q $DEMO/repo")

	s.say("A quote of 25,000.00 needs two people, one of them from finance. Here both decide through Git.")
	s.propose("send-23", "quote-23")
	seen := s.awaitReview("send-23")
	deliver := "kubectl apply --server-side --force-conflicts -f $DEMO/repo/decisions"

	s.say("The founder signs with an SSH key and commits. The GitOps identity delivers it, as Flux would.")
	s.signAndCommit(founder, seen)
	s.show(gitops, deliver)
	s.awaitField("approval/"+seen.approval, ".status.progress", "1/2")
	s.expectText(s.show(founder, "kubectl actiongate list -n "+tenant), "1/2")
	s.expect(len(s.outbox.Sent()) == s.sentBefore, "a message left on one approval of two")

	s.say("The accountant adds a signature to the same file.")
	s.signAndCommit(accountant, seen)
	s.expectText(s.show(gitops, "git -C $DEMO/repo log --format='%an: %s'; cat $DEMO/repo/decisions/*.yaml"),
		"founder: Approve", "accountant: Approve")
	s.show(gitops, deliver)
	s.await("send-23", v1alpha1.PhaseConfirmed)

	s.say("The record keeps who decided apart from who delivered. The file has done its work.")
	s.expectText(s.show(founder, "kubectl actiongate history send-23"), "By founder",
		"By accountant", "delivered by system:serviceaccount:studio:gitops")
	s.expectText(s.show(founder, "kubectl actiongate tidy $DEMO/repo/decisions"), "removed")
	s.expectEffects(1)
}

// enrol gives a person a new key in $DEMO, and an Approver that lists it.
func (s *stage) enrol(who actor, groups string) {
	public, err := s.newKey(string(who) + ".key")
	s.expect(err == nil, "making a key: %v", err)
	s.quietly(admin, fmt.Sprintf(`kubectl apply -f - <<EOF
apiVersion: actiongate.dev/v1alpha1
kind: Approver
metadata: {name: %[1]s}
spec: {username: %[1]s, groups: %[2]s, sshKeys: [{key: %[3]q}]}
EOF`, who, groups, public))
}

func (s *stage) newKey(file string) (public string, err error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	block, err := ssh.MarshalPrivateKey(private, "")
	if err != nil {
		return "", err
	}
	s.writeFile(file, string(pem.EncodeToMemory(block)))
	key, err := ssh.NewPublicKey(private.Public())
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))), nil
}

func (s *stage) signAndCommit(who actor, seen review) {
	s.show(who, fmt.Sprintf(
		"kubectl actiongate approve send-23 --sign $DEMO/%s.key --to $DEMO/repo/decisions \\\n  --digest %s",
		who, seen.digest))
	s.quietly(who, fmt.Sprintf(isolatedGit+
		"cd $DEMO/repo; git add decisions; git -c user.name=%[1]s -c user.email=%[1]s@studio.example commit -qm 'Approve send-23'", who))
}
