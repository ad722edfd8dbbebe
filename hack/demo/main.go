// Command demo starts a local cluster and narrates what the gate does, with real commands and their output.
// It exits non-zero if any step goes otherwise.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/hack/demoprovider"
	"actiongate.dev/actiongate/hack/localcluster"
)

// Each scene has a file, and a quote or a server of its own.
var scenes = []struct {
	title string
	play  func(*stage)
}{
	{"The platform team declares an action", declareAction},
	{"An approved send", approvedSend},
	{"The quote changes under review", staleApproval},
	{"An opt-out overrules an approval", optOut},
	{"The provider's acknowledgement is lost", lostAcknowledgement},
	{"The agent retries under a new key", retryUnderNewKey},
	{"The agent claims to be the founder", forgedPrincipal},
	{"A long message is verified by its digest", longMessage},
	{"A quorum is reached through Git", signedQuorum},
	{"An MCP server goes behind the gate", gatedTools},
}

func main() {
	log.SetLogger(logr.Discard())
	ctx, stop := localcluster.UntilInterrupted()
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "\nThe demo failed:", err)
		os.Exit(1)
	}
	fmt.Println("\nEvery step went as described. `make dev` gives you a cluster to try it yourself.")
}

func run(ctx context.Context) (err error) {
	root, err := localcluster.FindRoot()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "actiongate-demo-")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("%w\nThe logs are in %s", err, dir)
			return
		}
		err = os.RemoveAll(dir)
	}()

	fmt.Println("Starting kube-apiserver, etcd, the operator and a mail provider on loopback...")
	// A free port, so that the demo can run beside `make dev`.
	outbox, err := demoprovider.Start("127.0.0.1:0")
	if err != nil {
		return err
	}
	defer outbox.Close()
	cluster, err := localcluster.Start(ctx, localcluster.Options{Root: root, Dir: dir})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	if _, err := cluster.StartOperator(ctx); err != nil {
		return err
	}

	s := &stage{ctx: ctx, cluster: cluster, outbox: outbox, kubeconfigs: map[actor]string{}}
	for i, scene := range scenes {
		s.begin(fmt.Sprintf("%d. %s", i+1, scene.title))
		if scene.play(s); s.err != nil {
			return fmt.Errorf("%s: %w", scene.title, s.err)
		}
	}
	return nil
}
