// Command kubectl-actiongate is the kubectl plugin for approvers, agents and platform teams.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/go-logr/logr"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/internal/cli"
)

// version is set with -ldflags in a release's build.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the program even where a command is not listening.
	context.AfterFunc(ctx, stop)
	log.SetLogger(logr.Discard())
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Environment{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Getenv: os.Getenv, Program: os.Args[0], Version: version,
	}))
}
