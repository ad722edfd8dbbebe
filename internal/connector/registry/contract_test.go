package registry

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/test/property"
)

// contractCase is one effect, with a server that speaks its protocol.
type contractCase struct {
	name string
	kind effect.Kind
	// effect is the YAML of a definition's effect. It may read args.secret, and change the target `settings`.
	effect string
	// serve answers on the server's listener, and returns the spec of a Provider for it, if the kind needs one.
	serve func(*testing.T, *server) *v1alpha1.ProviderSpec
}

const echoingCall = `provider: p, path: /items, errorMessage: "${response.body}", receipt: {echo: "${response.body}"}`

// contractCases must have a case for every kind of effect.
var contractCases = []contractCase{
	{"http POST", effect.HTTP, `http: {json: {a: "${args.secret}"}, ` + echoingCall + `}`, serveHTTP},
	// A request with no body is the one that net/http is readiest to repeat.
	{"http GET", effect.HTTP, `http: {method: GET, query: {a: "${args.secret}"}, ` + echoingCall + `}`, serveHTTP},
	{"smtp", effect.SMTP,
		`smtp: {provider: p, from: a@shop.example, to: b@shop.example, subject: s, text: "${args.secret}"}`, serveSMTP},
	{"mcp", effect.MCP, `mcp: {provider: p, tool: add, receipt: {echo: "${response.text}"}}`, serveMCP},
	{"sql", effect.SQL,
		`sql: {provider: p, statements: [{sql: "UPDATE items SET a = $1", parameters: ["${args.secret}"]}]}`,
		servePostgres},
	{"patch", effect.Kubernetes, `changes: [{target: settings, merge: {data: {a: "${args.secret}"}}}]`,
		serveKubernetes},
	{"delete", effect.Kubernetes, `changes: [{target: settings, delete: true}]`, serveKubernetes},
	{"create", effect.Kubernetes,
		`changes: [{create: {apiVersion: v1, kind: ConfigMap, data: {a: "${args.secret}"}}}]`, serveKubernetes},
}

func TestEveryKindHasAContractCase(t *testing.T) {
	for _, kind := range effect.Kinds() {
		if !slices.ContainsFunc(contractCases, func(c contractCase) bool { return c.kind == kind }) {
			t.Errorf("add a case for %s to contractCases", kind.Name())
		}
	}
}

// What each way to reply proves. A server that hangs up, stalls, fails or garbles has applied the effect.
var proves = map[behaviour]v1alpha1.Result{
	accepts: v1alpha1.ResultApplied,
	refuses: v1alpha1.ResultRejected,
	isBusy:  v1alpha1.ResultNotApplied,
	hangsUp: v1alpha1.ResultUnknown,
	stalls:  v1alpha1.ResultUnknown,
	fails:   v1alpha1.ResultUnknown,
	garbles: v1alpha1.ResultUnknown,
}

func TestAnAttemptArrivesOnceAndClaimsOnlyWhatItsReplyProves(t *testing.T) {
	for behaviour, want := range proves {
		forEachCase(t, string(behaviour), func(g Gomega, s *server, sender connector.Sender) {
			answer := s.send(sender, behaviour, time.Now().Add(time.Hour))
			g.Expect(answer.Result).To(Equal(want), answer.Message)
			g.Expect(s.arrivals.Load()).To(BeEquivalentTo(1))
		})
	}
}

func TestNothingIsResentOnAConnectionThatWasUsedBefore(t *testing.T) {
	forEachCase(t, "", func(g Gomega, s *server, sender connector.Sender) {
		g.Expect(s.send(sender, isBusy, time.Now().Add(time.Hour)).Result).To(Equal(v1alpha1.ResultNotApplied))
		g.Expect(s.send(sender, hangsUp, time.Now().Add(time.Hour)).Result).To(Equal(v1alpha1.ResultUnknown))
		g.Expect(s.arrivals.Load()).To(BeEquivalentTo(2))
	})
}

func TestAnAttemptThatGetsNoSessionIsNotApplied(t *testing.T) {
	forEachCase(t, "", func(g Gomega, s *server, sender connector.Sender) {
		s.dropsConnections.Store(true)
		g.Expect(s.send(sender, accepts, time.Now().Add(time.Hour)).Result).To(Equal(v1alpha1.ResultNotApplied))
		g.Expect(s.arrivals.Load()).To(BeZero())
	})
}

