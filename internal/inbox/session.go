package inbox

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
)

const (
	// rightsLifetime is how long a list may lag behind a change of rights. Records and decisions never do.
	rightsLifetime    = 15 * time.Second
	maxRememberedAsks = 20000
	parallelAsks      = 8
)

// Scope says where the lists look.
type Scope struct {
	// Namespaces are tried for someone who may not list the whole cluster.
	Namespaces []string
	// Only keeps the lists to Namespaces, whatever else the person may see.
	Only bool
}

// session is one person, with a client that holds their credentials and no others.
type session struct {
	client client.WithWatch
	user   v1alpha1.Principal
	csrf   string
	scope  Scope
	// base comes before every path. Only a local inbox has one.
	base string
	// hosted sessions can be signed out of.
	hosted bool
	// refused is set once the API server has turned the credentials down.
	refused atomic.Bool

	answers *cache.LRUExpireCache
	feeds   feeds

	mu      sync.Mutex
	visited sets.Set[string]
}

func newSession(ctx context.Context, config *rest.Config, scope Scope) (*session, error) {
	c, err := newClient(config)
	if err != nil {
		return nil, err
	}
	user, err := caller.WhoAmI(ctx, c)
	if err != nil {
		return nil, err
	}
	return &session{
		client: c, user: user, csrf: rand.Text(), scope: scope,
		answers: cache.NewLRUExpireCache(maxRememberedAsks), visited: sets.New(scope.Namespaces...),
	}, nil
}

// newClient knows its few kinds beforehand, which spares each login a round of discovery.
func newClient(config *rest.Config) (client.WithWatch, error) {
	scheme := runtime.NewScheme()
	err := errors.Join(v1alpha1.AddToScheme(scheme), corev1.AddToScheme(scheme), authenticationv1.AddToScheme(scheme), authorizationv1.AddToScheme(scheme))
	if err != nil {
		return nil, err
	}
	mapper := meta.NewDefaultRESTMapper(nil)
	for _, kind := range []string{"ActionRequest", "Approval", "Operation"} {
		mapper.Add(v1alpha1.GroupVersion.WithKind(kind), meta.RESTScopeNamespace)
	}
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Namespace"), meta.RESTScopeRoot)
	mapper.Add(authenticationv1.SchemeGroupVersion.WithKind("SelfSubjectReview"), meta.RESTScopeRoot)
	mapper.Add(authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectAccessReview"), meta.RESTScopeRoot)
	return client.NewWithWatch(config, client.Options{Scheme: scheme, Mapper: mapper})
}

// right is a verb on one of ActionGate's resources. An empty namespace means all of them.
type right struct{ verb, resource, namespace, name string }

func onAction(verb, namespace, action string) right {
	return right{verb, "actiondefinitions", namespace, action}
}

// may decides only what is shown. The API server and admission decide what is done.
func (s *session) may(ctx context.Context, asked right) (bool, error) {
	if allowed, known := s.answers.Get(asked); known {
		return allowed.(bool), nil
	}
	question := &authorizationv1.SelfSubjectAccessReview{}
	question.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Group: v1alpha1.Group, Verb: asked.verb, Resource: asked.resource, Namespace: asked.namespace, Name: asked.name,
	}
	if err := s.client.Create(ctx, question); err != nil {
		return false, err
	}
	s.answers.Add(asked, question.Status.Allowed, rightsLifetime)
	return question.Status.Allowed, nil
}

// visit adds a namespace to those that the lists try, if the person may list records there.
func (s *session) visit(ctx context.Context, namespace string) (bool, error) {
	for _, k := range []*kind{openApprovals, allOperations} {
		allowed, err := s.may(ctx, right{verb: "list", resource: k.resource, namespace: namespace})
		if err != nil {
			return false, err
		}
		if allowed {
			s.mu.Lock()
			s.visited.Insert(namespace)
			s.mu.Unlock()
			return true, nil
		}
	}
	return false, nil
}

// namespaces returns where the person may list a resource. One empty name stands for the whole cluster.
func (s *session) namespaces(ctx context.Context, resource string) ([]string, error) {
	candidates := slices.Clone(s.scope.Namespaces)
	if !s.scope.Only {
		everywhere, err := s.may(ctx, right{verb: "list", resource: resource})
		if err != nil || everywhere {
			return []string{""}, err
		}
		if candidates, err = s.candidates(ctx); err != nil {
			return nil, err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelAsks)
	for i, namespace := range candidates {
		group.Go(func() error {
			allowed, err := s.may(ctx, right{verb: "list", resource: resource, namespace: namespace})
			if !allowed {
				candidates[i] = ""
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(candidates, func(namespace string) bool { return namespace == "" }), err
}

// candidates are all the namespaces that can be known of: Kubernetes can't be asked where someone has rights.
func (s *session) candidates(ctx context.Context) ([]string, error) {
	const key = "namespaces"
	listed, known := s.answers.Get(key)
	if !known {
		var all corev1.NamespaceList
		if err := s.client.List(ctx, &all); err != nil && !apierrors.IsForbidden(err) {
			return nil, err
		}
		names := sets.New[string]()
		for _, namespace := range all.Items {
			names.Insert(namespace.Name)
		}
		listed = names
		s.answers.Add(key, names, rightsLifetime)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return sets.List(s.visited.Union(listed.(sets.Set[string]))), nil
}
