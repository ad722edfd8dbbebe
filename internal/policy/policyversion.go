package policy

import (
	"slices"

	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

type policyRule struct {
	Policy string        `json:"policy"`
	Rule   v1alpha1.Rule `json:"rule"`
}

// policyVersion covers only what affects this request, so that editing an unrelated rule makes no Approval stale.
func (e *evaluation) policyVersion() (v1alpha1.Hash, error) {
	definition, err := definitionHash(e.definition)
	if err != nil {
		return "", err
	}
	versions := map[string]string{}
	for _, policy := range e.policies {
		if policy.Spec.Version != "" {
			versions[policy.Name] = policy.Spec.Version
		}
	}
	return binding.Hash(struct {
		Definition v1alpha1.Hash     `json:"definition"`
		Schema     v1alpha1.Hash     `json:"schema"`
		Rules      []policyRule      `json:"rules,omitempty"`
		Versions   map[string]string `json:"versions"`
	}{definition, e.schema.Hash, e.policyRules, versions})
}

var definitionHashes = lru.New(1024)

// definitionHash leaves out the descriptions, and the schema, which has a hash of its own.
func definitionHash(definition *v1alpha1.ActionDefinition) (v1alpha1.Hash, error) {
	stored := [2]string{string(definition.UID), definition.ResourceVersion}
	if cached, found := definitionHashes.Get(stored); found {
		return cached.(v1alpha1.Hash), nil
	}
	spec := definition.Spec
	spec.Description, spec.Arguments, spec.Targets = "", nil, slices.Clone(spec.Targets)
	for i := range spec.Targets {
		spec.Targets[i].Description = ""
	}
	hash, err := binding.Hash(spec)
	// A definition that was read from a file has no version to cache it under.
	if err == nil && definition.UID != "" && definition.ResourceVersion != "" {
		definitionHashes.Add(stored, hash)
	}
	return hash, err
}
