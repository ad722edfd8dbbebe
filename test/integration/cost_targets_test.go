package integration

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/test/fixture"
)

const readPodTemplates = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: $TENANT}
rules:
- {apiGroups: [""], resources: [podtemplates], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: $TENANT}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: $TENANT}
subjects:
- {kind: ServiceAccount, namespace: actiongate-system, name: actiongate}
`

// No other spec uses PodTemplates, so the API server's counts of them are this one's.
var _ = Describe("The operator's copy of targets and facts", func() {
	ctx := context.Background()

	It("is only of those that open requests name, from one watch, and follows their changes", func() {
		const objects, objectBytes = 30, 20_000
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelReview), func(t *fixture.Tenant) {
			spec := &t.Definition.Spec
			spec.Facts = append(spec.Facts, v1alpha1.FactRole{
				Role: "template", Name: "${args.message}",
				Source: v1alpha1.Source{Kubernetes: &v1alpha1.KubernetesSource{APIVersion: "v1", Kind: "PodTemplate"}},
			})
			spec.Summary = "Run ${facts.template.template.spec.containers[0].image}"
		})
		t.CreateYAML(readPodTemplates)
		templates := make([]*corev1.PodTemplate, objects)
		for i := range templates {
			templates[i] = &corev1.PodTemplate{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("template-", i)}}
			// Random, since the API server compresses a long list.
			filler := []string{rand.String(objectBytes)}
			templates[i].Template.Spec.Containers = []corev1.Container{{Name: "main", Image: "first", Args: filler}}
			t.Create(templates[i])
		}
		var reviews []*v1alpha1.Approval
		for _, template := range templates[:3] {
			t.Request(template.Name, fixture.Arguments(map[string]string{"message": template.Name}))
			reviews = append(reviews, t.Review(template.Name))
		}
		counted := podTemplateMetrics()
		listed, streamed := counted("apiserver_response_sizes_sum", `verb="LIST"`),
			counted("apiserver_watch_events_sizes_sum", "")
		Expect(listed + streamed).To(And(BeNumerically(">", 0), BeNumerically("<", objectBytes)))
		Expect(counted("apiserver_longrunning_requests", `verb="WATCH"`)).To(BeEquivalentTo(1))

		templates[0].Template.Spec.Containers[0].Image = "second"
		Expect(env.Admin.Update(ctx, templates[0])).To(Succeed())
		Expect(t.NextReview(reviews[0]).Spec.View.Summary).To(Equal("Run second"))
		Expect(env.Admin.Delete(ctx, templates[1])).To(Succeed())
		t.AwaitUnsent(templates[1].Name, v1alpha1.PhaseStale, v1alpha1.ReasonFactMissing)
	})

	It("is read again after a gap in the watch, and dropped with the last request that names it", func(ctx SpecContext) {
		t := fixture.NewTenant(env)
		key := snapshot.Key{
			Kind: t.Record("Quote", fixture.Quote).GroupVersionKind(), Namespace: t.Name, Name: fixture.Quote,
		}
		watches := &expiringWatch{expire: make(chan struct{})}
		config := rest.CopyConfig(env.Admin.Config)
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { watches.next = next; return watches })
		reader := &countingReader{Reader: env.Admin}
		objects := &snapshot.Objects{
			Live: reader, Metadata: metadata.NewForConfigOrDie(config), Mapper: env.Admin.RESTMapper(),
			Clock: clock.RealClock{},
		}
		woken := make(chan types.NamespacedName, 10)
		interest := snapshot.NewDependencyTracker(func(request types.NamespacedName) { woken <- request }, objects)
		objects.Watch(ctx)
		expect := func(state string, reads int) {
			GinkgoHelper()
			object, _, err := objects.Get(ctx, key, false)
			Expect(err).NotTo(HaveOccurred())
			Expect(object.Object["spec"]).To(HaveKeyWithValue("state", state))
			Expect(reader.gets).To(Equal(reads))
		}

		interest.Add(t.Key("request"),
			snapshot.Dependency{Subject: snapshot.Object, Kind: key.Kind, Namespace: key.Namespace, Name: key.Name})
		expect("Draft", 1)
		t.EditQuote("state: Sent")
		expect("Draft", 1)
		close(watches.expire)
		Eventually(woken).Should(Receive())
		expect("Sent", 2)
		expect("Sent", 2)
		t.EditQuote("state: Accepted")
		Eventually(woken).Should(Receive())
		expect("Accepted", 3)

		interest.Forget(t.Key("request"))
		expect("Accepted", 4)
		expect("Accepted", 5)
	})
})

// podTemplateMetrics reads the API server's metrics, and returns a function that sums the series of one that have a
// label.
func podTemplateMetrics() func(name, label string) float64 {
	GinkgoHelper()
	text := env.Admin.Kubectl("get", "--raw", "/metrics").Succeeds()
	return func(name, label string) (sum float64) {
		for line := range strings.SplitSeq(text, "\n") {
			if strings.HasPrefix(line, name+"{") &&
				strings.Contains(line, `resource="podtemplates"`) && strings.Contains(line, label) {
				value, err := strconv.ParseFloat(line[strings.LastIndex(line, " ")+1:], 64)
				Expect(err).NotTo(HaveOccurred())
				sum += value
			}
		}
		return sum
	}
}

type countingReader struct {
	client.Reader
	gets int
}

func (r *countingReader) Get(
	ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption,
) error {
	r.gets++
	return r.Reader.Get(ctx, key, object, options...)
}

// expiringWatch holds back the first watch, and then asks for a version that the API server no longer has.
type expiringWatch struct {
	next    http.RoundTripper
	expire  chan struct{}
	expired atomic.Bool
}

func (w *expiringWatch) RoundTrip(request *http.Request) (*http.Response, error) {
	if query := request.URL.Query(); query.Has("watch") && !w.expired.Swap(true) {
		<-w.expire
		query.Set("resourceVersion", "1")
		request = request.Clone(request.Context())
		request.URL.RawQuery = query.Encode()
	}
	return w.next.RoundTrip(request)
}
