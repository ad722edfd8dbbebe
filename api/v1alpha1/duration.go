package v1alpha1

import "time"

// Duration is a length of time in h, m, s or ms, such as 90s, 5m or 1h30m.
// It is kept as text, so that one bad value can't make a whole list unreadable.
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:Pattern=`^([0-9]{1,5}(\.[0-9]{1,9})?(h|m|s|ms)){1,4}$`
type Duration string

// Or returns the duration, or fallback where none is set.
func (d Duration) Or(fallback time.Duration) time.Duration {
	parsed, err := time.ParseDuration(string(d))
	if err != nil {
		return fallback
	}
	return parsed
}

// Defaults of the durations that may be left out.
const (
	DefaultExpiresAfter = 24 * time.Hour
	DefaultSettleAfter  = 5 * time.Minute
	DefaultPollInterval = time.Minute
	DefaultTimeout      = 30 * time.Second
)
