package budgets

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

var noon = time.Date(2026, 9, 1, 12, 0, 0, 0, time.UTC)

func usageAt(now time.Time, per string, charge policy.Charge, content string) Usage {
	owner := &v1alpha1.ActionPolicy{ObjectMeta: metav1.ObjectMeta{Name: "p"}}
	owner.Spec.Budgets = []v1alpha1.Budget{{Name: "b", Per: per, Window: "1h"}}
	return usageOf(owner, []corev1.ConfigMap{{
		ObjectMeta: metav1.ObjectMeta{Name: Name(charge), ResourceVersion: "1"},
		Data:       map[string]string{configmaps.DataKey: content},
	}}, []string{"north", "south", "west"}, now)
}

func TestASumOfTheFirstReleaseIsReportedToItsTenant(t *testing.T) {
	const stored = `{"policy":"p","name":"b","windowNanoseconds":3600000000000,` +
		`"debits":[{"uid":"1","amount":70,"at":"2026-09-01T11:30:00Z"}]}`
	g, charge := NewWithT(t), policy.Charge{Policy: "p", Budget: "b", Per: "south"}
	usage := usageAt(noon, "", charge, stored)
	g.Expect(usage.Sums).To(Equal(map[Share][]v1alpha1.BudgetSum{{"south", "b"}: {{Per: "south", Spent: 70}}}))
	g.Expect(usage.ChangesAt).To(BeTemporally("==", noon.Add(30*time.Minute)))
	// A customer may be named as a tenant is.
	g.Expect(usageAt(noon, "args.customer", charge, stored).Sums).To(BeEmpty())
}

func TestASharedSumIsReportedToTheTenantsThatDrewOnItWithinTheWindow(t *testing.T) {
	g, charge := NewWithT(t), policy.Charge{Policy: "p", Budget: "b", Per: "all", Window: time.Hour}
	sum := budget{Debits: []Debit{{UID: "open", Namespace: "south", Name: "r", Amount: 5, At: noon}}}
	sum.describe(charge)
	sum.addSettled("north", Debit{Amount: 30, At: noon})
	stored, err := json.Marshal(sum)
	g.Expect(err).NotTo(HaveOccurred())
	both := []v1alpha1.BudgetSum{{Per: "all", Spent: 35}}
	g.Expect(usageAt(noon, "'all'", charge, string(stored)).Sums).
		To(Equal(map[Share][]v1alpha1.BudgetSum{{"north", "b"}: both, {"south", "b"}: both}))
	g.Expect(usageAt(noon.Add(2*time.Hour), "'all'", charge, string(stored))).
		To(Equal(Usage{Sums: map[Share][]v1alpha1.BudgetSum{{"south", "b"}: {{Per: "all", Spent: 5}}}}))
}

func TestASumKeepsOnlyItsLatestTenants(t *testing.T) {
	sum := budget{Window: time.Hour}
	for i := range maxTenants + 10 {
		sum.addSettled(fmt.Sprint(i), Debit{Amount: 1, At: noon.Add(time.Duration(i) * time.Second)})
	}
	sum.compact(noon)
	NewWithT(t).Expect(sum.Tenants).To(And(HaveLen(maxTenants), HaveKey("10"), Not(HaveKey("9"))))
}
