package v1alpha1

import "time"

// AwaitedFor is how long after its end a request with AnnotationAwaited keeps its ending for its caller.
const AwaitedFor = 24 * time.Hour

// What can be wrong with the archive. New requests wait while it can't say whether their names are used, and nothing is
// deleted while it can't be written.
const (
	ReasonArchiveUnavailable Reason = "ArchiveUnavailable" // It can't be reached, or refuses the gate.
	ReasonArchiveFull        Reason = "ArchiveFull"        // Its disk is full.
	ReasonArchiveReadOnly    Reason = "ArchiveReadOnly"    // It takes no writes.
	ReasonArchiveRolledBack  Reason = "ArchiveRolledBack"  // It lacks entries that it had.
	ReasonArchiveDamaged     Reason = "ArchiveDamaged"     // It holds something that the gate did not write.
)
