package budgets

import (
	"encoding/json"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

func TestMergingDebitsNeverLowersASum(t *testing.T) {
	g := NewWithT(t)
	start, charge := time.Unix(1_800_000_000, 0), policy.Charge{Window: time.Hour}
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

func TestAWriteOfABudgetEnqueuesOnlyItsNewDebtors(t *testing.T) {
	g := NewWithT(t)
	stored := func(debits ...Debit) *corev1.ConfigMap {
		encoded, err := json.Marshal(budget{Debits: debits})
		g.Expect(err).NotTo(HaveOccurred())
		return &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{ResourceVersion: "1", Labels: map[string]string{v1alpha1.LabelRecord: Label}},
			Data:       map[string]string{configmaps.DataKey: string(encoded)},
		}
	}
	at := time.Unix(1_800_000_000, 0).UTC()
	first, second := Debit{UID: "1", Name: "first", At: at}, Debit{UID: "2", Name: "second", At: at}
	settled := Debit{UID: "2", At: at}
	g.Expect(NewDebits(nil, stored(first, second))).To(ConsistOf(first, second))
	g.Expect(NewDebits(stored(first), stored(first, second))).To(ConsistOf(second))
	g.Expect(NewDebits(stored(first, second), stored(settled, first))).To(BeEmpty())
	g.Expect(NewDebits(stored(first), nil)).To(BeEmpty())
}
