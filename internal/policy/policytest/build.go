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
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/validate"
)

// newWorld refuses the objects that admission would refuse, or that would not be Ready,
// and the mistakes that only the files show.
func newWorld(objects manifests, shared, own setting) (*world, error) {
	if err := cmp.Or(objects.checkGateKinds(), objects.checkGateSlips()); err != nil {
		return nil, err
	}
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
	if err := w.validate(); err != nil {
		return nil, err
	}
	return w, cmp.Or(errors.Join(w.checkReferences(shared), w.checkReferences(own)), objects.checkOtherKinds(w))
}

func (w *world) add(from declaration) error {
	object, err := w.schemas.store(from.JSON)
	if err != nil {
		return err
	}
	w.stamp(object)
	w.sources[from.String()] = from.declared
	switch object.GroupVersionKind() {
	case v1alpha1.GroupVersion.WithKind("ActionDefinition"):
		return appendAs(&w.definitions, object, from.JSON)
	case v1alpha1.GroupVersion.WithKind("Provider"):
		return appendAs(&w.providers, object, from.JSON)
	case v1alpha1.GroupVersion.WithKind("ActionPolicy"):
		return appendAs(&w.policies, object, from.JSON)
	}
	w.objects = append(w.objects, object)
	return nil
}

func appendAs[T validate.Declared](list *[]T, object *unstructured.Unstructured, written []byte) error {
	if sent, dropped := validate.Manifest[T](written); len(sent)+len(dropped) > 0 {
		return append(sent, dropped...).ToAggregate()
	}
	var typed T
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &typed); err != nil {
		return err
	}
	*list = append(*list, typed)
	return nil
}

// validate is stricter than admission. The files are all there is, so what would wait for another object is a mistake.
func (w *world) validate() error {
	around := validate.Surroundings{Definitions: w.definitions, Kind: w.schemas.shape, Tenants: validate.Tenants{}}
	for _, object := range w.objects {
		if object.GroupVersionKind() == namespaceKind {
			around.Tenants.Add(object)
		}
	}
	var errs []error
	note := func(object string, problems field.ErrorList) {
		if len(problems) > 0 {
			errs = append(errs, fmt.Errorf("%s: %s: %w", w.sources[object], object, problems.ToAggregate()))
		}
	}
	for _, provider := range w.providers {
		tenants := validate.ProviderTenants(&provider, around.Tenants)
		note("Provider/"+provider.Name, append(effect.ValidateProvider(&provider), tenants.All()...))
	}
	for _, definition := range w.definitions {
		note("ActionDefinition/"+definition.Name, validate.Definition(&definition, around).All())
	}
	for _, actionPolicy := range w.policies {
		note("ActionPolicy/"+actionPolicy.Name, validate.Policy(&actionPolicy, around).All())
	}
	return cmp.Or(errs...)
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
		isBudget := func(rule Rule) bool { return rule.Type == typeBudget && rule.Name == spent.Budget }
		if !slices.ContainsFunc(w.rules(), isBudget) {
			return fmt.Errorf("spent[%d].budget: there is no budget %q; give it as policy/budget", i, spent.Budget)
		}
	}
	return nil
}
