package access

import (
	"fmt"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
)

// PersonUID identifies a user under any name. It is empty where only the name can tell people apart.
// On EKS a name ends in a session name that the caller picks, so names alone would let one person pass for several.
func (r *Reviewer) PersonUID(user authenticationv1.UserInfo) string {
	if slices.Contains(r.SharedUIDs, user.UID) {
		return ""
	}
	return user.UID
}

// SamePerson reports whether two users are one person. why explains it where their names differ.
func (r *Reviewer) SamePerson(a, b authenticationv1.UserInfo) (same bool, why string) {
	if a.Username == b.Username {
		return true, ""
	}
	if uid := r.PersonUID(a); uid == "" || uid != b.UID {
		return false, ""
	}
	return true, fmt.Sprintf("%s and %s have one UID, so they are one person. "+
		"If people share it under names that they can't choose, as with single sign-on, "+
		"the platform team can start the operator with --shared-uids=%s.", a.Username, b.Username, a.UID)
}
