package controllers

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// providerNeed is a Provider that a definition names.
type providerNeed struct {
	name string
	mail bool
}

// kindNeed is a kind that a definition reads or changes.
type kindNeed struct {
	v1alpha1.KubernetesSource
	verbs []string
	// namespacedFor says what goes wrong if the kind is cluster-scoped. It is empty if nothing does.
	namespacedFor string
}

// providersNeeded leaves out a name that is a template, which only a request can fill in.
func providersNeeded(definition *v1alpha1.ActionDefinition) (needs []providerNeed) {
	add := func(need providerNeed) {
		if !strings.Contains(need.name, "${") && !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	for _, source := range sourcesByRole(definition) {
		if source.HTTP != nil {
			add(providerNeed{name: source.HTTP.Provider})
		}
	}
	if call := definition.Spec.Effect.HTTP; call != nil {
		add(providerNeed{name: call.Provider})
	}
	if mail := definition.Spec.Effect.SMTP; mail != nil {
		add(providerNeed{name: mail.Provider, mail: true})
	}
	return needs
}

func kindsNeeded(definition *v1alpha1.ActionDefinition) (needs []kindNeed) {
	add := func(kind v1alpha1.KubernetesSource, verbs ...string) *kindNeed {
		at := slices.IndexFunc(needs, func(need kindNeed) bool { return need.KubernetesSource == kind })
		if at < 0 {
			at, needs = len(needs), append(needs, kindNeed{KubernetesSource: kind})
		}
		verbs = slices.DeleteFunc(verbs, func(verb string) bool { return slices.Contains(needs[at].verbs, verb) })
		needs[at].verbs = append(needs[at].verbs, verbs...)
		return &needs[at]
	}
	for role, source := range sourcesByRole(definition) {
		if source.Kubernetes == nil {
			continue
		}
		if need := add(*source.Kubernetes, "get", "list", "watch"); source.Tenant == "" {
			need.namespacedFor = "role " + role + " needs a tenant expression"
		}
	}
	for _, change := range definition.Spec.Effect.Changes {
		var created v1alpha1.KubernetesSource
		if change.Create != nil && json.Unmarshal(change.Create.Raw, &created) == nil {
			add(created, "get", "create").namespacedFor = "it can't be created in a tenant"
		}
		verb := "patch"
		if change.Delete {
			verb = "delete"
		}
		for _, role := range definition.Spec.Targets {
			if role.Role == change.Target && role.Kubernetes != nil {
				add(*role.Kubernetes, verb)
			}
		}
	}
	return needs
}

// sourcesByRole yields a definition's targets and then its facts, in order.
func sourcesByRole(definition *v1alpha1.ActionDefinition) iter.Seq2[string, v1alpha1.Source] {
	return func(yield func(string, v1alpha1.Source) bool) {
		for _, target := range definition.Spec.Targets {
			if !yield(target.Role, target.Source) {
				return
			}
		}
		for _, fact := range definition.Spec.Facts {
			if !yield(fact.Role, fact.Source) {
				return
			}
		}
	}
}
