package workload

import (
	"fmt"
	"math/rand/v2"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/rig"
)

const (
	// KeyRetention leaves room for two resends. The keyed provider really forgets a key after it.
	KeyRetention = 16 * time.Second
	// HurriedLife is how long a request for check.ActionHurried lives.
	HurriedLife = 4 * time.Second
)

// The Providers' names.
const (
	Plain   = "plain"
	Keyed   = "keyed"
	Records = "records"
	Relay   = "relay"
)

// Endpoints say where the providers are.
type Endpoints struct {
	// Plain, Keyed and Records are URLs. Records has the outside targets that later parts change.
	Plain, Keyed, Records string
	RelayHost             string
	RelayPort             int
}

// Providers returns the Providers that Definitions use.
func Providers(at Endpoints) []*v1alpha1.Provider {
	keyed, relay := endpoint(Keyed, at.Keyed), endpoint(Relay, "")
	keyed.Spec.HTTP.Idempotency = &v1alpha1.Idempotency{Header: provider.KeyHeader, Retention: duration(KeyRetention)}
	relay.Spec.HTTP, relay.Spec.SMTP = nil, &v1alpha1.SMTPProvider{
		Host: at.RelayHost, Port: int32(at.RelayPort),
		Security: v1alpha1.SMTPNone, Timeout: duration(check.ProviderTimeout),
	}
	return []*v1alpha1.Provider{endpoint(Plain, at.Plain), keyed, endpoint(Records, at.Records), relay}
}

// Definitions declares the checker's actions to the gate.
func Definitions() []*v1alpha1.ActionDefinition {
	hurried := definition(check.ActionHurried, Plain)
	hurried.Spec.ExpiresAfter = duration(HurriedLife)
	return []*v1alpha1.ActionDefinition{
		definition(check.ActionLookup, Plain), hurried, recordDefinition(), definition(check.ActionKeyed, Keyed),
		definition(check.ActionBlind, Plain), definition(check.ActionBudgeted, Plain), mailDefinition(),
	}
}

// Policies returns the policies that a run starts with.
func (w *Workload) Policies() []client.Object {
	return []client.Object{policy(1, w.Rand("first policy")), budgetPolicy(), reviewBudgetPolicy()}
}

func duration(d time.Duration) v1alpha1.Duration { return v1alpha1.Duration(d.String()) }

func endpoint(name, url string) *v1alpha1.Provider {
	p := rig.Provider(name, url, duration(check.ProviderTimeout))
	// A pause of 30 s or more would only keep requests away from the faults.
	p.Spec.PauseAfterUnknown = 1000000
	return p
}

func definition(action, providerName string) *v1alpha1.ActionDefinition {
	d := rig.Definition(action, providerName, v1alpha1.LevelReview)
	spec, call := &d.Spec, d.Spec.Effect.HTTP
	small := fmt.Sprint("targets.quote.spec.amountCents <= ", check.AutonomousUpTo)
	spec.Authority.Rules = []v1alpha1.Rule{
		{Name: "small", When: small, Level: v1alpha1.LevelAutonomous},
	}
	spec.Authority.Grants = new(grantLimits)
	spec.Facts = []v1alpha1.FactRole{
		{Role: "customer", Source: rig.Source("Customer"), Name: "${targets.quote.spec.customer}"},
	}
	spec.Preconditions = append(spec.Preconditions,
		v1alpha1.Precondition{Name: "accepts-email", Require: "!facts.customer.spec.emailOptOut"})
	spec.Effect.SettleAfter = duration(check.SettleAfter)
	call.JSON.Raw = []byte(`{"reference":"${operation.key}","to":"${facts.customer.spec.email}",` +
		`"text":"${args.message}","amountCents":"${targets.quote.spec.amountCents}"}`)
	if check.HasLookup(action) {
		call.Lookup = &v1alpha1.Lookup{
			HTTPRequest: v1alpha1.HTTPRequest{
				Path: "/messages", Query: map[string]string{"reference": "${operation.key}"},
			},
			AppliedWhen: "response.status == 200 && size(response.body.items) > 0",
			AbsentWhen:  "response.status == 200 && size(response.body.items) == 0",
			Receipt:     map[string]string{"id": "${response.body.items[0].id}"},
		}
		sent := &runtime.RawExtension{Raw: []byte(`{"spec":{"state":"Sent"}}`)}
		spec.Effect.Changes = []v1alpha1.Change{{Target: "quote", Merge: sent}}
	}
	return d
}

