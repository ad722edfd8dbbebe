package memory

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/authority"
)

func TestMergingDebitsNeverLowersASum(t *testing.T) {
	g := NewWithT(t)
	start, charge := time.Unix(1_800_000_000, 0), authority.Charge{Window: time.Hour}
	var exact budget
	for i := range 3000 {
		exact.Debits = append(exact.Debits, Debit{Amount: 7, At: start.Add(time.Duration(i) * time.Second)})
	}
	small := budget{Debits: merged(exact.Debits, charge.Window)}
	g.Expect(len(small.Debits)).To(BeNumerically("<=", keptApart+slots+1))
	for now := start.Add(50 * time.Minute); now.Before(start.Add(2 * time.Hour)); now = now.Add(17 * time.Second) {
		want, _ := exact.spent(charge, "", now)
		got, _ := small.spent(charge, "", now)
		// A hundredth of the window holds 36 of these debits.
		g.Expect(got).To(And(BeNumerically(">=", want), BeNumerically("<=", want+36*7)))
	}
}
