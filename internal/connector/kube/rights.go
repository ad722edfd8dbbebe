package kube

import (
	"cmp"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// MissingRights says what the operator may not do, with the RBAC rule that would let it.
func MissingRights(resource schema.GroupResource, verbs ...string) string {
	group, list := cmp.Or(resource.Group, `""`), strings.Join(verbs, ", ")
	return fmt.Sprintf("The operator may not %s %s. Add this rule to a role bound to its ServiceAccount: "+
		"{apiGroups: [%s], resources: [%s], verbs: [%s]}", list, resource, group, resource.Resource, list)
}

// lacksRight tells the authorizer's 403 from that of a quota or an admission policy. Only its wording differs.
func lacksRight(err error, verb string) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), `" cannot `+verb+` resource "`)
}
