// Command bench measures what an action costs, as a ratio to plain custom-resource writes on the
// same API server in the same run. docs/evidence.md describes the method.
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
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// The figures that can be asked for.
const (
	figureAutomatic = "automatic"
	figureReviewed  = "reviewed"
	figureLatency   = "latency"
	figureHanging   = "hanging"
	figureMemory    = "memory"
	figureIdle      = "idle"
	figureFlood     = "flood"
	figurePods      = "pods"
	figureGateway   = "gateway"
	figureArchive   = "archive"
	figureSteady    = "steady"
)

var (
	actionFigures = []string{figureAutomatic, figureReviewed, figureLatency, figureHanging, figureMemory, figureIdle}
	allFigures    = slices.Concat(actionFigures,
		[]string{figureFlood, figurePods, figureGateway, figureArchive, figureSteady})
)

type options struct {
	figures, operatorFlags                []string
	dir, operator                         string
	ended, waiting, rounds, samples, pods int
	archived                              int
	burst, idle, steady                   time.Duration
	// part is the first figure of those that the cluster is for.
	part            string
	profile, copies bool
}

func (o options) wants(figure string) bool { return slices.Contains(o.figures, figure) }

func parseOptions() (options, error) {
	var o options
	figures := flag.String("figures", strings.Join(allFigures, ","), "the figures to measure")
	flag.IntVar(&o.ended, "ended", 20000,
		"ended requests to store before measuring again; with -waiting=0, 0 skips that half")
	flag.IntVar(&o.waiting, "waiting", 2000, "requests left waiting for approval before measuring again")
	flag.IntVar(&o.pods, "pods", 10000, "Pods to store for the figure of that name")
	flag.IntVar(&o.archived, "archived", 1_000_000, "requests to put in the archive for the figure of that name")
	flag.DurationVar(&o.steady, "steady", 2*time.Minute,
		"length of the load for the figure of that name; from 40m on, the action has a repeat window")
	flag.BoolVar(&o.copies, "copies", true,
		"store the ended requests as copies of a real one; false runs each through the operator")
	flag.IntVar(&o.rounds, "rounds", 3, "bursts of actions for each cost, each between two bursts of plain writes")
	flag.DurationVar(&o.burst, "burst", 4*time.Second, "length of a burst of actions; plain writes get half")
	flag.IntVar(&o.samples, "samples", 100, "approvals to time for the latency, and calls of each tool for the gateway")
	flag.DurationVar(&o.idle, "idle", 30*time.Second, "how long to watch the idle operator or gateway")
	flag.BoolVar(&o.profile, "profile", false,
		"write CPU profiles of the operator and the API server, and the operator's heap, into -dir")
	flag.StringVar(&o.dir, "dir", ".dev/bench", "where the cluster keeps its logs")
	flag.StringVar(&o.operator, "operator", "bin/actiongate", "the operator's binary")
	flag.Usage = func() {
		fmt.Fprintln(flag.CommandLine.Output(), "Usage: bench [flags] [-- operator flags]")
		flag.PrintDefaults()
	}
	flag.Parse()
	o.figures, o.operatorFlags = strings.Split(*figures, ","), flag.Args()
	for _, figure := range o.figures {
		if !slices.Contains(allFigures, figure) {
			return o, fmt.Errorf("-figures: %q is not one of %s", figure, strings.Join(allFigures, ", "))
		}
	}
	if o.rounds < 1 || o.samples < 1 || o.burst <= 0 || o.idle <= 0 || o.ended < 0 || o.waiting < 0 {
		return o, errors.New(
			"-rounds, -samples, -burst and -idle must be positive, and -ended and -waiting not negative")
	}
	if o.archived < 1 || o.steady < 4*steadyWindow {
		return o, fmt.Errorf("-archived must be positive, and -steady at least %s", 4*steadyWindow)
	}
	if o.pods < podReviews || o.pods > maxPods {
		return o, fmt.Errorf("-pods must be from %d to %d", podReviews, maxPods)
	}
	return o, nil
}

func main() {
	log.SetFlags(log.Ltime)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	o, err := parseOptions()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	started := time.Now()
	var r report
	// What one part stores would weigh on the next, so each has a cluster of its own.
	for _, part := range []struct {
		figures []string
		dir     string
		measure func(*bench, context.Context, *report) error
	}{
		{actionFigures, o.dir, (*bench).measure},
		{[]string{figureFlood}, filepath.Join(o.dir, figureFlood), (*bench).measureFloods},
		{[]string{figurePods}, filepath.Join(o.dir, figurePods), (*bench).measurePods},
		{[]string{figureGateway}, filepath.Join(o.dir, figureGateway), (*bench).measureGateway},
		{[]string{figureArchive}, filepath.Join(o.dir, figureArchive), (*bench).measureArchive},
		{[]string{figureSteady}, filepath.Join(o.dir, figureSteady), (*bench).measureSteady},
	} {
		if !slices.ContainsFunc(part.figures, o.wants) {
			continue
		}
		o.dir, o.part = part.dir, part.figures[0]
		b, startErr := start(ctx, o)
		if err = startErr; err == nil {
			err = errors.Join(part.measure(b, ctx, &r), b.checkEffects(), b.stop())
		}
		if err != nil {
			break
		}
	}
	r.print(os.Stdout)
	fmt.Printf("\n%s/%s, %d cores, %s, %s in all\n", runtime.GOOS, runtime.GOARCH,
		runtime.NumCPU(), runtime.Version(), time.Since(started).Round(time.Second))
	return err
}
