package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"

	"actiongate.dev/actiongate/internal/lifecycle"
)

// shutdownGrace outlasts the longest timeout that a Provider may have, so that a send in flight is recorded.
const shutdownGrace = 10*time.Minute + 30*time.Second

// afterGrace returns a context that ends shutdownGrace after signalled does.
func afterGrace(signalled context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(signalled))
	context.AfterFunc(signalled, func() { time.AfterFunc(shutdownGrace, cancel) })
	return ctx, cancel
}

// drain waits, after the manager has stopped, until the result of every attempt is stored. Losing the leader lease
// stops the manager at once, and usually means that the API server is down and can't store them yet.
func drain(ctx context.Context, engine *lifecycle.Engine, probeAddress string, last func()) error {
	if probeAddress != "" && probeAddress != "0" {
		// The manager's probes stopped with it. Without /healthz the kubelet would kill us, and lose those results.
		probes := http.NewServeMux()
		probes.Handle("/healthz", healthz.CheckHandler{Checker: healthz.Ping})
		server := &http.Server{Addr: probeAddress, Handler: probes, ReadHeaderTimeout: 5 * time.Second}
		go func() {
			// The manager may take a moment to release the port.
			for !errors.Is(server.ListenAndServe(), http.ErrServerClosed) {
				time.Sleep(100 * time.Millisecond)
			}
		}()
		defer server.Close()
	}
	ctrl.Log.Info("Stopping once every attempt's result is stored")
	defer last()
	return engine.Drain(ctx)
}
