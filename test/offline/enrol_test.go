package offline

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("enrol", func() {
	run := func(args ...string) testenv.Result {
		GinkgoHelper()
		return runInCheckout(installPlugin, append([]string{"enrol", "--kubeconfig", "absent"}, args...)...)
	}

	It("gives an agent the rights of actiongate-requester, and says how it connects", func() {
		result := run("assistant", "-n", "studio")
		shipped := installedObjects(runInCheckout(installPlugin, "manifests"))["ClusterRole actiongate-requester"]
		Expect(testenv.As[rbacv1.Role](testenv.Objects(result.Succeeds())[1]).Rules).
			To(Equal(testenv.As[rbacv1.ClusterRole](shipped).Rules))
		Expect(result.Stderr).To(And(ContainSubstring("every action"), ContainSubstring("URL/mcp/studio"),
			ContainSubstring("kubectl create token assistant -n studio --audience URL")))
	})

	It("keeps a name and a subject as text", func() {
		for _, subject := range []string{"no", "1e3", "null", `repo:a/b: #"x" {y}`, "--Ab3_x"} {
			objects := testenv.Objects(run("on", "-n", "007", "--oidc-subject", subject).Succeeds())
			Expect(testenv.As[corev1.ServiceAccount](objects[0])).To(And(
				HaveField("Name", "on"), HaveField("Namespace", "007"),
				HaveField("Annotations", Equal(map[string]string{enrol.SubjectAnnotation: subject}))))
		}
	})

	It("can't be given an empty list of actions by a program either", func() {
		Expect(enrol.Objects(enrol.Agent{Name: "a", Tenant: "t", OperatorNamespace: "o", Actions: []string{}})).
			Error().To(MatchError(ContainSubstring("list of actions is empty")))
	})

	agent := func(flags ...string) []string { return slices.Concat([]string{"a", "-n", "studio"}, flags) }
	DescribeTable("refuses, and prints no manifest for,",
		func(args []string, message string) {
			result := run(args...)
			Expect(result.ExitCode).To(BeEquivalentTo(cli.ExitUsage))
			Expect(result.Stderr).To(ContainSubstring(message))
			Expect(result.Stdout).To(BeEmpty())
		},
		Entry("a blank name", []string{"", "-n", "studio"}, "name of an agent"),
		Entry("a wildcard for a name", []string{"*", "-n", "studio"}, "name of an agent"),
		Entry("the default ServiceAccount", []string{"default", "-n", "studio"}, "a name of its own"),
		Entry("no tenant", []string{"a"}, "with -n"),
		Entry("a blank tenant", []string{"a", "-n", ""}, "with -n"),
		Entry("the operator's namespace", []string{"actiongate", "-n", "actiongate-system"}, "name a tenant"),
		Entry("the cluster's namespace", []string{"a", "-n", "kube-system"}, "name a tenant"),
		Entry("a blank operator's namespace", agent("--operator-namespace="), "operator's namespace"),
		Entry("blank actions", agent("--actions", ""), "--actions is blank"),
		Entry("a blank among the actions", agent("--actions", "x,"), "not the name of an action"),
		Entry("a pattern for an action", agent("--actions", "files-*"), "name in full"),
		Entry("actions split by a space", agent("--actions", "x", "y"), "accepts 1 arg"),
		Entry("a blank subject", agent("--oidc-subject", ""), "--oidc-subject is blank"),
		Entry("a subject that took the next flag", agent("--oidc-subject", "--actions=x"), "--oidc-subject is blank"),
		Entry("a subject with a line end", agent("--oidc-subject", "x\r"), "unprintable"),
		Entry("a token for a subject", agent("--oidc-subject", strings.Repeat("e", 256)), "only the token's sub"),
	)
})
