package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/store/anchor"
)

// deletionWebhook is shipped to be skipped while no operator answers, which suits only a cluster with no archive.
const deletionWebhook = "validate-actionrequest-deletion.actiongate.dev"

var archiveFixes = map[v1alpha1.Reason]string{
	v1alpha1.ReasonArchiveUnavailable: "Check the database, the network, --archive-url and PGPASSWORD. " +
		"New requests wait meanwhile.",
	v1alpha1.ReasonArchiveFull:     "Give the database more room.",
	v1alpha1.ReasonArchiveReadOnly: "Point --archive-url at the primary, or let the database take writes.",
	v1alpha1.ReasonArchiveDamaged: "Restore the database from a backup, with the Secret " + anchor.SecretName +
		" that goes with it. New requests wait meanwhile.",
	v1alpha1.ReasonKeyUnavailable: "Restore Secret " + anchor.SecretName + " from a backup.",
}

// checkArchive passes on what the operator has found, under the same reason. It needs no way into the database.
func (e *examination) checkArchive(ctx context.Context) error {
	namespace := e.operatorNamespace()
	subject := "ConfigMap " + namespace + "/" + anchor.ConfigMapName
	state, err := anchor.Read(ctx, e.client, namespace)
	if errors.Is(err, anchor.ErrInvalid) {
		e.report(Finding{SeverityError, Problem(v1alpha1.ReasonArchiveDamaged), subject, err.Error() + ".",
			"Undo the edit. New requests wait meanwhile."})
		return nil
	}
	if state == nil {
		return err
	}
	if state.Reason != "" {
		afterLoss := fmt.Sprintf("Bring back the database with all its %d entries; new requests wait meanwhile. "+
			"If they are lost for good, and their names may run again: kubectl annotate configmap %s -n %s %s=%[1]d",
			state.Checkpoint.N, anchor.ConfigMapName, namespace, anchor.AcceptLossAnnotation)
		e.report(Finding{SeverityError, Problem(state.Reason), subject,
			"No ended request leaves the cluster: " + state.Message + ".",
			cmp.Or(archiveFixes[state.Reason], afterLoss)})
	}
	for _, hook := range e.webhooks {
		if hook.Name == deletionWebhook && !mustFail(hook.ValidatingWebhook) {
			e.report(Finding{SeverityWarning, WebhookWeakened, hook.subject,
				"Webhook " + hook.Name + " is skipped while no operator answers, " +
					"so a request could be deleted then before the archive has its record.",
				"Set its failurePolicy to Fail, as the chart's archive.secretName and the component archive do."})
		}
	}
	return nil
}
