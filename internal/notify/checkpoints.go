package notify

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/store/anchor"
)

const (
	// EventCheckpoint is a signed checkpoint of the archive. Every durable channel gets it, whatever its filters.
	EventCheckpoint v1alpha1.NotificationEvent = "Checkpoint"
	// checkpointInterval is the least time between two checkpoints for one channel.
	checkpointInterval = time.Minute
)

// Checkpoints picks which of the archive's checkpoints one channel is sent. Each extends those before it, so any but
// the last may be skipped.
type Checkpoints struct{ picked Notice }

// Add gives a survey the checkpoint to send, and a newer one that is due later. head may be nil.
func (c *Checkpoints) Add(survey *Survey, head *corev1.ConfigMap, now time.Time) {
	if head == nil || head.Data[anchor.CheckpointEntry] == "" {
		return
	}
	id := binding.Short(binding.HashOf("checkpoint", head.Data[anchor.CheckpointEntry]), 32)
	newest := Notice{
		Occurrence: Occurrence{Event: EventCheckpoint, Of: id}, Object: head, AllTenants: true,
		Due: latest(now, c.picked.Due.Add(checkpointInterval)),
	}
	switch {
	case newest.Occurrence == c.picked.Occurrence:
	case newest.Due.After(now):
		survey.Notices = append(survey.Notices, newest)
	default:
		c.picked = newest
	}
	survey.Notices = append(survey.Notices, c.picked)
}
