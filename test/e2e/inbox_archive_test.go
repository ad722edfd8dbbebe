package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"html"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localpostgres"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/store/archive"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// inboxArchive is an archive that a spec writes itself, so that it decides which place has what.
type inboxArchive struct {
	*localpostgres.Archive
	log *archive.Log
}

func newInboxArchive() inboxArchive {
	GinkgoHelper()
	ctx, database := context.Background(), testenv.StartArchive()
	passwords := GinkgoT().TempDir() + "/pgpass"
	Expect(os.WriteFile(passwords, []byte("*:*:*:*:"+database.Password+"\n"), 0o600)).To(Succeed())
	store, err := archive.Open(ctx, database.URL+"&passfile="+passwords)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(store.Close)
	Expect(store.Migrate(ctx)).To(Succeed())
	private, public, err := proof.NewKey(rand.Reader, "actiongate.dev/archive/test")
	Expect(err).NotTo(HaveOccurred())
	key, err := proof.ParseKey(private, public)
	Expect(err).NotTo(HaveOccurred())
	return inboxArchive{database, &archive.Log{Store: store, Key: key}}
}

func (a inboxArchive) add(operations ...*v1alpha1.Operation) {
	GinkgoHelper()
	var records []*audit.Record
	for _, operation := range operations {
		record, err := audit.FromOperation(operation)
		Expect(err).NotTo(HaveOccurred())
		records = append(records, record)
	}
	Expect(a.log.Append(context.Background(), proof.Checkpoint{}, records...)).Error().NotTo(HaveOccurred())
}

// inboxCopy is the Operation of another request, made some time before.
func inboxCopy(operation *v1alpha1.Operation, tenant, name string, earlier time.Duration) *v1alpha1.Operation {
	o := operation.DeepCopy()
	o.ObjectMeta = metav1.ObjectMeta{Namespace: tenant, Name: name}
	o.Spec.Origin.UID = types.UID(rand.Text())
	o.Spec.Key = binding.OperationKey(o.Spec.Origin.UID)
	o.Spec.Origin.CreatedAt.Time = o.Spec.Origin.CreatedAt.Add(-earlier)
	for i := range o.Status.Attempts {
		o.Status.Attempts[i].StartedAt.Time = o.Status.Attempts[i].StartedAt.Add(-earlier)
	}
	for i := range o.Spec.Revisions {
		o.Spec.Revisions[i].Approval = "review-of-" + name
	}
	return o
}

func (s *inboxStage) hostWith(a inboxArchive, flags ...string) {
	GinkgoHelper()
	command := s.hostedCommand(s.issuer, append(flags, "--archive-url="+a.ReaderURL)...)
	command.Env = append(command.Env, "PGPASSWORD="+a.ReaderPassword)
	inboxProcess(command, "Serving the inbox")
}

var (
	inboxRowLink  = regexp.MustCompile(`<li data-key="[^"]*"><a href="/requests/([^"]*)"`)
	inboxNextLink = regexp.MustCompile(`rel="next" href="([^"]*)"`)
)

// listed follows a list to its end, and returns each row's NAMESPACE/NAME.
func (v *inboxVisitor) listed(path string) (rows []string) {
	GinkgoHelper()
	reply := v.get(path)
	Expect(reply.Status).To(Equal(http.StatusOK), reply.Body)
	for _, link := range inboxRowLink.FindAllStringSubmatch(reply.Body, -1) {
		rows = append(rows, link[1])
	}
	if next := inboxNextLink.FindStringSubmatch(reply.Body); next != nil {
		rows = append(rows, v.listed(html.UnescapeString(next[1]))...)
	}
	return rows
}

