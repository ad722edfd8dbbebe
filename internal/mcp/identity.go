package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/client/requester"
)

// ApproverError says that the server's identity can decide, so the gate would take the agent for a person.
type ApproverError struct{ caller.Right }

func (e *ApproverError) Error() string {
	action := "every action"
	if e.Name != "" {
		action = "the action " + e.Name
	}
	return fmt.Sprintf("this identity may %s %s in namespace %s, so an agent that used it would count as a person",
		e.Verb, action, e.Namespace)
}

// identityGuard keeps the server from making requests as a holder of approve or resolve.
type identityGuard struct {
	client requester.Client

	mu sync.Mutex
	// scannedAt is when every action was last asked about, and none could be decided.
	scannedAt time.Time
}

// check returns an ApproverError, or why the rights could not be found out.
func (g *identityGuard) check(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, maxWait)
	defer stop()
	err := g.findDecidingRight(ctx)
	if _, found := errors.AsType[*ApproverError](err); err == nil || found {
		return err
	}
	return fmt.Errorf("can't tell whether this identity may approve or resolve: %w", err)
}

func (g *identityGuard) findDecidingRight(ctx context.Context) error {
	rules := &authorizationv1.SelfSubjectRulesReview{}
	rules.Spec.Namespace = g.client.Tenant
	if err := g.client.Kube.Create(ctx, rules); err != nil {
		return err
	}
	if err := g.askAbout(ctx, append(namedActions(rules.Status.ResourceRules), "")); err != nil {
		return err
	}
	if !rules.Status.Incomplete && rules.Status.EvaluationError == "" {
		return nil
	}
	return g.scanActions(ctx)
}

// namedActions are the resourceNames of the rules that may give approve or resolve.
func namedActions(rules []authorizationv1.ResourceRule) (names []string) {
	deciding := []string{v1alpha1.VerbApprove, v1alpha1.VerbResolve, "*"}
	for _, rule := range rules {
		if slices.ContainsFunc(rule.Verbs, func(verb string) bool { return slices.Contains(deciding, verb) }) {
			names = append(names, rule.ResourceNames...)
		}
	}
	return names
}

// scanActions is for an authorizer that can't list its rules, as a cloud's can't. Its cost grows with the
// number of actions, so a clean result is kept for rightsInterval.
func (g *identityGuard) scanActions(ctx context.Context) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.scannedAt) < rightsInterval {
		return nil
	}
	var definitions v1alpha1.ActionDefinitionList
	if err := g.client.Kube.List(ctx, &definitions); apierrors.IsForbidden(err) {
		return fmt.Errorf("that needs a ClusterRoleBinding to the ClusterRole actiongate-catalog: %w", err)
	} else if err != nil {
		return err
	}
	var names []string
	for _, definition := range definitions.Items {
		names = append(names, definition.Name)
	}
	if err := g.askAbout(ctx, names); err != nil {
		return err
	}
	g.scannedAt = time.Now()
	return nil
}

// askAbout returns an ApproverError for the first of the actions that can be decided. An empty name means all.
func (g *identityGuard) askAbout(ctx context.Context, actions []string) error {
	var rights []caller.Right
	for _, action := range actions {
		for _, verb := range []string{v1alpha1.VerbApprove, v1alpha1.VerbResolve} {
			rights = append(rights, caller.OnAction(verb, g.client.Tenant, action))
		}
	}
	held, err := caller.Allowed(ctx, rights, func(ctx context.Context, right caller.Right) (bool, error) {
		review, err := caller.Review(ctx, g.client.Kube, right)
		if err == nil && !review.Allowed && review.EvaluationError != "" {
			err = errors.New(review.EvaluationError)
		}
		return review.Allowed, err
	})
	if len(held) > 0 {
		return &ApproverError{held[0]}
	}
	return err
}

// beforeRequests checks again before each call of an action's tool, since a right can be granted at any time.
// Waiting and cancelling need no authority, and go on.
func (g *identityGuard) beforeRequests(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		call, isCall := request.(*sdk.CallToolRequest)
		if !isCall || call.Params.Name == waitTool.Name || call.Params.Name == cancelTool.Name {
			return next(ctx, method, request)
		}
		err := g.check(ctx)
		if err == nil {
			return next(ctx, method, request)
		}
		remedy := "Try again with the same input."
		if _, decides := errors.AsType[*ApproverError](err); decides {
			remedy = "Tell your user to run this server under an identity that holds neither approve nor resolve."
		}
		refusal := &sdk.TextContent{Text: fmt.Sprintf("This call made no request: %v. %s", err, remedy)}
		return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{refusal}}, nil
	}
}
