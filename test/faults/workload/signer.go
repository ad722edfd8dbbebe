package workload

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
)

// Approvers are the people who approve and resolve.
var Approvers = []string{"approver-1", "approver-2", "approver-3"}

// keys has the key that each person signs with. They are the same in every run, and so are the signatures.
var keys = func() map[string]ssh.Signer {
	keys := map[string]ssh.Signer{check.UnenrolledSigner: newKey(check.UnenrolledSigner)}
	for _, name := range Approvers {
		keys[name] = newKey(name)
	}
	return keys
}()

func newKey(name string) ssh.Signer {
	seed := sha256.Sum256([]byte(name))
	key, _ := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:])) // Every Ed25519 key makes a signer.
	return key
}

// Enrolments returns an Approver object for everyone. That of check.UnenrolledSigner lists a key that they don't use.
// group must hold the right to approve.
func Enrolments(group string) []client.Object {
	enrol := func(name string, key ssh.Signer) client.Object {
		public := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key.PublicKey())))
		return &v1alpha1.Approver{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec: v1alpha1.ApproverSpec{
				Username: name, Groups: []string{group}, SSHKeys: []v1alpha1.SSHKey{{Key: public}},
			},
		}
	}
	objects := []client.Object{enrol(check.UnenrolledSigner, newKey("an earlier key"))}
	for _, name := range Approvers {
		objects = append(objects, enrol(name, keys[name]))
	}
	return objects
}

// sign signs a decision as docs/gitops.md says.
func sign(decision v1alpha1.Decision) (string, error) {
	statement := fmt.Sprintf("actiongate decision v1\n%s\n%s\n%s\n",
		decision.Digest, decision.Approver, decision.Verdict)
	key := keys[decision.Approver]
	signature, err := sshsig.Sign(strings.NewReader(statement), key, sshsig.HashSHA512, "decision@actiongate.dev")
	if err != nil {
		return "", err
	}
	return string(sshsig.Armor(signature)), nil
}
