package check

// The situations that give the rule Archived something to judge.
const (
	sawLeft           = "a request leaves for the archive"
	sawStoredResult   = "a request under an archived name gets the stored result"
	sawNameRefused    = "a request under an archived name is refused"
	sawAwaitsDatabase = "a request waits for an archive that is away"
	sawAwaitsEntries  = "a request waits for an archive that was rolled back"
)

// ArchiveSituations lists them all.
var ArchiveSituations = []string{sawLeft, sawStoredResult, sawNameRefused, sawAwaitsDatabase, sawAwaitsEntries}

func (h *History) noteArchive(name Name, note func(string, bool)) {
	left, hasLeft := h.operations[name].first(func(v Version[Operation]) bool { return v.Deleted })
	note(sawLeft, hasLeft)
	for _, v := range h.requests[name] {
		status := v.Object.Status
		note(sawAwaitsDatabase, status.Reason == ArchiveUnavailable)
		note(sawAwaitsEntries, status.Reason == ArchiveRolledBack)
		answered := hasLeft && v.Revision > left.Revision && !v.Deleted && Final(status.Phase)
		note(sawStoredResult, answered && status.Phase == Confirmed)
		note(sawNameRefused, answered && status.Reason == reasonKeyReused)
	}
}
