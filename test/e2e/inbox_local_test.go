package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/toolserver"
)

const inboxApproveButton = `id="approve"`

func inboxReviewPath(approval *v1alpha1.Approval) string {
	return "/reviews/" + approval.Namespace + "/" + approval.Name
}

func inboxLocalSpecs(s *inboxStage) {
	var t *fixture.Tenant
	BeforeEach(func() { t = fixture.NewTenant(s.env) })
	decisions := func(approval *v1alpha1.Approval) []v1alpha1.Decision {
		return fixture.Get[v1alpha1.Approval](t, approval.Name).Spec.Decisions
	}

	It("opens only with this run's token, at its own address", func() {
		link := inboxUI(t.Founder)
		v := s.visitor(link)
		token := strings.TrimPrefix(link, v.base+"/?token=")
		for _, path := range []string{"/", "/history", "/?token=", "/?token=" + token[1:], "/reviews/a/b/mail"} {
			Expect(v.get(path)).
				To(And(HaveField("Status", 401), HaveField("Body", Not(ContainSubstring(t.Founder.Name)))), path)
		}
		Expect(v.get("/?token="+token, "Host", "rebound.example").Status).To(Equal(http.StatusMisdirectedRequest))

		entered := v.get("/history?q=x&token=" + token)
		Expect(entered).To(And(HaveField("Status", 200), HaveField("URL", v.base+"/history?q=x")))
		Expect(entered.Header.Get("Content-Security-Policy")).To(And(
			ContainSubstring("default-src 'none'"),
			ContainSubstring("frame-ancestors 'none'"), Not(ContainSubstring("unsafe"))))
		Expect(entered.Header.Get("Cache-Control")).To(Equal("no-store"))

		for path, status := range map[string]int{
			"/nowhere": 404, "/reviews/" + t.Name + "/none": 404,
			"/requests/" + t.Name + "/a%2Fb": 404, "/reviews/kube-system/x": 403,
			"/history?page=0": 400, "/history?phase=DONE": 400, "/?namespace=A_B": 400,
			"/?q=" + strings.Repeat("x", 300): 400, "/history?page=999": 200,
		} {
			Expect(v.get(path).Status).To(Equal(status), path)
		}
		_, port, _ := strings.Cut(strings.TrimPrefix(v.base, "http://"), ":")
		Expect(t.Founder.Plugin("ui", "--port", port).Fails()).To(ContainSubstring("is in use"))
	})

	It("decides only on a POST from its own page, and only as the session's user", func() {
		t.Request("r")
		approval := t.Review("r")
		v, path := s.enter(t.Founder), inboxReviewPath(approval)
		form := v.form(path, "verdict", "Approve", "approver", t.Partner.Name, "comment", "one\r\ntwo")
		with := func(field, value string) url.Values {
			changed, _ := url.ParseQuery(form.Encode())
			changed.Set(field, value)
			return changed
		}

		Expect(v.get(path + "?" + form.Encode()).Status).To(Equal(200))
		Expect(v.post(path, with("csrf", "")).Status).To(Equal(403))
		Expect(v.post(path, form, "Sec-Fetch-Site", "same-site").Status).To(Equal(403))
		Expect(v.post(path, form, "Origin", "http://other.example").Status).To(Equal(403))
		Expect(s.visitor(v.base).post(path, form).Status).To(Equal(401))
		Expect(v.post(path, with("verdict", "Maybe")).Status).To(Equal(400))
		Expect(v.post(path, with("digest", "")).Status).To(Equal(409))
		Expect(v.post(path, with("comment", strings.Repeat("x", 70000))).Status).To(Equal(413))
		Expect(decisions(approval)).To(BeEmpty())

		Expect(v.post(path, form).Status).To(Equal(200))
		t.AwaitSentOnce("r")
		Expect(decisions(approval)).
			To(ConsistOf(And(HaveField("Approver", t.Founder.Name), HaveField("Comment", "one\ntwo"))))
	})

	It("takes an old form for neither the old revision nor the new", func() {
		t.Request("r")
		first := t.Review("r")
		v := s.enter(t.Founder)
		form := v.form(inboxReviewPath(first), "verdict", "Approve")
		t.EditQuote("amountCents: 650000")
		second := t.NextReview(first)

		for _, approval := range []*v1alpha1.Approval{first, second} {
			Expect(v.post(inboxReviewPath(approval), form)).
				To(And(HaveField("Status", 409), HaveField("Body", ContainSubstring("did not count"))))
			Expect(decisions(approval)).To(BeEmpty())
		}
		Expect(v.get("/reviews/" + t.Name + "/r").Status).To(Equal(404))

		By("declining the new one")
		path := inboxReviewPath(second)
		Expect(v.post(path, v.form(path, "verdict", "Decline", "comment", "Ask on Monday")).Status).To(Equal(200))
		Expect(t.AwaitUnsent("r", v1alpha1.PhaseDenied, v1alpha1.ReasonDeclined).Message).
			To(ContainSubstring("Ask on Monday"))
		Eventually(v.page(path)).Should(And(ContainSubstring("Declined"), ContainSubstring("This review is closed")))
	})

	It("shows a long argument whole, and offers only refusal to someone who can't verify it", func() {
		message := strings.Repeat("long ", 400) + "THE END"
		t.Request("r", fixture.Arguments(map[string]string{"message": message}))
		approval := t.Review("r")
		path := inboxReviewPath(approval)
		page := s.enter(t.Founder).get(path).Body
		// The folded form for a suggestion has it too, to edit.
		Expect(strings.Count(page, message) - strings.Count(page, message+"</textarea>")).To(Equal(1))
		Expect(page).To(And(ContainSubstring("Shown in full above"),
			ContainSubstring("checked by digest"), ContainSubstring(inboxApproveButton)))

		blind := t.User("blind")
		t.Grant("blind", fixture.Rights{fixture.Approver[0], fixture.Approver[2]}, blind)
		v := s.enter(blind)
		Expect(v.get(path).Body).To(And(ContainSubstring(`id="unverified"`), Not(ContainSubstring(inboxApproveButton))))
		Expect(v.post(path, v.form(path, "verdict", "Approve")).Status).To(Equal(409))
		Expect(decisions(approval)).To(BeEmpty())

		Expect(v.post(path, v.form(path, "verdict", "Reject", "comment", "Can't read it")).Status).To(Equal(200))
		Expect(t.AwaitUnsent("r", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected).Message).
			To(ContainSubstring("Can't read it"))
	})

	It("needs a withheld value acknowledged, and then counts one approval of two", func() {
		secret := "sk_live_" + strings.Repeat("a1B2", 8)
		t.AddPolicy("two", v1alpha1.Rule{Name: "two", Level: v1alpha1.LevelQuorum, Message: "It takes two."})
		t.Request("r", fixture.Arguments(map[string]string{"message": secret}))
		v, path := s.enter(t.Founder), inboxReviewPath(t.Review("r"))
		Expect(v.get(path).Body).To(And(
			ContainSubstring("will be sent unseen"), ContainSubstring("It takes two."), Not(ContainSubstring(secret))))
		Expect(v.post(path, v.form(path, "verdict", "Approve", "comment", "Kept"))).
			To(And(HaveField("Status", 409), HaveField("Body", ContainSubstring("Kept</textarea>"))))

		Expect(v.post(path, v.form(path, "verdict", "Approve", "acknowledge", "yes")).Body).To(And(
			ContainSubstring("Your decision counts"), ContainSubstring("1 of 2 approved"),
			Not(ContainSubstring(inboxApproveButton))))
		Expect(decisions(t.Review("r"))).To(ConsistOf(HaveField("Acknowledged", true)))
		Expect(v.get(path).Body).To(ContainSubstring("Accepted the withheld values unseen"))
		Eventually(v.page("/")).Should(ContainSubstring("Nothing waits for you"))
		Expect(v.get("/?for=others").Body).To(ContainSubstring(path))
		Expect(t.Outbox.Effects()).To(BeEmpty())
	})

	It("takes a form that is sent twice as one success", func() {
		v := s.enter(t.Founder)
		for i, verdict := range []string{"Decline", "Reject", "Approve"} {
			name := strings.ToLower(verdict)
			t.AddQuote(name, fixture.QuoteCents+i)
			t.Request(name, fixture.Targets(name))
			path := inboxReviewPath(t.Review(name))
			form := v.form(path, "verdict", verdict)
			for range 2 {
				Expect(v.post(path, form)).To(And(
					HaveField("Status", 200), HaveField("Body", Not(ContainSubstring("did not count")))), verdict)
			}
		}
		t.AwaitSentOnce("approve")
	})

	It("shows every change since the first revision", func() {
		t.Request("r")
		first := t.Review("r")
		t.EditQuote("amountCents: 650000")
		second := t.NextReview(first)
		t.EditCustomer("email: other@acme.example")
		Expect(s.enter(t.Founder).get(inboxReviewPath(t.NextReview(second))).Body).To(And(
			ContainSubstring("amountCents: 600000</del>"), ContainSubstring("amountCents: 650000</ins>"),
			ContainSubstring("to: buyer@acme.example</del>"), ContainSubstring("to: other@acme.example</ins>")))
	})

	It("shows the tool and the arguments of a call to an MCP server", func() {
		t := fixture.NewTenant(s.env, func(t *fixture.Tenant) { t.UseTools(toolserver.Options{}) })
		t.Request("r", fixture.Targets(), fixture.Arguments("text: <b>Hello</b>"))
		Expect(s.enter(t.Founder).get(inboxReviewPath(t.Review("r"))).Body).To(And(
			ContainSubstring("Call tool add_note at http://"), ContainSubstring("&lt;b&gt;Hello&lt;/b&gt;"),
			ContainSubstring(inboxApproveButton)))
	})

	It("tells of what ran at level Notify, with no channel", func() {
		t.AddPolicy("tell", v1alpha1.Rule{
			Name: "loud", When: "args.message == 'loud'", Level: v1alpha1.LevelNotify, Message: "Sales should know.",
		})
		for _, name := range []string{"quiet", "loud"} {
			t.AddQuote(name, 100)
			t.Request(name, fixture.Targets(name), fixture.Arguments("message: "+name))
			t.Await(name, v1alpha1.PhaseConfirmed)
		}
		v := s.enter(t.Founder)
		Eventually(v.page("/")).Should(MatchRegexp(`href="/notices" >Notices<span[^>]*>1<`))
		Expect(v.get("/notices").Body).To(And(
			ContainSubstring(t.Name+"/loud"), ContainSubstring("Sales should know."),
			Not(ContainSubstring(t.Name+"/quiet"))))
	})

	It("pages and searches its lists", func() {
		for i := range 27 {
			t.Request(fmt.Sprintf("r-%02d", i), fixture.Arguments(map[string]string{"message": fmt.Sprint("Note ", i)}))
		}
		t.Approve("r-00")
		t.AwaitSentOnce("r-00")
		v := s.enter(t.Founder)
		Eventually(v.page("/history")).
			Should(And(ContainSubstring("1–25 of 27"), ContainSubstring(`href="/history?page=2"`)))
		both := v.get("/history").Body + v.get("/history?page=2").Body
		for i := range 27 {
			Expect(strings.Count(both, fmt.Sprintf(`href="/requests/%s/r-%02d"`, t.Name, i))).To(Equal(1))
		}
		Eventually(v.page("/history?phase=CONFIRMED")).
			Should(And(ContainSubstring("1–1 of 1"), ContainSubstring("/r-00")))
		Expect(v.get("/history?q=ACME.example+" + t.Founder.Name).Body).
			To(And(ContainSubstring("1–1 of 1"), ContainSubstring("/r-00")))
		Expect(v.get("/history?q=r-1").Body).To(ContainSubstring("1–10 of 10"))
		Expect(v.get("/history?q=no-such-thing").Body).To(ContainSubstring("Nothing matches"))
	})

	It("lists the namespaces where the person has rights, and no others", func() {
		second, closed := fixture.NewTenant(s.env), fixture.NewTenant(s.env)
		second.Grant("reader", fixture.Approver[1:], t.Founder)
		var paths []string
		for _, tenant := range []*fixture.Tenant{t, second, closed} {
			tenant.Request("r")
			paths = append(paths, inboxReviewPath(tenant.Review("r")))
		}
		v := s.enter(t.Founder)
		Eventually(v.page("/")).Should(ContainSubstring(paths[0]))
		Expect(v.get(paths[1]).Body).
			To(And(ContainSubstring("but not decide"), Not(ContainSubstring(inboxApproveButton))))
		Eventually(v.page("/?for=others")).Should(ContainSubstring(paths[1]))
		for _, path := range []string{paths[2], "/requests/" + closed.Name + "/r", "/?namespace=" + closed.Name} {
			Expect(v.get(path).Status).To(Equal(403), path)
		}
		Expect(v.get("/history").Body).To(And(ContainSubstring(second.Name), Not(ContainSubstring(closed.Name))))

		By("finding them unasked for someone who may list namespaces")
		role := &rbacv1.ClusterRole{
			Rules: []rbacv1.PolicyRule{
				{APIGroups: []string{""}, Resources: []string{"namespaces"}, Verbs: []string{"list"}},
			},
		}
		role.Name = t.Unique("namespaces")
		t.Create(role, &rbacv1.ClusterRoleBinding{
			ObjectMeta: role.ObjectMeta, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
			Subjects: []rbacv1.Subject{{Kind: "User", Name: t.Founder.Name}},
		})
		Eventually(s.enter(t.Founder).page("/history")).
			Should(And(ContainSubstring("1–2 of 2"), ContainSubstring(second.Name)))

		By("keeping to -n for someone who may list everything")
		Eventually(s.enter(s.env.Admin).page("/")).Should(And(ContainSubstring(paths[0]), ContainSubstring(paths[2])))
		Eventually(s.enter(s.env.Admin, "-n", closed.Name).page("/")).
			Should(And(ContainSubstring(paths[2]), Not(ContainSubstring(paths[0]))))
	})
}
