package offline

import (
	"os/exec"
	"path/filepath"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/test/testenv"
)

const (
	installHelm    = "bin/tools/helm"
	installKubectl = "bin/control-plane/kubectl"
	installPlugin  = "bin/kubectl-actiongate"
	installImage   = "registry.example.com/actiongate:v0.1.0"
)

func runInCheckout(program string, args ...string) testenv.Result {
	GinkgoHelper()
	cmd := exec.Command(filepath.Join(testenv.Root(), program), args...)
	dependOn(cmd.Path)
	cmd.Dir = testenv.Root()
	return testenv.Run(cmd)
}

func renderChart(namespace string, flags ...string) testenv.Result {
	GinkgoHelper()
	return runInCheckout(installHelm,
		append([]string{"template", "actiongate", "config/chart", "--namespace", namespace}, flags...)...)
}

// installedObjects leaves out the two things that Helm does its own way: making the namespace, and keeping the CRDs.
func installedObjects(rendered testenv.Result) map[string]*unstructured.Unstructured {
	GinkgoHelper()
	objects := map[string]*unstructured.Unstructured{}
	for _, object := range testenv.Objects(rendered.Succeeds()) {
		unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "helm.sh/resource-policy")
		if object.GetKind() != "Namespace" {
			objects[object.GetKind()+" "+object.GetName()] = object
		}
	}
	Expect(objects).To(HaveKey("CustomResourceDefinition operations.actiongate.dev"))
	return objects
}

