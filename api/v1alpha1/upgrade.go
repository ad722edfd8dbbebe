package v1alpha1

// LabelSchemaVersion, on each CRD, is the SchemaVersion of the release that it came with.
const LabelSchemaVersion = "actiongate.dev/schema-version"

// ReasonUpgradePending means that the replica and something stored are of different versions, so the replica leaves it
// alone.
const ReasonUpgradePending Reason = "UpgradePending"
