package doctor

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/store/heartbeat"
)

// RollbackNoticed is the problem of a recent gap in the operator's heartbeat.
const RollbackNoticed Problem = "RollbackNoticed"

// gapShown is how long a gap is worth a warning.
const gapShown = 7 * 24 * time.Hour

func (e *examination) checkHeartbeat(ctx context.Context) error {
	stored, err := reader.Find[corev1.ConfigMap](ctx, e.client, e.operatorNamespace(), heartbeat.Name)
	if stored == nil {
		return err
	}
	// The operator's next beat turns a record that can't be decoded into a gap.
	if record, _ := heartbeat.Decode(stored); time.Since(record.Gap.Before) < gapShown {
		e.report(Finding{SeverityWarning, RollbackNoticed, "ConfigMap " + stored.Namespace + "/" + stored.Name,
			record.Gap.String() + " Older unfinished requests may already have been sent, and older grants have ended.",
			"Check each at its provider before you approve or resolve it, and make again any freeze or Reject " +
				"from that time. This warning goes after a week."})
	}
	return nil
}
