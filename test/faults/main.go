// Command faults runs two real operators under seeded faults, and has an independent checker judge
// what happened. docs/evidence.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"actiongate.dev/actiongate/test/faults/mutant"
)

type options struct {
	seed                      uint64
	requests, faults, clients int
	settle                    time.Duration
	dir, operator             string
	leaderElect, archive      bool
	mix                       mix
}

func main() {
	log.SetFlags(log.Ltime | log.Lmicroseconds)
	o := options{mix: everything}
	flag.Uint64Var(&o.seed, "seed", 1, "fixes what every agent and person does, and the order of the faults")
	flag.IntVar(&o.requests, "requests", 10000, "requests to make, at least")
	flag.IntVar(&o.faults, "faults", 1000, "faults to inject, at least")
	flag.IntVar(&o.clients, "clients", 16, "requests to keep under way")
	flag.DurationVar(&o.settle, "settle", 3*time.Minute, "how long everything may take to settle once the faults stop")
	flag.StringVar(&o.dir, "dir", ".dev/faults", "where the logs and the traces of violations go")
	flag.StringVar(&o.operator, "operator", "bin/actiongate", "the operator's binary")
	flag.BoolVar(&o.leaderElect, "leader-elect", false,
		"turn leader election on, and pause the API server and etcd past the lease")
	flag.BoolVar(&o.archive, "archive", false,
		"move ended requests to a real PostgreSQL server within seconds, and add that server's faults")
	guard := flag.String("without", "",
		"build an operator without this guard, and succeed only if the checker objects: "+
			strings.Join(mutant.Guards(), ", "))
	flag.Parse()
	if o.leaderElect {
		o.mix, o.dir = elected, filepath.Join(o.dir, "elected")
	}
	if o.archive {
		o.mix, o.dir = o.mix.withArchive(), filepath.Join(o.dir, "archive")
	}
	if o.faults == 0 {
		// Most situations take a fault.
		o.mix.needs = nil
	}
	if err := start(o, *guard); err != nil {
		log.Fatal(err)
	}
}

func start(o options, guard string) error {
	if o.requests < 1 || o.clients < 1 || o.faults < 0 || flag.NArg() > 0 {
		return errors.New(
			"-requests and -clients must be positive and -faults not negative, and there are no arguments")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if guard != "" {
		return runWithout(ctx, o, guard)
	}
	violations, err := execute(ctx, o)
	if len(violations) > 0 {
		err = errors.Join(err, fmt.Errorf("%d violations with seed %d", len(violations), o.seed))
	}
	return err
}