var _ = Describe("The manifests", func() {
	It("are the same from kustomize, Helm and the plugin", func() {
		kustomize := runInCheckout(installKubectl, "kustomize", "config/default")
		plugin := runInCheckout(installPlugin, "manifests")
		Expect(testenv.Objects(plugin.Succeeds())).To(ConsistOf(testenv.Objects(kustomize.Succeeds())))
		Expect(installedObjects(renderChart(config.DefaultNamespace))).To(BeComparableTo(installedObjects(kustomize)))
	})

	It("agree in another namespace and with another image", func() {
		plugin := runInCheckout(installPlugin, "manifests", "--namespace", "gate", "--image", installImage)
		Expect(plugin.Succeeds()).NotTo(ContainSubstring(config.DefaultNamespace))
		Expect(installedObjects(renderChart("gate", "--set", "image="+installImage))).
			To(BeComparableTo(installedObjects(plugin)))
	})

	It("agree with cert-manager, the inbox, the gateway and the NetworkPolicy", func() {
		kustomize := runInCheckout(installKubectl, "kustomize", "config/example")
		Expect(kustomize.Succeeds()).NotTo(ContainSubstring(config.DefaultNamespace))
		chart := renderChart("gate", "--set",
			"image="+installImage+",certManager.enabled=true,networkPolicy.enabled=true,inbox.enabled=true",
			"--set", "inbox.url=https://approve.example.org,inbox.oidc.issuerURL=https://id.example.org,inbox.oidc.clientID=kubernetes",
			"--set", "gateway.enabled=true,gateway.url=https://agents.example.org",
			"--set", "gateway.oidc.issuerURL=https://id.example.org")
		objects := installedObjects(chart)
		Expect(objects).To(BeComparableTo(installedObjects(kustomize)))
		for _, name := range []string{
			"Deployment actiongate", "Deployment actiongate-inbox", "Deployment actiongate-gateway",
		} {
			// An unknown flag fails even with --help.
			runInCheckout("bin/actiongate",
				append(testenv.As[appsv1.Deployment](objects[name]).Spec.Template.Spec.Containers[0].Args,
					"--help")...).Succeeds()
		}
	})

	It("give the inbox the archive from a Secret of its own, and let it through", func() {
		inbox := []string{"--set", "inbox.enabled=true,inbox.url=https://a.example,inbox.archive.secretName=reader," +
			"inbox.oidc.issuerURL=https://id.example.org,inbox.oidc.clientID=kubernetes,networkPolicy.enabled=true"}
		objects := installedObjects(renderChart("gate",
			append(inbox, "--set", "archive.secretName=owner,networkPolicy.egress[0].ports[0].port=443")...))
		deployment := testenv.As[appsv1.Deployment](objects["Deployment actiongate-inbox"])
		container := deployment.Spec.Template.Spec.Containers[0]
		Expect(container.Args).To(ContainElement("--archive-url=$(ARCHIVE_URL)"))
		Expect(container.Env).To(And(HaveLen(2), HaveEach(HaveField("ValueFrom.SecretKeyRef.Name", "reader"))))
		Expect(objects["NetworkPolicy actiongate-inbox"].Object["spec"]).
			To(HaveKeyWithValue("policyTypes", ConsistOf("Ingress")))
		Expect(renderChart("gate", append(inbox, "--set", "archive.secretName=reader")...).Fails()).
			To(ContainSubstring("read-only role"))
	})

	It("give each shard a Deployment of its own", func() {
		objects := installedObjects(renderChart("gate", "--set-json",
			`shards=[{"name":"eu","namespaceSelector":"region in (eu,uk)"},{"name":"rest","namespaceSelector":"region notin (eu,uk)"}]`))
		Expect(objects).NotTo(HaveKey("Deployment actiongate"))
		Expect(objects).To(HaveKey("PodDisruptionBudget actiongate-shard-rest"))
		eu, rest := testenv.As[appsv1.Deployment](objects["Deployment actiongate-shard-eu"]),
			testenv.As[appsv1.Deployment](objects["Deployment actiongate-shard-rest"])
		Expect(eu.Spec.Template.Spec.Containers[0].Args).
			To(ContainElements("--shard=eu", "--namespace-selector=region in (eu,uk)"))
		Expect(eu.Spec.Selector).NotTo(Equal(rest.Spec.Selector))
	})

	It("ship roles with no wildcard or aggregation, and no Secrets outside the operator's namespace", func() {
		holders := map[string][]string{}
		for _, object := range installedObjects(runInCheckout(installPlugin, "manifests")) {
			if object.GetKind() != "ClusterRole" {
				continue
			}
			role := testenv.As[rbacv1.ClusterRole](object)
			Expect(role.Labels).NotTo(HaveKey(ContainSubstring("aggregate-to")), role.Name)
			for _, rule := range role.Rules {
				Expect(slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs)).
					NotTo(ContainElement(BeElementOf("*", "secrets")), role.Name)
				for _, verb := range rule.Verbs {
					holders[verb] = append(holders[verb], role.Name)
				}
			}
		}
		Expect(holders[v1alpha1.VerbRequest]).To(ConsistOf("actiongate-requester"))
		Expect(holders[v1alpha1.VerbApprove]).To(ConsistOf("actiongate-approver"))
		Expect(holders[v1alpha1.VerbResolve]).To(ConsistOf("actiongate-approver"))
		Expect(holders[v1alpha1.VerbDeliver]).To(ConsistOf("actiongate-deliverer"))
	})

	DescribeTable("refuse bad values by name",
		func(flag, value, named string) {
			Expect(renderChart("gate", flag, value).Fails()).To(ContainSubstring(named))
		},
		Entry("a misspelt key", "--set", "replica=3", "replica"),
		Entry("an inbox with no address", "--set", "inbox.enabled=true", "/inbox/url"),
		Entry("a shard with no selector", "--set", "shards[0].name=eu", "namespaceSelector"),
		Entry("two shards of one name", "--set-json",
			`shards=[{"name":"a","namespaceSelector":"x"},{"name":"a","namespaceSelector":"y"}]`,
			"two shards are named a"),
	)

	It("refuse a bad namespace or image", func() {
		Expect(runInCheckout(installPlugin, "manifests", "-n", "My Gate").Fails()).
			To(ContainSubstring("not a namespace's name"))
		Expect(runInCheckout(installPlugin, "manifests", "--image", "a\nb: c").Fails()).
			To(ContainSubstring("not an image reference"))
	})
})
