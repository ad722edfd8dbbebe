package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const concurrentChecks = 8

// checkRights learns who may request what and where, and makes the checks that depend on it.
func (e *examination) checkRights(ctx context.Context) error {
	if err := e.loadGrants(ctx); err != nil {
		return err
	}
	var namespaces corev1.NamespaceList
	if err := e.list(ctx, &namespaces); err != nil {
		return err
	}
	e.namespaceLabels = map[string]map[string]string{}
	for _, namespace := range namespaces.Items {
		e.namespaceLabels[namespace.Name] = namespace.Labels
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(concurrentChecks)
	for _, who := range e.candidates() {
		group.Go(func() error { return e.checkRequester(groupCtx, who) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	e.checkWebhookTenants()
	if err := e.checkNotifyChannels(ctx); err != nil {
		return err
	}
	return e.checkApprovers(ctx)
}

// right is any one of some verbs on a resource.
type right struct {
	verbs []string
	// resource may be resource/subresource.
	group, resource string
	// name, if empty, means any object.
	namespace, name string
	// concerns, if set, says which named objects count as any.
	concerns func(name string) bool
}

func may(verbs []string, group, resource string) right {
	return right{verbs: verbs, group: group, resource: resource}
}

func onAction(tenant, action string, verbs ...string) right {
	return may(verbs, v1alpha1.Group, definitionsResource).in(tenant).on(action)
}

func (r right) in(namespace string) right {
	r.namespace = namespace
	return r
}

func (r right) on(name string) right {
	r.name = name
	return r
}

func (r right) onAny(concerns func(name string) bool) right {
	r.concerns = concerns
	return r
}

// permission is how a right is held. It is zero for one that isn't.
type permission struct {
	// description reads like "patch quotes.demo.example in namespace studio".
	description string
	// binding is the API server's reason.
	binding string
}

func (p permission) held() bool { return p.description != "" }

// accessReview asks the API server whether an identity has a right.
func (e *examination) accessReview(ctx context.Context, who identity, r right) (permission, error) {
	objects := []string{r.name}
	for _, g := range e.grantsOf(who) {
		if r.name != "" || !allows(g.rule, r) {
			continue
		}
		for _, name := range g.rule.ResourceNames {
			if (r.concerns == nil || r.concerns(name)) && !slices.Contains(objects, name) {
				objects = append(objects, name)
			}
		}
	}
	resource, subresource, _ := strings.Cut(r.resource, "/")
	for _, object := range objects {
		for _, verb := range r.verbs {
			review := &authorizationv1.SubjectAccessReview{}
			review.Spec.User, review.Spec.Groups = who.user, who.groups
			review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
				Verb: verb, Group: r.group, Resource: resource, Subresource: subresource,
				Namespace: r.namespace, Name: object,
			}
			if err := e.client.Create(ctx, review); err != nil {
				return permission{}, fmt.Errorf("asking what %s may do: %w", who, err)
			}
			if review.Status.Allowed {
				return permission{r.on(object).describe(verb), strings.TrimPrefix(review.Status.Reason, "RBAC: ")}, nil
			}
		}
	}
	return permission{}, nil
}

func (r right) describe(verb string) string {
	text := verb + " " + schema.GroupResource{Group: r.group, Resource: r.resource}.String()
	if r.name != "" {
		text += " " + r.name
	}
	if r.namespace != "" {
		text += " in " + describeTenant(r.namespace)
	}
	return text
}

func describeTenant(tenant string) string {
	if tenant == "" {
		return "every namespace"
	}
	return "namespace " + tenant
}
