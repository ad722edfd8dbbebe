package integration

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

// crmState is a CRM with one quote, Q-2041, and its contact.
type crmState struct {
	Account, Stage       string
	Revision, TotalCents int
	OptedOut             bool
	Deliveries           int
	// EditOnDelivery raises the revision between the gate's last check and its call.
	EditOnDelivery bool
	// ProxyWeakensETags is a proxy's habit even with replies that it doesn't compress.
	ProxyWeakensETags bool
	// RateLimited counts the reads that were refused, once it is above zero.
	RateLimited int
	// StageFaults are the statuses of the next writes of the stage. A 5xx applies the write all the same.
	StageFaults []int
}

type crmServer struct {
	mu    sync.Mutex
	state crmState
	// deliveries holds the body of each.
	deliveries []string
}

func (c *crmServer) effects() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.deliveries)
}

func (c *crmServer) edit(change func(*crmState)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.state)
}

func (c *crmServer) now() (state crmState) {
	c.edit(func(current *crmState) { state = *current })
	return state
}

func (c *crmServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state, route := &c.state, r.Method+" "+r.URL.Path
	etag := func() string { return fmt.Sprintf(`"r%d"`, state.Revision) }
	if route != "POST /oauth/token" && r.Header.Get("Authorization") != "Bearer crm-token" {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	switch route {
	case "POST /oauth/token":
		answerJSON(w, http.StatusOK, map[string]string{"access_token": "crm-token"})
	case "GET /api/quotes/Q-2041":
		if state.RateLimited > 0 {
			state.RateLimited++
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		w.Header().Set("ETag", etag())
		if state.ProxyWeakensETags || strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			w.Header().Set("ETag", "W/"+etag())
		}
		answerJSON(w, http.StatusOK, map[string]any{
			"account": state.Account, "stage": state.Stage, "totalCents": state.TotalCents, "contact": "C-7",
		})
	case "GET /api/contacts/C-7":
		answerJSON(w, http.StatusOK,
			map[string]any{"account": state.Account, "email": "buyer@acme.example", "optedOut": state.OptedOut})
	case "POST /api/quotes/Q-2041/deliveries":
		if state.EditOnDelivery {
			state.Revision++
		}
		if match := r.Header.Get("If-Match"); match != "" && match != etag() {
			w.WriteHeader(http.StatusPreconditionFailed)
			return
		}
		body, _ := io.ReadAll(r.Body) // A cut-off body is a delivery all the same.
		c.deliveries = append(c.deliveries, string(body))
		state.Deliveries++
		answerJSON(w, http.StatusCreated, map[string]string{"id": "D-1"})
	case "PUT /api/quotes/Q-2041/stage":
		status := http.StatusNoContent
		if len(state.StageFaults) > 0 {
			status, state.StageFaults = state.StageFaults[0], state.StageFaults[1:]
		}
		var body struct{ Stage string }
		if status/100 != 4 && json.NewDecoder(r.Body).Decode(&body) == nil {
			state.Stage, state.Revision = body.Stage, state.Revision+1
		}
		w.WriteHeader(status)
	default:
		http.NotFound(w, r)
	}
}

// installCRM installs the sample against a CRM that has one draft quote.
func installCRM(replacements ...string) (*sampleRun, *crmServer) {
	GinkgoHelper()
	crm := &crmServer{}
	url := serveForSpec(crm)
	s := installSample("crm-quote", map[string]string{"clientID": "gate", "clientSecret": "crm-secret"},
		append(replacements, "https://crm.example", url)...)
	s.CountEffects(url, crm.effects)
	crm.edit(func(state *crmState) {
		*state = crmState{Account: s.Name, Stage: "draft", Revision: 1, TotalCents: 600000}
	})
	return s, crm
}

var _ = Describe("The crm-quote sample", func() {
	const request = "send-q-2041"
	var crm *crmServer
	install := func(pollInterval string, replacements ...string) (s *sampleRun) {
		GinkgoHelper()
		s, crm = installCRM(append(replacements, "pollInterval: 30s", "pollInterval: "+pollInterval)...)
		return s
	}

	It("polls the quote, reviews an edit afresh, delivers once and repeats only the follow-up", func() {
		s := install("1s")
		first := s.Review(s.example(request))
		Expect(first.Spec.Subject.Targets).To(ConsistOf(And(HaveField("Kind", "Quote"), HaveField("Version", `"r1"`))))
		Expect(first.Spec.View.Summary).To(Equal("Send Q-2041 (6,000.00 USD) to buyer@acme.example"))

		crm.edit(func(state *crmState) {
			state.Revision, state.TotalCents, state.StageFaults = 2, 650000, []int{http.StatusBadGateway}
		})
		Expect(s.NextReview(first).Spec.View.Summary).To(ContainSubstring("6,500.00 USD"))
		s.AwaitApproval(first.Name, v1alpha1.ApprovalStale)
		s.Approve(request)
		Expect(s.receipt(request)).To(MatchJSON(`{"id": "D-1"}`))
		Expect(crm.now()).To(And(HaveField("Deliveries", 1), HaveField("Stage", "sent"), HaveField("Revision", 4)))
	})

	It("reads the contact again before sending, however long the poll interval", func() {
		s := install("1h")
		s.Review(s.example(request))
		crm.edit(func(state *crmState) { state.OptedOut = true })
		s.Approve(request)
		Expect(s.Await(request, v1alpha1.PhaseDenied).Status.Message).To(ContainSubstring("opted out"))
		Expect(crm.now().Deliveries).To(BeZero())
	})

	It("lets the CRM refuse, through If-Match, an edit that came after the last check", func() {
		s := install("1h")
		crm.edit(func(state *crmState) { state.EditOnDelivery = true })
		s.Approve(s.example(request))
		Expect(s.Await(request, v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("412"))
		Expect(crm.now()).To(And(HaveField("Deliveries", 0), HaveField("Stage", "draft")))
	})

	plainETag := []string{`etag.replace('W/"', '"')`, "etag"}

	It("asks for no compression, so that a proxy leaves the ETag strong", func() {
		s := install("1h", plainETag...)
		s.Approve(s.example(request))
		s.Await(request, v1alpha1.PhaseConfirmed)
		Expect(crm.now().Deliveries).To(Equal(1))
	})

	It("delivers behind a proxy that weakens every ETag, where a plain version fails and says why", func() {
		for phase, replacements := range map[v1alpha1.Phase][]string{
			v1alpha1.PhaseConfirmed: nil, v1alpha1.PhaseFailed: plainETag,
		} {
			s := install("1h", replacements...)
			crm.edit(func(state *crmState) { state.ProxyWeakensETags = true })
			s.Approve(s.example(request))
			if message := s.Await(request, phase).Status.Message; phase == v1alpha1.PhaseFailed {
				Expect(message).To(ContainSubstring("weak ETag"))
			}
		}
	})

	It("reads nothing more while the CRM's rate limit lasts", func() {
		s := install("1h")
		crm.edit(func(state *crmState) { state.RateLimited = 1 })
		s.AwaitReason(s.example(request), v1alpha1.ReasonReadFailed)
		before := crm.now().RateLimited
		next := s.AwaitReason(s.ask("next", "send-crm-quote", "message: Next", "Q-2041"), v1alpha1.ReasonReadFailed)
		Expect(next.Status.Message).To(ContainSubstring("asked for no reads until"))
		Expect(crm.now().RateLimited).To(Equal(before))
	})

	It("is PARTIAL where the quote was delivered and the follow-up refused", func() {
		s := install("1h")
		crm.edit(func(state *crmState) { state.StageFaults = []int{http.StatusUnprocessableEntity} })
		s.Approve(s.example(request))
		Expect(s.Await(request, v1alpha1.PhasePartial).Status.Parts).To(HaveExactElements(
			HaveField("Result", v1alpha1.ResultApplied), HaveField("Result", v1alpha1.ResultRejected)))
		Expect(crm.now()).To(And(HaveField("Deliveries", 1), HaveField("Stage", "draft")))
	})

	It("can be an http change with no call before it", func() {
		s := install("1h")
		definition := &v1alpha1.ActionDefinition{}
		definition.Name = s.Unique("send-crm-quote")
		fixture.Update(s.Tenant, definition, func(definition *v1alpha1.ActionDefinition) {
			definition.Spec.Effect.HTTP = nil
		})
		s.Approve(s.example(request))
		s.Await(request, v1alpha1.PhaseConfirmed)
		Expect(crm.now()).To(And(HaveField("Deliveries", 0), HaveField("Stage", "sent"), HaveField("Revision", 2)))
	})

	It("refuses a quote that is missing or another tenant's, and tells nothing of it", func() {
		s := install("1h")
		Expect(s.Await(s.ask("missing", "send-crm-quote", "message: Hello", "Q-1"),
			v1alpha1.PhaseConflict).Status.Reason).To(Equal(v1alpha1.ReasonTargetMissing))
		crm.edit(func(state *crmState) { state.Account = "rival" })
		denied := s.Await(s.example(request), v1alpha1.PhaseDenied).Status
		Expect(denied.Reason).To(Equal(v1alpha1.ReasonWrongTenant))
		Expect(json.Marshal(denied)).NotTo(MatchRegexp("rival|600000"))
	})
})
