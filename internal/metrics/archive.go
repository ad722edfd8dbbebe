package metrics

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"
	registry "sigs.k8s.io/controller-runtime/pkg/metrics"

	"actiongate.dev/actiongate/api/v1alpha1"
)

var (
	archiveTrouble = define(Gauge, "actiongate_archive_trouble", []string{"reason"},
		"1 for what is wrong with the archive, else 0. Nothing is deleted meanwhile.")
	archiveEntries = define(Gauge, "actiongate_archive_entries", nil,
		"Entries in the archive, by the cluster's checkpoint.")

	archiveReasons = []v1alpha1.Reason{
		v1alpha1.ReasonArchiveUnavailable, v1alpha1.ReasonArchiveFull, v1alpha1.ReasonArchiveReadOnly,
		v1alpha1.ReasonArchiveRolledBack, v1alpha1.ReasonArchiveDamaged, v1alpha1.ReasonKeyUnavailable,
	}
)

// Archive has the archive's gauges. They have no series until they are set, which only a leader does.
type Archive struct{ trouble, entries *prometheus.GaugeVec }

// NewArchive registers the gauges.
func NewArchive() (*Archive, error) {
	a := &Archive{archiveTrouble.gauge(), archiveEntries.gauge()}
	return a, errors.Join(registry.Registry.Register(a.trouble), registry.Registry.Register(a.entries))
}

// Set takes an empty reason if all is well.
func (a *Archive) Set(trouble v1alpha1.Reason, entries int64) {
	for _, reason := range archiveReasons {
		var value float64
		if reason == trouble {
			value = 1
		}
		a.trouble.WithLabelValues(string(reason)).Set(value)
	}
	a.entries.WithLabelValues().Set(float64(entries))
}
