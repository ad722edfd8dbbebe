package doctor

import (
	"context"
	"fmt"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
)

// checkVersions compares the CRDs with each other and with the plugin. probeWebhooks finds an operator that differs.
func (e *examination) checkVersions(ctx context.Context) error {
	installed, err := upgrade.Installed(ctx, e.client)
	if err != nil {
		return err
	}
	e.schemaVersion = installed[upgrade.RequestsCRD]
	requests := installed.Describe(upgrade.RequestsCRD)
	if other := installed.Mismatch(e.schemaVersion); other != "" {
		e.mixedCRDs = true
		e.report(Finding{SeverityError, VersionMismatch, "CustomResourceDefinitions",
			fmt.Sprintf("No operator works under these: %s, and %s.", installed.Describe(other), requests),
			"Apply the CRDs of one release. After a rollback, delete the CRDs of kinds that only the newer release has."})
	} else if e.schemaVersion != v1alpha1.SchemaVersion {
		e.report(Finding{SeverityWarning, VersionMismatch, "kubectl-actiongate",
			fmt.Sprintf("%s, and this plugin has version %d, so other findings may be wrong.",
				requests, v1alpha1.SchemaVersion),
			"Use the plugin of the installed release."})
	}
	return nil
}

// awaitsUpgrade is also true of a request that a rollback left behind, whose status the operator can't write.
func (e *examination) awaitsUpgrade(request *v1alpha1.ActionRequest) bool {
	leftBehind := e.schemaVersion > 0 && upgrade.SealedBy(request) > e.schemaVersion
	return !request.Status.Phase.Final() && (leftBehind || request.Status.Reason == v1alpha1.ReasonUpgradePending)
}
