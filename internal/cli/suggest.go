package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/status"
)

// suggestionFlags change the arguments of a request, for a Decline to suggest.
type suggestionFlags struct {
	requestInput
	wanted  bool
	without []string
	// changed is what the flags give, once read has run.
	changed map[string]any
}

func (f *suggestionFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.wanted, "suggest", false,
		"Suggest the request's own arguments, with the changes that other flags give")
	f.addArgumentFlags(command)
	flags.StringVarP(&f.file, "filename", "f", "",
		"Take the changed arguments from the ActionRequest in this `file`, or - for standard input")
	flags.StringArrayVar(&f.without, "without", nil, "Leave the argument `NAME` out of the suggestion")
	for _, flag := range []string{"arg", "arg-json", "arg-file"} {
		command.MarkFlagsMutuallyExclusive("filename", flag)
	}
}

func (f *suggestionFlags) read(stdin io.Reader) error {
	given := f.file != "" || len(slices.Concat(f.texts, f.values, f.files, f.without)) > 0
	switch {
	case given && !f.wanted:
		return usageError("add --suggest to pass changed arguments on to the requester")
	case f.wanted && !given:
		return usageError("--suggest needs a change: --arg, --arg-json, --arg-file, --without or -f")
	}
	raw, err := f.arguments()
	if f.file != "" {
		request, err := requestIn(f.file, stdin)
		if err != nil {
			return err
		}
		raw = request.Spec.Arguments
	}
	if err == nil {
		f.changed, err = redact.Decode(raw)
	}
	return err
}

// addSuggestion adds the suggestion to the choice, if one is wanted.
func (d *decision) addSuggestion(ctx context.Context, r *approver.Review) error {
	if !d.suggestion.wanted {
		return nil
	}
	err := d.buildSuggestion(ctx, r)
	if refusal, refused := errors.AsType[*status.Stop](err); refused {
		d.suggestion.hintAtJSON(d.Stderr, refusal.Reason)
		return failWith(ExitDenied, "%s %s", refusal.Message, refusal.Remedy)
	}
	return err
}

func (d *decision) buildSuggestion(ctx context.Context, r *approver.Review) (err error) {
	if d.choice.Suggestion, err = r.Suggest(d.suggestion.changed, d.suggestion.without); err != nil {
		return err
	}
	if d.signing.key == "" {
		return nil
	}
	thorough, err := r.CheckSuggestion(ctx, d.client, d.choice.Suggestion)
	if err == nil && !thorough {
		d.warn("the suggestion can't be fully checked here; if it doesn't fit the action, the Decline counts without it")
	}
	return err
}
