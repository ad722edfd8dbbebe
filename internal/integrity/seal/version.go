package seal

import (
	"strconv"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// versionMark joins a key's ID and the operator's schema version in a seal's keyID. In that field the MAC covers the
// version and no older CRD prunes it. The first release reads the whole as a key that it lacks, and so waits.
const versionMark = ":schema-"

// KeyOf is the ID of the key that a seal's keyID names.
func KeyOf(keyID string) string {
	id, _, _ := strings.Cut(keyID, versionMark)
	return id
}

// SchemaVersion is that of the operator that made a seal, or 0 if it names none.
func SchemaVersion(seal *v1alpha1.Seal) int {
	if seal == nil {
		return 0
	}
	_, number, _ := strings.Cut(seal.KeyID, versionMark)
	version, _ := strconv.Atoi(number)
	return version
}
