package metrics

var (
	storedBytes = define(Gauge, "actiongate_stored_bytes", nil,
		"Size of the ActionRequests, Approvals and Operations in the cluster, open or ended.")
	allowanceUse = define(Gauge, "actiongate_allowance_used_ratio", []string{"scope"},
		"The part in use of an allowance of stored bytes: the fullest tenant's, or the total one. "+
			"At 1, new requests are refused.")
)

// Stored sets the bytes of this shard's tenants, and the parts in use of the allowances.
func (m *Metrics) Stored(bytes int64, fullestTenant, total float64) {
	m.storedBytes.WithLabelValues().Set(float64(bytes))
	m.allowanceUse.WithLabelValues("tenant").Set(fullestTenant)
	m.allowanceUse.WithLabelValues("total").Set(total)
}
