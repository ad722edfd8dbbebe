package e2e

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// This is `make bench-inbox`. It reports times and asserts none.
var _ = Describe("inbox at scale", func() {
	records, _ := strconv.Atoi(os.Getenv("ACTIONGATE_INBOX_RECORDS"))
	if records == 0 {
		return
	}
	It("measures the lists", func() {
		env := testenv.Start(testenv.Options{NoOperator: true})
		operator := env.StartOperator()
		t := fixture.NewTenant(env, fixture.NoChanges)
		t.Request("done")
		t.Approve("done")
		t.AwaitSentOnce("done")
		t.Request("open", fixture.Arguments("message: Another note"))
		approval, operation := t.Review("open"), t.Operation("done")
		operator.Kill()
		inboxFill(env, records, approval, operation)

		person := env.User("reader")
		env.Admin.Kubectl("create", "rolebinding", "reader", "-n", "bulk",
			"--clusterrole=actiongate-approver", "--user=reader").Succeeds()
		link := inboxUI(person, "-n", "bulk")
		v := (&inboxStage{}).visitor(link)
		all := fmt.Sprintf("1–25 of %d<", records)
		for _, path := range []string{strings.TrimPrefix(link, v.base), "/history"} {
			began := time.Now()
			Eventually(v.page(path), 5*time.Minute).
				Should(And(ContainSubstring(all), Not(ContainSubstring(`id="loading"`))))
			name, _, _ := strings.Cut(path, "?")
			fmt.Printf("%-34s first complete after %v\n", name, time.Since(began).Round(10*time.Millisecond))
		}
		for _, path := range []string{
			"/", "/history", "/history?page=200", "/history?q=copy-7+acme", "/requests/bulk/copy-7",
		} {
			var times []time.Duration
			for range 100 {
				began := time.Now()
				Expect(v.get(path).Body).To(ContainSubstring("copy-"))
				times = append(times, time.Since(began).Round(100*time.Microsecond))
			}
			slices.Sort(times)
			fmt.Printf("%-34s median %v, 95th percentile %v\n", path, times[49], times[94])
		}
	})
})

// inboxFill stores copies of two real records, with admission and the status subresource out of the way.
func inboxFill(env *testenv.Env, records int, approval *v1alpha1.Approval, operation *v1alpha1.Operation) {
	env.Admin.Kubectl("delete", "mutatingwebhookconfigurations,validatingwebhookconfigurations", "--all").Succeeds()
	env.Admin.Kubectl("patch", "crd", "operations.actiongate.dev", "--type=json",
		"-p", `[{"op":"remove","path":"/spec/versions/0/subresources"}]`).Succeeds()
	env.Admin.Kubectl("create", "namespace", "bulk").Succeeds()
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(8)
	for i := range records {
		group.Go(func() error {
			a, o := approval.DeepCopy(), operation.DeepCopy()
			a.ObjectMeta = metav1.ObjectMeta{Namespace: "bulk", Name: fmt.Sprint("copy-", i)}
			o.ObjectMeta, a.Spec.Subject.Request = a.ObjectMeta, a.Name
			o.Spec.Origin.CreatedAt.Time = o.Spec.Origin.CreatedAt.Add(-time.Duration(i) * time.Minute)
			if err := env.Admin.Create(ctx, a); err != nil {
				return err
			}
			return env.Admin.Create(ctx, o)
		})
	}
	Expect(group.Wait()).To(Succeed())
}
