package inbox

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/oauth2"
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
	"actiongate.dev/actiongate/internal/store/archive"
)

// rightsLifetime is how long a list may lag behind a change of rights. Records and decisions never do.
const rightsLifetime = 15 * time.Second

// Scope says where the lists look.
type Scope struct {
	// Namespaces are tried for someone who may not list the whole cluster.
	Namespaces []string
	// Only keeps the lists to Namespaces, whatever else the person may see.
	Only bool
	// Archive is nil where only the cluster is read.
	Archive *archive.Store
}

// session is one person, with a client that holds their credentials and no others.
type session struct {
	client client.WithWatch
	user   v1alpha1.Principal
	csrf   string
	scope  Scope
	// base comes before every path. Only a local inbox has one.
	base string
	// tokens gives the ID tokens of a hosted session, which can be signed out of. A local inbox has none.
	tokens oauth2.TokenSource
	// refused is set once the API server has turned the credentials down.
	refused atomic.Bool
	// ended is set at sign-out, after which no feed uses the credentials.
	ended atomic.Bool

	// rights caches access reviews, the list of namespaces, and what the cluster says of the archive.
	rights *cache.Expiring
	feeds  *feeds

	mu      sync.Mutex
	visited sets.Set[string]
}

func newSession(ctx context.Context, config *rest.Config, scope Scope, shared *feeds) (*session, error) {
	c, err := newClient(config)
	if err != nil {
		return nil, err
	}
	user, err := caller.WhoAmI(ctx, c)
	if err != nil {
		return nil, err
	}
	return &session{
		client: c, user: user, csrf: rand.Text(), scope: scope, feeds: shared,
		rights: cache.NewExpiring(), visited: sets.New(scope.Namespaces...),
	}, nil
}

// signedIn renews the ID token if that is due.
func (s *session) signedIn() bool {
	if s.ended.Load() {
		return false
	}
	if s.tokens == nil {
		return true
	}
	_, err := s.tokens.Token()
	return err == nil
}

var sharedScheme = sync.OnceValues(func() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	return scheme, errors.Join(v1alpha1.AddToScheme(scheme), corev1.AddToScheme(scheme),
		authenticationv1.AddToScheme(scheme), authorizationv1.AddToScheme(scheme))
})

// newClient knows its few kinds beforehand, which spares each login a round of discovery.
func newClient(config *rest.Config) (client.WithWatch, error) {
	scheme, err := sharedScheme()
	if err != nil {
		return nil, err
	}
	mapper := meta.NewDefaultRESTMapper(nil)
	for _, kind := range []string{
		"ActionRequest", "Approval", "Operation", "ActionFreeze", "ActionGrant", "BudgetUsage",
	} {
		mapper.Add(v1alpha1.GroupVersion.WithKind(kind), meta.RESTScopeNamespace)
	}
	mapper.Add(corev1.SchemeGroupVersion.WithKind("ConfigMap"), meta.RESTScopeNamespace)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Namespace"), meta.RESTScopeRoot)
	mapper.Add(authenticationv1.SchemeGroupVersion.WithKind("SelfSubjectReview"), meta.RESTScopeRoot)
	mapper.Add(authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectAccessReview"), meta.RESTScopeRoot)
	// A page shows its own warnings, and a person's don't belong in the server's log.
	config = rest.CopyConfig(config)
	config.WarningHandlerWithContext = rest.NoWarnings{}
	return client.NewWithWatch(config, client.Options{Scheme: scheme, Mapper: mapper})
}

// may decides only what is shown. The API server and admission decide what is done.
func (s *session) may(ctx context.Context, asked caller.Right) (bool, error) {
	if allowed, known := s.rights.Get(asked); known {
		return allowed.(bool), nil
	}
	review, err := caller.Review(ctx, s.client, asked)
	if err == nil {
		s.rights.Set(asked, review.Allowed, rightsLifetime)
	}
	return review.Allowed, err
}

func (s *session) mayList(ctx context.Context, resource, namespace string) (bool, error) {
	return s.may(ctx, caller.Right{Verb: "list", Resource: resource, Namespace: namespace})
}

// visit adds a namespace to those that the lists try, if the person may list Approvals or Operations there.
func (s *session) visit(ctx context.Context, namespace string) (bool, error) {
	allowed, err := s.mayList(ctx, openApprovals.resource, namespace)
	if err == nil && !allowed {
		allowed, err = s.mayList(ctx, allOperations.resource, namespace)
	}
	if allowed {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.visited.Insert(namespace)
	}
	return allowed, err
}

// mayOnAction is for the page of one request, which also counts as a visit to its namespace.
func (s *session) mayOnAction(ctx context.Context, verb, namespace, action string) (bool, error) {
	if _, err := s.visit(ctx, namespace); err != nil {
		return false, err
	}
	return s.may(ctx, caller.OnAction(verb, namespace, action))
}

// namespaces returns where the person may list a resource. One empty name stands for the whole cluster.
func (s *session) namespaces(ctx context.Context, resource string) ([]string, error) {
	candidates := s.scope.Namespaces
	if !s.scope.Only {
		everywhere, err := s.mayList(ctx, resource, "")
		if err != nil || everywhere {
			return []string{""}, err
		}
		if candidates, err = s.candidates(ctx); err != nil {
			return nil, err
		}
	}
	return caller.Allowed(ctx, candidates, func(ctx context.Context, namespace string) (bool, error) {
		return s.mayList(ctx, resource, namespace)
	})
}

// candidates are all the namespaces that can be known of: Kubernetes can't be asked where someone has rights.
func (s *session) candidates(ctx context.Context) ([]string, error) {
	const key = "namespaces"
	listed, known := s.rights.Get(key)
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
		s.rights.Set(key, names, rightsLifetime)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return sets.List(s.visited.Union(listed.(sets.Set[string]))), nil
}
