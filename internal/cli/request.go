package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/manifest"
)

func requestCommand(s *session) *cobra.Command {
	var (
		input        requestInput
		request      *v1alpha1.ActionRequest
		wait, dryRun bool
	)
	command := &cobra.Command{
		Use:   "request (ACTION --key KEY | -f FILE)",
		Short: "Propose an action, or see what the gate would decide",
		Long: `Propose an action, from flags or from a file that holds one ActionRequest.

The key, or the file's metadata.name, names the request. Repeating the command is safe: the same key
is the same request, and the same key with other input is a conflict. A new key for an effect that was
applied a short while ago is a conflict too, unless --repeat-of names the request that applied it.

Without --wait, exit code 0 means only that the request is stored. With --wait it means that the effect
is confirmed, and with --dry-run that it would run with nobody's approval. See "help exit-codes".`,
		Example: `  kubectl actiongate request send-quote --key send-17 --target quote-17 --arg message="As discussed." --wait
  kubectl actiongate request -f request.yaml --dry-run`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames("ActionDefinition"),
	}
	input.addFlags(command)
	command.Flags().BoolVar(&wait, "wait", false,
		"Show progress until the request ends, and exit with its outcome's code")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "Show what the gate would decide now and why, creating nothing")
	command.MarkFlagsMutuallyExclusive("wait", "dry-run")
	timeout := waitTimeoutFlag(command)
	command.PreRunE = func(_ *cobra.Command, args []string) (err error) {
		if *timeout != 0 && !wait {
			return usageError("--timeout needs --wait")
		}
		request, err = input.build(args, s.Stdin)
		if err != nil || request.Name != "" || request.GenerateName != "" {
			return err
		}
		if !dryRun {
			return usageError("give --key, any text that names this one effect: a retry with the same key never acts twice")
		}
		request.Name = requester.NameFor("dry run " + rand.Text())
		return nil
	}
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		tenant := cmp.Or(request.Namespace, s.namespace)
		if s.namespaceGiven() && tenant != s.namespace {
			return usageError("the file's namespace is %s, but -n says %s", tenant, s.namespace)
		}
		s.namespace = tenant
		if dryRun {
			return s.dryRun(ctx, request)
		}
		report, err := s.requester().Submit(ctx, request)
		if err != nil {
			return err
		}
		defer input.hintAtJSON(s.Stderr, report.Reason)
		if wait || report.Final {
			return s.waitForEnd(ctx, report, *timeout)
		}
		return s.finish(ExitOK, report, func(p render.Page) { p.Report(report) })
	})
	return s.withOutput(command)
}

func (s *session) dryRun(ctx context.Context, request *v1alpha1.ActionRequest) error {
	preview, err := s.requester().Preview(ctx, request)
	if err != nil {
		return err
	}
	preview.Outcome = requester.OutcomeOf(preview)
	code := exitFor(preview.State)
	if preview.Outcome == requester.OutcomeAllowed {
		// DISPATCHED and Sending would read as if something had been sent.
		preview.Phase, preview.Reason, code = "", "", ExitOK
	}
	var arguments map[string]any
	if preview.View != nil {
		if arguments, err = redact.Decode(preview.View.Arguments); err != nil {
			return err
		}
	}
	return s.finish(code, preview, func(p render.Page) { p.Preview(preview, arguments) })
}

// requestInput is the flags that describe a request.
type requestInput struct {
	file, key, reason, repeatOf string
	targets, pins               []string
	texts, values, files        []string
}

func (i *requestInput) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&i.file, "filename", "f", "",
		"A YAML or JSON `file` with one ActionRequest, or - for standard input")
	flags.StringVar(&i.key, "key", "", "Any `text` that names this one effect; with -f it replaces the file's name")
	flags.StringArrayVar(&i.targets, "target", nil, "A target, as `[ROLE=]NAME`; repeat it for more")
	flags.StringArrayVar(&i.pins, "pin", nil,
		"The version that you saw, as `TARGET=VERSION`, where TARGET is a target's name or role")
	i.addArgumentFlags(command)
	flags.StringVar(&i.repeatOf, "repeat-of", "",
		"Repeat on purpose the effect that this `request` has just applied; give its name or key")
	flags.StringVar(&i.reason, "reason", "", "Why you ask, for the people who review it")
	for _, flag := range []string{"target", "pin", "arg", "arg-json", "arg-file", "reason"} {
		command.MarkFlagsMutuallyExclusive("filename", flag)
	}
}

func (i *requestInput) addArgumentFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&i.texts, "arg", nil, "A string argument, as `NAME=TEXT`")
	flags.StringArrayVar(&i.values, "arg-json", nil, "An argument of any type, as `NAME=JSON`")
	flags.StringArrayVar(&i.files, "arg-file", nil, "A string argument that is a file's whole text, as `NAME=PATH`")
}

