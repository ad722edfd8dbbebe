package e2e

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

// This is `make bench-inbox`. It reports figures and asserts none. It leaves its cluster unfit for other specs.
var _ = Describe("inbox at scale", func() {
	ended, _ := strconv.Atoi(os.Getenv("ACTIONGATE_INBOX_ENDED"))
	archived, _ := strconv.Atoi(os.Getenv("ACTIONGATE_INBOX_ARCHIVED"))
	if ended == 0 {
		return
	}
	It("measures the lists", func() {
		s := &inboxStage{}
		s.start()
		t := fixture.NewTenant(s.env, fixture.NoChanges)
		t.Request("done")
		t.Approve("done")
		t.AwaitSentOnce("done")
		t.Request("open", fixture.Arguments("message: Another note"))
		approval, operation := t.Review("open"), t.Operation("done")
		request := t.Await("open", v1alpha1.PhaseAwaitingApproval)
		s.operator.Kill()
		s.inboxFill(ended, request, approval, operation)

		admin, role := s.env.Admin, "--clusterrole=actiongate-approver"
		admin.Kubectl("create", "clusterrolebinding", "everywhere", role, "--group=everywhere").Succeeds()
		admin.Kubectl("create", "rolebinding", "bulk", "-n", "bulk", role, "--group=bulk").Succeeds()
		s.measureCrowd(ended)
		if archived > 0 {
			s.measureArchive(archived, operation)
		}
	})
})

// inboxFill stores copies of real records, with admission and the status subresource out of the way.
func (s *inboxStage) inboxFill(
	ended int, request *v1alpha1.ActionRequest, approval *v1alpha1.Approval, operation *v1alpha1.Operation,
) {
	admin := s.env.Admin
	admin.Kubectl("delete", "mutatingwebhookconfigurations,validatingwebhookconfigurations", "--all").Succeeds()
	admin.Kubectl("patch", "crd", "operations.actiongate.dev", "actionrequests.actiongate.dev", "--type=json",
		"-p", `[{"op":"remove","path":"/spec/versions/0/subresources"}]`).Succeeds()
	admin.Kubectl("create", "namespace", "bulk").Succeeds()
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(8)
	for i := range ended {
		group.Go(func() error {
			return admin.Create(ctx, inboxCopy(operation, "bulk", fmt.Sprint("copy-", i), time.Duration(i)*time.Minute))
		})
	}
	for i := range ended / 10 {
		r, a := request.DeepCopy(), approval.DeepCopy()
		r.ObjectMeta = metav1.ObjectMeta{Namespace: "bulk", Name: fmt.Sprint("waiting-copy-", i)}
		a.ObjectMeta, a.Spec.Subject.Request = r.ObjectMeta, r.Name
		group.Go(func() error { return admin.Create(ctx, r) })
		group.Go(func() error { return admin.Create(ctx, a) })
	}
	Expect(group.Wait()).To(Succeed())
}

// measureCrowd has half of the people list the whole cluster and half its one big namespace, which are separate lists.
func (s *inboxStage) measureCrowd(ended int) {
	const people, rounds = 50, 3
	command := s.hostedCommand(s.issuer, "--namespaces=bulk")
	inboxProcess(command, "Serving the inbox")
	var visitors []*inboxVisitor
	for i := range people {
		v := s.visitor(s.hostedURL)
		// This page needs no list, so all of them are first read with everyone there.
		Eventually(func() int {
			s.nextLogin(fmt.Sprint("person-", i), []string{"everywhere", "bulk"}[i%2])
			return v.get("/no-list").Status
		}).Should(Equal(404))
		visitors = append(visitors, v)
	}
	began, all := time.Now(), fmt.Sprintf("1–25 of %d<", ended+ended/10)
	var crowd sync.WaitGroup
	for _, v := range visitors {
		crowd.Go(func() {
			defer GinkgoRecover()
			Eventually(v.page("/history?namespace=bulk"), 5*time.Minute, 2*time.Second).Should(ContainSubstring(all))
		})
	}
	crowd.Wait()
	fmt.Printf("\nEveryone had the whole history after %v\n", time.Since(began).Round(100*time.Millisecond))
	for _, v := range visitors {
		crowd.Go(func() {
			defer GinkgoRecover()
			for range rounds {
				for _, path := range []string{"/", "/unknown", "/notices", "/history", "/overview", "/controls"} {
					Expect(v.get(path)).
						To(And(HaveField("Status", 200), HaveField("Body", saysNone("out of date</h2>"))))
				}
			}
		})
	}
	crowd.Wait()
	visitors[0].measure("/", "/history", "/history?page=200", "/history?q=copy-7+acme", "/overview",
		"/requests/bulk/copy-7")
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
	Expect(err).NotTo(HaveOccurred())
	for _, line := range regexp.MustCompile(`(VmHWM|VmRSS):\s+(\d+)`).FindAllStringSubmatch(string(status), -1) {
		kibibytes, _ := strconv.Atoi(line[2])
		fmt.Printf("%s with %d people: %d MiB\n", line[1], people, kibibytes>>10)
	}
}

