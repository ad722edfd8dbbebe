package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/configmaps"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/internal/store/unknowns"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("What the gate remembers", Ordered, ContinueOnFailure, longSpecs, long, func() {
	var (
		t   *fixture.Tenant
		tap *apitap.Tap
		lag *apitap.Lag
	)
	BeforeAll(func() { tap, lag = startBehindTap() })
	BeforeEach(func() {
		t = messageTenant()
		DeferCleanup(lag.Thaw)
	})
	reject := func(name string, reviewed fixture.RequestOption) {
		GinkgoHelper()
		Expect(fixture.Decide(t.Founder, t.Review(say(t, name, reviewed)), v1alpha1.VerdictReject, "No.")).To(Succeed())
		t.Await(name, v1alpha1.PhaseDenied)
	}
	expectRefused := func(text string) {
		GinkgoHelper()
		status := t.AwaitReason(say(t, text+"-again", saying(text)), v1alpha1.ReasonPreviouslyRefused).Status
		Expect(status.Message).To(ContainSubstring("request " + text))
	}
	reviewRules := func(name string) []v1alpha1.MatchedRule { return t.Review(name).Spec.Authority.Rules }

	It("takes a small write for a denial that follows many, and still holds each against rewording", func() {
		forbidden, reviewed := actionAt(t, v1alpha1.LevelForbidden), actionAt(t, v1alpha1.LevelReview)
		reject("rejected-early", reviewed)
		sayMany(t, "flood", 24, v1alpha1.PhaseDenied, forbidden)
		Expect(writtenBy(t, refusals.Label, func() {
			t.Await(say(t, "last", forbidden), v1alpha1.PhaseDenied)
		})).To(BeNumerically("~", 1500, 1000))
		reject("rejected-late", reviewed)
		for _, text := range []string{"rejected-early", "flood-0", "flood-23", "last", "rejected-late"} {
			expectRefused(text)
		}
		Expect(reviewRules(say(t, "reworded"))).To(ContainElement(HaveField("Owner", "rejected-late")))

		By("lifting the later Reject, behind a cache that lacks the lift, and no other refusal")
		lag.Freeze("configmaps", time.Hour)
		t.Founder.Plugin("lift", "rejected-late", "-m", "A slip.").Succeeds()
		Expect(reviewRules(say(t, "lifted", saying("rejected-late")))).To(ContainElement(HaveField("Owner", "last")))
		lag.Thaw()
		t.AwaitReason(say(t, "not-lifted", saying("rejected-early")), v1alpha1.ReasonPreviouslyRefused)

		By("ending an open review of an effect that is then denied")
		t.Review(say(t, "open", reviewed))
		say(t, "open-forbidden", saying("open"), forbidden)
		t.AwaitReason("open", v1alpha1.ReasonPreviouslyRefused)

		By("stopping an operator that reads only the shared record, which must not take it for empty")
		Expect(json.Unmarshal([]byte(sharedRefusalsOf(t).Data["v1.json"]), new([]policy.Refusal))).NotTo(Succeed())

		By("finding a refusal that the cache lacks")
		lag.Freeze("configmaps", time.Hour)
		t.Await(say(t, "unseen", forbidden), v1alpha1.PhaseDenied)
		expectRefused("unseen")
		lag.Thaw()

		By("making requests wait while an entry is damaged")
		records := recordsOf(t, refusals.Label)
		entry := &records[slices.IndexFunc(records, func(record corev1.ConfigMap) bool {
			return record.Data["v1.json"] != ""
		})]
		fixture.Update(t, entry, func(entry *corev1.ConfigMap) { entry.Data["v1.json"] = "{" })
		// Checks are sure to see an edit by hand only once a later refusal is stored.
		t.Await(say(t, "later", forbidden), v1alpha1.PhaseDenied)
		Eventually(t.Status).WithArguments(say(t, "waiting")).
			Should(HaveField("Message", ContainSubstring(entry.Name+" is damaged")))
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	It("keeps all of a full record from the first release, and reviews all that a flooding requester asks for", func() {
		forbidden := actionAt(t, v1alpha1.LevelForbidden)
		t.Await(say(t, "denied", forbidden), v1alpha1.PhaseDenied)
		reject("rejected", actionAt(t, v1alpha1.LevelReview))
		fixture.Update(t, sharedRefusalsOf(t), func(record *corev1.ConfigMap) {
			var refusals []policy.Refusal
			Expect(json.Unmarshal([]byte(record.Data["v1.json"]), &refusals)).To(Succeed())
			// Large ones fill the record in fewer writes.
			for i := range 32 {
				filler := refusals[0]
				filler.Likeness.Effect, filler.Request = fmt.Sprint(i), fmt.Sprintf("%16384d", i)
				filler.Until = filler.Until.Add(-time.Hour)
				refusals = append(refusals, filler)
			}
			record.Data["v1.json"] = string(fixture.JSON(refusals).Raw)
		})
		t.Await(say(t, "splitting", forbidden), v1alpha1.PhaseDenied)
		expectRefused("splitting")

		stored := len(recordsOf(t, refusals.Label))
		sayMany(t, "flood", 5, v1alpha1.PhaseDenied, forbidden)
		Expect(recordsOf(t, refusals.Label)).To(HaveLen(stored+1), "one blanket refusal stands for them all")
		expectRefused("denied")
		expectRefused("rejected")
		t.CreateYAML(`{apiVersion: actiongate.dev/v1alpha1, kind: ActionDefinition, metadata: {name: read-$TENANT}, spec: {
			description: Read., summary: Read, impact: Read, authority: {level: Autonomous},
			effect: {http: {provider: $PROVIDER, method: GET, path: /messages}}}}`)
		read := t.Request("read", fixture.Action(t.Unique("read")), fixture.Targets(), fixture.Arguments("{}"))
		Expect(reviewRules(read.Name)).To(ContainElement(HaveField("Message", ContainSubstring("refused many times"))))

		By("leaving another requester alone")
		colleague := t.Env.ServiceAccount(t.Name, "colleague")
		t.Grant("colleague", fixture.Requester, colleague)
		Expect(colleague.Create(context.Background(), t.NewRequest("colleague", fixture.Targets()))).To(Succeed())
		t.AwaitSentOnce("colleague")
	})

	It("takes no larger a write for an unknown outcome that follows others", func() {
		t := fixture.NewTenant(idleCluster(), fixture.Level(v1alpha1.LevelAutonomous), fixture.NoLookup)
		t.Outbox.OnSend(provider.Always(provider.Refuse(http.StatusBadGateway)))
		var sizes []int
		for i := range 4 {
			name := fmt.Sprint("quote-", i)
			t.AddQuote(name, 1000)
			sizes = append(sizes, writtenBy(t, unknowns.Label, func() {
				t.Await(t.Request(name, fixture.Targets(name)).Name, v1alpha1.PhaseOutcomeUnknown)
			}))
		}
		Expect(sizes[0]).To(BeNumerically(">", 0))
		Expect(sizes).To(HaveEach(BeNumerically("~", sizes[0], 100)))
	})

	It("keeps a busy budget's record small, and its sum exact", func(ctx context.Context) {
		const limit = 36
		t.AddBudget(v1alpha1.Budget{Limit: limit, Window: "24h", Level: v1alpha1.LevelForbidden})
		sayMany(t, "early", limit/2, v1alpha1.PhaseConfirmed)
		half := recordsOf(t, budgets.Label)[0].Size()
		sayMany(t, "late", limit/2-1, v1alpha1.PhaseConfirmed)
		Expect(recordsOf(t, budgets.Label)).To(ConsistOf(WithTransform(
			func(record corev1.ConfigMap) int { return record.Size() }, BeNumerically("~", half, 200))))

		By("refusing a slow worker's second debit of a request whose first has been merged")
		slow := budgets.NewStore(&configmaps.Client{
			Live: t.Env.Admin, Writer: t.Env.Admin, Namespace: localcluster.Namespace, Clock: clock.RealClock{},
		})
		charge := policy.Charge{
			Policy: t.Unique("budget"), Budget: "total", Per: t.Name, Amount: 1, Limit: limit, Window: 24 * time.Hour,
		}
		Expect(slow.Spent(ctx, t.Env.Admin, charge, "", time.Now())).To(BeEquivalentTo(limit - 1))
		Expect(slow.Debit(ctx, fixture.Get[v1alpha1.ActionRequest](t, "early-0"), []policy.Charge{charge}, nil)).
			To(MatchError(budgets.ErrChanged))

		t.Await(say(t, "last"), v1alpha1.PhaseConfirmed)
		t.AwaitReason(say(t, "too-many"), v1alpha1.ReasonBudgetExceeded)
	})

	It("lets no slow write of one budget, or of one tenant's refusals, hold up another's", func() {
		other := messageTenant()
		for _, tenant := range []*fixture.Tenant{t, other} {
			tenant.AddBudget(v1alpha1.Budget{Limit: 1, Window: "24h", Level: v1alpha1.LevelForbidden})
		}
		for i, phase := range []v1alpha1.Phase{v1alpha1.PhaseConfirmed, v1alpha1.PhaseDenied} {
			name := fmt.Sprint("send-", i)
			stuck := tap.Trap(apitap.Write{Path: "/configmaps", Body: t.Name}, apitap.HoldBefore)
			say(t, name)
			Eventually(stuck.Sprung).Should(BeClosed())
			other.Await(say(other, name), phase)
			stuck.Release()
			t.Await(name, phase)
		}
	})
})
