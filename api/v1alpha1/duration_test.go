package v1alpha1

import (
	"testing"
	"time"
)

func TestDurationOr(t *testing.T) {
	const day, fallback = 24 * time.Hour, time.Nanosecond
	for text, want := range map[Duration]time.Duration{
		"90s": 90 * time.Second, "0s": 0, "7d": 7 * day, "1.5d": 36 * time.Hour, "2w": 14 * day, "0d": 0,
		"1w2d3h4m": 9*day + 3*time.Hour + 4*time.Minute, "1h1d": 25 * time.Hour, "9999d9999d9999d9999d": 4 * 9999 * day,
		"": fallback, "d": fallback, "1..d": fallback, "7 days": fallback,
	} {
		if got := text.Or(fallback); got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}
