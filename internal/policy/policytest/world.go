package policytest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/validate"
)

// world is what an evaluation reads, taken from a case's files. It knows no RBAC and no earlier refusals.
type world struct {
	tenant    string
	principal principal
	now       time.Time

	schemas     schemas
	definitions []v1alpha1.ActionDefinition
	policies    []v1alpha1.ActionPolicy
	providers   []v1alpha1.Provider
	freezes     []v1alpha1.ActionFreeze
	grants      []v1alpha1.ActionGrant
	objects     []*unstructured.Unstructured
	// A case's records and spending come before its test's, so they win.
	records []record
	spent   []spending
	// sources says where each object, as Kind/name, is first declared.
	sources map[string]string
	// usage notes what the evaluation reads.
	usage *usage
}

func first[T any](items []T, fits func(*T) bool) *T {
	for i := range items {
		if fits(&items[i]) {
			return &items[i]
		}
	}
	return nil
}

func (w *world) definition(name string) *v1alpha1.ActionDefinition {
	return first(w.definitions, func(d *v1alpha1.ActionDefinition) bool { return d.Name == name })
}

func (w *world) Definition(_ context.Context, name string) (*v1alpha1.ActionDefinition, error) {
	return w.definition(name), nil
}

func (w *world) Provider(_ context.Context, name string) (*v1alpha1.Provider, error) {
	return first(w.providers, func(p *v1alpha1.Provider) bool { return p.Name == name }), nil
}

func (w *world) Policies(context.Context) ([]v1alpha1.ActionPolicy, error) { return w.policies, nil }

func (w *world) TenantLabels(ctx context.Context, tenant string) (map[string]string, error) {
	namespace, err := w.Object(ctx, namespaceKind, tenant, tenant)
	if namespace == nil {
		return nil, err
	}
	return namespace.GetLabels(), nil
}

func (w *world) Object(
	_ context.Context, kind schema.GroupVersionKind, tenant, name string,
) (*unstructured.Unstructured, error) {
	w.usage.objects.Insert(objectKey{kind, name})
	for _, object := range w.objects {
		inTenant := cmp.Or(object.GetNamespace(), tenant) == tenant
		if !inTenant || object.GroupVersionKind() != kind || object.GetName() != name {
			continue
		}
		object = object.DeepCopy()
		if !w.clusterScoped(kind) {
			object.SetNamespace(tenant)
		}
		return object, nil
	}
	return nil, nil
}

// clusterScoped has no discovery to ask. For a kind with no CRD at hand, a definition's tenant expression tells.
func (w *world) clusterScoped(kind schema.GroupVersionKind) bool {
	if known, ok := w.schemas[kind]; ok {
		return known.clusterScoped
	}
	return slices.ContainsFunc(w.kubernetesSources(), func(source v1alpha1.Source) bool {
		return source.Tenant != "" && kindOf(source) == kind
	})
}

// kubernetesSources are the definitions' targets and facts that are objects in the cluster.
func (w *world) kubernetesSources() (sources []v1alpha1.Source) {
	for _, definition := range w.definitions {
		for _, role := range definition.Spec.Targets {
			sources = append(sources, role.Source)
		}
		for _, role := range definition.Spec.Facts {
			sources = append(sources, role.Source)
		}
	}
	return slices.DeleteFunc(sources, func(source v1alpha1.Source) bool { return source.Kubernetes == nil })
}

func kindOf(source v1alpha1.Source) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(source.Kubernetes.APIVersion, source.Kubernetes.Kind)
}

func (w *world) Record(_ context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error) {
	path, err := url.PathUnescape(query.Path)
	if err != nil {
		return nil, err
	}
	places := []string{query.Name, query.Record.Kind() + "/" + query.Name}
	if path != "" {
		places = []string{query.Path, path}
	}
	w.usage.paths[provider.Name] = append(w.usage.paths[provider.Name], places...)
	found := first(w.records, func(r *record) bool {
		return r.Provider == provider.Name && slices.Contains(places, r.place())
	})
	if found == nil {
		return &effect.Reply{Status: http.StatusNotFound}, nil
	}
	reply := query.Record.ReplyWith(found.Body)
	reply.Status, reply.Headers = cmp.Or(found.Status, reply.Status), map[string]string{}
	for name, value := range found.Headers {
		reply.Headers[strings.ToLower(name)] = value
	}
	return reply, nil
}

func (w *world) MayRequest(context.Context, v1alpha1.Principal, string, string) (bool, error) {
	return true, nil
}

func (w *world) IsPerson(context.Context, v1alpha1.Principal, string, string) (bool, error) {
	return w.principal.Person, nil
}

func (w *world) Spent(_ context.Context, charge policy.Charge, _ time.Time) (int64, error) {
	budget := charge.Policy + "/" + charge.Budget
	w.usage.sums[budget] = append(w.usage.sums[budget], charge.Per)
	found := first(w.spent, func(s *spending) bool {
		return s.Budget == budget && cmp.Or(s.Per, charge.Per) == charge.Per
	})
	if found == nil {
		return 0, nil
	}
	return found.Amount, nil
}

func (w *world) Refusals(context.Context, policy.RefusalSearch) ([]policy.Refusal, error) {
	return nil, nil
}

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
	w.sources[from.String()] = from.declared
	if from.isControl() {
		return w.addControl(from)
	}
	object, err := w.schemas.store(from.JSON)
	if err != nil {
		return err
	}
	w.stamp(object)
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
	return appendTyped(list, object)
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
	return cmp.Or(append(errs, w.checkControls(around))...)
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
		byPath := strings.HasPrefix(record.Path, "/") && record.Name == "" && record.Kind == ""
		byName := record.Name != "" && record.Path == "" && record.Status == 0 && record.Headers == nil
		if w.sources["Provider/"+record.Provider] == "" || !byPath && !byName {
			return fmt.Errorf("records[%d] needs the name of an included Provider, and a path that begins with /; "+
				"or, for a tool or a database, a name with no path, status or headers", i)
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
