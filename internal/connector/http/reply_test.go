package http

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"testing"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestRetryAfterInEveryForm(t *testing.T) {
	now := time.Date(2026, time.September, 1, 9, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"120":                           2 * time.Minute,
		"2.5":                           2500 * time.Millisecond,
		"99999999999":                   time.Hour,
		"Tue, 01 Sep 2026 09:10:00 GMT": 10 * time.Minute,
		"Wed, 02 Sep 2026 09:00:00 GMT": time.Hour,
		"Tue, 01 Sep 2026 08:00:00 GMT": 0,
		"-1":                            0,
		"NaN":                           0,
		"":                              0,
	} {
		if got := retryAfter(value, now); got != want {
			t.Errorf("Retry-After %q: got %v, want %v", value, got, want)
		}
	}
}

func TestARateLimitLastsUntilItsReset(t *testing.T) {
	now := time.Unix(1800000000, 0)
	for _, c := range []struct {
		status  int
		headers []string
		want    time.Duration
	}{
		{403, []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "1800000090"}, 90 * time.Second},
		{429, []string{"X-Rate-Limit-Remaining", "0", "X-Rate-Limit-Reset", "1800000090000"}, 90 * time.Second},
		{429, []string{"RateLimit-Remaining", "0", "RateLimit-Reset", "90"}, 90 * time.Second},
		{429, []string{"RateLimit-Remaining", "0", "RateLimit-Reset", "90", "Retry-After", "5"}, 5 * time.Second},
		{429, []string{"RateLimit-Remaining", "0", "RateLimit-Reset", "1900000000"}, time.Hour},
		{429, []string{"RateLimit-Remaining", "0", "RateLimit-Reset", "1700000000"}, 0},
		{403, []string{"RateLimit-Remaining", "7", "RateLimit-Reset", "90"}, 0},
		{404, []string{"RateLimit-Remaining", "0", "RateLimit-Reset", "90"}, 0},
		{403, []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "1800000090",
			"Date", now.Add(time.Minute).UTC().Format(http.TimeFormat)}, 30 * time.Second},
	} {
		response := &http.Response{StatusCode: c.status, Header: http.Header{}}
		for i := 0; i < len(c.headers); i += 2 {
			response.Header.Set(c.headers[i], c.headers[i+1])
		}
		if got := pauseAskedBy(response, nil, now); got != c.want {
			t.Errorf("%d %q: got %v, want %v", c.status, c.headers, got, c.want)
		}
	}
}

func TestAReplyThatIsCompressedUnaskedIsReadWithinTheLimit(t *testing.T) {
	for _, size := range []int{0, 10, v1alpha1.MaxReplyBytes + 1} {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		if _, err := writer.Write(make([]byte, size)); err != nil || writer.Close() != nil {
			t.Fatal(err)
		}
		reply := ReadReply(&http.Response{
			Header: http.Header{"Content-Encoding": {"gzip"}}, ContentLength: -1, Body: io.NopCloser(&packed),
		})
		if len(reply.Body) != min(size, v1alpha1.MaxReplyBytes) || reply.Incomplete != (size > v1alpha1.MaxReplyBytes) {
			t.Errorf("%d bytes: read %d, incomplete: %t", size, len(reply.Body), reply.Incomplete)
		}
	}
}
