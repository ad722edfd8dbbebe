// Command devcluster runs ActionGate on a local control plane until it is interrupted.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/hack/demoprovider"
	"actiongate.dev/actiongate/hack/localcluster"
)

const restartDelay = 200 * time.Millisecond

func main() {
	log.SetLogger(logr.Discard())
	root := &cobra.Command{Use: "devcluster", Short: "Run ActionGate on a local control plane", SilenceUsage: true}
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(upCommand())

	ctx, stop := localcluster.UntilInterrupted()
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

type options struct {
	localcluster.Options
	empty, inbox  bool
	operatorFlags []string
}

func upCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "up --dir DIR [--empty | --inbox] [-- OPERATOR FLAGS]",
		Short: "Start a cluster on loopback and stay in the foreground",
		Long: `Starts kube-apiserver and etcd, installs config/, and runs bin/actiongate with its shipped rights,
restarting it if it dies. Writes admin.kubeconfig, operator.pid, operator.log and, last, ready into DIR.
Every run starts with no data.`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.Dir == "" {
				return errors.New("--dir is required")
			}
			if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
				return fmt.Errorf("unexpected argument %q: flags for the operator go after --", args[0])
			}
			self, err := os.Executable()
			if err != nil {
				return err
			}
			o.Root, o.operatorFlags = filepath.Dir(filepath.Dir(self)), args
			if err := up(cmd.Context(), o); !errors.Is(err, context.Canceled) {
				return err
			}
			return errors.New("interrupted before the cluster was ready")
		},
	}
	cmd.Flags().StringVar(&o.Dir, "dir", "", "directory for the kubeconfig, logs and data")
	cmd.Flags().BoolVar(&o.empty, "empty", false, "leave out the sample and the demo provider, so that several clusters can run side by side")
	cmd.Flags().BoolVar(&o.inbox, "inbox", false, "add the tenant shop with some requests, and serve the founder's inbox")
	cmd.MarkFlagsMutuallyExclusive("empty", "inbox")
	cmd.Flags().StringArrayVar(&o.APIServerFlags, "apiserver-flag", nil, "a flag for kube-apiserver, as name=value; may be repeated")
	return cmd
}

func up(ctx context.Context, o options) (err error) {
	if !o.empty {
		outbox, err := demoprovider.Start(demoprovider.SampleAddress)
		if err != nil {
			return fmt.Errorf("%w; only one cluster at a time can have the sample, so stop the other or pass --empty", err)
		}
		defer outbox.Close()
	}
	fmt.Println("Starting a local cluster...")
	cluster, err := localcluster.Start(ctx, o.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()

	operator, err := cluster.StartOperator(ctx, o.operatorFlags...)
	if err != nil {
		return err
	}
	if !o.empty {
		if err := cluster.InstallSample(ctx, localcluster.SampleKinds, localcluster.SamplePlatform, localcluster.SampleTenant, localcluster.SampleCatalog); err != nil {
			return err
		}
	}
	var inboxLink string
	if o.inbox {
		if inboxLink, err = startInbox(ctx, cluster); err != nil {
			return fmt.Errorf("filling the inbox: %w", err)
		}
	}
	if err := cluster.MarkReady(); err != nil {
		return err
	}
	printNextSteps(cluster, o.empty)
	if o.inbox {
		fmt.Printf("\nThe founder's inbox, with requests waiting in it:\n\n  %s\n", inboxLink)
	}
	supervise(ctx, operator)
	return nil
}

// supervise restarts the operator whenever it dies, until the context ends.
func supervise(ctx context.Context, operator *localcluster.Operator) {
	for delay := restartDelay; ; {
		select {
		case <-ctx.Done():
			return
		case <-operator.Exited():
		}
		fmt.Println("The operator exited; restarting it.")
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
		delay = restartDelay
		if err := operator.Start(ctx); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, err)
			delay = 10 * restartDelay
		}
	}
}
