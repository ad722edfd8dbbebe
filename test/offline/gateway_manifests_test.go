package offline

import (
	"maps"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The gateway's manifests", func() {
	const url, issuer = "https://agents.example.org", "https://id.example.org/realms/a/"
	render := func(flags ...string) testenv.Result {
		GinkgoHelper()
		return renderChart("gate", append([]string{"--set", "gateway.enabled=true,gateway.url=" + url}, flags...)...)
	}
	podOf := func(deployment *unstructured.Unstructured) corev1.PodTemplateSpec {
		GinkgoHelper()
		return testenv.As[appsv1.Deployment](deployment).Spec.Template
	}

	It("are the same from Helm and the plugin", func() {
		plugin := runInCheckout(installPlugin, "manifests", "-n", "gate", "--image", installImage,
			"--gateway-url", url, "--gateway-oidc-issuer-url", issuer)
		chart := installedObjects(render("--set", "image="+installImage+",gateway.oidc.issuerURL="+issuer))
		Expect(chart).To(HaveKey("Deployment actiongate-gateway"))
		Expect(chart).To(BeComparableTo(installedObjects(plugin)))
	})

	It("allow plain HTTP inside the cluster", func() {
		const inside = "http://actiongate-gateway.gate.svc"
		Expect(render("--set", "gateway.url="+inside).Succeeds()).To(ContainSubstring("--url=" + inside))
		Expect(runInCheckout(installPlugin, "manifests", "--gateway-url", inside).Succeeds()).
			To(ContainSubstring("--url=" + inside))
	})

	Context("with every option", Ordered, func() {
		var objects map[string]*unstructured.Unstructured
		var pod corev1.PodTemplateSpec
		BeforeAll(func() {
			objects = installedObjects(render("--set-json", `{
				"networkPolicy": {"enabled": true, "gatewayFrom": [{"podSelector": {}}], "gatewayEgress": [{}]},
				"serviceMonitor": {"enabled": true},
				"podLabels": {"app.kubernetes.io/name": "actiongate-gateway"},
				"gateway": {"tls": {"enabled": true}, "allowedOrigins": ["https://a.example", "https://b.example"],
					"oidc": {"issuerURL": "`+issuer+`", "caConfigMapName": "issuer"},
					"podLabels": {"app.kubernetes.io/name": "actiongate"}}}`))
			pod = podOf(objects["Deployment actiongate-gateway"])
		})

		It("have selectors that never mix its Pods with the operator's", func() {
			operator := podOf(objects["Deployment actiongate"])
			selects := map[string][]bool{}
			for name, object := range objects {
				for _, path := range [][]string{
					{"spec", "selector"}, {"spec", "selector", "matchLabels"}, {"spec", "podSelector", "matchLabels"},
				} {
					set, found, _ := unstructured.NestedStringMap(object.Object, path...)
					if selector := labels.SelectorFromSet(set); found && object.GetKind() != "ServiceMonitor" {
						selects[name] = []bool{
							selector.Matches(labels.Set(pod.Labels)), selector.Matches(labels.Set(operator.Labels)),
						}
					}
				}
			}
			Expect(slices.Collect(maps.Keys(selects))).To(ContainElements("Service actiongate-webhook",
				"Service actiongate-gateway", "NetworkPolicy actiongate", "PodDisruptionBudget actiongate"))
			for name, selected := range selects {
				ofGateway, ofInbox := strings.Contains(name, "gateway"), strings.Contains(name, "inbox")
				Expect(selected).To(Equal([]bool{ofGateway, !ofGateway && !ofInbox}), name)
			}
		})

		It("have arguments that the program takes", func() {
			arguments := pod.Spec.Containers[0].Args
			// An unknown flag fails even with --help.
			Expect(runInCheckout("bin/actiongate", append(arguments, "--help")...).Succeeds()).
				To(ContainSubstring("actiongate gateway --url"))
		})

		It("are hardened like the operator's, and mount only what the arguments name", func() {
			operator, container := podOf(objects["Deployment actiongate"]).Spec, pod.Spec.Containers[0]
			Expect(pod.Spec.SecurityContext).To(Equal(operator.SecurityContext))
			Expect(container.SecurityContext).To(Equal(operator.Containers[0].SecurityContext))
			Expect(container.Env).To(ContainElement(HaveField("Name", "GOMEMLIMIT")))

			var mounted, named []string
			for i, volume := range pod.Spec.Volumes {
				Expect(container.VolumeMounts[i].Name).To(Equal(volume.Name))
				var items []corev1.KeyToPath
				if volume.Secret != nil {
					items = volume.Secret.Items
				} else {
					items = volume.ConfigMap.Items
				}
				for _, item := range items {
					mounted = append(mounted, container.VolumeMounts[i].MountPath+"/"+item.Path)
				}
			}
			for _, argument := range container.Args {
				if _, path, isFile := strings.Cut(argument, "-file="); isFile {
					named = append(named, path)
				}
			}
			Expect(named).To(And(HaveLen(3), ConsistOf(mounted)))
		})

		It("reach each port by a name that the container has, over TLS", func() {
			container := pod.Spec.Containers[0]
			for _, probe := range []*corev1.Probe{
				container.StartupProbe, container.LivenessProbe, container.ReadinessProbe,
			} {
				Expect(probe.HTTPGet).
					To(And(HaveField("Scheme", corev1.URISchemeHTTPS), HaveField("Port.StrVal", "mcp")))
			}
			Expect(container.Ports).To(HaveExactElements(HaveField("Name", "mcp"), HaveField("Name", "metrics")))
			Expect(testenv.As[corev1.Service](objects["Service actiongate-gateway"]).Spec.Ports).
				To(ConsistOf(And(HaveField("Port", int32(443)), HaveField("TargetPort.StrVal", "mcp"))))
			policy := testenv.As[networkingv1.NetworkPolicy](objects["NetworkPolicy actiongate-gateway"]).Spec
			Expect(policy.Ingress[0].From).To(HaveLen(1))
			Expect(policy.Ingress[0].Ports[0].Port.StrVal).To(Equal("mcp"))
			Expect(policy.PolicyTypes).To(ContainElement(networkingv1.PolicyTypeEgress))
		})

		It("are scraped by the same monitors as config/monitoring has", func() {
			var monitors int
			for _, object := range testenv.Objects(
				runInCheckout(installKubectl, "kustomize", "config/monitoring").Succeeds()) {
				if object.GetKind() == "ServiceMonitor" {
					monitors++
					Expect(objects["ServiceMonitor "+object.GetName()].Object["spec"]).To(Equal(object.Object["spec"]))
				}
			}
			Expect(monitors).To(Equal(2))
			selector, _, _ := unstructured.NestedStringMap(objects["ServiceMonitor actiongate-gateway"].Object,
				"spec", "selector", "matchLabels")
			Expect(labels.SelectorFromSet(selector).
				Matches(labels.Set(objects["Service actiongate-gateway-metrics"].GetLabels()))).To(BeTrue())
		})
	})

	DescribeTable("refuse bad values by name",
		func(values, named string) { Expect(render("--set", values).Fails()).To(ContainSubstring(named)) },
		Entry("a blank address", "gateway.url=null", "url"),
		Entry("an address without TLS", "gateway.url=http://agents.example.org", "/gateway/url"),
		Entry("an address that ends in a slash", "gateway.url="+url+"/", "/gateway/url"),
		Entry("a misspelt key", "gateway.oidc.issuerUrl="+issuer, "issuerUrl"),
		Entry("a CA with no issuer", "gateway.oidc.caConfigMapName=issuer", "/gateway/oidc/issuerURL"),
		Entry("every origin", "gateway.allowedOrigins={*}", "/gateway/allowedOrigins/0"),
		Entry("TLS left blank", "gateway.tls.enabled=null", "/gateway/tls"),
		Entry("the webhooks' key", "gateway.tls.secretName=actiongate-webhook-cert", "/gateway/tls/secretName"),
		Entry("its callers left blank", "networkPolicy.gatewayFrom=null", "gatewayFrom"),
	)

	DescribeTable("refuse bad flags by name",
		func(message string, flags ...string) {
			Expect(runInCheckout(installPlugin, append([]string{"manifests"}, flags...)...).Fails()).
				To(ContainSubstring(message))
		},
		Entry("a blank address", "--gateway-url is blank", "--gateway-url="),
		Entry("an address with more in it", "not an https address", "--gateway-url", url+"\n- --other"),
		Entry("an issuer with no gateway", "give --gateway-url too", "--gateway-oidc-issuer-url", issuer),
		Entry("a bad issuer", "not an issuer's", "--gateway-url", url, "--gateway-oidc-issuer-url", "id.example.org"),
	)
})
