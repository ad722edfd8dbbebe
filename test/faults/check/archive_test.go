package check_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"actiongate.dev/actiongate/test/faults/check"
)

const (
	anchor       = "configmaps/" + check.OperatorNamespace + "/actiongate-archive "
	requestKey   = "actiongate.dev/actionrequests/n/r"
	operationKey = "actiongate.dev/operations/n/r"
	soundEntry   = `{"tenant":"n","request":"r","digest":"d0","key":"key","origin":{"uid":"R"},$SUBJECT,` +
		`"phase":"CONFIRMED","receipt":{"id":"msg"},$ANSWERED}`
	refusalEntry = `{"tenant":"n","request":"r","digest":"d1","origin":{"uid":"S"},"phase":"CONFLICT","reason":"KeyReused"}`
)

// checkpoint is that of a log whose digests are d0, d1 and so on. The hashes are the library's, not the checker's.
func checkpoint(size int64, reason string) string {
	var stored []tlog.Hash
	hashes := tlog.HashReaderFunc(func(indexes []int64) (found []tlog.Hash, _ error) {
		for _, index := range indexes {
			found = append(found, stored[index])
		}
		return found, nil
	})
	for i := range size {
		added, _ := tlog.StoredHashes(i, fmt.Append(nil, "d", i), hashes)
		stored = append(stored, added...)
	}
	root, _ := tlog.TreeHash(size, hashes)
	return anchor + fmt.Sprintf(`{"data":{"checkpoint":"log\n%d\n%s\n","reason":%q}}`, size, root, reason)
}

func askedAgain(message, status string) string {
	request := strings.NewReplacer(`"R"`, `"S"`, "Hello", message).Replace(expand("$REQUEST"))
	return requestKey + " {" + request + `},"status":` + status + "}"
}

