package refusals

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

const (
	// Label is the value of the ConfigMaps' record label.
	Label = "refusals"
	// Index finds entries in a cache by their lookup keys.
	Index = "refusalKey"

	headPrefix = "refusals-"
)

var kind = configmaps.EntryKind{Label: Label, Index: Index, Keys: entryKeys}

func IndexValues(object client.Object) []string { return kind.IndexValues(object) }

// entryName gives each rejection its own entry, while the repeats of one denial share theirs.
func entryName(tenant string, r policy.Refusal) string {
	var parts []string
	switch {
	case r.Lifted:
		parts = []string{"lift", string(r.UID)}
	case r.Everywhere:
		parts = []string{"blanket", cmp.Or(r.RequesterUID, r.Requester)}
	case r.Person != "":
		parts = []string{"reject", string(r.UID), r.Person}
	default:
		parts = []string{"denial", r.Requester, r.RequesterUID, r.Action}
		parts = slices.Concat(parts, []string{r.Likeness.Effect, r.Likeness.Arguments, r.Likeness.Place}, r.Targets)
	}
	return "refusal-" + binding.Short(binding.HashOf("refusal", append(parts, tenant)...), 40)
}

func isDenial(r policy.Refusal) bool { return r.Person == "" && !r.Everywhere && !r.Lifted }

// denialsKey finds all the denials of a refusal's requester.
func denialsKey(tenant string, r policy.Refusal) string {
	return "denials/" + tenant + "/" + cmp.Or(r.RequesterUID, r.Requester)
}

func entryKeys(entry *corev1.ConfigMap) ([]string, error) {
	refusal, err := configmaps.Decode[policy.Refusal](entry)
	tenant := entry.Labels[configmaps.TenantLabel]
	keys := slices.Concat(refusal.DenyingKeys(tenant), refusal.NearbyKeys(tenant))
	if isDenial(refusal) {
		keys = append(keys, denialsKey(tenant, refusal))
	}
	if refusal.Lifted {
		keys = append(keys, liftsKey(tenant))
	}
	return keys, err
}

// inline lists the refusals in a tenant's own ConfigMap. It has none once it is a head.
func inline(object *corev1.ConfigMap) ([]policy.Refusal, error) {
	if configmaps.IsHead(object) {
		return nil, nil
	}
	return configmaps.Decode[[]policy.Refusal](object)
}

// NewKeys lists the denying keys of the refusals that a change to a ConfigMap added. was may be nil.
func NewKeys(was, now *corev1.ConfigMap) (keys []string) {
	tenant, refusals := refusalsIn(now)
	_, earlier := refusalsIn(was)
	known := map[[2]string]bool{}
	for _, refusal := range earlier {
		known[[2]string{string(refusal.UID), refusal.Person}] = true
	}
	for _, refusal := range refusals {
		if !known[[2]string{string(refusal.UID), refusal.Person}] {
			keys = append(keys, refusal.DenyingKeys(tenant)...)
		}
	}
	return keys
}

// refusalsIn ignores damage, which is reported to the requests that read the ConfigMap.
func refusalsIn(object *corev1.ConfigMap) (tenant string, refusals []policy.Refusal) {
	switch {
	case object == nil || object.Labels[v1alpha1.LabelRecord] != Label:
		return "", nil
	case kind.IsEntry(object):
		refusal, _ := configmaps.Decode[policy.Refusal](object)
		return object.Labels[configmaps.TenantLabel], []policy.Refusal{refusal}
	default:
		refusals, _ = inline(object)
		return strings.TrimPrefix(object.Name, headPrefix), refusals
	}
}
