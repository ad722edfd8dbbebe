package approver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/manifest"
)

// CopyMatch says that the caller's own copy of an argument matched.
type CopyMatch struct {
	Argument string `json:"argument"`
	// Exact is false where the copy matched only but for an editor's marks:
	// a byte-order mark, CRLF line ends or the final line end.
	Exact bool `json:"exact"`
}

// fullCopies returns the request's arguments with the caller's own copies laid over them.
func (r *Review) fullCopies(copies map[string]string) (map[string]any, error) {
	arguments := map[string]any{}
	if r.Request != nil {
		var err error
		if arguments, err = redact.Decode(r.Request.Spec.Arguments); err != nil {
			return nil, err
		}
	}
	shown := r.Approval.Spec.View
	for _, name := range slices.Sorted(maps.Keys(copies)) {
		text, isText := r.Arguments[name].(string)
		digest, shortened := shown.ArgumentDigests[name]
		switch {
		case !isText:
			return nil, fmt.Errorf("there is no text argument %q to check a copy against", name)
		case !shortened && text == redact.Redacted:
			return nil, fmt.Errorf("argument %q is withheld, so no copy can be checked against it", name)
		case !shortened:
			digest = redact.Digest(text)
		}
		forms := savedForms(copies[name])
		at := slices.IndexFunc(forms, func(form string) bool { return redact.Digest(form) == digest })
		if at < 0 {
			return nil, fmt.Errorf("your copy of argument %q differs from what would be sent", name)
		}
		arguments[name] = forms[at]
		r.Copies = append(r.Copies, CopyMatch{Argument: name, Exact: at == 0})
	}
	return arguments, nil
}

// savedForms lists the texts that an editor may have saved as this file, the file itself first.
// Whichever matches the digest is the value that is shown, so nothing can hide in the difference.
func savedForms(file string) []string {
	decoded, err := manifest.Text("the copy", strings.NewReader(file))
	if err != nil {
		return []string{file}
	}
	forms := []string{file, string(decoded)}
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\n"), "\n")
	for _, lineEnd := range []string{"\n", "\r\n"} {
		text := strings.Join(lines, lineEnd)
		forms = append(forms, text, text+lineEnd)
	}
	return forms
}
