package policy

import (
	"slices"

	"actiongate.dev/actiongate/internal/integrity/binding"
)

// lookupKey is an index key. With it a request finds the refusals and unknown outcomes that affect it, and no others.
func lookupKey(parts ...string) string {
	return binding.Short(binding.HashOf("lookup key", parts...), 24)
}

// requesterKeys has a key for each place under the requester's name, and under their UID, since either may match.
func requesterKeys(scope []string, username, uid string, places []string) (keys []string) {
	for _, place := range places {
		keys = append(keys, lookupKey(slices.Concat(scope, []string{"name", username, place})...))
		if uid != "" {
			keys = append(keys, lookupKey(slices.Concat(scope, []string{"uid", uid, place})...))
		}
	}
	return keys
}
