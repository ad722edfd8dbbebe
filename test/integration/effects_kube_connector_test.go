package integration

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector/kube"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// aroundWrites lets a spec act just before or after each write to the real API server.
type aroundWrites struct {
	next   http.RoundTripper
	around func(write func() (*http.Response, error)) (*http.Response, error)
}

func (a aroundWrites) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet {
		return a.next.RoundTrip(request)
	}
	return a.around(func() (*http.Response, error) { return a.next.RoundTrip(request) })
}

var _ = Describe("The Kubernetes connector", func() {
	var t *fixture.Tenant
	var settings *corev1.ConfigMap
	var writes int
	ctx := context.Background()
	BeforeEach(func() {
		t, writes = fixture.NewTenant(env), 0
		settings = &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Name: "settings"}, Data: map[string]string{"release": "1"},
		}
		t.Create(settings)
	})
	connect := func(before func(), after func(*http.Response) error) *kube.Client {
		GinkgoHelper()
		config := rest.CopyConfig(env.Admin.Config)
		config.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return aroundWrites{next, func(write func() (*http.Response, error)) (*http.Response, error) {
				if writes++; writes == 1 {
					before()
				}
				response, err := write()
				Expect(err).NotTo(HaveOccurred())
				if err := after(response); err != nil {
					return nil, errors.Join(err, response.Body.Close())
				}
				return response, nil
			}}
		})
		client, err := kube.New(config, env.Admin.RESTMapper())
		Expect(err).NotTo(HaveOccurred())
		return client
	}
	change := func(how v1alpha1.ChangeType, name string) kube.Change {
		return kube.Change{
			RenderedChange: v1alpha1.RenderedChange{
				Type: how, APIVersion: "v1", Kind: "ConfigMap", Name: name,
				Body: &v1alpha1.JSON{Raw: []byte(`{"data": {"mode": "on"}}`)},
			},
			Namespace: t.Name, UID: string(settings.UID), Version: "1", Key: "the-key",
			VersionOf: func(object *unstructured.Unstructured) (string, error) {
				release, _, err := unstructured.NestedString(object.Object, "data", "release")
				return release, err
			},
		}
	}
	set := func(key, value string) func() {
		return func() { fixture.Update(t, settings, func(settings *corev1.ConfigMap) { settings.Data[key] = value }) }
	}
	deliver := func(*http.Response) error { return nil }
	lose := func(*http.Response) error { return io.ErrUnexpectedEOF }
	askForRetry := func(response *http.Response) error {
		response.StatusCode = http.StatusServiceUnavailable
		response.Header.Set("Retry-After", "0")
		return nil
	}

	DescribeTable("writes once when the reply is lost, and then finds its write",
		func(how v1alpha1.ChangeType, name string, fault func(*http.Response) error) {
			client, change := connect(func() {}, fault), change(how, name)
			Expect(client.Find(ctx, change)).NotTo(HaveField("Result", v1alpha1.ResultApplied))
			Expect(client.Apply(ctx, change).Result).To(Equal(v1alpha1.ResultUnknown))
			Expect(client.Find(ctx, change)).To(HaveField("Result", v1alpha1.ResultApplied))
			change.InDoubt = true
			Expect(client.Apply(ctx, change).Result).To(Equal(v1alpha1.ResultApplied))
			Expect(writes).To(Equal(1))
		},
		Entry("a merge", v1alpha1.ChangeMerge, "settings", lose),
		Entry("a delete", v1alpha1.ChangeDelete, "settings", lose),
		Entry("a create", v1alpha1.ChangeCreate, "new", lose),
		Entry("a merge whose reply becomes a 503 with Retry-After", v1alpha1.ChangeMerge, "settings", askForRetry),
	)

	DescribeTable("takes a missing mark for proof only on an object that can't have lost it",
		func(edit func(*corev1.ConfigMap), want v1alpha1.Result) {
			fixture.Update(t, settings, edit)
			Expect(connect(func() {}, deliver).Find(ctx, change(v1alpha1.ChangeMerge, "settings"))).
				To(HaveField("Result", want))
		},
		Entry("an unrelated edit", func(c *corev1.ConfigMap) { c.Data["other"] = "x" }, v1alpha1.ResultNotApplied),
		Entry("another version", func(c *corev1.ConfigMap) { c.Data["release"] = "2" }, v1alpha1.ResultUnknown),
		Entry("the patch's values", func(c *corev1.ConfigMap) { c.Data["mode"] = "on" }, v1alpha1.ResultUnknown),
		Entry("a full list of marks", func(c *corev1.ConfigMap) {
			c.Annotations = map[string]string{v1alpha1.AnnotationOperations: "a,b,c,d,e,f,g,h"}
		}, v1alpha1.ResultUnknown),
	)

	It("does not say that it deleted an object that was replaced, or that is being deleted", func() {
		client, deletion := connect(func() {}, deliver), change(v1alpha1.ChangeDelete, "settings")
		fixture.Update(t, settings, func(c *corev1.ConfigMap) { c.Finalizers = []string{"example.com/keep"} })
		Expect(env.Admin.Delete(ctx, settings)).To(Succeed())
		Expect(client.Apply(ctx, deletion)).
			To(HaveField("Message", "Someone else is already deleting ConfigMap settings."))
		deletion.UID = "an earlier one"
		Expect(client.Apply(ctx, deletion)).
			To(And(HaveField("Result", v1alpha1.ResultRejected), HaveField("Message", ContainSubstring("replaced"))))
		Expect(writes).To(BeZero())
	})

	DescribeTable("explains a refusal without quoting the object",
		func(apiVersion, kind, spec, patch, reason string) {
			spec = strings.ReplaceAll(spec, "$POD",
				"{restartPolicy: Never, containers: [{name: a, image: a, env: [{name: A, value: private}]}]}")
			object := testenv.Objects(
				fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: work}, spec: %s}", apiVersion, kind, spec))[0]
			t.Create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default"}}, object)
			change := change(v1alpha1.ChangeStrategic, "work")
			change.APIVersion, change.Kind, change.UID, change.Version = apiVersion, kind, string(object.GetUID()), ""
			change.Body.Raw = fixture.JSON(patch).Raw
			Expect(connect(func() {}, deliver).DryRun(ctx, change)).To(And(
				HaveField("Result", v1alpha1.ResultRejected),
				HaveField("Message", And(ContainSubstring(reason), Not(ContainSubstring("private"))))))
		},
		Entry("an unknown field", "v1", "Pod", "$POD", "spec: {hostnmae: b}", `unknown field "spec.hostnmae"`),
		Entry("an immutable field", "batch/v1", "Job", "{template: {spec: $POD}}",
			"spec: {template: {spec: {hostname: b}}}", "spec.template: field is immutable"),
		Entry("a diff", "v1", "Pod", "$POD",
			"spec: {containers: [{name: a, env: [{name: A, value: b}]}]}", "pod updates may not change"),
	)

	It("starts over after an edit between its read and its write that leaves the version alone", func() {
		Expect(connect(set("other", "kept"), deliver).Apply(ctx, change(v1alpha1.ChangeMerge, "settings")).Result).
			To(Equal(v1alpha1.ResultApplied))
		Expect(fixture.Get[corev1.ConfigMap](t, "settings").Data).
			To(Equal(map[string]string{"release": "1", "other": "kept", "mode": "on"}))
	})

	DescribeTable("changes nothing after an edit between its read and its write that moves the version",
		func(how v1alpha1.ChangeType) {
			Expect(connect(set("release", "2"), deliver).Apply(ctx, change(how, "settings"))).To(And(
				HaveField("Result", v1alpha1.ResultRejected),
				HaveField("Message", "ConfigMap settings changed from version 1 to 2.")))
			Expect(fixture.Get[corev1.ConfigMap](t, "settings").Data).To(Equal(map[string]string{"release": "2"}))
		},
		Entry("a merge", v1alpha1.ChangeMerge), Entry("a delete", v1alpha1.ChangeDelete),
	)
})
