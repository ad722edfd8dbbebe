package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/hack/localpostgres"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/rig"
)

const (
	tenant       = "bench"
	clients      = 32
	hangingCalls = 200

	actionAutomatic = "automatic"
	actionReviewed  = "reviewed"
	actionHanging   = "hanging"
)

// bench is one operator, with its default flags, and the clients that load it.
type bench struct {
	options
	*rig.Rig
	running      *localcluster.Operator
	pprofAddress string
	server       endpoint
	// gateway runs only for the figure of that name.
	gateway *localcluster.Gateway
	// database is there only for the figures that need an archive.
	database *localpostgres.Archive

	// outbox answers at once. stuck holds every call while a figure needs it to.
	outbox, stuck *provider.Provider
	// agents has a ServiceAccount for each client, which works on the Quote of the same number.
	agents   []client.Client
	approver *rig.Identity
	board    *board

	names     atomic.Int64
	confirmed atomic.Int64
	copied    int
	// peakResident is the most memory that the operator has reported, in bytes, and gatewayResident the gateway's.
	peakResident, gatewayResident float64
}

func start(ctx context.Context, o options) (*bench, error) {
	cluster := localcluster.Options{Dir: o.dir}
	if o.part == figureSteady {
		cluster.APIServerFlags = []string{fmt.Sprint("--event-ttl=", steadyWindow)}
	}
	stage, err := rig.Start(ctx, cluster)
	if err != nil {
		return nil, err
	}
	b := &bench{options: o, Rig: stage, outbox: provider.Start(), stuck: provider.Start()}
	for _, step := range []func(context.Context) error{
		b.findServer, b.addPlainKind, b.addClients, b.startArchive, b.startOperator, b.declareActions,
	} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, b.stop())
		}
	}
	return b, nil
}

func (b *bench) stop() error {
	if b.board != nil {
		b.board.stop()
	}
	b.outbox.Close()
	b.stuck.Close()
	err := b.Stop()
	if b.database != nil {
		err = errors.Join(err, b.database.Server.Stop())
	}
	return err
}

func (b *bench) findServer(context.Context) (err error) {
	b.server.url = strings.TrimSuffix(b.Config.Host, "/")
	b.server.client, err = rest.HTTPClientFor(b.Config)
	return err
}

func (b *bench) addPlainKind(ctx context.Context) error {
	const file = "test/bench/plain.yaml"
	if _, err := b.Kubectl(ctx, "create", "-f", file); err != nil {
		return err
	}
	_, err := b.Kubectl(ctx, "wait", "--for=condition=Established", "--timeout=1m", "-f", file)
	return err
}

func (b *bench) addClients(ctx context.Context) (err error) {
	if err := b.AddTenant(ctx, tenant); err != nil {
		return err
	}
	for i := range clients {
		agent, err := b.ServiceAccount(ctx, tenant, fmt.Sprint("agent-", i))
		if err != nil {
			return err
		}
		b.agents = append(b.agents, agent)
		if err := b.addQuote(ctx, quoteOf(i)); err != nil {
			return err
		}
	}
	if b.approver, err = b.Person("approver"); err != nil {
		return err
	}
	b.board, err = newBoard(ctx, b.Admin)
	return err
}

func quoteOf(client int) string { return fmt.Sprint("quote-", client) }

func (b *bench) addQuote(ctx context.Context, name string) error {
	return b.Create(ctx, rig.Quote(tenant, name, "acme", 600000))
}

func (b *bench) startArchive(ctx context.Context) (err error) {
	if b.part != figureArchive && b.part != figureSteady {
		return nil
	}
	if b.database, err = localpostgres.StartFor(ctx, b.Access); err != nil {
		return err
	}
	// This program writes to the archive too.
	return os.Setenv("PGPASSWORD", b.database.Password)
}

func (b *bench) startOperator(ctx context.Context) (err error) {
	// The benchmark stores more, and faster, than an installation may by default. Its own flags come later, and win.
	unlimited := []string{"--tenant-allowance=64Gi", "--total-allowance=64Gi", "--requests-per-hour=100000000"}
	b.running = b.NewOperator(append(unlimited, b.operatorFlags...)...)
	b.running.Program = b.operator
	if b.database != nil {
		b.database.GiveTo(b.running)
	}
	if b.part == figureSteady {
		b.running.Flags = append(b.running.Flags, fmt.Sprint("--archive-after=", steadyWindow))
	}
	if b.profile {
		if b.pprofAddress, err = localcluster.FreeAddress(); err != nil {
			return err
		}
		b.running.Flags = append(b.running.Flags, "--pprof-bind-address="+b.pprofAddress)
	}
	return b.running.Start(ctx)
}

func (b *bench) declareActions(ctx context.Context) error {
	stuck := rig.Provider("stuck", b.stuck.URL, "10m")
	stuck.Spec.MaxInFlight = hangingCalls
	automatic := rig.Definition(actionAutomatic, "outbox", v1alpha1.LevelAutonomous)
	if b.part == figureSteady {
		automatic.Spec.Effect.RepeatWindow = v1alpha1.Duration(repeatWindowFor(b.steady).String())
	}
	return b.Declare(ctx, []*v1alpha1.Provider{
		rig.Provider("outbox", b.outbox.URL, "30s"), stuck,
	}, []*v1alpha1.ActionDefinition{
		automatic,
		rig.Definition(actionReviewed, "outbox", v1alpha1.LevelReview),
		rig.Definition(actionHanging, stuck.Name, v1alpha1.LevelAutonomous),
	})
}

func (b *bench) name(prefix string) string { return fmt.Sprint(prefix, "-", b.names.Add(1)) }

// checkEffects makes sure that the speed was not bought with a lost or repeated effect.
func (b *bench) checkEffects() error {
	if effects, confirmed := len(b.outbox.Effects())+len(b.stuck.Effects()),
		int(b.confirmed.Load()); effects != confirmed {
		return fmt.Errorf("%d requests were CONFIRMED, but the providers applied %d effects", confirmed, effects)
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
