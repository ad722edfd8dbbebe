package http

import (
	"testing"
	"time"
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