func TestTheArchivesRuleFindsEachPlantedFlaw(t *testing.T) {
	const storedResult = `{"phase":"CONFIRMED","receipt":{"id":"msg"}}`
	const refusal = `{"phase":"CONFLICT","reason":"KeyReused"}`
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	throughout := func(reason string, kept int) func(*check.Archive) {
		return func(a *check.Archive) {
			a.Troubles = []check.Trouble{{Reason: reason, From: start, To: start.Add(time.Hour), Kept: kept}}
		}
	}
	logged := checkpoint(1, "")
	leaves := []string{logged, requestKey, operationKey}
	after := func(lines ...string) []string { return slices.Concat(leaves, lines) }
	named := func(reason string) []string { return slices.Concat([]string{checkpoint(1, reason)}, leaves) }
	for name, c := range map[string]struct {
		lines, entries []string
		madeAt         string
		edit           func(*check.Archive)
		want           string
	}{
		"nothing":           {lines: leaves},
		"the stored result": {lines: after(askedAgain("Hello", storedResult))},
		"a refusal":         {lines: after(askedAgain("Bye", refusal), checkpoint(2, "")), entries: []string{soundEntry, refusalEntry}},

		"no entry":           {lines: []string{checkpoint(0, "")}, entries: []string{}, want: "lacks its last record"},
		"an entry twice":     {lines: []string{logged}, entries: []string{soundEntry, soundEntry}, want: "repeats"},
		"another receipt":    {lines: leaves, entries: []string{strings.Replace(soundEntry, "msg", "other", 1)}, want: "never did"},
		"nobody's entry":     {lines: leaves, entries: []string{soundEntry, refusalEntry}, want: "accounts for"},
		"a refusal unlogged": {lines: after(askedAgain("Bye", refusal)), want: "has the entries []"},

		"an Operation deleted early": {lines: []string{operationKey, logged}, want: "its Operation was deleted when"},
		"a request deleted early":    {lines: []string{requestKey, logged}, want: "the request was deleted when"},
		"a deletion by nobody":       {lines: leaves, edit: func(a *check.Archive) { a.Removals = nil }, want: "no operator"},
		"a refusal deleted early":    {lines: after(askedAgain("Bye", refusal), requestKey), entries: []string{soundEntry, refusalEntry}, want: "a refused request was deleted"},

		"a second Operation":       {lines: after(operationKey + ` {"metadata":{"uid":"P"},"spec":{"key":"other"}}`), want: "taken for free"},
		"a result for other words": {lines: after(askedAgain("Bye", storedResult)), want: `not "KeyReused"`},
		"another result":           {lines: after(askedAgain("Hello", `{"phase":"DENIED"}`)), want: `not "CONFIRMED`},

		"a checkpoint of another log": {lines: leaves, entries: []string{strings.Replace(soundEntry, "d0", "x", 1)}, want: "not of the log"},
		"a log that is cut short":     {lines: after(checkpoint(2, "")), want: "not of the log"},
		"an export that fails":        {lines: leaves, edit: func(a *check.Archive) { a.Unverified = "no" }, want: "does not verify"},

		"a trouble that is named":    {lines: named(check.ArchiveFull), edit: throughout(check.ArchiveFull, 0)},
		"a trouble that is misnamed": {lines: named(check.ArchiveReadOnly), edit: throughout(check.ArchiveFull, 0), want: "never said"},
		"a trouble that stays":       {lines: after(checkpoint(1, check.ArchiveFull)), want: "still says"},
		"a deletion of what is kept": {lines: named(check.ArchiveRolledBack), edit: throughout(check.ArchiveRolledBack, 1)},
		"a deletion of what is lost": {lines: named(check.ArchiveRolledBack), edit: throughout(check.ArchiveRolledBack, 0), want: "lacked it"},
		"an old request is sent":     {lines: named(check.ArchiveUnavailable), edit: throughout(check.ArchiveUnavailable, 0)},
		"a new request is sent":      {lines: named(check.ArchiveUnavailable), edit: throughout(check.ArchiveUnavailable, 0), madeAt: "2030-01-01T00:00:04Z", want: "made and tried"},
	} {
		text := edit(t, sound, "afterwards", strings.Join(c.lines, "\n"))
		if c.madeAt != "" {
			text = edit(t, text, `"action":"blind"`, `"action":"blind","seal":{"time":"`+c.madeAt+`"}`)
		}
		history, log := replay(t, text)
		// The sound history's Operation has no UID.
		asked := start.Add(time.Minute)
		log.Archive = &check.Archive{Removals: map[string]time.Time{"R": asked, "": asked}}
		if c.entries == nil {
			c.entries = []string{soundEntry}
		}
		entries := strings.ReplaceAll(expand("["+strings.Join(c.entries, ",")+"]"), "$BEGAN", "2030-01-01T00:00:08Z")
		if err := json.Unmarshal([]byte(entries), &log.Archive.Entries); err != nil {
			t.Fatal(err)
		}
		if c.edit != nil {
			c.edit(log.Archive)
		}
		got := history.Check(log)
		found := slices.ContainsFunc(got, func(v check.Violation) bool {
			return v.Rule == check.Archived && strings.Contains(v.Detail, c.want)
		})
		if c.want == "" && len(got) > 0 || c.want != "" && !found {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyAnArchiveExcusesADeletedOperation(t *testing.T) {
	expect(t, "no archive", edit(t, sound, "afterwards", operationKey), check.Settles)
}

func TestTheCheckerComputesTheRootOfATreeOfAnySize(t *testing.T) {
	var lines []string
	archive := &check.Archive{}
	for size := range int64(20) {
		lines = append(lines, checkpoint(size+1, ""))
		archive.Entries = append(archive.Entries, check.Entry{Digest: fmt.Sprint("d", size)})
	}
	history, _ := replay(t, strings.Join(lines, "\n"))
	if got := fmt.Sprint(history.CheckArchive(check.Log{Archive: archive})); strings.Contains(got, "not of the log") {
		t.Error(got)
	}
}
