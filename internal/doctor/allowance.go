package doctor

import (
	"context"
	"fmt"

	"actiongate.dev/actiongate/internal/store/allowance"
)

// AllowanceLow is an allowance of stored bytes that is used up, or soon will be.
const AllowanceLow Problem = "AllowanceLow"

func (e *examination) checkAllowances(ctx context.Context) error {
	report, err := allowance.Read(ctx, e.client, e.operatorNamespace())
	check := func(subject string, used, limit allowance.Bytes, flag string) {
		if limit == 0 || float64(used) < allowance.WarnAt*float64(limit) {
			return
		}
		severity, effect := SeverityWarning, "When it is used up, new requests are refused."
		if used >= limit {
			severity, effect = SeverityError, "New requests are refused."
		}
		e.report(Finding{severity, AllowanceLow, subject,
			fmt.Sprintf("Requests and their records take %s of an allowance of %s. %s",
				used.Rounded(), limit.Rounded(), effect),
			"In the operator's flags, " + allowance.Remedy + flag + "."})
	}
	for tenant, use := range report.Tenants {
		if e.Tenant == "" || e.Tenant == tenant {
			check("Namespace "+tenant, use.All, report.Limits.Tenant, "--tenant-allowance")
		}
	}
	check("all tenants", report.Total(), report.Limits.Total, "--total-allowance")
	return err
}
