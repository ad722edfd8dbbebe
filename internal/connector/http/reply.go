package http

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// secondaryLimitPause is what GitHub asks for where no header gives a time. It may ban a client that goes on.
const secondaryLimitPause = time.Minute

// ReadReply reads a response, up to the limit on a reply.
func ReadReply(response *http.Response) *effect.Reply {
	body, err := readBody(response)
	reply := &effect.Reply{
		Status:     response.StatusCode,
		Headers:    make(map[string]string, len(response.Header)),
		Body:       body[:min(len(body), v1alpha1.MaxReplyBytes)],
		Incomplete: err != nil || len(body) > v1alpha1.MaxReplyBytes,
		RetryAfter: pauseAskedBy(response, body, time.Now()),
	}
	for name, values := range response.Header {
		reply.Headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	return reply
}

// readBody unpacks a reply that is compressed though the gate didn't ask for that.
func readBody(response *http.Response) (body []byte, err error) {
	reader := response.Body
	if strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") && response.ContentLength != 0 {
		if reader, err = gzip.NewReader(reader); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(reader, v1alpha1.MaxReplyBytes+1))
}

// pauseAskedBy reads Retry-After or, from a refusal, when its rate limit ends.
func pauseAskedBy(response *http.Response, body []byte, now time.Time) time.Duration {
	header := response.Header
	// A time in a reply is by the provider's clock.
	if date, err := http.ParseTime(header.Get("Date")); err == nil {
		now = date
	}
	limited := response.StatusCode == http.StatusForbidden || response.StatusCode == http.StatusTooManyRequests
	if value := header.Get("Retry-After"); value != "" || !limited {
		return retryAfter(value, now)
	}
	for _, prefix := range []string{"X-RateLimit-", "X-Rate-Limit-", "RateLimit-"} {
		if header.Get(prefix+"Remaining") == "0" {
			return untilReset(header.Get(prefix+"Reset"), now)
		}
	}
	if bytes.Contains(body, []byte("secondary rate limit")) {
		return secondaryLimitPause
	}
	return 0
}

// untilReset reads the three forms in use: a Unix time in seconds, one in milliseconds, and seconds from now.
func untilReset(value string, now time.Time) time.Duration {
	const unixSeconds, unixMilliseconds = 1e9, 1e12 // Both are in 2001.
	reset, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return 0
	}
	if reset >= unixMilliseconds {
		reset /= 1000
	}
	if reset >= unixSeconds {
		reset -= float64(now.Unix())
	}
	return pauseOf(reset)
}

func pauseOf(seconds float64) time.Duration {
	if seconds > 0 {
		return time.Duration(min(seconds, effect.MaxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}

// retryAfter reads both forms of the header: seconds, and a date.
func retryAfter(value string, now time.Time) time.Duration {
	// The standard has only whole seconds, but some providers send 2.0.
	if seconds, err := strconv.ParseFloat(value, 64); err == nil {
		return pauseOf(seconds)
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(date.Sub(now), 0), effect.MaxRetryAfter)
	}
	return 0
}
