package apitap

import (
	"encoding/json"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Call is a write that is not a dry run.
type Call struct {
	Method, Path, Body string
	Arrived            time.Time
}

// Hooks see every write, from many goroutines. Either may be nil.
type Hooks struct {
	// Before returns the error to refuse a write with, or nil to let it go on to the traps and the API server.
	Before func(Call) *apierrors.StatusError
	// After gets the status that the write was answered with, or 0 if it had no answer.
	After func(call Call, status int)
}

// SetHooks applies to the writes that arrive from now on.
func (t *Tap) SetHooks(hooks Hooks) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hooks = hooks
}

func (t *Tap) serveHooked(w http.ResponseWriter, call Call, pass func(http.ResponseWriter)) {
	t.mu.Lock()
	hooks := t.hooks
	t.mu.Unlock()
	reply := &statusWriter{ResponseWriter: w}
	if hooks.After != nil {
		defer func() { hooks.After(call, reply.status) }()
	}
	var refusal *apierrors.StatusError
	if hooks.Before != nil {
		refusal = hooks.Before(call)
	}
	if refusal == nil {
		pass(reply)
		return
	}
	status := refusal.Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	reply.Header().Set("Content-Type", "application/json")
	reply.WriteHeader(int(status.Code))
	_ = json.NewEncoder(reply).Encode(status) // It fails only if the operator has left.
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}
