package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("The rollback sample", func() {
	It("puts back the whole template that the approver saw, and nothing that came later", func() {
		const revision, hash = "deployment.kubernetes.io/revision", "pod-template-hash"
		s := installSample("rollback", nil)
		s.CreateYAML(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1", env: [{name: OLD, value: a}]}]}}}}`)
		web := func() *appsv1.Deployment { return fixture.Get[appsv1.Deployment](s.Tenant, "web") }
		want := web().Spec.Template

		By("leaving the ReplicaSet that a controller would, and rolling forward")
		earlier := &appsv1.ReplicaSet{
			ObjectMeta: metav1.ObjectMeta{
				Name: "web-7d4b9c", Annotations: map[string]string{revision: "1"},
				OwnerReferences: []metav1.OwnerReference{
					*metav1.NewControllerRef(web(), appsv1.SchemeGroupVersion.WithKind("Deployment")),
				},
			},
			Spec: appsv1.ReplicaSetSpec{Selector: web().Spec.Selector, Template: *want.DeepCopy()},
		}
		earlier.Spec.Template.Labels[hash] = "7d4b9c"
		s.Create(earlier)
		fixture.Update(s.Tenant, web(), func(d *appsv1.Deployment) {
			d.Annotations = map[string]string{revision: "2"}
			d.Spec.Template.Labels["canary"], d.Spec.Template.Annotations = "true", map[string]string{"new": "yes"}
			d.Spec.Template.Spec.Containers = []corev1.Container{
				{Name: "web", Image: "web:2", Env: []corev1.EnvVar{{Name: "NEW", Value: "b"}}},
				{Name: "sidecar", Image: "proxy:1"},
			}
		})
		first := s.Review(s.example("roll-back-web"))
		Expect(first.Spec.View.Summary).To(Equal("Roll web back to revision 1, from web:2, proxy:1 to web:1"))

		By("asking again once the earlier template is edited")
		fixture.Update(s.Tenant, earlier, func(r *appsv1.ReplicaSet) { r.Spec.Template.Spec.Containers[0].Env[0].Value = "c" })
		s.NextReview(first)
		fixture.Update(s.Tenant, web(), func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(7)) })
		s.Approve("roll-back-web")
		s.Await("roll-back-web", v1alpha1.PhaseConfirmed)
		want.Spec.Containers[0].Env[0].Value = "c"
		Expect(web().Spec.Template).To(Equal(want))
		Expect(web().Spec.Replicas).To(HaveValue(BeEquivalentTo(7)))
	})
})
