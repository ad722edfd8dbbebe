package approver

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

func reviewsWith(t *testing.T, arguments ...string) (reviews []*Review) {
	t.Helper()
	for _, text := range arguments {
		r := &Review{Approval: &v1alpha1.Approval{}}
		r.Approval.Spec.Subject, r.Approval.Spec.View = &v1alpha1.Subject{Requester: "agent"}, &v1alpha1.View{}
		if err := json.Unmarshal([]byte(text), &r.Arguments); err != nil {
			t.Fatal(err)
		}
		reviews = append(reviews, r)
	}
	return reviews
}

func TestAnOutlierCannotHide(t *testing.T) {
	long := strings.Repeat("All is well. ", 20)
	same := func(value string) []string { return slices.Repeat([]string{value}, 3) }
	addresses := []string{`"a@acme.example"`, `"b@acme.example"`, `"c@acme.example"`}
	for name, c := range map[string]struct {
		usual     []string
		odd, note string
	}{
		"type":            {same(`600`), `"600"`, "text, where most have a number"},
		"null":            {same(`"null"`), `null`, "null, where most have text"},
		"size":            {[]string{`100`, `120`, `90`}, `10000`, "100 times the median"},
		"domain":          {addresses, `"d@acrne.example"`, "at acrne.example, where most have an address at acme"},
		"Cyrillic":        {[]string{`"ann"`, `"bob"`, `"cy"`}, `"d\u0430n"`, "U+0430"},
		"look-alike":      {[]string{`"Bill"`, `"bob"`, `"cy"`}, `"BiIl"`, "looks like row 1's"},
		"trailing space":  {same(`"a\nb"`), `"a\nb "`, "looks like row 1's"},
		"typed escape":    {same(`"a\\u200b"`), `"a\u200b"`, "U+200B"},
		"typed quotes":    {same(`" a\"b"`), `"\" a\"b\""`, "unlike most"},
		"deep in a text":  {same(`"` + long + `Pay 1."`), `"` + long + `Pay 9."`, `from character 265: "9."`},
		"absent":          {same(`"(absent)"`), ``, "absent"},
		"absent or empty": {same(`""`), ``, "absent"},
		"extra":           {same(``), `"x"`, "most have none"},
		"longer list":     {same(`["a"]`), `["a","b"]`, "v[1]: most have none"},
	} {
		var arguments []string
		for _, value := range append(slices.Clone(c.usual), c.odd) {
			arguments = append(arguments, strings.Replace(`{"v":`+value+`}`, `"v":}`, "}", 1))
		}
		table := tabulate(reviewsWith(t, arguments...))
		if notes := strings.Join(table.Rows[3].Notes, "\n"); !strings.Contains(notes, c.note) {
			t.Errorf("%s: the notes are %q, and lack %q", name, notes, c.note)
		}
		if notes := table.Rows[1].Notes; len(notes) > 0 {
			t.Errorf("%s: an ordinary row has the notes %q", name, notes)
		}
	}
}

func TestTableHoldsEveryFactOnce(t *testing.T) {
	reviews := reviewsWith(t,
		`{"a":1,"b":1,"c":"x","d":0}`, `{"a":2,"b":2,"c":"x","d":0}`, `{"a":3,"b":3,"c":"x","e":[]}`)
	reviews[1].Amendments = map[string]string{"c": "y"}
	table := tabulate(reviews)
	for i, row := range table.Rows {
		held := slices.Concat(table.Shared, row.Extras)
		for j, column := range table.Columns {
			for _, label := range append([]string{column.Label}, column.Also...) {
				if !row.Cells[j].Absent {
					held = append(held, Fact{label, row.Cells[j].Text})
				}
			}
		}
		facts := reviews[i].facts()
		lacking := func(fact Fact) bool { return !slices.Contains(held, fact) }
		if len(held) != len(facts) || slices.ContainsFunc(facts, lacking) {
			t.Errorf("row %d holds %v, want %v", row.Number, held, facts)
		}
	}
	if len(table.Columns) != 2 {
		t.Errorf("the columns are %v, want one for a and b, and one for d", table.Columns)
	}
}

func TestTableGrowsWithItsFacts(t *testing.T) {
	var arguments []string
	for i := range MaxBatch {
		arguments = append(arguments, fmt.Sprintf(`{"own%d":1}`, i))
	}
	for _, row := range tabulate(reviewsWith(t, arguments...)).Rows {
		if len(row.Cells) != 0 || len(row.Extras) != 1 {
			t.Fatalf("row %d has %d cells and %d extras for its one field", row.Number, len(row.Cells), len(row.Extras))
		}
	}
}

func TestATableNamesTheOperationKey(t *testing.T) {
	reviews := reviewsWith(t, `{}`, `{}`)
	for _, r := range reviews {
		r.Approval.Spec.View.Effect.SMTP = &v1alpha1.RenderedMail{Text: "Our reference: " + binding.KeyPlaceholder}
	}
	shared := fmt.Sprint(tabulate(reviews).Shared)
	if strings.Contains(shared, binding.KeyPlaceholder) || !strings.Contains(shared, "Our reference: OPERATION-KEY") ||
		!strings.Contains(shared, "OPERATION-KEY stands for") {
		t.Errorf("the key is not named and explained in %s", shared)
	}
}
