package v1alpha1

import (
	"regexp"
	"time"
)

// Duration is a length of time in w, d, h, m, s or ms, such as 90s, 1h30m or 7d. A day is 24h, and a week 7d.
// It is kept as text, so that one bad value can't make a whole list unreadable.
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:Pattern=`^([0-9]{1,5}(\.[0-9]{1,9})?(h|m|s|ms)|[0-9]{1,4}(\.[0-9]{1,9})?d|[0-9]{1,3}(\.[0-9]{1,9})?w){1,4}$`
type Duration string

// daysOrWeeks matches the units that time.ParseDuration lacks. The pattern above keeps their sum from overflowing.
var daysOrWeeks = regexp.MustCompile(`[0-9.]+[dw]`)

// Or returns the duration, or fallback where none is set.
func (d Duration) Or(fallback time.Duration) time.Duration {
	parsed, err := time.ParseDuration(daysOrWeeks.ReplaceAllStringFunc(string(d), inHours))
	if err != nil {
		return fallback
	}
	return parsed
}

func inHours(term string) string {
	number, unit := term[:len(term)-1], term[len(term)-1]
	hours, err := time.ParseDuration(number + "h")
	switch {
	case err != nil:
		return term
	case unit == 'w':
		return (7 * 24 * hours).String()
	default:
		return (24 * hours).String()
	}
}

// Defaults of the durations that may be left out.
const (
	DefaultExpiresAfter = 24 * time.Hour
	DefaultSettleAfter  = 5 * time.Minute
	DefaultPollInterval = time.Minute
	DefaultTimeout      = 30 * time.Second
)