// measureArchive times pages with an archive of a week's requests in 20 tenants. The newest are real records. The
// others are made by SQL, and have all that a query reads but no contents.
func (s *inboxStage) measureArchive(count int, operation *v1alpha1.Operation) {
	const whole = 1000
	a := newInboxArchive()
	var newest []*v1alpha1.Operation
	for i := range whole {
		newest = append(newest, inboxCopy(operation, fmt.Sprint("t", i%20), fmt.Sprint("copy-", i), 0))
	}
	a.add(newest...)
	series := fmt.Sprintf(`generate_series(%d, %d) AS n,
		LATERAL (SELECT 'ag-' || md5(n::text) AS key, 't' || n %% 20 AS tenant, 'copy-' || n AS request,
			now() - interval '170 hours' + n * interval '169 hours' / %[2]d AS at) AS made`, whole, count-1)
	Expect(a.Exec(context.Background(),
		`INSERT INTO actiongate_log (position, digest, hashes, content, key, tenant, request, owns_name, action,
			requester, phase, ended_at)
		SELECT n, n, '', '{}', key, tenant, request, true, '', '', '', at FROM `+series,
		`INSERT INTO actiongate_requests
		SELECT key, n, tenant, request, CASE WHEN n % 997 = 0 THEN 'EXPIRED' ELSE 'CONFIRMED' END, n % 11 = 0, at, at,
			'{"kind":"rule","action":"refund","name":"rule-' || n % 7 || '"}',
			CASE WHEN n % 3 = 0 THEN ARRAY[request || '-review'] END,
			request || (SELECT words FROM actiongate_requests WHERE position = 0) FROM `+series,
		"VACUUM ANALYZE")).To(Succeed())

	for i := range 5 {
		s.env.Admin.Kubectl("create", "namespace", fmt.Sprint("t", i)).Succeeds()
		s.env.Admin.Kubectl("create", "rolebinding", "five", "-n", fmt.Sprint("t", i),
			"--clusterrole=actiongate-approver", "--group=five").Succeeds()
	}
	s.moveHosted()
	s.hostWith(a, "--namespaces=t0,t1,t2,t3,t4")
	later := fmt.Sprintf("/history?after=%d.ag", time.Now().Add(-100*time.Hour).UnixMicro())
	for _, group := range []string{"everywhere", "five"} {
		v := s.signIn("reader", group)
		Eventually(v.page("/history"), 5*time.Minute).Should(saysNone(`id="loading"`))
		fmt.Printf("\nWith %d archived, for someone in the group %s\n", count, group)
		v.measure("/history", later, "/history?namespace=t3", "/history?phase=EXPIRED", "/history?q=no-such-word",
			"/history?q=copy-1003", "/notices", "/overview", "/overview?period=week",
			"/overview?period=week&on=rule/t3/refund/rule-2/", "/requests/t3/copy-3")
	}
}

func (v *inboxVisitor) measure(paths ...string) {
	const loads = 20
	for _, path := range paths {
		var times []time.Duration
		for range loads {
			began := time.Now()
			reply := v.get(path)
			times = append(times, time.Since(began).Round(time.Millisecond))
			Expect(reply).To(And(HaveField("Status", 200), HaveField("Body", saysNone(`id="incomplete"`))), path)
		}
		slices.Sort(times)
		fmt.Printf("%-52s median %v, slowest %v\n", path, times[loads/2], times[loads-1])
	}
}
