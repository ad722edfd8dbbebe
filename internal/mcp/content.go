package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/effect"
)

// metaKey, in the _meta of a passthrough tool's result, tells a program what the text tells a model.
const metaKey = v1alpha1.Group + "/request"

type requestMeta struct {
	Request string           `json:"request,omitempty"`
	Outcome v1alpha1.Outcome `json:"outcome"`
	Final   bool             `json:"final"`
	Reason  v1alpha1.Reason  `json:"reason,omitempty"`
}

// rawContent is a block as its server sent it. The SDK's own types would drop what they don't know.
type rawContent struct {
	sdk.Content
	raw json.RawMessage
}

func (c rawContent) MarshalJSON() ([]byte, error) { return c.raw, nil }

func textContent(text string) []sdk.Content { return []sdk.Content{&sdk.TextContent{Text: text}} }

// contentOf is a tool's own content, or any other effect's result or receipt as JSON. It is nil if there is none.
func contentOf(
	definition *v1alpha1.ActionDefinition, report requester.Report,
) (content []sdk.Content, structured json.RawMessage) {
	var data json.RawMessage
	if report.Result != nil {
		data = report.Result.Raw
	} else if report.Receipt != nil {
		data = report.Receipt.Raw
	}
	var own effect.ToolContent
	if effect.ReturnsToolContent(definition.Spec) && json.Unmarshal(data, &own) == nil && own.Content != nil {
		content = []sdk.Content{}
		for _, block := range own.Content {
			content = append(content, rawContent{raw: block})
		}
		return content, own.StructuredContent
	}
	if len(data) == 0 {
		return nil, nil
	}
	// Most clients take only an object there.
	if bytes.HasPrefix(data, []byte("{")) {
		structured = data
	}
	return textContent(string(data)), structured
}

func answerWith(report requester.Report, outcome v1alpha1.Outcome, content []sdk.Content) answer {
	meta := sdk.Meta{metaKey: requestMeta{report.Request, outcome, report.Final, report.Reason}}
	return answer{&sdk.CallToolResult{Meta: meta, Content: content}, outcome}
}

func errorAnswer(report requester.Report, outcome v1alpha1.Outcome, text string, content []sdk.Content) answer {
	answered := answerWith(report, outcome, append(textContent(text), content...))
	answered.result.IsError = true
	return answered
}

// keylessAnswer is an error unless the effect was applied in full, since a caller that was written for the tool's own
// server takes any other result for success.
func keylessAnswer(definition *v1alpha1.ActionDefinition, report requester.Report, match requester.Match) answer {
	content, structured := contentOf(definition, report)
	if report.Phase != v1alpha1.PhaseConfirmed {
		return errorAnswer(report, report.Outcome, explain(report, match), content)
	}
	ended := report.EndedAt().Format(time.RFC3339)
	if match == requester.Duplicate {
		applied := fmt.Sprintf("Request %s applied the same call at %s, so this one sent nothing.", report.Request,
			ended)
		return duplicateAnswer(report, applied, content)
	}
	if content == nil {
		content = textContent(fmt.Sprintf("ActionGate: request %s is done, and has no result. %s",
			report.Request, report.Message))
	}
	if match == requester.Collected {
		again := howToRepeat(report)
		if definition.Spec.Impact == v1alpha1.ImpactRead {
			again = "The same call again is a new read."
		}
		content = append(content, textContent(fmt.Sprintf("ActionGate: that is the result of your earlier call, "+
			"request %s, which was applied at %s. This one sent nothing. %s", report.Request, ended, again))...)
	}
	answered := answerWith(report, report.Outcome, content)
	if structured != nil {
		answered.result.StructuredContent = structured
	}
	return answered
}

// duplicateAnswer has no structured content. Some clients show a model only that, and it would see a second effect.
func duplicateAnswer(report requester.Report, applied string, content []sdk.Content) answer {
	if report.TwinWasPartial() {
		return errorAnswer(report, v1alpha1.OutcomePartial, "ActionGate: "+applied+" "+nextWithoutKey(report), content)
	}
	note := "ActionGate: " + applied + " " + howToRepeat(report)
	if len(content) > 0 {
		note += " What came back then follows."
	}
	return answerWith(report, outcomeDuplicate, append(textContent(note), content...))
}

func howToRepeat(report requester.Report) string {
	return fmt.Sprintf(`Only if a second effect is really wanted, call %s with {"request": %q}.`,
		repeatTool.Name, report.Request)
}

func explain(report requester.Report, match requester.Match) string {
	standing := "this call was refused"
	if report.Phase != "" {
		standing = fmt.Sprintf("request %s is %s", report.Request, report.Phase)
	}
	if report.Reason != "" {
		standing += fmt.Sprintf(" (%s)", report.Reason)
	}
	lines := []string{"ActionGate: " + standing + ". " + report.Message}
	if match == requester.Collected || match == requester.Duplicate {
		lines = append(lines, fmt.Sprintf("That is how your earlier call ended, at %s. This one made no request.",
			report.EndedAt().Format(time.RFC3339)))
	}
	// The remedy of a Decline speaks of a key and a status, which this caller doesn't have.
	if report.Suggestion != nil {
		lines = append(lines, "Suggestion: "+string(report.Suggestion.Raw))
	} else if report.Remedy != "" {
		lines = append(lines, "Remedy: "+strings.ReplaceAll(report.Remedy, "again under a new key", "again"))
	}
	return strings.Join(append(lines, "Next: "+nextWithoutKey(report)), "\n")
}

// nextWithoutKey is a report's next step, for a caller that has no key to keep.
func nextWithoutKey(report requester.Report) string {
	wait := fmt.Sprintf(`Call %s with {"request": %q} to get the result. Don't change the input to try again, `+
		"and don't take another route.", waitTool.Name, report.Request)
	switch {
	case report.TwinWasPartial():
		return "Only some parts were applied. Tell a person. Don't request it again, which could repeat them."
	case report.DuplicateOf != "":
		return "An earlier request has already done this, and this one sent nothing. " + howToRepeat(report)
	case report.Phase == v1alpha1.PhaseAwaitingApproval:
		return "It is not done, and has not failed: a person must decide, which can take hours. Tell your user. " +
			wait + " You may also do other work, and make exactly the same call later."
	case report.Phase == v1alpha1.PhaseOutcomeUnknown:
		return "It may or may not have happened, so don't report it as done or as failed. " +
			"Tell a person if it stays unknown. " + wait
	case !report.Final:
		return "It is not done yet, and has not failed. " + wait
	default:
		return strings.ReplaceAll(report.Next, "under a new key", "again")
	}
}
