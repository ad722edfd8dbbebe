package inbox

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/store/archive"
)

func TestAChartCountsWhatItHasNoRoomFor(t *testing.T) {
	rows := []*row{{basis: index.Basis{Kind: index.ByPeople}}}
	for i := range maxBars + 3 {
		rows = append(rows, &row{basis: index.Basis{Kind: index.ByRule, Name: string(rune('a' + i))}})
	}
	var p overviewPage
	p.count(rows, []archive.Count{{Group: rows[0].group(), Requests: 100}})
	NewWithT(t).Expect([]int{p.Ran, p.Unreviewed, len(p.Rules.Bars), p.Rules.Omitted}).
		To(Equal([]int{maxBars + 104, maxBars + 3, maxBars, 3}))
}
