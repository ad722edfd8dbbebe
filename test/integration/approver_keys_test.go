package integration

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// securityKeyAgent signs as a FIDO key behind ssh-agent does, by OpenSSH's PROTOCOL.u2f.
type securityKeyAgent struct {
	agent.Agent
	private ed25519.PrivateKey
	flags   byte
}

const (
	securityKeyApplication = "ssh:"
	securityKeyTouched     = 0x01
)

func (a securityKeyAgent) List() ([]*agent.Key, error) {
	blob := ssh.Marshal(struct {
		Type        string
		Key         []byte
		Application string
	}{ssh.KeyAlgoSKED25519, a.private.Public().(ed25519.PublicKey), securityKeyApplication})
	return []*agent.Key{{Format: ssh.KeyAlgoSKED25519, Blob: blob}}, nil
}

func (a securityKeyAgent) Sign(_ ssh.PublicKey, data []byte) (*ssh.Signature, error) {
	application, message := sha256.Sum256([]byte(securityKeyApplication)), sha256.Sum256(data)
	flagsAndCounter := binary.BigEndian.AppendUint32([]byte{a.flags}, 1)
	signature := ed25519.Sign(a.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: signature, Rest: flagsAndCounter}, nil
}

// startSecurityKey returns the agent's socket and the key's path, of which only the .pub file exists.
func startSecurityKey(flags byte) (socket, key string) {
	GinkgoHelper()
	_, private, err := ed25519.GenerateKey(nil)
	Expect(err).NotTo(HaveOccurred())
	device := securityKeyAgent{agent.NewKeyring(), private, flags}
	socket = filepath.Join(GinkgoT().TempDir(), "agent")
	listener, err := net.Listen("unix", socket)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			_ = agent.ServeAgent(device, connection) // It ends with an error when the client leaves.
			_ = connection.Close()
		}
	}()
	keys, err := device.List()
	Expect(err).NotTo(HaveOccurred())
	return socket, strings.TrimSuffix(scratchFile("id_sk.pub", keys[0].String()+"\n"), ".pub")
}

// startSSHAgent runs a real ssh-agent that holds the keys, and returns its socket.
func startSSHAgent(keys ...string) string {
	GinkgoHelper()
	socket := filepath.Join(GinkgoT().TempDir(), "agent")
	daemon := exec.Command(testenv.NeedProgram("ssh-agent"), "-D", "-a", socket)
	Expect(daemon.Start()).To(Succeed())
	DeferCleanup(func() {
		Expect(daemon.Process.Kill()).To(Succeed())
		_ = daemon.Wait() // It was killed.
	})
	for _, key := range keys {
		Eventually(func() error {
			add := exec.Command("ssh-add", key)
			add.Env = append(os.Environ(), "SSH_AUTH_SOCK="+socket)
			return add.Run()
		}).Should(Succeed())
	}
	return socket
}

var _ = Describe("A signing key", func() {
	var (
		t    *fixture.Tenant
		dir  string
		seen *v1alpha1.Approval
	)
	BeforeEach(func() {
		t, dir = fixture.NewTenant(env), filepath.Join(GinkgoT().TempDir(), "decisions")
		t.Request("send")
		seen = t.Review("send")
	})
	sign := func(socket, key string) testenv.Result {
		cmd := t.Founder.Command(context.Background(), env.Program("kubectl-actiongate"),
			"approve", "send", "--digest", seen.Spec.Subject.Digest, "--sign", key, "--to", dir)
		cmd.Env = append(cmd.Env, "SSH_AUTH_SOCK="+socket)
		return testenv.Run(cmd)
	}
	// expectAccepted has ssh-keygen verify the signature, and then the gate.
	expectAccepted := func(key string) {
		GinkgoHelper()
		var written v1alpha1.Approval
		Expect(yaml.UnmarshalStrict([]byte(textOfFile(filepath.Join(dir, seen.Name+".yaml"))), &written)).To(Succeed())
		verify := exec.Command(testenv.NeedProgram("ssh-keygen"), "-Y",
			"verify", "-n", "decision@actiongate.dev", "-I", t.Founder.Name,
			"-f", scratchFile("allowed_signers", t.Founder.Name+" "+textOfFile(key+".pub")),
			"-s", scratchFile("signature", written.Spec.Decisions[0].Signature))
		verify.Stdin = strings.NewReader(
			fmt.Sprintf("actiongate decision v1\n%s\n%s\nApprove\n", seen.Spec.Subject.Digest, t.Founder.Name))
		Expect(testenv.Run(verify).Succeeds()).To(HavePrefix("Good"))

		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions).
			To(BeEmpty(), "signing only reads the cluster")
		addApprover(t, t.Founder, nil, key)
		t.GitOps.Kubectl("apply", "--server-side", "--force-conflicts",
			"--field-manager=argocd-controller", "-f", dir).Succeeds()
		t.AwaitSentOnce("send")
	}

	DescribeTable("signs from its file", func(kind string) {
		key := newSSHKey(kind, "")
		sign("", key).Succeeds()
		expectAccepted(key)
	}, Entry(nil, "ecdsa"), Entry(nil, "rsa"))

	It("asks for its passphrase on a terminal, and only there", func() {
		key := newSSHKey("ed25519", "open sesame")
		Expect(sign("", key)).To(exitSaying(cli.ExitError, "passphrase", "ssh-add"))
		attempt := func(passphrase string) testenv.Result {
			return pluginOnTerminal(t.Founder, "approve", "send", "--sign", key, "--to", dir).
				answer(`Approve send\?`, "y\n").answer("Passphrase", passphrase+"\n").result()
		}
		Expect(attempt("wrong")).To(exitSaying(cli.ExitError, "incorrect"))
		Expect(dir).NotTo(BeADirectory())
		Expect(attempt("open sesame")).To(exitSaying(cli.ExitOK, "Signed"))
		expectAccepted(key)
	})

	It("signs through ssh-agent, named by its .pub file or by its encrypted file", func() {
		key := newSSHKey("ed25519", "")
		socket := startSSHAgent(key)
		testenv.Run(exec.Command("ssh-keygen", "-p", "-a", "1", "-P", "", "-N", "open sesame", "-f", key)).Succeeds()

		Expect(sign("", key+".pub")).To(exitSaying(cli.ExitError, "SSH_AUTH_SOCK"))
		Expect(sign(socket, newSSHKey("ed25519", "")+".pub")).To(exitSaying(cli.ExitError, "does not hold"))
		sign(socket, key).Succeeds()
		sign(socket, key+".pub").Succeeds()
		expectAccepted(key)
	})

	It("signs in hardware, if it was touched", func() {
		socket, key := startSecurityKey(0)
		Expect(sign(socket, key+".pub")).To(exitSaying(cli.ExitError, "would not accept"))

		socket, key = startSecurityKey(securityKeyTouched)
		Expect(sign(socket, key+".pub")).To(exitSaying(cli.ExitOK, "Touch your key"))
		expectAccepted(key)
	})

	It("warns someone who may read Approvers that it is not enrolled", func() {
		key := newSSHKey("ed25519", "")
		args := []string{"decline", "send", "-n", t.Name, "--approver", t.Founder.Name, "--sign", key, "--to", dir}
		Expect(env.Admin.Plugin(args...)).To(exitSaying(cli.ExitOK, "won't count"))
		addApprover(t, t.Founder, nil, key)
		Expect(env.Admin.Plugin(args...)).To(And(exitSaying(cli.ExitOK), HaveField("Stderr", BeEmpty())))
	})
})
