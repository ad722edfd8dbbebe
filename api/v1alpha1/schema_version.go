package v1alpha1

// `make generate` rewrites both constants when a kind's schema changes.
const (
	// SchemaVersion numbers what this build stores. A replica works only under CRDs of its own version. Raise it by
	// hand when anything else that replicas share changes its form or meaning, such as a ConfigMap's content.
	SchemaVersion = 3
	// SchemaDigest is the digest of the schemas that SchemaVersion stands for.
	SchemaDigest = "7e11bc0bd3abf22d0576774408091e58"
)
