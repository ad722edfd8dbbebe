package approver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/safetext"
)

// Table holds every fact of its reviews exactly once for each: among Shared, in a column, or among a row's Extras.
type Table struct {
	// Shared are the facts that are the same in every row.
	Shared []Fact `json:"shared"`
	// Columns are the facts that differ, and that at least half of the rows have.
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
}

// Fact is one labelled value of a review, in full.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Column heads one value of each row.
type Column struct {
	Label string `json:"label"`
	// Also are the other facts that have this same value in every row, as an argument and its place in the call do.
	Also []string `json:"also,omitempty"`
}

// Row is one review.
type Row struct {
	// Number counts from 1.
	Number    int       `json:"number"`
	Request   string    `json:"request"`
	Approval  string    `json:"approval"`
	Digest    string    `json:"digest"`
	Terms     string    `json:"-"`
	ExpiresAt time.Time `json:"expiresAt"`
	// Cells has one entry for each column.
	Cells []Cell `json:"cells"`
	// Extras are the facts that most rows lack. As columns they would grow the table with the square of its rows.
	Extras []Fact `json:"extras,omitempty"`
	// Notes say how the row stands out from the others.
	Notes []string `json:"notes,omitempty"`
}

// Cell is one row's value in a column.
type Cell struct {
	Text   string `json:"text"`
	Absent bool   `json:"absent,omitempty"`
	// Note says how the value stands out in its column, if it does.
	Note string `json:"note,omitempty"`
}

// Shown is what a decision on the row is bound to.
func (r Row) Shown() Shown {
	return Shown{Name: kindApproval + "/" + r.Approval, Digest: r.Digest, Terms: r.Terms}
}

// FirstExpiry is when the first of the rows expires. There must be one.
func (t Table) FirstExpiry() time.Time {
	return slices.MinFunc(t.Rows, func(a, b Row) int { return a.ExpiresAt.Compare(b.ExpiresAt) }).ExpiresAt
}

// Outliers are the rows that have notes.
func (t Table) Outliers() []Row {
	return slices.DeleteFunc(slices.Clone(t.Rows), func(row Row) bool { return len(row.Notes) == 0 })
}

func tabulate(reviews []*Review) Table {
	table := Table{Shared: []Fact{}, Columns: []Column{}, Rows: []Row{}}
	var labels []string
	values := map[string]map[int]string{}
	for i, r := range reviews {
		subject := r.Approval.Spec.Subject
		table.Rows = append(table.Rows, Row{
			Number: i + 1, Request: subject.Request, Approval: r.Approval.Name, Digest: r.Digest(),
			Terms: r.batchTerms(), ExpiresAt: subject.ExpiresAt.UTC(), Cells: []Cell{},
		})
		for _, fact := range r.facts() {
			if values[fact.Label] == nil {
				labels, values[fact.Label] = append(labels, fact.Label), map[int]string{}
			}
			values[fact.Label][i] = fact.Text
		}
	}
	columnOf := map[string]int{}
	for _, label := range labels {
		texts := values[label]
		if 2*len(texts) < len(reviews) {
			for i, text := range texts {
				table.Rows[i].Extras = append(table.Rows[i].Extras, Fact{label, text})
			}
			continue
		}
		cells := make([]Cell, len(reviews))
		for i := range cells {
			text, present := texts[i]
			cells[i] = Cell{Text: text, Absent: !present}
		}
		key := fmt.Sprintf("%#v", cells)
		at, repeated := columnOf[key]
		switch {
		case !slices.ContainsFunc(cells, func(cell Cell) bool { return cell != cells[0] }):
			table.Shared = append(table.Shared, Fact{label, cells[0].Text})
		case repeated:
			table.Columns[at].Also = append(table.Columns[at].Also, label)
		default:
			columnOf[key] = len(table.Columns)
			table.addColumn(label, cells)
		}
	}
	for i, row := range table.Rows {
		for _, extra := range row.Extras {
			table.Rows[i].Notes = append(table.Rows[i].Notes, extra.Label+": most have none")
		}
	}
	return table
}

func (t *Table) addColumn(label string, cells []Cell) {
	t.Columns = append(t.Columns, Column{Label: label})
	noteOutliers(cells)
	for i, cell := range cells {
		row := &t.Rows[i]
		row.Cells = append(row.Cells, cell)
		if cell.Note != "" {
			row.Notes = append(row.Notes, label+": "+cell.Note)
		}
	}
}

// factList gives each fact a label of its own, so that none can replace another.
type factList struct {
	facts []Fact
	used  map[string]int
}

