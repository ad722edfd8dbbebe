package offline

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The archive's settings", func() {
	It("are the same from the chart and the component", func() {
		dir := GinkgoT().TempDir()
		base, err := filepath.Rel(dir, filepath.Join(testenv.Root(), "config"))
		Expect(err).NotTo(HaveOccurred())
		Expect(os.WriteFile(filepath.Join(dir, "kustomization.yaml"),
			[]byte("resources: ["+base+"/default]\ncomponents: ["+base+"/components/archive]\n"), 0o600)).To(Succeed())
		kustomize := installedObjects(runInCheckout(installKubectl, "kustomize", dir))
		chart := installedObjects(renderChart(config.DefaultNamespace, "--set", "archive.secretName=actiongate-archive"))

		got := testenv.As[appsv1.Deployment](kustomize["Deployment actiongate"]).Spec.Template.Spec
		want := testenv.As[appsv1.Deployment](chart["Deployment actiongate"]).Spec.Template.Spec
		Expect(want.Containers[0].Args).To(ConsistOf(append(got.Containers[0].Args, "--archive-after=1h")))
		Expect(got.Containers[0].Env).To(ConsistOf(want.Containers[0].Env))
		Expect(got.Containers[0].Env).To(ContainElement(HaveField("Name", "PGPASSWORD")))
		Expect(got.Containers[0].VolumeMounts).To(Equal(want.Containers[0].VolumeMounts))
		Expect(got.Volumes).To(Equal(want.Volumes))

		const name = "ValidatingWebhookConfiguration actiongate"
		hooks := testenv.As[admissionv1.ValidatingWebhookConfiguration](chart[name]).Webhooks
		Expect(hooks).To(HaveEach(HaveField("FailurePolicy", HaveValue(Equal(admissionv1.Fail)))))
		Expect(testenv.As[admissionv1.ValidatingWebhookConfiguration](kustomize[name]).Webhooks).To(ConsistOf(hooks))
	})

	It("open the database's port where egress is limited", func() {
		objects := installedObjects(renderChart("gate", "--set", "archive.secretName=db,networkPolicy.enabled=true",
			"--set-json", `networkPolicy.egress=[{"ports":[{"port":443}]}]`))
		Expect(testenv.As[networkingv1.NetworkPolicy](objects["NetworkPolicy actiongate"]).Spec.Egress).To(ConsistOf(
			HaveField("Ports", ConsistOf(HaveField("Port.IntVal", int32(443)))),
			HaveField("Ports", ConsistOf(HaveField("Port.IntVal", int32(5432))))))
	})

	DescribeTable("are refused at the start",
		func(named string, flags ...string) {
			Expect(runInCheckout("bin/actiongate", append(flags, "--kubeconfig=/dev/null")...).Fails()).
				To(And(ContainSubstring(named), Not(ContainSubstring("hunter2"))))
		},
		Entry("if the URL is blank", "is blank", "--archive-url= "),
		Entry("with a password", "PGPASSWORD", "--archive-url=postgres://gate:hunter2@127.0.0.1/gate"),
		Entry("with no URL", "needs --archive-url", "--archive-after=1h"),
		Entry("with a retention", "--retention can't be used", "--archive-url=postgres://127.0.0.1/gate", "--retention=720h"),
	)
})
