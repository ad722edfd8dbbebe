package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/manifest"
)

const (
	// maxRounds bounds the requests that one call goes through.
	maxRounds = 3
	// noteTimeout bounds a write that is made even if the caller has left.
	noteTimeout = 5 * time.Second
)

type repeatInput struct {
	requestInput
	Arguments *runtime.RawExtension `json:"arguments"`
}

func (a *Agent) passThrough(
	ctx context.Context, definition *v1alpha1.ActionDefinition, call *sdk.CallToolRequest,
) (answer, error) {
	spec := v1alpha1.ActionRequestSpec{
		Arguments: &runtime.RawExtension{Raw: call.Params.Arguments}, Provenance: provenanceOf(call, ""),
	}
	// Decoding would keep only the last of a repeated field.
	if err := manifest.Unmarshal(call.Params.Arguments, new(any)); err != nil {
		return answer{}, fmt.Errorf("this call made no request: %w", err)
	}
	return a.runKeyless(ctx, definition, func() (requester.Report, requester.Match, error) {
		return a.Requests.Call(ctx, definition, spec)
	})
}

func (a *Agent) repeat(ctx context.Context, call *sdk.CallToolRequest) (answer, error) {
	var input repeatInput
	if err := errors.Join(manifest.Unmarshal(call.Params.Arguments, &input), input.check()); err != nil {
		return answer{}, err
	}
	earlier, err := a.Requests.Find(ctx, input.Request)
	if err != nil {
		return answer{}, err
	}
	definition, err := a.definitionOf(ctx, earlier.Action())
	switch {
	case err != nil:
		return answer{}, err
	case definition == nil:
		return answer{}, fmt.Errorf("nothing was sent: you may not request %s", earlier.Action())
	case !isPassthrough(*definition):
		return answer{}, fmt.Errorf("nothing was sent: to repeat %s, call its own tool with a new key and repeatOf",
			earlier.Request)
	case !earlier.Applied() && earlier.DuplicateOf == "":
		return answer{}, fmt.Errorf("nothing was sent: request %s is %s, and only an applied one can be repeated",
			earlier.Request, earlier.Phase)
	}
	spec := v1alpha1.ActionRequestSpec{Arguments: input.Arguments, Provenance: provenanceOf(call, "")}
	return a.runKeyless(ctx, definition, func() (requester.Report, requester.Match, error) {
		return a.Requests.Repeat(ctx, definition, earlier, spec)
	})
}

// runKeyless follows the request that submit finds or creates, and answers as the action's own tool would.
func (a *Agent) runKeyless(
	ctx context.Context, definition *v1alpha1.ActionDefinition,
	submit func() (requester.Report, requester.Match, error),
) (answer, error) {
	deadline, isRead := time.Now().Add(passthroughTimeout), definition.Spec.Impact == v1alpha1.ImpactRead
	for round := 1; ; round++ {
		report, match, err := submit()
		if err != nil {
			return answer{}, err
		}
		report = a.settle(ctx, report, time.Until(deadline), requester.Settled)
		// A read that was under way may have been made, or have failed, before the caller's latest write.
		mayBeStale := round == 1 && isRead && match == requester.Joined && report.Final && !report.Reviewed()
		if round < maxRounds && (mayBeStale || report.NameWasUsed()) {
			continue
		}
		a.noteAnswered(ctx, report)
		if report.DuplicateOf != "" {
			return duplicateAnswer(report, report.Message, a.twinContent(ctx, definition, report)), nil
		}
		return keylessAnswer(definition, report, match), nil
	}
}

// noteAnswered only logs a failure, after which the same call again is subject to the repeat window alone.
func (a *Agent) noteAnswered(ctx context.Context, report requester.Report) {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), noteTimeout)
	defer stop()
	if err := a.Requests.NoteAnswered(ctx, report); err != nil {
		a.Log.Warn("could not note whether a request is awaited", "request", report.Request, "error", err)
	}
}

// twinContent is what a duplicate's twin returned, if that is the caller's own request and can be read.
func (a *Agent) twinContent(
	ctx context.Context, definition *v1alpha1.ActionDefinition, report requester.Report,
) []sdk.Content {
	twin, err := a.Requests.Get(ctx, report.DuplicateOf)
	if err != nil || !twin.Applied() || !twin.SameRequester(report) {
		return nil
	}
	content, _ := contentOf(definition, twin)
	return content
}

// reportedWithContent is reported, but gives a passthrough tool's own content too.
func (a *Agent) reportedWithContent(ctx context.Context, report requester.Report) (answer, error) {
	// Without the definition, the result is still there in the report.
	definition, _ := a.definitionOf(ctx, report.Action())
	if report.Final {
		a.noteAnswered(ctx, report)
	}
	if definition == nil || !isPassthrough(*definition) {
		return reported(report)
	}
	report.Next = nextWithoutKey(report)
	content, _ := contentOf(definition, report)
	if report.DuplicateOf != "" {
		content = a.twinContent(ctx, definition, report)
	}
	answered, err := reported(report)
	// The model would otherwise read the result twice, once with its images as text.
	report.Result = nil
	brief, briefErr := reported(report)
	answered.result.Content = slices.Concat(brief.result.Content, content)
	return answered, errors.Join(err, briefErr)
}