func (l *factList) add(label, text string) {
	l.used[label]++
	if count := l.used[label]; count > 1 {
		l.add(fmt.Sprintf("%s (%d)", label, count), text)
		return
	}
	l.facts = append(l.facts, Fact{label, text})
}

func (l *factList) addIfSet(label, text string) {
	if text != "" {
		l.add(label, text)
	}
}

// facts is all that the review says when it is shown alone, but for its names and times.
func (r *Review) facts() []Fact {
	list := &factList{used: map[string]int{}}
	spec := r.Approval.Spec
	list.addIfSet("What it does", r.Description())
	list.add("Summary", safetext.Rejoined(spec.View.Summary))
	list.add("Requester", spec.Subject.Requester)
	for _, message := range r.Repeats() {
		list.add("May happen twice", message)
	}
	for _, target := range spec.Subject.Targets {
		list.add("Target "+target.Role, fmt.Sprintf("%s %s, version %s", target.Kind, target.Name, target.Version))
	}
	for _, field := range effect.Fields(r.Arguments) {
		list.add("Argument "+field.Path, field.Text)
	}
	r.addEffect(list)
	list.addIfSet("Held back", r.HeldBack())
	r.addAuthority(list)
	r.addHistory(list)
	if spec.Origin != nil {
		claim := ptr.Deref(spec.Origin.Provenance, v1alpha1.Provenance{})
		list.addIfSet("Claimed agent", claim.Agent)
		list.addIfSet("Claimed model", claim.Model)
		list.addIfSet("Claimed run", claim.RunID)
		list.addIfSet("Claimed reason", claim.Reason)
	}
	return list.facts
}

// anyKey is shown for the operation key, since the keys themselves would differ in every row.
const anyKey = "OPERATION-KEY"

func (r *Review) addEffect(list *factList) {
	account := Describe(WithKey(r.Approval.Spec.View, anyKey, r.Arguments), r.Approval.Spec.Background, anyKey)
	for i, step := range account.Steps {
		name := fmt.Sprint("Step ", i+1)
		list.add(name, step.Title)
		for _, value := range step.Values {
			label := name + ": " + cmp.Or(value.Path, "body")
			if value.Compared {
				list.add(label+", before", cmp.Or(value.Before, "(not set)"))
			}
			if !value.Whole {
				list.add(label, value.Text)
			}
		}
		for _, field := range step.Deleted {
			list.add(name+": "+field.Path+", before", field.Text)
		}
		list.addIfSet(name+", exact call", step.Call)
		for _, header := range step.Headers {
			list.add(name+": "+header.Path, header.Text)
		}
	}
	if account.Key != "" {
		list.add("Operation key",
			account.Key+" stands for the gate's own reference for each request, by which it can be found again.")
	}
}

func (r *Review) addAuthority(list *factList) {
	var reasons []string
	for _, rule := range r.Authority.Rules {
		reasons = append(reasons, fmt.Sprintf("%s, by %s", rule.Level, policy.Explain(rule)))
	}
	list.addIfSet("Why it needs review", strings.Join(reasons, "\n"))
	for _, need := range r.Authority.Approvers {
		if len(need.Groups) > 0 {
			list.add("Must be approved by", fmt.Sprintf("%d from %s", need.Count, strings.Join(need.Groups, " or ")))
		}
	}
	list.addIfSet("Approvals so far", Progress(r.Approval))
	for _, decision := range Decisions(r.Approval) {
		text := fmt.Sprintf("%s by %s", decision.Verdict, decision.Approver)
		if !decision.Counted {
			text += ", which doesn't count"
		}
		list.add("Decision", strings.TrimSuffix(text+": "+decision.Comment, ": "))
	}
}

// addHistory adds how the request came to be as it is, and how it may still change.
func (r *Review) addHistory(list *factList) {
	spec := r.Approval.Spec
	if spec.Subject.Revision > 1 {
		list.add("Revision", fmt.Sprint(spec.Subject.Revision))
	}
	list.addIfSet("Changed since the first revision", strings.Join(spec.Differences, "\n"))
	for _, allowed := range spec.View.Amendable {
		list.add("May still be corrected", fmt.Sprintf("up to %d letters of %s", allowed.MaxEdits, allowed.Argument))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Amendments)) {
		list.add("Corrected "+name+", sent instead", r.Amendments[name])
	}
	if suggested := spec.Suggested; suggested != nil {
		verdict := "Exactly"
		if !suggested.Exact {
			verdict = "Not"
		}
		list.add("Suggestion", fmt.Sprintf("%s what %s suggested for %s", verdict, suggested.By, suggested.Request))
		list.addIfSet("Differs from the suggestion in", strings.Join(suggested.Differing, ", "))
	}
}
