package decisionfile_test

import (
	"crypto/ed25519"
	"os"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/crypto/ssh"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/decisionfile"
)

func TestAFileCarriesAnAcknowledgementOnlyWhereThereIsOne(t *testing.T) {
	g := NewWithT(t)
	_, private, err := ed25519.GenerateKey(nil)
	g.Expect(err).NotTo(HaveOccurred())
	signer, err := ssh.NewSignerFromKey(private)
	g.Expect(err).NotTo(HaveOccurred())
	approval := &v1alpha1.Approval{ObjectMeta: metav1.ObjectMeta{Namespace: "studio", Name: "send-0123456789abcdef"}}
	decisions := []v1alpha1.Decision{
		{Approver: "founder", Verdict: v1alpha1.VerdictApprove, Digest: "sha256:01", Acknowledged: true},
		{Approver: "partner", Verdict: v1alpha1.VerdictDecline, Digest: "sha256:01"},
	}
	dir, path := t.TempDir(), ""
	for i := range decisions {
		g.Expect((&decisionfile.Key{Signer: signer}).SignDecision(&decisions[i])).To(Succeed())
		path, _, err = decisionfile.Record(dir, approval, decisions[i])
		g.Expect(err).NotTo(HaveOccurred())
	}

	text, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	var delivered v1alpha1.Approval
	g.Expect(yaml.UnmarshalStrict(text, &delivered)).To(Succeed())
	g.Expect(delivered.Spec.Decisions).To(Equal(decisions))
}
