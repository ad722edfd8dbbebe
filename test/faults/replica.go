package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/apitap"
)

// replica is an operator that reaches the API server through a tap of its own.
type replica struct {
	// Mutex is held by the fault that has the process.
	sync.Mutex
	*localcluster.Operator
	tap *apitap.Tap
	lag *apitap.Lag
	// crashes counts the times that the process was found to have ended by itself.
	crashes int
}

func (r *run) addReplica(ctx context.Context, number int) error {
	kubeconfig := filepath.Join(r.Dir, fmt.Sprintf("tap-%d.kubeconfig", number+1))
	tap, err := apitap.Start(r.Access, kubeconfig)
	if err != nil {
		return err
	}
	p := &replica{Operator: r.NewOperator("--kubeconfig=" + kubeconfig), tap: tap, lag: tap.Lag()}
	p.Program = r.operator
	r.replicas = append(r.replicas, p)
	return p.Start(ctx)
}

func (p *replica) kill() {
	select {
	case <-p.Exited():
		p.crashes++
	default:
		p.Kill()
	}
}

// revive starts the operator as a kubelet would: it may exit at once while the API server is away, and is then started again.
func (r *run) revive(ctx context.Context, p *replica) {
	var err error
	for range 10 {
		if err = p.Start(ctx); err == nil || ctx.Err() != nil {
			return
		}
		r.restarting.Lock()
		pause(ctx, time.Second)
		r.restarting.Unlock()
	}
	r.fail(err)
}

// operatorsWereSound reports crashes, recovered panics, and what a binary built with -race found.
func (r *run) operatorsWereSound() (err error) {
	for i, p := range r.replicas {
		text, readErr := p.Log()
		err = errors.Join(err, readErr)
		if p.crashes > 0 {
			err = errors.Join(err, fmt.Errorf("operator %d exited by itself %d times; see its log in %s", i+1, p.crashes, r.Dir))
		}
		for _, sign := range []string{"WARNING: DATA RACE", "panic:", "Observed a panic", "panic serving", "fatal error:"} {
			if strings.Contains(text, sign) {
				err = errors.Join(err, fmt.Errorf("operator %d logged %q; see its log in %s", i+1, sign, r.Dir))
			}
		}
	}
	return err
}
