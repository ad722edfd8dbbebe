package main

import (
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/inbox"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/store/archive"
)

func inboxCommand() *cobra.Command {
	var (
		options                        inbox.HostedOptions
		listen, secretFile, archiveURL string
	)
	command := &cobra.Command{
		Use:   "inbox",
		Short: "Serve the review inbox to people who sign in with OIDC",
		Long: "Serves the review inbox over plain HTTP, for use behind a proxy " +
			"that ends TLS and keeps the Host header.\n" +
			"It reads no kubeconfig and has no rights: every call to the API server " +
			"carries a person's own ID token.\n" +
			"Register URL/auth/callback as the client's redirect URI. GET /healthz is the probe.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if options.ClientSecret, err = readClientSecret(secretFile); err != nil {
				return err
			}
			if command.Flags().Changed("archive-url") {
				if options.Archive, err = archive.Open(command.Context(), archiveURL); err != nil {
					return err
				}
				defer options.Archive.Close()
			}
			collectSooner()
			handler, err := inbox.NewHosted(command.Context(), options)
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", listen)
			if err != nil {
				return err
			}
			fmt.Fprintf(command.ErrOrStderr(), "Serving the inbox for %s on %s.\n", options.URL, listener.Addr())
			return inbox.Serve(command.Context(), listener, handler)
		},
	}
	flags := command.Flags()
	required := func(value *string, name, usage string) {
		flags.StringVar(value, name, "", usage+" (required)")
		cobra.CheckErr(command.MarkFlagRequired(name))
	}
	required(&options.URL, "url", "the address that people open, such as https://inbox.example.com")
	required(&options.APIServer, "api-server", "the URL of the Kubernetes API server")
	required(&options.IssuerURL, "oidc-issuer-url", "an OIDC issuer that the API server trusts")
	required(&options.ClientID, "oidc-client-id", "a client that the API server accepts as an audience")
	flags.StringVar(&listen, "listen", ":8080", "the address to listen on")
	flags.StringVar(&options.APIServerCAFile, "api-server-ca-file", "", "the API server's CA, in place of the system's")
	flags.StringVar(&options.IssuerCAFile, "oidc-ca-file", "", "the issuer's CA, in place of the system's")
	flags.StringVar(&secretFile, "oidc-client-secret-file", "",
		"a file with the client's secret; a public client has none")
	flags.StringSliceVar(&options.Scopes, "oidc-scopes", []string{"email", "profile"},
		"scopes besides openid; some issuers need groups and offline_access")
	flags.StringSliceVar(&options.Namespaces, "namespaces", nil,
		"where to look for people who may list neither the whole cluster nor its namespaces")
	flags.StringVar(&archiveURL, "archive-url", "",
		"the archive, as postgres://ROLE@HOST/DATABASE with a read-only role; the password comes from PGPASSWORD")
	return command
}

func readClientSecret(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	text, err := manifest.TextFile(path)
	if err != nil {
		return "", fmt.Errorf("reading the client secret: %w", err)
	}
	secret := strings.TrimSpace(string(text))
	if secret == "" {
		return "", fmt.Errorf("the client secret in %s is empty", path)
	}
	return secret, nil
}
