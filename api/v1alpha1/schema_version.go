package v1alpha1

// `make generate` rewrites both constants when a kind's schema changes.
const (
	// SchemaVersion numbers what this build stores. A replica works only under CRDs of its own version. Raise it by
	// hand when anything else that replicas share changes its form or meaning, such as a ConfigMap's content.
	SchemaVersion = 6
	// SchemaDigest is the digest of the schemas that SchemaVersion stands for.
	SchemaDigest = "7af0f42fe7c0b0623703b1bd3aa414cd"
)
