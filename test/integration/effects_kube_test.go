package integration

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

// kubeRefuseUpdates is an admission policy for one tenant's CronJobs, with a condition for those that may be updated.
const kubeRefuseUpdates = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: $TENANT}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $TENANT}}
    resourceRules:
    - {apiGroups: [batch], apiVersions: [v1], resources: [cronjobs], operations: [UPDATE]}
  validations:
  - {expression: %q, message: payroll must run}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: $TENANT}
spec: {policyName: $TENANT, validationActions: [Deny]}
`

var _ = Describe("The kubernetes sample", func() {
	var s *sampleRun
	ctx := context.Background()
	install := func(replacements ...string) {
		GinkgoHelper()
		s = installSample("kubernetes", nil, replacements...)
		s.Create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default"}})
		s.CreateYAML(s.read("workloads.yaml"))
	}
	web := func() *appsv1.Deployment { return fixture.Get[appsv1.Deployment](s.Tenant, "web") }
	autoscale := func(replicas int32) {
		GinkgoHelper()
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: replicas}}
		Expect(env.Admin.SubResource("scale").Update(ctx, web(), client.WithSubResourceBody(scale))).To(Succeed())
	}
	addCronJobs := func(count int) (names []string) {
		GinkgoHelper()
		spec := fixture.Get[batchv1.CronJob](s.Tenant, "report").Spec
		for i := range count {
			names = append(names, fmt.Sprintf("job-%02d", i))
			s.Create(&batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{Name: names[i]}, Spec: spec})
		}
		return names
	}
	suspended := func() (names []string) {
		GinkgoHelper()
		var list batchv1.CronJobList
		Expect(env.Admin.List(ctx, &list, s.InNamespace())).To(Succeed())
		for _, job := range list.Items {
			if *job.Spec.Suspend {
				names = append(names, job.Name)
			}
		}
		return names
	}
	protect := func(name, allowed string) {
		GinkgoHelper()
		s.CreateYAML(fmt.Sprintf(kubeRefuseUpdates, allowed))
		job := fixture.Get[batchv1.CronJob](s.Tenant, name)
		Eventually(func() error {
			return env.Admin.Update(ctx, job)
		}).Should(MatchError(ContainSubstring("payroll must run")))
	}

	It("runs each of its example requests", func() {
		install()
		s.Await(s.example("scale-web"), v1alpha1.PhaseConfirmed)
		s.Await(s.example("rebuild-products"), v1alpha1.PhaseConfirmed)
		for _, name := range []string{"restart-web", "suspend-reports", "delete-stray"} {
			s.Approve(s.example(name))
			s.Await(name, v1alpha1.PhaseConfirmed)
		}

		key := func(request string) string { return s.Operation(request).Spec.Key }
		Expect(web().Spec.Replicas).To(HaveValue(BeEquivalentTo(4)))
		Expect(web().Spec.Template.Annotations).To(HaveKeyWithValue("example.com/restarted-by", key("restart-web")))
		Expect(web().Annotations).
			To(HaveKeyWithValue(v1alpha1.AnnotationOperations, key("scale-web")+","+key("restart-web")))
		Expect(suspended()).To(ConsistOf("report"))
		Expect(env.Admin.Get(ctx, s.Key("stray"), &corev1.Pod{})).To(MatchError(apierrors.IsNotFound, "not found"))
		var jobs batchv1.JobList
		Expect(env.Admin.List(ctx, &jobs, s.InNamespace())).To(Succeed())
		Expect(jobs.Items).To(ConsistOf(And(
			HaveField("Name", key("rebuild-products")),
			HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Args", []string{"products"}))),
		)))
	})

	It("restarts under its example grant", func() {
		install()
		soon := time.Now().Add(time.Hour).Format(time.RFC3339)
		s.CreateYAML(strings.NewReplacer("2026-01-05T18:00:00Z", soon, ":studio:", ":"+s.Name+":").Replace(s.read("grant.yaml")))
		restart := s.Await(s.example("restart-web"), v1alpha1.PhaseConfirmed)
		Expect(restart.Status.Grant).To(HaveField("Name", "web-restarts"))
		Expect(web().Spec.Template.Annotations).To(HaveKey("example.com/restarted-by"))
	})

	It("keeps an approval through an autoscaler's edits, but not through a new image", func() {
		install()
		first := s.Review(s.example("restart-web"))
		fixture.Update(s.Tenant, web(), func(web *appsv1.Deployment) {
			web.Spec.Template.Spec.Containers[0].Image = "web:2"
		})
		second := s.NextReview(first)

		autoscale(7)
		s.Approve("restart-web")
		replicas := int32(7)
		Eventually(func() v1alpha1.Phase {
			replicas++
			autoscale(replicas)
			return s.Status("restart-web").Phase
		}).WithPolling(30 * time.Millisecond).Should(Equal(v1alpha1.PhaseConfirmed))
		Expect(s.Status("restart-web").Approval).To(Equal(second.Name))
		Expect(web().Spec.Replicas).To(HaveValue(Equal(replicas)))
		Expect(web().Spec.Template.Annotations).To(HaveKey("example.com/restarted-by"))
	})

	It("merges a list by its key in a strategic patch, and fails on a field that doesn't exist", func() {
		install(
			"            metadata:\n",
			"            spec: {containers: [{name: web, workingDir: /srv}]}\n            metadata:\n",
			"spec: {replicas:", "spec: {replicass:",
		)
		s.Approve(s.example("restart-web"))
		s.Await("restart-web", v1alpha1.PhaseConfirmed)
		Expect(web().Spec.Template.Spec.Containers).
			To(ConsistOf(And(HaveField("WorkingDir", "/srv"), HaveField("Image", Not(BeEmpty())))))
		Expect(s.Await(s.example("scale-web"), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring(`unknown field "spec.replicass"`))
	})

	It("fails a change that the API server would drop, and a create whose name is taken", func() {
		install("spec: {replicas:", "status: {replicas:", "        kind: Job\n",
			"        kind: Job\n        metadata: {name: rebuild}\n")
		Expect(s.Await(s.example("scale-web"), v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("status"))
		s.Await(s.example("rebuild-products"), v1alpha1.PhaseConfirmed)
		Expect(s.Await(s.ask("again", "rebuild-index", "index: articles"), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("Job rebuild already exists"))
	})

	It("suspends 20 CronJobs under one approval", func() {
		install()
		names := addCronJobs(20)
		s.Approve(s.ask("freeze", "suspend-cronjobs", "{}", names...))
		Expect(s.Await("freeze", v1alpha1.PhaseConfirmed).Status.Parts).
			To(And(HaveLen(20), HaveEach(HaveField("Result", v1alpha1.ResultApplied))))
		Expect(suspended()).To(Equal(names))
	})

	It("changes nothing if the last dry run is refused", func() {
		install()
		names := addCronJobs(3)
		protect("job-02", "object.metadata.name != 'job-02'")
		s.Approve(s.ask("freeze", "suspend-cronjobs", "{}", names...))
		failed := s.Await("freeze", v1alpha1.PhaseFailed).Status
		Expect(failed.State).
			To(And(HaveField("Reason", v1alpha1.ReasonChangeRefused),
				HaveField("Message", ContainSubstring("payroll must run"))))
		Expect(suspended()).To(BeEmpty())
	})

	It("is PARTIAL, with its parts, if a change is refused after its dry run passed", func() {
		install()
		names := addCronJobs(3)
		protect("job-01", "request.dryRun || object.metadata.name != 'job-01'")
		s.Approve(s.ask("freeze", "suspend-cronjobs", "{}", names...))
		Expect(s.Await("freeze", v1alpha1.PhasePartial).Status.Parts).To(HaveExactElements(
			HaveField("Result", v1alpha1.ResultApplied),
			And(HaveField("Name", ContainSubstring("job-01")), HaveField("Result", v1alpha1.ResultRejected),
				HaveField("Message", ContainSubstring("payroll must run"))),
			HaveField("Result", v1alpha1.ResultApplied),
		))
		Expect(suspended()).To(ConsistOf("job-00", "job-02"))
	})

	It("does not delete another Pod that took the approved one's name", func() {
		install()
		review := s.Review(s.example("delete-stray"))
		pod := fixture.Get[corev1.Pod](s.Tenant, "stray")
		Expect(env.Admin.Delete(ctx, pod)).To(Succeed())
		s.Create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "stray"}, Spec: pod.Spec})
		// Admission refuses this if the operator has already noticed; either way it must not count.
		_ = fixture.Decide(s.Founder, review, v1alpha1.VerdictApprove, "")
		s.AwaitApproval(review.Name, v1alpha1.ApprovalStale)
		Consistently(env.Admin.Get).WithArguments(ctx, s.Key("stray"), pod).Should(Succeed())
	})
})
