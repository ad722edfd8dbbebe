package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	registry "sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"actiongate.dev/actiongate/internal/gateway"
	"actiongate.dev/actiongate/internal/metrics"
)

type gatewaySettings struct {
	gateway.Options
	listen, metricsAddress, certFile, keyFile, kubeconfig string
}

func gatewayCommand() *cobra.Command {
	var s gatewaySettings
	command := &cobra.Command{
		Use:   "gateway --url URL",
		Short: "Serve MCP over HTTP to agents that show a bearer token",
		Long: `Serves each tenant's actions as MCP tools at URL/mcp/<tenant>, over stateless Streamable HTTP.
A caller shows a token whose audience is URL, and the gateway acts as that agent's ServiceAccount.
"kubectl actiongate enrol" lets it. GET /healthz and /readyz are the probes.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			s.Version, s.Log = version, slog.New(slog.NewJSONHandler(command.ErrOrStderr(), nil))
			ctrl.SetLogger(logr.FromSlogHandler(s.Log.Handler()))
			klog.SetSlogLogger(s.Log)
			return runGateway(command.Context(), s)
		},
	}
	flags := command.Flags()
	flags.StringVar(&s.URL, "url", "", "the address that agents use, such as https://gate.example.com (required)")
	cobra.CheckErr(command.MarkFlagRequired("url"))
	flags.StringVar(&s.listen, "listen", ":8080", "the address to listen on")
	flags.StringVar(&s.metricsAddress, "metrics-bind-address", ":8081", `where /metrics listens; "0" turns it off`)
	flags.StringVar(&s.IssuerURL, "oidc-issuer-url", "", "an OIDC issuer whose tokens are accepted too")
	flags.StringVar(&s.IssuerCAFile, "oidc-ca-file", "", "the issuer's CA, in place of the system's")
	flags.StringSliceVar(&s.AllowedOrigins, "allowed-origins", nil,
		"the origins of web pages that may call, besides the URL's own")
	flags.StringVar(&s.certFile, "tls-cert-file", "", "serve HTTPS with this certificate, read again when it changes")
	flags.StringVar(&s.keyFile, "tls-key-file", "", "the certificate's key")
	flags.StringVar(&s.kubeconfig, "kubeconfig", "", "the gateway's own credentials; by default, its Pod's")
	return command
}

func runGateway(ctx context.Context, s gatewaySettings) (err error) {
	if s.Cluster, err = gatewayConfig(s.kubeconfig); err != nil {
		return err
	}
	s.Cluster.UserAgent = "actiongate-gateway/" + version
	if s.Metrics, err = metrics.NewGateway(registry.Registry); err != nil {
		return err
	}
	server, err := gateway.New(s.Options)
	if err != nil {
		return err
	}
	certificate, err := s.certificate()
	if err != nil {
		return err
	}
	metricsServer, err := metricsserver.NewServer(metricsserver.Options{BindAddress: s.metricsAddress}, nil, nil)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", s.listen)
	if err != nil {
		return err
	}
	parts, ctx := errgroup.WithContext(ctx)
	if certificate != nil {
		listener = tls.NewListener(listener, &tls.Config{GetCertificate: certificate.GetCertificate})
		parts.Go(func() error { return certificate.Start(ctx) })
	}
	if metricsServer != nil {
		parts.Go(func() error { return metricsServer.Start(ctx) })
	}
	parts.Go(func() error { return server.Serve(ctx, listener) })
	return parts.Wait()
}

// gatewayConfig never falls back on the user's own kubeconfig, which may well impersonate every ServiceAccount.
func gatewayConfig(kubeconfig string) (*rest.Config, error) {
	if kubeconfig != "" {
		return clientcmd.BuildConfigFromFlags("", kubeconfig)
	}
	config, err := rest.InClusterConfig()
	if errors.Is(err, rest.ErrNotInCluster) {
		return nil, errors.New("this is not a Pod: give --kubeconfig, for the ServiceAccount actiongate-gateway")
	}
	return config, err
}

// certificate is nil for plain HTTP.
func (s gatewaySettings) certificate() (*certwatcher.CertWatcher, error) {
	if s.certFile == "" && s.keyFile == "" {
		return nil, nil
	}
	if s.certFile == "" || s.keyFile == "" {
		return nil, errors.New("--tls-cert-file and --tls-key-file need each other")
	}
	watcher, err := certwatcher.New(s.certFile, s.keyFile)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert-file and --tls-key-file: %w", err)
	}
	return watcher, nil
}
