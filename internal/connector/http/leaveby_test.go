package http

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
)

func TestACallThatConnectsTooLateDoesNotLeave(t *testing.T) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
	defer server.Close()
	client, err := New(t.Context(), &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{URL: server.URL}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	call := func(leaveBy time.Time) error {
		_, err := client.send(t.Context(), &v1alpha1.RenderedHTTP{Method: http.MethodPost, URL: server.URL}, "",
			leaveBy)
		return err
	}
	if err := call(time.Now()); !errors.Is(err, connector.ErrNotSent) {
		t.Errorf("late: got %v", err)
	}
	if err := call(time.Now().Add(time.Hour)); err != nil || calls.Load() != 1 {
		t.Errorf("in time: got %v, and %d calls in all", err, calls.Load())
	}
}
