package audit

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// memory is what the lines so far have said of each request and grant: for each thing that never changes once it is
// set, a hash of its first value. The hashes are short, so that a million records fit in about 50 MiB. Nobody can aim
// at a collision, since the seed is secret and new for each run.
type memory struct {
	seed maphash.Seed
	// A request's usualFacts are a row in pages, and rows has its number. other has an entry for each fact besides.
	rows  map[shortID]int32
	pages []*[pageRows][len(usualFacts)]shortHash
	other map[shortID]shortHash
}

const pageRows = 400

var usualFacts = [...]string{"digest", "binding", "ending", "attempt 1", "record"}

type (
	// shortID is not a uint64, which a map would pad.
	shortID [2]uint32
	// shortHash is zero only for a fact that is not set.
	shortHash uint32
)

type fact struct {
	name  string
	value shortHash
}

func newMemory() *memory {
	return &memory{seed: maphash.MakeSeed(), rows: map[shortID]int32{}, other: map[shortID]shortHash{}}
}

func (m *memory) id(owner, name string) shortID {
	hash := maphash.Comparable(m.seed, [2]string{owner, name})
	return shortID{uint32(hash), uint32(hash >> 32)}
}

func (m *memory) rowOf(owner string) *[len(usualFacts)]shortHash {
	id := m.id(owner, "")
	number, has := m.rows[id]
	if !has {
		number = int32(len(m.rows))
		m.rows[id] = number
		if number%pageRows == 0 {
			m.pages = append(m.pages, new([pageRows][len(usualFacts)]shortHash))
		}
	}
	return &m.pages[number/pageRows][number%pageRows]
}

func (m *memory) hashText(text string) shortHash {
	return max(1, shortHash(maphash.String(m.seed, text)))
}

// hash is for parts of a record that has a digest, so they have a canonical form.
func (m *memory) hash(value any) shortHash {
	canonical, _ := binding.Canonical(value)
	return m.hashText(string(canonical))
}

// settle notes a fact's value if it has none, and returns the one that it has. With zero it only reads.
func (m *memory) settle(owner string, f fact) shortHash {
	if slot := slices.Index(usualFacts[:], f.name); slot >= 0 {
		row := m.rowOf(owner)
		row[slot] = cmp.Or(row[slot], f.value)
		return row[slot]
	}
	id := m.id(owner, f.name)
	value := cmp.Or(m.other[id], f.value)
	if value != 0 {
		m.other[id] = value
	}
	return value
}

func (m *memory) agrees(owner string, f fact) bool { return m.settle(owner, f) == f.value }

// factsOf lists what every record of the same request must agree on: the binding and grant, the ending, each finding
// and answered attempt, and the complete record but for a late answer or lookup. A restored one may differ in all.
// The record must have passed Check. Any number of goroutines may call it.
func (m *memory) factsOf(record *Record) (facts []fact) {
	if record.Restored {
		return nil
	}
	add := func(name string, value any) { facts = append(facts, fact{name, m.hash(value)}) }
	var bound v1alpha1.Hash
	if record.Subject != nil {
		bound = record.Subject.Digest
		add("binding", []any{bound, record.Grant})
	}
	if record.Phase.Final() {
		add("ending", record.Phase)
	}
	for i, finding := range record.Findings {
		add(fmt.Sprint("finding ", i), finding)
	}
	if record.Unresolved() {
		return facts
	}
	// The binding's digest stands for the subject and the view, which are most of a record.
	rest := *record
	rest.Subject, rest.View, rest.Digest = nil, nil, bound
	// A lift comes after the ending, and only once.
	if rest.Lift = nil; record.Lift != nil {
		add("lift", record.Lift)
	}
	byLookup := func(finding v1alpha1.Finding) bool { return finding.Witness == v1alpha1.WitnessLookup }
	rest.Attempts, rest.Findings = nil, slices.DeleteFunc(slices.Clone(record.Findings), byLookup)
	for _, attempt := range record.Attempts {
		if attempt.AnsweredAt != nil {
			add(fmt.Sprint("attempt ", attempt.Number), attempt)
		}
		attempt.Result, attempt.Witness, attempt.AnsweredAt, attempt.Message = "", "", nil, ""
		rest.Attempts = append(rest.Attempts, attempt)
	}
	add("record", &rest)
	return facts
}

// add holds a record to the earlier lines, and reports whether it only repeats one.
func (m *memory) add(record *Record, facts []fact) (repeat bool, err error) {
	if err := m.addGrant(record); err != nil {
		return false, err
	}
	first := fact{"digest", m.hashText(record.Digest)}
	known := func(name string) shortHash { return m.settle(record.Key, fact{name: name}) }
	if known(first.name) == first.value || known(record.Digest) != 0 {
		return true, nil
	}
	for _, f := range facts {
		if !m.agrees(record.Key, f) {
			return false, errors.New("an earlier line holds a different record of the same request")
		}
	}
	if !m.agrees(record.Key, first) {
		m.settle(record.Key, fact{record.Digest, 1})
	}
	return false, nil
}

// addGrant refuses a use that another request has spent, and a grant that differs from its earlier lines.
func (m *memory) addGrant(record *Record) error {
	if record.Grant == nil {
		return nil
	}
	grant, common := record.Grant, *record.Grant
	common.Use, common.Groups = 0, nil
	terms := m.hash([]any{common, record.Tenant, record.Origin.Action, record.Origin.Principal.Username})
	switch owner := string(grant.UID); {
	case !m.agrees(owner, fact{"terms", terms}):
		return fmt.Errorf("an earlier line gives grant %q another maker, requester, action or limit", grant.Name)
	case !m.agrees(owner, fact{fmt.Sprint("use ", grant.Use), m.hashText(record.Key)}):
		return fmt.Errorf("an earlier line spends use %d of grant %q on another request", grant.Use, grant.Name)
	}
	return nil
}