var _ = Describe("inbox with an archive", Ordered, ContinueOnFailure, long, func() {
	const deleted = "deleted-team"
	var (
		s    = &inboxStage{}
		a    inboxArchive
		t    *fixture.Tenant
		done *v1alpha1.Operation
		// all are the tenant's requests, newest first.
		all              []string
		founder, auditor *inboxVisitor
	)
	requestPage := func(name string) string { return "/requests/" + t.Name + "/" + name }
	BeforeAll(func() {
		s.start()
		a, t = newInboxArchive(), fixture.NewTenant(s.env, fixture.NoChanges)
		t.Request("both")
		t.Approve("both")
		t.AwaitSentOnce("both")
		t.Request("open", fixture.Arguments("message: Another note"))
		t.Review("open")
		done, all = t.Operation("both"), []string{t.Name + "/open", t.Name + "/both"}
		operations := []*v1alpha1.Operation{done, inboxCopy(done, deleted, "theirs", time.Minute)}
		for i := range 30 {
			old := inboxCopy(done, t.Name, fmt.Sprintf("old-%02d", i), time.Duration(i)*time.Hour+time.Minute)
			if i%10 == 0 {
				old.Spec.Authority.Level, old.Spec.Decisions = v1alpha1.LevelNotify, nil
			}
			operations, all = append(operations, old), append(all, t.Name+"/"+old.Name)
		}
		a.add(operations...)

		name := t.Unique("auditor")
		s.env.Admin.Kubectl("create", "clusterrolebinding", name, "--clusterrole=actiongate-approver", "--user="+name).
			Succeeds()
		DeferCleanup(func() { s.env.Admin.Kubectl("delete", "clusterrolebinding", name).Succeeds() })
		s.hostWith(a, "--namespaces="+t.Name+","+deleted)
		founder, auditor = s.signIn(t.Founder.Name), s.signIn(name)
	})

	It("lists, finds and counts each request once, wherever it is", func() {
		Eventually(founder.listed).WithArguments("/history").Should(Equal(all))
		Expect(founder.listed("/history?phase=CONFIRMED&namespace=" + t.Name)).To(Equal(all[1:]))
		Expect(founder.listed("/history?q=ACME.example+" + t.Founder.Name + "+/old-2")).To(Equal(all[23:]))
		Expect(founder.listed("/history?q=" + done.Spec.Key)).To(Equal(all[1:2]))
		Expect(founder.listed("/history?q=%27%29+OR+true+--+%00")).To(BeEmpty())
		Expect(founder.listed("/notices")).To(Equal([]string{all[2], all[12], all[22]}))
		Expect(founder.get("/overview").Body).To(saysAll("3 of 25 ran without a person", `24 hours">3</span>`))
		Expect(founder.get("/overview?period=week").Body).To(ContainSubstring("3 of 31 ran without a person"))
		Expect(founder.listed("/overview?period=week&on=people/" + t.Name + "/" + done.Spec.Origin.Action + "//")).
			To(HaveLen(28))
		for _, path := range []string{"/history?after=soon", "/history?after=1.%27", "/history?page=2"} {
			Expect(founder.get(path).Status).To(Equal(http.StatusBadRequest), path)
		}
		Expect(founder.get(requestPage("old-01")).Body).To(saysAll(`id="archived"`, t.Founder.Name, "What was done"))
		Expect(founder.get(requestPage("both")).Body).To(saysNone(`id="archived"`))
		Expect(founder.get(requestPage("never")).Status).To(Equal(http.StatusNotFound))
		Expect(founder.get("/reviews/" + t.Name + "/review-of-never").Status).To(Equal(http.StatusNotFound))
	})

	It("shows a person only the tenants where they may list Operations", func() {
		Expect(auditor.listed("/history?q=theirs")).To(Equal([]string{deleted + "/theirs"}))
		Expect(auditor.get("/reviews/" + deleted + "/review-of-theirs").URL).To(HaveSuffix(deleted + "/theirs"))
		Expect(founder.listed("/history?q=theirs")).To(BeEmpty())
		for _, path := range []string{
			"/history?namespace=" + deleted, "/requests/" + deleted + "/theirs",
			"/reviews/" + deleted + "/review-of-theirs",
		} {
			Expect(founder.get(path).Status).To(Equal(http.StatusForbidden), path)
		}

		person := t.User("no-lists")
		t.Grant("no-lists", fixture.Rights{
			fixture.Allow("approvals", "get", "list", "watch"), fixture.Allow("operations", "get"),
			fixture.Allow("actionrequests", "get"),
		}, person)
		v := s.signIn(person.Name)
		for _, path := range []string{"/history?namespace=" + t.Name, "/history?q=old-01", "/notices", "/overview"} {
			Expect(v.get(path).Body).To(saysNone(t.Name+"/old-", "ran without a person", `24 hours">3`), path)
		}
		for _, path := range []string{requestPage("old-01"), "/reviews/" + t.Name + "/review-of-old-01"} {
			Expect(v.get(path).Status).To(Equal(http.StatusForbidden), path)
		}
	})

	It("leads a browser from an old notification to the request, and through the history", func() {
		GinkgoT().Setenv("PGPASSWORD", a.ReaderPassword)
		link := inboxUI(t.Founder, "-n", t.Name, "--archive-url="+a.ReaderURL)
		tab := s.browser.newTab()
		tab.open(strings.Replace(link, "/?", "/reviews/"+t.Name+"/review-of-old-05?", 1))
		tab.shows(".heading .meta", "old-05")
		tab.shows("#standing", "It is done")
		tab.follow(`nav a[href$="/history"]`)
		Eventually(tab.count).WithArguments(".rows li").Should(Equal("25"))
		tab.follow(`a[rel="next"]`)
		tab.shows(".rows li:last-child", "old-29")
		tab.follow(`a[rel="first"]`)
		tab.shows(".rows li:first-child", "/open")
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("says that a record was erased", func(ctx context.Context) {
		erasure := &audit.Erasure{
			Tenant: t.Name, Request: "old-01", By: "privacy", Comment: "Asked for", Time: metav1.NowMicro(),
		}
		Expect(a.log.Erase(ctx, proof.Checkpoint{}, erasure)).Error().NotTo(HaveOccurred())
		Expect(founder.listed("/history")).To(Equal(all))
		Expect(founder.get("/history").Body).To(ContainSubstring("This record was erased"))
		Expect(founder.get("/history?q=acme").Body).To(And(saysAll("were erased"), saysNone("/old-01")))
		Expect(founder.get("/overview").Body).To(saysAll("3 of 24 ran", "were erased"))
		Expect(founder.get(requestPage("old-01"))).
			To(And(HaveField("Status", http.StatusGone), HaveField("Body", ContainSubstring("erased by privacy"))))
	})

	It("says where a search stopped, and finds a name at any age", func(ctx context.Context) {
		Expect(a.Exec(ctx, fmt.Sprintf(`INSERT INTO actiongate_requests
			SELECT n, 0, '%s', 'hay', 'DENIED', false, now() - interval '90 minutes', NULL, NULL, NULL, 'hay'
			FROM generate_series(1, %d) AS n`, t.Name, archive.SearchDepth))).To(Succeed())
		Expect(founder.get("/history?q=old-2").Body).
			To(And(saysAll("This search stopped early"), saysNone("Nothing matches", "/old-2")))
		Expect(founder.listed("/history?q=old-2")).To(ContainElements(all[22:]))
		Expect(founder.get("/history?q=OLD-29").Body).To(ContainSubstring(requestPage("old-29")))
		Expect(founder.listed("/history?q=old-29")).To(Equal(all[31:]))
	})

	It("shows what the cluster has while the archive is away or not given, and says so", func() {
		a.Server.Halt()
		Expect(founder.listed("/history")).To(Equal(all[:2]))
		for _, path := range []string{"/history", "/notices", "/overview"} {
			Expect(founder.get(path).Body).
				To(And(saysAll("The archive could not be read"), saysNone(a.Name, "No notices")), path)
		}
		for path, status := range map[string]int{
			"/": 200, requestPage("both"): 200, requestPage("open"): 200, requestPage("old-02"): 503,
			"/reviews/" + t.Name + "/review-of-old-02": 503,
		} {
			Expect(founder.get(path)).To(And(HaveField("Status", status), HaveField("Body", saysNone(a.Name))), path)
		}
		without := s.enter(t.Founder)
		for _, path := range []string{"/history", "/overview", requestPage("old-02")} {
			Expect(without.get(path).Body).To(ContainSubstring("reads only the cluster"), path)
		}
	})
})
