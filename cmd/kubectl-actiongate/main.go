// Command kubectl-actiongate is the kubectl plugin for approvers, agents and platform teams.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc"

	"actiongate.dev/actiongate/internal/cli"
)

// version is set with -ldflags in a release's build.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the program even where a command is not listening.
	context.AfterFunc(ctx, stop)
	code := cli.Run(ctx, version, os.Args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr})
	os.Exit(int(code))
}
