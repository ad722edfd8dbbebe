package cli

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/importer"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/safetext"
)

func importCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use: "import", Short: "Print ActionDefinitions for the tools of an MCP server", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usageError("say what to import: import mcp") },
	}
	command.AddCommand(importMCPCommand(s))
	return command
}

// importInput is the flags of import mcp.
type importInput struct {
	server                      importer.Server
	options                     importer.Options
	headers                     []string
	tokenFile, tokenEnv, caFile string
	withProvider                bool
	timeout                     time.Duration
}

func importMCPCommand(s *session) *cobra.Command {
	var input importInput
	command := &cobra.Command{
		Use:   "mcp --provider NAME (--url URL | -- COMMAND [ARG...])",
		Short: "Print an ActionDefinition for each tool of an MCP server",
		Long: `Print an ActionDefinition for each tool of an MCP server, at a URL or started by a command on stdio.
It needs no cluster, and calls no tool.

Every action starts at level Review, since a server's hints are only claims, and is pinned to the tool's present
description and schema. If any tool can't be imported, nothing is printed.`,
		Example: `  kubectl actiongate import mcp --provider files --url https://files.example/mcp > files.yaml
  kubectl actiongate import mcp --provider files --trust-read-only -- mcp-server-filesystem /srv | kubectl apply -f -`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := input.complete(command, args, s.Getenv); err != nil {
				return err
			}
			return s.importTools(command.Context(), input)
		},
	}
	flags, server, options := command.Flags(), &input.server, &input.options
	flags.StringVar(&options.Provider, "provider", "", "The Provider's `name`, with which each action's name begins")
	flags.StringVar(&server.URL, "url", "", "The server's Streamable HTTP endpoint")
	flags.BoolVar(&input.withProvider, "with-provider", false, "Print the Provider for --url too")
	flags.StringSliceVar(&options.Only, "only", nil, "Import just these `tools`; * stands for any text")
	flags.StringSliceVar(&options.Except, "except", nil, "Leave out these `tools`; * stands for any text")
	flags.StringVar(&options.ToolPrefix, "tool-prefix", "",
		"Put this `text` before the names that agents see, where two servers have a tool of one name")
	flags.BoolVar(&options.TrustReadOnly, "trust-read-only", false,
		"Let the tools that claim to be read-only run without review, with impact Read")
	flags.BoolVar(&options.ErrorsApplyNothing, "errors-apply-nothing", false,
		"Take a tool's error as proof that it changed nothing; otherwise the outcome is unknown")
	flags.StringVar(&input.tokenFile, "token-file", "", "A `file` that holds the server's bearer token")
	flags.StringVar(&input.tokenEnv, "token-env", "", "The environment `variable` that holds the server's bearer token")
	flags.StringVar(&server.TokenHeader, "token-header", "",
		"Send the token as the whole value of this `header` instead")
	flags.StringArrayVar(&input.headers, "header", nil, "A header that is no secret, as `NAME=VALUE`")
	flags.StringVar(&input.caFile, "ca-file", "", "A PEM `file` with the CAs to trust in place of the system's")
	flags.BoolVar(&server.AllowInsecure, "allow-insecure", false, "Allow plain http outside loopback and the cluster")
	flags.DurationVar(&input.timeout, "timeout", time.Minute,
		"How long the server may take to start and list its tools")
	command.MarkFlagsMutuallyExclusive("token-file", "token-env")
	return command
}

// complete checks the command line, and reads the files that it names.
func (i *importInput) complete(command *cobra.Command, args []string, getenv func(string) string) error {
	given := command.Flags().Changed
	switch {
	case len(validation.IsDNS1123Label(i.options.Provider)) > 0:
		return usageError("give --provider a name of at most 63 lower-case letters, digits and -, such as files")
	case len(args) > 0 && command.ArgsLenAtDash() != 0:
		return usageError("give a URL with --url, or put -- before the server's command")
	case (i.server.URL == "") == (len(args) == 0):
		return usageError("give either --url, or -- and the server's command")
	case given("token"), given("certificate-authority"), given("insecure-skip-tls-verify"):
		return usageError("kubectl's flags are for the cluster; use --token-file, --token-env or --ca-file")
	case given("only") && len(i.options.Only) == 0, given("except") && len(i.options.Except) == 0:
		return usageError("--only and --except need the name of a tool")
	case !importer.ToolName.MatchString(i.options.ToolPrefix + "x"):
		return usageError("--tool-prefix may have only letters, digits, _, . and -")
	case i.timeout <= 0:
		return usageError("--timeout must be above zero")
	}
	if len(args) > 0 {
		const forURLs = "with-provider token-file token-env token-header header ca-file allow-insecure"
		for flag := range strings.FieldsSeq(forURLs) {
			if given(flag) {
				return usageError("--%s needs --url; the operator reaches a command only through a bridge", flag)
			}
		}
		i.server.Command = args
		return nil
	}
	if given("token-file") || given("token-env") || given("token-header") {
		if err := i.readToken(getenv); err != nil {
			return err
		}
	}
	if err := cmp.Or(i.readHeaders(), i.readCAs()); err != nil {
		return err
	}
	if problems := effect.ValidateProvider(i.server.Provider(i.options.Provider)); len(problems) > 0 {
		return usageError("no Provider could call this server: %v", problems[0])
	}
	return nil
}