func recordDefinition() *v1alpha1.ActionDefinition {
	d := definition(check.ActionRecord, Plain)
	const role = string(check.RoleRecord)
	source := &v1alpha1.HTTPSource{Provider: Records, Kind: "Record", Path: "/records/${target.name}"}
	d.Spec.Targets = append(d.Spec.Targets, v1alpha1.TargetRole{
		Role: role, Source: v1alpha1.Source{HTTP: source, Tenant: "true"}, Version: "target.body.version",
	})
	stage := v1alpha1.Change{Target: role, HTTP: &v1alpha1.HTTPChange{HTTPRequest: v1alpha1.HTTPRequest{
		Method: "PUT", Path: "/records/${target.name}/stage",
		JSON: &v1alpha1.JSON{Raw: []byte(`{"reference":"${operation.key}","stage":"sent"}`)},
	}}}
	d.Spec.Effect.Changes = append([]v1alpha1.Change{stage}, d.Spec.Effect.Changes...)
	return d
}

func mailDefinition() *v1alpha1.ActionDefinition {
	d := definition(check.ActionMail, Relay)
	d.Spec.Effect.HTTP, d.Spec.Effect.SMTP = nil, &v1alpha1.SMTPEffect{
		Provider: Relay, From: "quotes@example.com",
		To:      &v1alpha1.JSON{Raw: []byte(`["${facts.customer.spec.email}"]`)},
		Subject: "${string(targets.quote.spec.amountCents)}", Text: "${args.message}",
	}
	return d
}

func budgetPolicy() *v1alpha1.ActionPolicy {
	return &v1alpha1.ActionPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: "budget"},
		Spec: v1alpha1.ActionPolicySpec{
			Match: v1alpha1.PolicyMatch{Actions: []string{check.ActionBudgeted}},
			Budgets: []v1alpha1.Budget{{
				Name: "cents", Amount: "targets.quote.spec.amountCents", Limit: check.BudgetLimit, Window: "24h",
				Per: "targets.quote.metadata.labels." + check.BudgetLabel, Level: v1alpha1.LevelForbidden,
			}},
		},
	}
}

// ReviewBudget is the name of a policy, and of its budget, which has no room for any quote that is check.OverBudget.
const ReviewBudget = "spot-checks"

func reviewBudgetPolicy() *v1alpha1.ActionPolicy {
	amount := fmt.Sprintf("targets.quote.metadata.labels.%s == '%s' ? 2 : 0", check.BudgetLabel, check.OverBudget)
	return &v1alpha1.ActionPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: ReviewBudget},
		Spec: v1alpha1.ActionPolicySpec{
			Match: v1alpha1.PolicyMatch{Actions: []string{check.ActionMail}},
			Budgets: []v1alpha1.Budget{
				{Name: ReviewBudget, Amount: amount, Limit: 1, Window: "24h", Level: v1alpha1.LevelReview},
			},
		},
	}
}

// policy draws limits that move some of the stories' amounts from one level to another.
func policy(version int, rng *rand.Rand) *v1alpha1.ActionPolicy {
	rule := func(level v1alpha1.Level, limits ...int) v1alpha1.Rule {
		when := fmt.Sprintf(check.PolicyCondition, OneOf(rng, limits...))
		return v1alpha1.Rule{Name: string(level), Level: level, When: when}
	}
	return &v1alpha1.ActionPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: check.PolicyName},
		Spec: v1alpha1.ActionPolicySpec{Version: fmt.Sprint("v", version), Rules: []v1alpha1.Rule{
			rule(v1alpha1.LevelReview, 40000, check.AutonomousUpTo),
			rule(v1alpha1.LevelQuorum, 800000, 900000),
			rule(v1alpha1.LevelForbidden, 950000, 1000000),
		}},
	}
}
