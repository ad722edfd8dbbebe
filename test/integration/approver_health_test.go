package integration

import (
	"fmt"
	"path/filepath"

	"github.com/google/cel-go/cel"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/test/testenv"
)

func gitopsExample(path string) []*unstructured.Unstructured {
	return testenv.Objects(textOfFile(filepath.Join(testenv.Root(), "config", "gitops", path)))
}

// shippedPhases maps every kind that we ship to the phases that its CRD allows.
func shippedPhases() map[string][]string {
	GinkgoHelper()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "config", "crd", "bases", "*.yaml"))
	Expect(err).NotTo(HaveOccurred())
	phases := map[string][]string{}
	for _, path := range paths {
		var crd apiextensionsv1.CustomResourceDefinition
		Expect(yaml.Unmarshal([]byte(textOfFile(path)), &crd)).To(Succeed())
		phases[crd.Spec.Names.Kind] = nil
		for _, phase := range crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Properties["phase"].Enum {
			phases[crd.Spec.Names.Kind] = append(phases[crd.Spec.Names.Kind], decodedAs[string](string(phase.Raw)))
		}
	}
	return phases
}

func objectWithStatus(kind, status string) map[string]any {
	return testenv.Objects(
		fmt.Sprintf("apiVersion: actiongate.dev/v1alpha1\nkind: %s\nmetadata: {generation: 2}\nstatus: %s",
			kind, status))[0].Object
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
	default:
		return lua.LNil
	}
	return table
}

// argoHealth runs the shipped check in Argo CD's own Lua engine, with no library open.
func argoHealth(kind, status string) string {
	GinkgoHelper()
	script, _, err := unstructured.NestedString(gitopsExample("argocd/health.yaml")[0].Object,
		"data", "resource.customizations.health.actiongate.dev_"+kind)
	Expect(script, err).NotTo(BeEmpty(), "the check of %s", kind)
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	state.SetGlobal("obj", toLua(state, objectWithStatus(kind, status)))
	Expect(state.DoString(script)).To(Succeed())
	Expect(state.GetField(state.Get(-1), "message").Type()).To(Equal(lua.LTString))
	return state.GetField(state.Get(-1), "status").String()
}

// fluxHealth names the first of the shipped expressions that holds, in Flux's order.
func fluxHealth(status string) string {
	GinkgoHelper()
	checks, _, err := unstructured.NestedSlice(gitopsExample("flux/decisions.yaml")[1].Object,
		"spec", "healthCheckExprs")
	Expect(checks, err).To(HaveLen(1))
	environment, err := cel.NewEnv(cel.Variable("metadata", cel.DynType), cel.Variable("status", cel.DynType))
	Expect(err).NotTo(HaveOccurred())
	for _, name := range []string{"inProgress", "failed", "current"} {
		compiled, issues := environment.Compile(checks[0].(map[string]any)[name].(string))
		Expect(issues.Err()).NotTo(HaveOccurred())
		program, err := environment.Program(compiled)
		Expect(err).NotTo(HaveOccurred())
		holds, _, err := program.Eval(objectWithStatus("Approval", status))
		Expect(err).NotTo(HaveOccurred())
		if holds.Value() == true {
			return name
		}
	}
	return "none"
}

var _ = Describe("The GitOps health checks", func() {
	inPhase := func(phase string) string { return "{observedGeneration: 2, phase: " + phase + ", message: Why.}" }

	It("read every phase of a request and of an Operation", func() {
		for _, kind := range []string{"ActionRequest", "Operation"} {
			health := map[string]string{}
			for _, phase := range shippedPhases()[kind] {
				health[phase] = argoHealth(kind, inPhase(phase))
			}
			Expect(health).To(Equal(map[string]string{
				"PENDING": "Progressing", "DISPATCHED": "Progressing",
				"AWAITING_APPROVAL": "Suspended", "CONFIRMED": "Healthy",
				"OUTCOME_UNKNOWN": "Degraded", "PARTIAL": "Degraded", "FAILED": "Degraded", "DENIED": "Degraded",
				"CONFLICT": "Degraded", "STALE": "Degraded", "EXPIRED": "Degraded", "CANCELLED": "Degraded",
			}))
		}
	})

	It("call a planned wait suspended, unless an outcome is unknown", func() {
		for _, reason := range []string{"Frozen", "PreconditionWaiting"} {
			health := func(phase string) string { return argoHealth("ActionRequest", inPhase(phase+", reason: "+reason)) }
			Expect([]string{health("PENDING"), health("DISPATCHED"), health("AWAITING_APPROVAL")}).To(HaveEach("Suspended"))
			Expect(health("OUTCOME_UNKNOWN")).To(Equal("Degraded"))
		}
	})

	It("read every phase of an Approval", func() {
		health := map[string]string{}
		for _, phase := range shippedPhases()["Approval"] {
			health[phase] = argoHealth("Approval", inPhase(phase)) + ", " + fluxHealth(inPhase(phase))
		}
		const ended = "Healthy, current"
		Expect(health).To(Equal(map[string]string{
			"PENDING": "Suspended, current", "CONSUMED": ended, "REJECTED": ended,
			"STALE": ended, "EXPIRED": ended, "CANCELLED": ended, "ORPHANED": ended,
		}))
	})

	DescribeTable("tell whether a decision was delivered", func(status, argo, flux string) {
		Expect(argoHealth("Approval", status)).To(Equal(argo))
		Expect(fluxHealth(status)).To(Equal(flux))
	},
		Entry("not judged yet", "{observedGeneration: 1, phase: PENDING}", "Progressing", "inProgress"),
		Entry("counted",
			"{observedGeneration: 2, phase: PENDING, decisions: [{approver: a, counted: true, reason: Counted}]}",
			"Suspended", "current"),
		Entry("not counted",
			"{observedGeneration: 2, phase: PENDING, decisions: [{approver: a, counted: false, reason: Unsigned}]}",
			"Degraded", "failed"),
		Entry("too late",
			"{observedGeneration: 2, phase: STALE, decisions: [{approver: a, counted: false, reason: TooLate}]}",
			"Healthy", "current"),
	)

	It("cover every kind, and call none healthy before the operator has seen it", func() {
		for kind, phases := range shippedPhases() {
			if kind == "BudgetUsage" { // Only the operator writes one, and it has no status.
				Expect(argoHealth(kind, "null")).To(Equal("Healthy"))
				continue
			}
			Expect(argoHealth(kind, "null")).To(Equal("Progressing"), kind)
			if len(phases) > 0 && kind != "ActionFreeze" && kind != "ActionGrant" {
				continue
			}
			ready := func(generation int, status, reason string) string {
				return argoHealth(kind,
					fmt.Sprintf("{observedGeneration: %d, conditions: [{type: Ready, status: %q, reason: %s, message: Why.}]}", generation, status, reason))
			}
			Expect([]string{
				ready(1, "True", "Ready"), ready(2, "True", "Ready"),
				ready(2, "False", "Invalid"), ready(2, "False", "Suspended"),
			}).To(
				Equal([]string{"Progressing", "Healthy", "Degraded", "Suspended"}), kind)
		}
	})
})
