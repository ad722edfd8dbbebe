package policytest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	builtin "k8s.io/client-go/kubernetes/scheme"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/spelling"
)

var (
	namespaceKind = schema.GroupVersionKind{Version: "v1", Kind: "Namespace"}
	crdKind       = apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition")
)

// hasRules is true of a definition or a policy, even under a wrong apiVersion.
func (h header) hasRules() bool {
	return resembles(h.Kind, "ActionDefinition") || resembles(h.Kind, "ActionPolicy")
}

// decides is true of the kinds that decide a request.
func (h header) decides() bool {
	return h.GroupVersionKind().Group == v1alpha1.Group && (h.hasRules() || h.Kind == "Provider")
}

// checkGateKinds refuses an object that is meant for the gate, and would be passed over as someone else's.
func (m manifests) checkGateKinds() error {
	product, _, _ := strings.Cut(v1alpha1.Group, ".")
	for _, object := range m {
		group, _, _ := strings.Cut(object.APIVersion, "/")
		name, _, _ := strings.Cut(group, ".")
		// Flux and Crossplane have a Provider too, each in a group with a domain.
		isOurs := object.hasRules() || resembles(object.Kind, "Provider") && name == group ||
			resembles(name, product) || spelling.Typo(group, v1alpha1.Group)
		if isOurs && group != v1alpha1.Group && !m.hasCRD(object.GroupVersionKind().GroupKind()) {
			return fmt.Errorf("%s: %s has apiVersion %s, which the gate doesn't read; did you mean %s?",
				object.Source, object.header, object.APIVersion, v1alpha1.GroupVersion)
		}
	}
	return nil
}

func (m manifests) hasCRD(kind schema.GroupKind) bool {
	return slices.ContainsFunc(m, func(object declaration) bool {
		var crd apiextensionsv1.CustomResourceDefinition
		return object.GroupVersionKind() == crdKind && json.Unmarshal(object.JSON, &crd) == nil &&
			crd.Spec.Group == kind.Group && crd.Spec.Names.Kind == kind.Kind
	})
}

// checkOtherKinds refuses misspelt metadata, and an unknown kind that is nearly one which the evaluation reads.
func (m manifests) checkOtherKinds(w *world) error {
	read := []schema.GroupVersionKind{namespaceKind, crdKind}
	for _, source := range w.kubernetesSources() {
		read = append(read, kindOf(source))
	}
	for _, object := range m {
		if err := object.checkMetadata(); err != nil {
			return fmt.Errorf("%s: %s: metadata: %w", object.Source, object.header, err)
		}
		kind := object.GroupVersionKind()
		if _, hasCRD := w.schemas[kind]; hasCRD || builtin.Scheme.Recognizes(kind) || slices.Contains(read, kind) {
			continue
		}
		for _, meant := range read {
			// With no slash, or only the version, what was meant as the group is not parsed as one.
			nearGroup := kind.Group == "" || resembles(kind.Group, meant.Group)
			if nearGroup && resembles(object.Kind, meant.Kind) {
				return fmt.Errorf("%s: nothing reads %s %s; did you mean %s %s?",
					object.Source, object.APIVersion, object.Kind, meant.GroupVersion(), meant.Kind)
			}
		}
	}
	return nil
}

func (d declaration) checkMetadata() error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(d.JSON, &fields); err != nil {
		return err
	}
	return manifest.Unmarshal(fields["metadata"], &metav1.ObjectMeta{})
}

// checkAsRead checks a target, a fact or the tenant's Namespace. Objects that no case reads may be as loose as
// a rendered chart makes them.
func (d declaration) checkAsRead(w *world) error {
	_, hasSchema := w.schemas[d.GroupVersionKind()]
	if typed, err := builtin.Scheme.New(d.GroupVersionKind()); err == nil {
		if err := manifest.Unmarshal(d.JSON, typed); err != nil {
			return fmt.Errorf("%s: %s: %w", d.Source, d.header, err)
		}
		hasSchema = true
	}
	return firstMistake(d.Slips, func(slip manifest.Slip) bool {
		return slip.Kind == manifest.Number || slip.Kind == manifest.BooleanWord && hasSchema
	})
}

// checkNamespaces refuses two namespaces with nearly one name, unless both are declared. A request in a misspelt
// tenant would miss the labels that policies match, and the objects.
func (m manifests) checkNamespaces(tenant string) error {
	declared := map[string]bool{tenant: false}
	for _, object := range m {
		if object.GroupVersionKind() == namespaceKind {
			declared[object.Metadata.Name] = true
		} else if name := object.Metadata.Namespace; name != "" && !declared[name] {
			declared[name] = false
		}
	}
	for _, other := range slices.Sorted(maps.Keys(declared)) {
		if spelling.Typo(tenant, other) && (!declared[tenant] || !declared[other]) {
			return fmt.Errorf("tenant %q is nearly the namespace %q; correct one, or include a Namespace for each",
				tenant, other)
		}
	}
	return nil
}
