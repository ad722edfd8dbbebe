package snapshot

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Dependency names something that a request's fate depends on.
type Dependency struct {
	Subject         Subject
	Kind            schema.GroupVersionKind
	Namespace, Name string
}

// Subject is the sort of thing that a Dependency names.
type Subject int

// The subjects. A change to one of the exported ones wakes its readers.
const (
	Definition Subject = iota
	// Policies has no name, since a new policy may concern any request.
	Policies
	// Provider stands for its Secrets too.
	Provider
	Tenant
	Object
	// Refusals and Unknowns are named by a lookup key.
	Refusals
	Unknowns
	// Approvers is named by a user name.
	Approvers
	// Keyring is the Secret with the installation's keys.
	Keyring
	requestRight
	personhood
	budgetSum
	refusalSearch
	unknownSearch
	record
)
