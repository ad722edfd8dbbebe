package policytest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/connector"
)

// newWorld refuses the objects that admission would refuse.
func newWorld(objects manifests, shared, own setting) (*world, error) {
	w := &world{
		tenant: cmp.Or(own.Tenant, shared.Tenant, "default"), now: defaultNow, sources: map[string]string{},
		principal: *cmp.Or(own.Principal, shared.Principal, &principal{}),
		records:   slices.Concat(own.Records, shared.Records), spent: slices.Concat(own.Spent, shared.Spent),
	}
	w.principal.Username = cmp.Or(w.principal.Username, "system:serviceaccount:"+w.tenant+":agent")
	known, err := gateSchemas()
	if err != nil {
		return nil, err
	}
	if w.schemas, err = known.with(objects); err != nil {
		return nil, err
	}
	if now := cmp.Or(own.Now, shared.Now); now != "" {
		if w.now, err = time.Parse(time.RFC3339, now); err != nil {
			return nil, fmt.Errorf("now must be a time such as %s", defaultNow.Format(time.RFC3339))
		}
	}
	for _, object := range objects {
		if err := w.add(object); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", object.Source, object.header, err)
		}
	}
	for _, policy := range w.policies {
		// A policy that reads what an action lacks is admitted, and then denies that action's requests.
		mistakes, misfits := authority.ValidatePolicy(&policy, w.definitions)
		if err := append(mistakes, misfits...).ToAggregate(); err != nil {
			return nil, fmt.Errorf("%s: ActionPolicy/%s: %w", w.sources["ActionPolicy/"+policy.Name], policy.Name, err)
		}
	}
	return w, errors.Join(w.checkReferences(shared), w.checkReferences(own))
}

func (w *world) add(from manifest) error {
	object, err := w.schemas.store(from.JSON)
	if err != nil {
		return err
	}
	w.stamp(object)
	w.sources[from.String()] = from.declared
	switch object.GroupVersionKind() {
	case v1alpha1.GroupVersion.WithKind("ActionDefinition"):
		return appendAs(&w.definitions, object, func(d *v1alpha1.ActionDefinition) error { return authority.ValidateDefinition(d).ToAggregate() })
	case v1alpha1.GroupVersion.WithKind("Provider"):
		return appendAs(&w.providers, object, func(p *v1alpha1.Provider) error { return connector.ValidateProvider(p).ToAggregate() })
	case v1alpha1.GroupVersion.WithKind("ActionPolicy"):
		return appendAs(&w.policies, object, func(*v1alpha1.ActionPolicy) error { return nil })
	}
	w.objects = append(w.objects, object)
	return nil
}

func appendAs[T any](list *[]T, object *unstructured.Unstructured, validate func(*T) error) error {
	var typed T
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &typed); err != nil {
		return err
	}
	*list = append(*list, typed)
	return validate(&typed)
}

// stamp fills in what the API server gives every object, unless the test did.
func (w *world) stamp(object *unstructured.Unstructured) {
	object.SetUID(cmp.Or(object.GetUID(), types.UID(strings.ToLower(object.GetKind())+"-"+object.GetName())))
	object.SetGeneration(max(object.GetGeneration(), 1))
	object.SetResourceVersion(cmp.Or(object.GetResourceVersion(), "1"))
	if metadata, ok := object.Object["metadata"].(map[string]any); ok && metadata["creationTimestamp"] == nil {
		metadata["creationTimestamp"] = w.now.UTC().Format(time.RFC3339)
	}
}

// checkReferences catches a misspelt name, which would otherwise leave a case testing something else.
func (w *world) checkReferences(given setting) error {
	for i, record := range given.Records {
		if w.sources["Provider/"+record.Provider] == "" || !strings.HasPrefix(record.Path, "/") {
			return fmt.Errorf("records[%d] needs the name of an included Provider, and a path that begins with /", i)
		}
	}
	for i, spent := range given.Spent {
		if !slices.ContainsFunc(w.rules(), func(rule Rule) bool { return rule.Type == typeBudget && rule.Name == spent.Budget }) {
			return fmt.Errorf("spent[%d].budget: there is no budget %q; give it as policy/budget", i, spent.Budget)
		}
	}
	return nil
}
