package apitap

import (
	"io"
	"net/http"
	"path"
	"sync"
	"time"
)

// Lag holds back a tap's watch events, while other calls go through. No event is lost or reordered.
type Lag struct {
	mu sync.Mutex
	// until maps a resource to the time when its events flow again.
	until map[string]time.Time
}

// Lag must be called before an operator uses the tap.
func (t *Tap) Lag() *Lag {
	lag := &Lag{until: map[string]time.Time{}}
	t.proxy.ModifyResponse = func(response *http.Response) error {
		if url := response.Request.URL; url.Query().Get("watch") == "true" {
			response.Body = laggingBody{response.Body, lag, path.Base(url.Path)}
		}
		return nil
	}
	return lag
}

// Freeze stops the events of a resource, such as "approvals", for a time.
func (l *Lag) Freeze(resource string, length time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.until[resource] = time.Now().Add(length)
}

// Thaw lets all events flow again.
func (l *Lag) Thaw() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.until)
}

func (l *Lag) left(resource string) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Until(l.until[resource])
}

type laggingBody struct {
	io.ReadCloser
	lag      *Lag
	resource string
}

func (b laggingBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	const thawPoll = 50 * time.Millisecond
	for left := b.lag.left(b.resource); left > 0; left = b.lag.left(b.resource) {
		time.Sleep(min(left, thawPoll))
	}
	return n, err
}
