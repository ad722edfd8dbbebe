package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
)

const parallelAccessReviews = 8

// ApproverError says that the server's identity can decide, so the gate would take the agent for a person.
type ApproverError struct {
	Verb, Tenant string
	// Action is empty for a right on every action.
	Action string
}

func (e *ApproverError) Error() string {
	action := "every action"
	if e.Action != "" {
		action = "the action " + e.Action
	}
	return fmt.Sprintf("this identity may %s %s in namespace %s, so an agent that used it would count as a person",
		e.Verb, action, e.Tenant)
}

// identityGuard keeps the server from making requests as a holder of approve or resolve.
type identityGuard struct {
	gate requester.Client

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
	rules := &authorizationv1.SelfSubjectRulesReview{
		Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: g.gate.Tenant},
	}
	if err := g.gate.Kube.Create(ctx, rules); err != nil {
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
	if err := g.gate.Kube.List(ctx, &definitions); apierrors.IsForbidden(err) {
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

// askAbout takes an empty name for every action.
func (g *identityGuard) askAbout(ctx context.Context, actions []string) error {
	reviews, ctx := errgroup.WithContext(ctx)
	reviews.SetLimit(parallelAccessReviews)
	for _, action := range actions {
		reviews.Go(func() error {
			if err := g.ask(ctx, v1alpha1.VerbApprove, action); err != nil {
				return err
			}
			return g.ask(ctx, v1alpha1.VerbResolve, action)
		})
	}
	return reviews.Wait()
}

func (g *identityGuard) ask(ctx context.Context, verb, action string) error {
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Namespace: g.gate.Tenant, Verb: verb, Group: v1alpha1.Group, Resource: "actiondefinitions", Name: action,
	}
	switch err := g.gate.Kube.Create(ctx, review); {
	case err != nil:
		return err
	case review.Status.Allowed:
		return &ApproverError{Verb: verb, Tenant: g.gate.Tenant, Action: action}
	case review.Status.EvaluationError != "":
		return errors.New(review.Status.EvaluationError)
	}
	return nil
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
		remedy := "Try again with the same key."
		if _, decides := errors.AsType[*ApproverError](err); decides {
			remedy = "Tell your user to run this server under an identity that holds neither approve nor resolve."
		}
		refusal := &sdk.CallToolResult{IsError: true}
		refusal.Content = []sdk.Content{&sdk.TextContent{Text: fmt.Sprintf("This call made no request: %v. %s", err, remedy)}}
		return refusal, nil
	}
}
