package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// The API's bounds on provenance.
const (
	maxAgentName = 256
	maxReason    = 4096
)

type actionInput struct {
	Key string `json:"key"`
	// Targets holds a name or a list of names for each role.
	Targets map[string]json.RawMessage `json:"targets"`
	// Versions holds, for each role, a version or a map from names to versions.
	Versions  map[string]json.RawMessage `json:"versions"`
	Arguments *runtime.RawExtension      `json:"arguments"`
	Reason    string                     `json:"reason"`
	RepeatOf  string                     `json:"repeatOf"`
}

type requestInput struct {
	Request string `json:"request"`
}

type waitInput struct {
	requestInput
	Seconds *float64 `json:"seconds"`
}

func (a *Agent) submit(ctx context.Context, action string, call *sdk.CallToolRequest) (answer, error) {
	request, err := requestOf(a.Requests, action, call)
	if err != nil {
		return reported(invalidInput(request.Name, err))
	}
	if spec := &request.Spec; spec.RepeatOf != "" {
		if spec.RepeatOf, err = a.Requests.RepeatOf(ctx, spec.RepeatOf); err != nil {
			return answer{}, err
		}
	}
	report, err := a.Requests.Submit(ctx, request)
	if err != nil {
		return answer{}, err
	}
	return reported(a.settle(ctx, report, settleTimeout, requester.Settled))
}

func invalidInput(request string, mistake error) requester.Report {
	refusal := status.Deny(v1alpha1.ReasonInvalidArguments, mistake.Error()+".",
		"Correct the input to fit the tool's schema, and call again with the same key.")
	return requester.Refused(request, refusal.State)
}

func (a *Agent) cancel(ctx context.Context, call *sdk.CallToolRequest) (answer, error) {
	var input requestInput
	if err := errors.Join(manifest.Unmarshal(call.Params.Arguments, &input), input.check()); err != nil {
		return answer{}, err
	}
	report, err := a.Requests.Find(ctx, input.Request)
	if err == nil {
		report, err = a.Requests.Cancel(ctx, report.Request)
	}
	if err != nil {
		return answer{}, err
	}
	return a.reportedWithContent(ctx, a.settle(ctx, report, settleTimeout, requester.Stopped))
}

// settle waits for the operator. The write has been made, so a failure to watch is only logged.
func (a *Agent) settle(
	ctx context.Context, report requester.Report, limit time.Duration, done requester.Until,
) requester.Report {
	report, err := a.follow(ctx, report, limit, done)
	if err != nil {
		a.Log.Warn("could not follow a request", "request", report.Request, "error", err)
	}
	return report
}

func (a *Agent) follow(
	ctx context.Context, report requester.Report, limit time.Duration, done requester.Until,
) (requester.Report, error) {
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	defer context.AfterFunc(a.Waits, stop)()
	return a.Requests.Wait(ctx, report, done)
}

func (a *Agent) wait(ctx context.Context, call *sdk.CallToolRequest) (answer, error) {
	var input waitInput
	if err := errors.Join(manifest.Unmarshal(call.Params.Arguments, &input), input.check()); err != nil {
		return answer{}, err
	}
	seconds := maxWait.Seconds()
	if input.Seconds != nil {
		seconds = max(0, min(*input.Seconds, seconds))
	}
	report, err := a.Requests.Find(ctx, input.Request)
	if err == nil {
		report, err = a.follow(ctx, report, time.Duration(seconds*float64(time.Second)), requester.Ended)
	}
	if err != nil {
		return answer{}, err
	}
	return a.reportedWithContent(ctx, report)
}

// reported answers with a report, as structured content that is repeated as text.
func reported(report requester.Report) (answer, error) {
	encoded, err := json.Marshal(report)
	return answer{outcome: report.Outcome, result: &sdk.CallToolResult{
		Content: textContent(string(encoded)), StructuredContent: json.RawMessage(encoded), IsError: isError(report),
	}}, err
}

// isError is true only where nothing was applied and nothing will be, because an error invites a model to try again.
func isError(report requester.Report) bool {
	switch report.Outcome {
	case v1alpha1.OutcomeConfirmed, v1alpha1.OutcomePartial, v1alpha1.OutcomeCancelled:
		return false
	}
	return report.Final && report.DuplicateOf == ""
}

func (i *requestInput) check() error {
	if i.Request == "" {
		return errors.New("request is required: the name from an earlier answer, or that call's key")
	}
	return nil
}

// requestOf returns a request even with an error, named if the key could be read.
// Its repeatOf is as it was given, and may be a key.
func requestOf(c requester.Client, action string, call *sdk.CallToolRequest) (*v1alpha1.ActionRequest, error) {
	var input actionInput
	err := manifest.Unmarshal(call.Params.Arguments, &input)
	request := &v1alpha1.ActionRequest{Spec: v1alpha1.ActionRequestSpec{
		Action: action, Arguments: input.Arguments, Provenance: provenanceOf(call, input.Reason),
	}}
	if strings.TrimSpace(input.Key) == "" {
		return request, errors.Join(err, errors.New("key is required"))
	}
	request.Name = c.NameFor(input.Key)
	if err != nil {
		return request, err
	}
	if strings.TrimSpace(input.RepeatOf) != "" {
		request.Spec.RepeatOf = input.RepeatOf
	}
	if input.Arguments != nil && input.Arguments.Raw[0] != '{' {
		return request, errors.New("arguments must be an object")
	}
	request.Spec.Targets, err = input.targets()
	return request, err
}

func provenanceOf(call *sdk.CallToolRequest, reason string) *v1alpha1.Provenance {
	provenance := &v1alpha1.Provenance{Reason: safetext.Clip(reason, maxReason)}
	if client := call.ClientInfo(); client != nil {
		provenance.Agent = safetext.Clip(client.Name, maxAgentName)
	}
	return provenance
}

func (i actionInput) targets() (targets []v1alpha1.TargetReference, err error) {
	for role := range i.Versions {
		if i.Targets[role] == nil {
			return nil, fmt.Errorf("versions.%s pins a role that targets lacks", role)
		}
	}
	for _, role := range slices.Sorted(maps.Keys(i.Targets)) {
		names := []string{""}
		decoded := json.Unmarshal(i.Targets[role], &names[0]) == nil || json.Unmarshal(i.Targets[role], &names) == nil
		if !decoded || slices.Contains(names, "") {
			return nil, fmt.Errorf("targets.%s must be a name, or a list of names, as strings", role)
		}
		versions, err := i.versions(role, names)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			targets = append(targets, v1alpha1.TargetReference{Role: role, Name: name, Version: versions[name]})
		}
	}
	return targets, nil
}

// versions refuses a pin that fits no target, since dropping it would let the action run on a version that nobody saw.
func (i actionInput) versions(role string, names []string) (versions map[string]string, err error) {
	raw := i.Versions[role]
	if raw == nil {
		return nil, nil
	}
	var only string
	if len(names) == 1 && json.Unmarshal(raw, &only) == nil {
		return map[string]string{names[0]: only}, nil
	}
	if json.Unmarshal(raw, &versions) != nil {
		return nil, fmt.Errorf("versions.%s must be a string, or for several targets a map from each name to a string",
			role)
	}
	for name := range versions {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("versions.%s pins %q, which is not in targets.%s", role, name, role)
		}
	}
	return versions, nil
}
