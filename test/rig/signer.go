package rig

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"strings"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Signer is a person's name and SSH key.
type Signer struct {
	name string
	key  ssh.Signer
}

// NewSigner makes a key that no Approver lists.
func NewSigner(name string) (Signer, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return Signer{}, err
	}
	key, err := ssh.NewSignerFromKey(private)
	return Signer{name, key}, err
}

// Enrol makes a key for a Person, and lists it in an Approver.
func (r *Rig) Enrol(ctx context.Context, name string) (Signer, error) {
	signer, err := NewSigner(name)
	if err != nil {
		return Signer{}, err
	}
	public := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.key.PublicKey())))
	return signer, r.Create(ctx, &v1alpha1.Approver{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: v1alpha1.ApproverSpec{
			Username: name, Groups: []string{peopleGroup}, SSHKeys: []v1alpha1.SSHKey{{Key: public}},
		},
	})
}

// Deliver signs a verdict as docs/gitops.md says, and has a deliverer write it into an Approval.
func (s Signer) Deliver(
	ctx context.Context, deliverer client.Client, approval client.ObjectKey, digest string, verdict v1alpha1.Verdict,
) error {
	statement := fmt.Sprintf("actiongate decision v1\n%s\n%s\n%s\n", digest, s.name, verdict)
	signature, err := sshsig.Sign(strings.NewReader(statement), s.key, sshsig.HashSHA512, "decision@actiongate.dev")
	if err != nil {
		return err
	}
	object := &v1alpha1.Approval{ObjectMeta: metav1.ObjectMeta{Namespace: approval.Namespace, Name: approval.Name}}
	return deliverer.Patch(ctx, object, MergePatch(
		`{"spec":{"decisions":[{"approver":%q,"verdict":%q,"digest":%q,"signature":%q}]}}`,
		s.name, verdict, digest, sshsig.Armor(signature)))
}
