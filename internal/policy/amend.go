package policy

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// CheckAmendments refuses any edit that the definition doesn't allow.
func CheckAmendments(definition *v1alpha1.ActionDefinition, request *v1alpha1.ActionRequest) error {
	if len(request.Spec.Amendments) == 0 {
		return nil
	}
	stored, err := redact.Decode(request.Spec.Arguments)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(request.Spec.Amendments)) {
		amended := request.Spec.Amendments[name]
		original, isText := stored[name].(string)
		at := slices.IndexFunc(definition.Spec.Amendable, func(a v1alpha1.Amendable) bool { return a.Argument == name })
		var problem string
		switch {
		case at < 0:
			problem = "the definition doesn't list it as amendable"
		case !isText:
			problem = "the request has no such text"
		case isCiphertext(original) || redact.CredentialShape(amended):
			problem = "it holds a secret"
		default:
			problem = beyondAllowance(original, amended, int(definition.Spec.Amendable[at].MaxEdits))
		}
		if problem != "" {
			return invalidAmendment("Argument %.253s can't be amended: %s.", name, problem)
		}
	}
	return nil
}

func invalidAmendment(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonInvalidAmendment,
		fmt.Sprintf(format, args...),
		"Cancel this request and make a new one with the text that you want.")
}

// beyondAllowance says why an edit is more than a correction of spelling, or nothing.
func beyondAllowance(original, amended string, maxEdits int) string {
	was, wasFrame := words(original)
	now, nowFrame := words(amended)
	if !slices.Equal(wasFrame, nowFrame) {
		return "only letters within words may change, and no digit, space, punctuation, link or address"
	}
	left := maxEdits
	for i := range was {
		if left -= editDistance([]rune(was[i]), []rune(now[i]), left); left < 0 {
			return fmt.Sprintf("more than %d letters differ from the text that was requested", maxEdits)
		}
	}
	return ""
}

// words splits text into its plain words and the frame around them, which must not change.
func words(text string) (plain, frame []string) {
	var between strings.Builder
	for text != "" {
		end := strings.IndexFunc(text, unicode.IsSpace)
		if end < 0 {
			end = len(text)
		}
		next := len(text) - len(strings.TrimLeftFunc(text[end:], unicode.IsSpace))
		chunk := text[:next]
		fixed := isFixed(text[:end])
		text = text[next:]
		for chunk != "" {
			start := strings.IndexFunc(chunk, isLetter)
			if fixed || start < 0 {
				between.WriteString(chunk)
				break
			}
			between.WriteString(chunk[:start])
			rest := strings.TrimLeftFunc(chunk[start:], isLetter)
			plain, frame = append(plain, chunk[start:len(chunk)-len(rest)]), append(frame, between.String())
			between.Reset()
			chunk = rest
		}
	}
	return plain, append(frame, between.String())
}

func isLetter(r rune) bool { return unicode.IsLetter(r) && !safetext.Hidden(r) }

// isFixed reports whether a run of text with no space could be a number, a code, a link or an address.
func isFixed(token string) bool {
	inner := strings.TrimFunc(token, func(r rune) bool { return !isLetter(r) })
	return strings.ContainsFunc(token, unicode.IsNumber) || strings.ContainsAny(token, `@/\=#<>`) || strings.ContainsAny(inner, ".:_。．｡")
}

// editDistance is the Levenshtein distance, or more than limit. It looks only at the band that could be within it.
func editDistance(a, b []rune, limit int) int {
	over := limit + 1
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return over
	}
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = min(j, over)
	}
	for i := 1; i <= len(a); i++ {
		first := max(1, i-limit)
		diagonal := row[first-1]
		row[first-1] = min(i, over)
		for j := first; j <= min(len(b), i+limit); j++ {
			if a[i-1] != b[j-1] {
				diagonal++
			}
			diagonal, row[j] = row[j], min(diagonal, row[j]+1, row[j-1]+1, over)
		}
	}
	return row[len(b)]
}

// destinations is an effect less its prose: who and what it reaches.
func destinations(shown v1alpha1.RenderedEffect) *v1alpha1.RenderedEffect {
	effect := shown.DeepCopy()
	effect.WithheldMAC = ""
	calls := []*v1alpha1.RenderedHTTP{effect.HTTP}
	for i := range effect.Changes {
		effect.Changes[i].Body, calls = nil, append(calls, effect.Changes[i].HTTP)
	}
	for _, call := range calls {
		if call != nil {
			call.JSON, call.Form = nil, nil
			call.URL, _, _ = strings.Cut(call.URL, "?")
		}
	}
	if mail := effect.SMTP; mail != nil {
		mail.Subject, mail.Text, mail.HTML = "", "", ""
	}
	return effect
}

// amend runs policy on the amended text too. The binding stays that of the text that people read.
func (e *evaluation) amend(ctx context.Context, amended *evaluation) error {
	if err := CheckAmendments(e.definition, e.request); err != nil {
		return err
	}
	if err := amended.run(ctx); err != nil {
		e.precondition = amended.precondition
		return err
	}
	if !reflect.DeepEqual(destinations(e.view.Effect), destinations(amended.view.Effect)) || !reflect.DeepEqual(e.boundTargets(), amended.boundTargets()) {
		return invalidAmendment("The amendment would change where the effect goes.")
	}
	e.authority = Stricter(e.authority, amended.authority)
	e.policyRules, e.charges = union(e.policyRules, amended.policyRules), amended.charges
	return nil
}
