// Package apitap sits between an operator and the API server, so that a test can stop the operator
// at an exact write, or make a write fail, with no hook in the operator itself.
package apitap

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"actiongate.dev/actiongate/hack/localcluster"
)

// Write selects a write that is not a dry run, by text in its path and its body.
type Write struct {
	Path, Body string
	tenant     string
}

// In narrows w to the writes that name a tenant. In a shared cluster, an operator also ends what earlier specs left.
func (w Write) In(tenant string) Write {
	w.tenant = tenant
	return w
}

func (w Write) selects(call Call) bool {
	inTenant := strings.Contains(call.Path, w.tenant) || strings.Contains(call.Body, w.tenant)
	return inTenant && strings.Contains(call.Path, w.Path) && strings.Contains(call.Body, w.Body)
}

// Fault is what happens to a write.
type Fault int

// The faults.
const (
	// HoldBefore keeps the write from the API server until Release. If the operator dies first, it is never made.
	HoldBefore Fault = iota
	// HoldAfter makes the write, and keeps the reply from the operator until Release.
	HoldAfter
	// FailBefore answers 500 and makes no write.
	FailBefore
	// FailAfter makes the write, and answers 500.
	FailAfter
)

// Trap catches one write.
type Trap struct {
	// Sprung is closed once the write is caught, and for HoldAfter and FailAfter made.
	Sprung chan struct{}

	write    Write
	fault    Fault
	released chan struct{}
}

// IsSprung reports whether the write has been caught.
func (t *Trap) IsSprung() bool {
	select {
	case <-t.Sprung:
		return true
	default:
		return false
	}
}

// Release lets a held write go on.
func (t *Trap) Release() { close(t.released) }

// Tap is a proxy on loopback that adds the operator's credentials.
type Tap struct {
	server *httptest.Server
	proxy  *httputil.ReverseProxy

	mu    sync.Mutex
	traps []*Trap
	hooks Hooks
}

// Start runs a tap and writes a kubeconfig that goes through it.
func Start(cluster *localcluster.Access, kubeconfig string) (*Tap, error) {
	config, err := clientcmd.BuildConfigFromFlags("", cluster.OperatorKubeconfig())
	if err != nil {
		return nil, err
	}
	upstream, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	t := &Tap{proxy: httputil.NewSingleHostReverseProxy(upstream)}
	t.proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, err error) {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
	if t.proxy.Transport, err = rest.TransportFor(config); err != nil {
		return nil, err
	}
	t.server = httptest.NewServer(http.HandlerFunc(t.serve))
	return t, localcluster.WriteKubeconfig(kubeconfig, &rest.Config{Host: t.server.URL}, localcluster.Namespace)
}

// Close stops the tap.
func (t *Tap) Close() {
	t.server.CloseClientConnections()
	t.server.Close()
}

// Trap applies a fault to the next such write.
func (t *Tap) Trap(write Write, fault Fault) *Trap {
	t.mu.Lock()
	defer t.mu.Unlock()
	trap := &Trap{Sprung: make(chan struct{}), write: write, fault: fault, released: make(chan struct{})}
	t.traps = append(t.traps, trap)
	return trap
}

// Disarm takes a trap away. It reports false if a write has been caught already.
func (t *Tap) Disarm(trap *Trap) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	armed := len(t.traps)
	t.traps = slices.DeleteFunc(t.traps, func(other *Trap) bool { return other == trap })
	return len(t.traps) < armed
}

func (t *Tap) serve(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet || r.URL.Query().Has("dryRun") {
		t.proxy.ServeHTTP(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	call := Call{Method: r.Method, Path: r.URL.Path, Body: string(body), Arrived: time.Now()}
	t.serveHooked(w, call, func(w http.ResponseWriter) { t.serveWrite(w, r, t.take(call)) })
}

func (t *Tap) serveWrite(w http.ResponseWriter, r *http.Request, trap *Trap) {
	if trap == nil {
		t.proxy.ServeHTTP(w, r)
		return
	}

	reply := httptest.NewRecorder()
	if trap.fault == HoldAfter || trap.fault == FailAfter {
		t.proxy.ServeHTTP(reply, r)
	}
	close(trap.Sprung)
	switch trap.fault {
	case HoldBefore:
		trap.hold(r.Context())
		t.proxy.ServeHTTP(w, r)
	case HoldAfter:
		trap.hold(r.Context())
		w.Header().Set("Content-Type", reply.Header().Get("Content-Type"))
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	case FailBefore, FailAfter:
		http.Error(w, "a fault injected by the test", http.StatusInternalServerError)
	}
}

func (t *Trap) hold(ctx context.Context) {
	select {
	case <-t.released:
	case <-ctx.Done():
		panic(http.ErrAbortHandler)
	}
}

func (t *Tap) take(call Call) *Trap {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, trap := range t.traps {
		if trap.write.selects(call) {
			t.traps = append(t.traps[:i], t.traps[i+1:]...)
			return trap
		}
	}
	return nil
}
