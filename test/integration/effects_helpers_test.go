package integration

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// sampleRun is a directory of config/samples, installed under names that only one tenant uses.
type sampleRun struct {
	*fixture.Tenant
	dir string
	// shared are the sample's cluster-scoped names. Its Secret is named like its Provider.
	shared []string
}

// installSample applies a sample's platform.yaml after replacing pairs of text, each of which must occur in it.
func installSample(dir string, secret map[string]string, replacements ...string) *sampleRun {
	GinkgoHelper()
	s := &sampleRun{Tenant: fixture.NewTenant(env), dir: dir}
	for _, object := range testenv.Objects(s.read("platform.yaml")) {
		s.shared = append(s.shared, object.GetName())
		if object.GetKind() == "Provider" {
			createCredential(s.Tenant, s.renamed(object.GetName()), secret)
		}
	}
	manifests := s.read("platform.yaml")
	for i := 0; i < len(replacements); i += 2 {
		Expect(manifests).To(ContainSubstring(replacements[i]))
		manifests = strings.ReplaceAll(manifests, replacements[i], replacements[i+1])
	}
	s.CreateYAML(manifests)
	for _, object := range testenv.Objects(s.Expand(manifests)) {
		if object.GroupVersionKind().Group == v1alpha1.Group {
			awaitReadiness(object, v1alpha1.ReasonReady)
		}
	}
	return s
}

func (s *sampleRun) renamed(name string) string { return s.Unique(strings.TrimSuffix(name, "-studio")) }

func (s *sampleRun) read(file string) string {
	GinkgoHelper()
	raw, err := os.ReadFile(filepath.Join(testenv.Root(), "config", "samples", s.dir, file))
	Expect(err).NotTo(HaveOccurred())
	text := strings.ReplaceAll(string(raw), ": studio}", ": "+s.Name+"}")
	for _, name := range s.shared {
		reference := regexp.MustCompile(`\b((?:name|provider|secretName|actions?): \[?)` + name + `([\s,}\]])`)
		text = reference.ReplaceAllString(text, "${1}"+s.renamed(name)+"${2}")
	}
	return text
}

// example creates, as the agent, the request of that name in the sample's request.yaml.
func (s *sampleRun) example(name string) string {
	GinkgoHelper()
	var example *unstructured.Unstructured
	Expect(testenv.Objects(s.read("request.yaml"))).To(ContainElement(HaveField("GetName()", name), &example))
	Expect(s.Agent.Create(context.Background(), example, client.FieldValidation("Strict"))).To(Succeed())
	return name
}

// ask requests one of the sample's actions.
func (s *sampleRun) ask(name, action string, arguments any, targets ...string) string {
	GinkgoHelper()
	return s.Request(name, fixture.Action(s.renamed(action)),
		fixture.Arguments(arguments), fixture.Targets(targets...)).Name
}

func (s *sampleRun) receipt(request string) []byte {
	GinkgoHelper()
	receipt := s.Await(request, v1alpha1.PhaseConfirmed).Status.Receipt
	Expect(receipt).NotTo(BeNil(), "the receipt of %s", request)
	return receipt.Raw
}

func createCredential(t *fixture.Tenant, name string, entries map[string]string) *corev1.Secret {
	GinkgoHelper()
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: localcluster.Namespace, Name: name, Labels: map[string]string{v1alpha1.LabelCredential: "true"},
		},
		StringData: entries,
	}
	t.Create(secret)
	return secret
}

// awaitReadiness waits for the Ready condition of an object's current generation to give a reason, and returns its
// message.
func awaitReadiness(object client.Object, reason v1alpha1.Reason) (message string) {
	GinkgoHelper()
	kind, err := env.Admin.GroupVersionKindFor(object)
	Expect(err).NotTo(HaveOccurred())
	Eventually(func(g Gomega) {
		current := &unstructured.Unstructured{}
		current.SetGroupVersionKind(kind)
		g.Expect(env.Admin.Get(context.Background(), client.ObjectKeyFromObject(object), current)).To(Succeed())
		var parsed struct {
			Status v1alpha1.Observed `json:"status"`
		}
		g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(current.Object, &parsed)).To(Succeed())
		g.Expect(parsed.Status.ObservedGeneration).To(Equal(current.GetGeneration()))
		ready := meta.FindStatusCondition(parsed.Status.Conditions, v1alpha1.ConditionReady)
		g.Expect(ready.Reason).To(BeEquivalentTo(reason), "%s %s: %s", kind.Kind, object.GetName(), ready.Message)
		g.Expect(meta.IsStatusConditionTrue(parsed.Status.Conditions, ready.Type)).
			To(Equal(reason == v1alpha1.ReasonReady))
		message = ready.Message
	}).Should(Succeed())
	return message
}

// serveForSpec serves on loopback until the spec ends, and returns the URL.
func serveForSpec(handler http.Handler) string {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	return server.URL
}

func answerJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// unusedAddress is a loopback address for a program that can't be handed a listener.
func unusedAddress() string {
	GinkgoHelper()
	address, err := localcluster.FreeAddress()
	Expect(err).NotTo(HaveOccurred())
	return address
}

// startSampleServer runs a program from `make sample-servers` until the spec ends, and waits for it to listen.
func startSampleServer(program string, addresses []string, args ...string) {
	GinkgoHelper()
	cmd := exec.Command(testenv.NeedProgram(filepath.Join(testenv.Root(), "bin", program)), args...)
	cmd.Stdout, cmd.Stderr = GinkgoWriter, GinkgoWriter
	cmd.Env = []string{"TMPDIR=" + GinkgoT().TempDir()}
	Expect(cmd.Start()).To(Succeed())
	DeferCleanup(func() {
		Expect(cmd.Process.Kill()).To(Succeed())
		_ = cmd.Wait() // It reports the signal.
	})
	for _, address := range addresses {
		Eventually(func() error {
			connection, err := net.Dial("tcp", address)
			if err != nil {
				return err
			}
			return connection.Close()
		}).Should(Succeed())
	}
}

// loopbackCertificate is self-signed, so it is its own CA. It serves for servers and clients alike.
type loopbackCertificate struct {
	tls.Certificate
	certPEM, keyPEM string
}

func newLoopbackCertificate() loopbackCertificate {
	GinkgoHelper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Expect(err).NotTo(HaveOccurred())
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	template.Subject.CommonName = "loopback"
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	Expect(err).NotTo(HaveOccurred())
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	keyPEM, err := keyutil.MarshalPrivateKeyToPEM(key)
	Expect(err).NotTo(HaveOccurred())
	pair, err := tls.X509KeyPair(certPEM, keyPEM)
	Expect(err).NotTo(HaveOccurred())
	return loopbackCertificate{pair, string(certPEM), string(keyPEM)}
}
