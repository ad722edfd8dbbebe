package check

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
)

// Digest is a hash of all that the checker knows of a run, so that two runs can be compared.
func (h *History) Digest(log Log) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	hash := sha256.New()
	// A history holds only plain values, so it encodes.
	_ = json.NewEncoder(hash).Encode([]any{
		log, h.requests.inOrder(), h.approvals.inOrder(), h.operations.inOrder(), h.quotes.inOrder(),
		h.customers.inOrder(), h.policies.inOrder(), h.leases.inOrder(), h.freezes.inOrder(), h.grants.inOrder(),
		h.definitions.inOrder(),
	})
	return hex.EncodeToString(hash.Sum(nil))
}

// inOrder lists each name, followed by its timeline.
func (all timelines[T]) inOrder() (list []any) {
	for _, name := range slices.SortedFunc(maps.Keys(all), Name.Compare) {
		list = append(list, name, all[name])
	}
	return list
}