// readToken repeats no flag's value in an error, since someone may have typed the token itself there.
func (i *importInput) readToken(getenv func(string) string) error {
	token := getenv(i.tokenEnv)
	if i.tokenFile != "" {
		text, err := manifest.TextFile(i.tokenFile)
		if err != nil {
			return usageError("--token-file must name a text file that you can read")
		}
		token = string(text)
	}
	token = strings.TrimSpace(token)
	if _, hasControl := safetext.Control(token, false); token == "" || hasControl {
		return usageError("--token-file or --token-env must name a file or a variable that holds one line, the token")
	}
	i.server.Token, i.options.Token = token, token
	return nil
}

func (i *importInput) readHeaders() error {
	i.server.Headers = map[string]string{}
	for _, header := range i.headers {
		name, value, hasValue := strings.Cut(header, "=")
		if !hasValue || len(validation.IsHTTPHeaderName(name)) > 0 {
			return usageError("--header takes a name, = and a value")
		}
		i.server.Headers[name] = value
	}
	return nil
}

func (i *importInput) readCAs() error {
	if i.caFile == "" {
		return nil
	}
	pem, err := os.ReadFile(i.caFile)
	if err != nil {
		return fmt.Errorf("--ca-file: %w", err)
	}
	i.server.CAs = x509.NewCertPool()
	if !i.server.CAs.AppendCertsFromPEM(pem) {
		return fmt.Errorf("--ca-file: %s holds no PEM certificate", i.caFile)
	}
	return nil
}

// bridgeURL stands in for the address of a stdio server's bridge, which only the user knows.
const bridgeURL = "http://%s.NAMESPACE.svc:8080/mcp"

func (s *session) importTools(ctx context.Context, input importInput) error {
	tools, err := input.server.List(ctx, input.timeout)
	if err != nil {
		return err
	}
	actions, err := importer.Import(tools, input.options)
	if err != nil {
		return err
	}
	reached := input.server
	reached.URL = cmp.Or(reached.URL, fmt.Sprintf(bridgeURL, input.options.Provider))
	provider := reached.Provider(input.options.Provider)
	providerYAML, err := importer.Document("Provider", provider.ObjectMeta, provider.Spec)
	if err != nil {
		return err
	}
	var documents []string
	if input.withProvider {
		documents = append(documents, providerYAML)
	}
	for _, action := range actions {
		documents = append(documents, action.YAML)
	}
	if _, err := io.WriteString(s.Stdout, strings.Join(documents, "---\n")); err != nil {
		return err
	}
	s.reportImport(actions, len(tools), input.options)
	s.sayNextSteps(input, providerYAML)
	return nil
}

func (s *session) reportImport(actions []importer.Action, listed int, options importer.Options) {
	readOnly := 0
	for _, action := range actions {
		if action.Renamed {
			s.warn("agents will see the tool %q as %s, since the gate can't offer it under that name",
				action.Tool, action.Definition.Name)
		}
		if action.ClaimsReadOnly {
			readOnly++
		}
	}
	fmt.Fprintf(s.Stderr, "Printed definitions for %d of the server's %d tools. ", len(actions), listed)
	switch {
	case readOnly == 0:
		fmt.Fprintln(s.Stderr, "Each needs review.")
	case options.TrustReadOnly:
		fmt.Fprintf(s.Stderr, "Without review: the %d that it calls read-only.\n", readOnly)
	default:
		fmt.Fprintf(s.Stderr, "Each needs review; --trust-read-only exempts the %d it calls read-only.\n", readOnly)
	}
}

func (s *session) sayNextSteps(input importInput, providerYAML string) {
	name := input.options.Provider
	steps := []string{"Read the descriptions, which agents will follow, and apply the output with kubectl apply -f."}
	var entries string
	if input.server.Token != "" {
		entries += " --from-file=" + importer.TokenKey + "=TOKEN_FILE"
	}
	if input.caFile != "" {
		entries += " --from-file=" + importer.CAKey + "=CA_FILE"
	}
	if kubectl := "kubectl -n " + s.operatorNamespace(); entries != "" {
		steps = append(steps, fmt.Sprintf("Store the Provider's Secret:\n\n%[1]s create secret generic %[2]s%[3]s\n"+
			"%[1]s label secret %[2]s %[4]s=true\n", kubectl, name, entries, v1alpha1.LabelCredential))
	}
	if input.server.URL == "" {
		steps = append(steps, "Run the server behind an HTTP bridge, since the operator starts no process, "+
			"and apply this with the bridge's URL:\n\n"+providerYAML)
	} else if !input.withProvider {
		steps = append(steps, "Apply this Provider, which --with-provider would include. "+
			"The operator must be able to reach its URL:\n\n"+providerYAML)
	}
	steps = append(steps, "Give each agent the verb `request` on the actions that it may use. This lists them:\n\n"+
		"kubectl get actiondefinitions -l "+importer.LabelImportedFrom+"="+name)
	fmt.Fprintln(s.Stderr, "Next:")
	for i, step := range steps {
		fmt.Fprintf(s.Stderr, "%d. %s\n", i+1, safetext.InertLines(step))
	}
}
