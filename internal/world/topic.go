package world

import "k8s.io/apimachinery/pkg/runtime/schema"

// Topic names something that a request's fate depends on.
type Topic struct {
	Subject         Subject
	Kind            schema.GroupVersionKind
	Namespace, Name string
}

// Subject is the sort of thing that a Topic names.
type Subject int

// The subjects. Those in the plural are watched as a whole.
const (
	Definition Subject = iota
	Policies
	Provider
	Tenant
	Object
	Refusals
	Unknowns
	Approvers
	Credentials
	requestRight
	personhood
	budgetSum
	record
)
