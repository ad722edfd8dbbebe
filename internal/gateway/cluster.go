package gateway

import (
	"context"
	"errors"
	"net/http"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/transport"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const maxAgents = 1024

var errNotSynced = errors.New("the ActionDefinitions have not been read yet")

// cluster is the gateway's one connection to the API server, which all agents share.
type cluster struct {
	config  *rest.Config
	options client.Options
	// own acts as the gateway itself.
	own         client.WithWatch
	definitions toolscache.SharedIndexInformer
	agents      *lru.Cache
}

func newCluster(config *rest.Config) (c *cluster, err error) {
	c = &cluster{config: rest.CopyConfig(config), agents: lru.New(maxAgents)}
	c.config.QPS = -1 // The API server has its own flow control, and applies it to each agent.
	c.options.Scheme, c.options.Mapper = runtime.NewScheme(), knownKinds()
	kinds := runtime.NewSchemeBuilder(v1alpha1.AddToScheme, authenticationv1.AddToScheme, authorizationv1.AddToScheme)
	if err := kinds.AddToScheme(c.options.Scheme); err != nil {
		return nil, err
	}
	c.options.HTTPClient = &http.Client{}
	if c.options.HTTPClient.Transport, err = rest.TransportFor(c.config); err != nil {
		return nil, err
	}
	if c.own, err = client.NewWithWatch(c.config, c.options); err != nil {
		return nil, err
	}
	c.definitions = toolscache.NewSharedIndexInformer(&toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list := &v1alpha1.ActionDefinitionList{}
			return list, c.own.List(ctx, list,
				&client.ListOptions{Raw: &options, Limit: options.Limit, Continue: options.Continue})
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return c.own.Watch(ctx, &v1alpha1.ActionDefinitionList{}, &client.ListOptions{Raw: &options})
		},
	}, &v1alpha1.ActionDefinition{}, 0, nil)
	return c, c.definitions.SetTransform(func(item any) (any, error) {
		if definition, ok := item.(*v1alpha1.ActionDefinition); ok {
			// Each is about as large as the spec.
			definition.ManagedFields, definition.Annotations = nil, nil
		}
		return item, nil
	})
}

// knownKinds takes the place of discovery.
func knownKinds() meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(v1alpha1.GroupVersion.WithKind("ActionRequest"), meta.RESTScopeNamespace)
	mapper.Add(v1alpha1.GroupVersion.WithKind("ActionDefinition"), meta.RESTScopeRoot)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("ServiceAccount"), meta.RESTScopeNamespace)
	mapper.Add(authenticationv1.SchemeGroupVersion.WithKind("TokenReview"), meta.RESTScopeRoot)
	mapper.Add(authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectAccessReview"), meta.RESTScopeRoot)
	return mapper
}

// clientAs impersonates a ServiceAccount. The API server adds the groups that such an account always has.
func (c *cluster) clientAs(who account) (client.WithWatch, error) {
	options, user := c.options, transport.ImpersonationConfig{UserName: who.username()}
	options.HTTPClient = &http.Client{
		Transport: transport.NewImpersonatingRoundTripper(user, c.options.HTTPClient.Transport),
	}
	return client.NewWithWatch(c.config, options)
}
