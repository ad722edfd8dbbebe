package controllers

import (
	"iter"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// kindNeed is a kind that a definition reads or changes.
type kindNeed struct {
	v1alpha1.KubernetesSource
	verbs []string
	// namespacedFor says what goes wrong if the kind is cluster-scoped. It is empty if nothing does.
	namespacedFor string
}

// providersNeeded leaves out a name that is a template, which only a request can fill in.
func providersNeeded(definition *v1alpha1.ActionDefinition) (needs []effect.Call) {
	add := func(call effect.Call) {
		need := effect.Call{Protocol: call.Protocol, Provider: call.Provider}
		if !strings.Contains(need.Provider, "${") && !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	for _, source := range sourcesByRole(definition) {
		if record := effect.RecordOf(source); record != nil {
			add(record.Call)
		}
	}
	if call, makesCall := effect.CallOf(definition.Spec); makesCall {
		add(call)
	}
	return needs
}

// roleWithNoOwner is a target or fact at a Provider that has no tenant expression, or "".
func roleWithNoOwner(definition *v1alpha1.ActionDefinition, provider string) string {
	for role, source := range sourcesByRole(definition) {
		if record := effect.RecordOf(source); record != nil && record.Provider == provider && source.Tenant == "" {
			return role
		}
	}
	return ""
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
	for _, write := range effect.ClusterWrites(definition.Spec) {
		if need := add(write.Kind, "get", write.Verb); write.Verb == "create" {
			need.namespacedFor = "it can't be created in a tenant"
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