func TestNothingLeavesAfterLeaveBy(t *testing.T) {
	for name, wait := range map[string]time.Duration{"already past": 0,
		"passes while connecting": 50 * time.Millisecond} {
		forEachCase(t, name, func(g Gomega, s *server, sender connector.Sender) {
			leaveBy := time.Now().Add(wait)
			s.silentUntil.Store(&leaveBy)
			g.Expect(s.send(sender, accepts, leaveBy).Result).To(Equal(v1alpha1.ResultNotApplied))
			g.Expect(s.arrivals.Load()).To(BeZero())
		})
	}
}

func TestNoAnswerHoldsASecretThatTheServerEchoes(t *testing.T) {
	for behaviour := range proves {
		forEachCase(t, string(behaviour), func(g Gomega, s *server, sender connector.Sender) {
			stored := property.JSON(s.t, s.send(sender, behaviour, time.Now().Add(time.Hour)))
			g.Expect(stored).NotTo(Or(ContainSubstring(argumentSecret), ContainSubstring(credential)))
			if behaviour == refuses {
				g.Expect(stored).To(ContainSubstring("echo"), "the test must see the server's words")
			}
		})
	}
}

func TestOnlySendApplies(t *testing.T) {
	for _, c := range contractCases {
		t.Run(c.name, func(t *testing.T) {
			g, s := NewWithT(t), listen(t)
			connectors, call := c.setUp(t, s)
			sender, err := connectors.Prepare(t.Context(), call)
			g.Expect(err).NotTo(HaveOccurred())
			connector.Close(sender)
			g.Expect(connectors.DryRun(t.Context(), call)).To(Succeed())
			if call.Planned().CanLookUp() {
				g.Expect(connectors.LookUp(t.Context(), call)).NotTo(HaveField("Result", v1alpha1.ResultApplied))
			}
			g.Expect(s.arrivals.Load()).To(BeZero())
		})
	}
}

// forEachCase runs a check with a new server and a prepared sender for each case.
func forEachCase(t *testing.T, name string, check func(Gomega, *server, connector.Sender)) {
	for _, c := range contractCases {
		t.Run(fmt.Sprint(c.name, " ", name), func(t *testing.T) {
			t.Parallel()
			g, s := NewWithT(t), listen(t)
			connectors, call := c.setUp(t, s)
			sender, err := connectors.Prepare(t.Context(), call)
			g.Expect(err).NotTo(HaveOccurred())
			defer connector.Close(sender)
			check(g, s, sender)
		})
	}
}

// setUp starts the case's server, and renders its effect into a plan as an evaluation would.
func (c contractCase) setUp(t *testing.T, s *server) (*Registry, connector.Call) {
	g := NewWithT(t)
	input := effect.Input{
		Definition: &v1alpha1.ActionDefinition{}, Tenant: "studio",
		Scope: expr.NewScope(map[string]any{expr.Args: map[string]any{"secret": argumentSecret}}, nil),
		Targets: []effect.Target{{
			BoundTarget: v1alpha1.BoundTarget{Role: "settings", Kind: "ConfigMap", Name: "settings", UID: "u",
				Version: "1"},
			Spec: v1alpha1.TargetRole{Source: v1alpha1.Source{Kubernetes: &v1alpha1.KubernetesSource{APIVersion: "v1"}}},
		}},
	}
	g.Expect(yaml.UnmarshalStrict([]byte(c.effect), &input.Definition.Spec.Effect)).To(Succeed())
	if spec := c.serve(t, s); spec != nil {
		input.Provider = &v1alpha1.Provider{Spec: *spec}
	}
	shown, err := input.RenderRedacted()
	g.Expect(err).NotTo(HaveOccurred())
	plan, err := input.Plan("the-key", shown)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(plan.Parts[0].Kind()).To(Equal(c.kind))
	plan.Secrets = []string{argumentSecret}

	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("ConfigMap"), meta.RESTScopeNamespace)
	credentials := func(context.Context, string) (map[string][]byte, error) { return s.secret, nil }
	limiter := throttle.NewProviderLimiter(nil, clock.RealClock{})
	connectors, err := New(credentials, limiter, &rest.Config{Host: "http://" + s.Addr().String()}, mapper)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(connectors.byKind).To(HaveKey(c.kind))
	return connectors, connector.Call{Plan: plan, Provider: input.Provider, Tenant: "studio", Key: "the-key", Attempt: 1}
}