func (i *requestInput) build(args []string, stdin io.Reader) (request *v1alpha1.ActionRequest, err error) {
	switch {
	case (i.file == "") == (len(args) == 0):
		return nil, usageError("give either an action's name or -f")
	case i.file != "":
		request, err = requestIn(i.file, stdin)
	default:
		request, err = i.fromFlags(args[0])
	}
	if err == nil && strings.TrimSpace(i.key) != "" {
		request.Name = requester.NameFor(i.key)
	}
	if err == nil && strings.TrimSpace(i.repeatOf) != "" {
		request.Spec.RepeatOf = requester.NameFor(i.repeatOf)
	}
	return request, err
}

func requestIn(name string, stdin io.Reader) (_ *v1alpha1.ActionRequest, err error) {
	var text []byte
	if name == "-" {
		name = "standard input"
		text, err = manifest.Text(name, stdin)
	} else {
		text, err = manifest.TextFile(name)
	}
	if err != nil {
		return nil, err
	}
	documents, err := manifest.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if len(documents) != 1 {
		return nil, fmt.Errorf("%s must hold one ActionRequest, but holds %d documents", name, len(documents))
	}
	var kind metav1.TypeMeta
	document, ours := documents[0], v1alpha1.GroupVersion
	if json.Unmarshal(document.JSON, &kind) != nil || kind.GroupVersionKind() != ours.WithKind("ActionRequest") {
		return nil, fmt.Errorf("%s: it must have apiVersion %s and kind ActionRequest", document.Source, ours)
	}
	request := &v1alpha1.ActionRequest{}
	return request, document.Decode(request)
}

func (i *requestInput) fromFlags(action string) (*v1alpha1.ActionRequest, error) {
	spec := v1alpha1.ActionRequestSpec{Action: action}
	if i.reason != "" {
		spec.Provenance = &v1alpha1.Provenance{Reason: i.reason}
	}
	for _, target := range i.targets {
		role, name, hasRole := strings.Cut(target, "=")
		if !hasRole {
			role, name = "", target
		}
		spec.Targets = append(spec.Targets, v1alpha1.TargetReference{Role: role, Name: name})
	}
	for _, pin := range i.pins {
		if err := pinTarget(spec.Targets, pin); err != nil {
			return nil, err
		}
	}
	var err error
	spec.Arguments, err = i.arguments()
	return &v1alpha1.ActionRequest{Spec: spec}, err
}

func pinTarget(targets []v1alpha1.TargetReference, pin string) error {
	which, version, _ := strings.Cut(pin, "=")
	var fits []*v1alpha1.TargetReference
	for i := range targets {
		if targets[i].Name == which || targets[i].Role == which {
			fits = append(fits, &targets[i])
		}
	}
	if version == "" || len(fits) != 1 || fits[0].Version != "" {
		return usageError("--pin %s must be TARGET=VERSION, once for a name or role that exactly one --target has; "+
			"to pin a target that the arguments name, give it with --target too", pin)
	}
	fits[0].Version = version
	return nil
}

func (i *requestInput) arguments() (*runtime.RawExtension, error) {
	arguments := map[string]json.RawMessage{}
	for _, source := range []struct {
		flag   string
		given  []string
		encode func(string) (json.RawMessage, error)
	}{
		{"--arg", i.texts, func(text string) (json.RawMessage, error) { return json.Marshal(text) }},
		{"--arg-json", i.values, jsonArgument},
		{"--arg-file", i.files, fileArgument},
	} {
		for _, given := range source.given {
			// Messages leave the value out, since it may be a secret.
			name, value, hasValue := strings.Cut(given, "=")
			if !hasValue || name == "" {
				return nil, usageError("%s takes a name, = and a value", source.flag)
			}
			if arguments[name] != nil {
				return nil, usageError("argument %s is given twice", name)
			}
			encoded, err := source.encode(value)
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", source.flag, name, err)
			}
			arguments[name] = encoded
		}
	}
	if len(arguments) == 0 {
		return nil, nil
	}
	raw, err := json.Marshal(arguments)
	return &runtime.RawExtension{Raw: raw}, err
}

// hintAtJSON explains the likeliest cause of a refusal for invalid arguments.
func (i *requestInput) hintAtJSON(stderr io.Writer, reason v1alpha1.Reason) {
	if reason == v1alpha1.ReasonInvalidArguments && slices.ContainsFunc(i.texts, looksLikeJSON) {
		fmt.Fprintln(stderr, "--arg gives a string. For a number, boolean, list or object use --arg-json.")
	}
}

// looksLikeJSON is true of an --arg that may have been meant as a number, boolean, list or object.
func looksLikeJSON(argument string) bool {
	_, value, _ := strings.Cut(argument, "=")
	return json.Valid([]byte(value))
}

func jsonArgument(text string) (json.RawMessage, error) {
	if !json.Valid([]byte(text)) {
		return nil, usageError("the value is not JSON; for a string use --arg")
	}
	return json.RawMessage(text), nil
}

func fileArgument(path string) (json.RawMessage, error) {
	text, err := manifest.TextFile(path)
	if err != nil {
		return nil, err
	}
	return json.Marshal(string(text))
}
