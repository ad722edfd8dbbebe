package arguments

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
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
	amendable := definition.Spec.Amendable
	for _, name := range slices.Sorted(maps.Keys(request.Spec.Amendments)) {
		amended := request.Spec.Amendments[name]
		original, isText := stored[name].(string)
		at := slices.IndexFunc(amendable, func(a v1alpha1.Amendable) bool { return a.Argument == name })
		var problem string
		switch {
		case at < 0:
			problem = "the definition doesn't list it as amendable"
		case NamesTarget(definition.Spec, name):
			problem = "a target's name comes from it"
		case !isText:
			problem = "the request has no such text"
		case isCiphertext(original) || redact.CredentialShape(amended):
			problem = "it holds a secret"
		default:
			problem = whyNotACorrection(original, amended, int(amendable[at].MaxEdits))
		}
		if problem != "" {
			return deny.InvalidAmendment("Argument %.253s can't be amended: %s.", name, problem)
		}
	}
	return nil
}

// NamesTarget reports whether the name of a target depends on a top-level argument.
func NamesTarget(spec v1alpha1.ActionDefinitionSpec, argument string) bool {
	return slices.ContainsFunc(spec.Targets, func(role v1alpha1.TargetRole) bool {
		return expr.TemplateReads(role.Name, expr.Path{expr.Args, argument})
	})
}

// whyNotACorrection says why an edit is more than a correction of spelling, or returns "".
func whyNotACorrection(original, amended string, maxEdits int) string {
	was, wasFrame := words(original)
	now, nowFrame := words(amended)
	if !slices.Equal(wasFrame, nowFrame) {
		return "only letters within words may change, and no digit, space, punctuation, link or address"
	}
	left := maxEdits
	for i := range was {
		left -= editDistance([]rune(was[i]), []rune(now[i]), left)
		if left < 0 {
			return fmt.Sprintf("more than %d letters differ from the text that was requested", maxEdits)
		}
	}
	return ""
}

// words splits text into its plain words and the frame: all that is between them, which must not change.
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
	return strings.ContainsFunc(token, unicode.IsNumber) || strings.ContainsAny(token, `@/\=#<>`) ||
		strings.ContainsAny(inner, ".:_。．｡")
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
