package http

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// maxRetryAfter keeps one reply from silencing a Provider for days.
const maxRetryAfter = time.Hour

// Reply is a Provider's answer.
type Reply struct {
	Status int
	// Headers has lower-case names. The values of a repeated header are joined with commas.
	Headers map[string]string
	Body    []byte
	// Incomplete is true where the body was cut off, or was longer than v1alpha1.MaxReplyBytes.
	Incomplete bool
	// RetryAfter is how long the Provider asked to be left alone.
	RetryAfter time.Duration
}

func readReply(response *http.Response) *Reply {
	body, err := io.ReadAll(io.LimitReader(response.Body, v1alpha1.MaxReplyBytes+1))
	reply := &Reply{
		Status:     response.StatusCode,
		Headers:    make(map[string]string, len(response.Header)),
		Body:       body[:min(len(body), v1alpha1.MaxReplyBytes)],
		Incomplete: err != nil || len(body) > v1alpha1.MaxReplyBytes,
		RetryAfter: retryAfter(response.Header.Get("Retry-After"), time.Now()),
	}
	for name, values := range response.Header {
		reply.Headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	return reply
}

// retryAfter reads both forms of the header: seconds, and a date.
func retryAfter(value string, now time.Time) time.Duration {
	// The standard has only whole seconds, but some providers send 2.0.
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(date.Sub(now), 0), maxRetryAfter)
	}
	return 0
}
