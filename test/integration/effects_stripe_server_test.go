package integration

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"

	"actiongate.dev/actiongate/test/fixture"
)

const stripeTestKey = "sk_test_actiongate"

// stripeServer is a stand-in for Stripe.
type stripeServer struct {
	url     string
	effects fixture.EffectLog
}

// install points the stripe-refund sample at the server.
func (server stripeServer) install(replacements ...string) *sampleRun {
	GinkgoHelper()
	s := installSample("stripe-refund", map[string]string{"key": stripeTestKey},
		append(replacements, "https://api.stripe.com", server.url)...)
	s.CountEffects(server.url, server.effects)
	return s
}

// startStripeMock runs stripe-mock. It remembers nothing, so a proxy in front of it logs the POSTs that it accepts.
func startStripeMock() stripeServer {
	GinkgoHelper()
	plain, secure := unusedAddress(), unusedAddress()
	startSampleServer("stripe-mock", []string{plain}, "-http-addr",
		plain, "-https-addr", secure, "-strict-version-check")
	var mu sync.Mutex
	var accepted []string
	front := serveForSpec(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // stripe-mock refuses a cut-off body.
		r.Body = io.NopCloser(bytes.NewReader(body))
		proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: plain})
		proxy.ModifyResponse = func(reply *http.Response) error {
			mu.Lock()
			defer mu.Unlock()
			if r.Method == http.MethodPost && reply.StatusCode == http.StatusOK {
				accepted = append(accepted, string(body))
			}
			return nil
		}
		proxy.ServeHTTP(w, r)
	}))
	return stripeServer{front, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(accepted)
	}}
}

// stripeFault is what goes wrong with one POST.
type stripeFault int

const (
	stripeWorks stripeFault = iota
	// stripeLosesRequest hangs up before the idempotency layer has seen the call.
	stripeLosesRequest
	// stripeLosesReply refunds, saves the answer and hangs up.
	stripeLosesReply
	// stripeFailsAfterRefund refunds, but saves and answers a 500.
	stripeFailsAfterRefund
	// stripeLockTimeout answers 429 and saves nothing.
	stripeLockTimeout
	// stripeDisputed refuses with a 400.
	stripeDisputed
)

type stripeRefund struct {
	ID       string            `json:"id"`
	Status   string            `json:"status"`
	Charge   string            `json:"charge"`
	Amount   int               `json:"amount"`
	Metadata map[string]string `json:"metadata"`
}

func (r stripeRefund) movesMoney() bool { return r.Status != "failed" && r.Status != "canceled" }

type stripeAnswer struct {
	status     int
	body       any
	parameters string
}

// stripeState is what a statefulStripe has seen and done.
type stripeState struct {
	refunds []stripeRefund
	// keys holds the idempotency key of each POST, by charge.
	keys map[string][]string
	// listed is when each charge's refunds were last listed.
	listed map[string]time.Time
}

// statefulStripe keeps Stripe's documented rules for refunds and idempotency keys. Every charge is of 100,000 minor units.
type statefulStripe struct {
	// faults are the next POSTs' faults, by charge.
	faults map[string][]stripeFault
	// crowded is a charge whose list always has a further page.
	crowded string
	// statuses holds the status that each charge's refunds get, where that is not succeeded.
	statuses map[string]string
	// currencies holds each charge's currency, where that is not usd.
	currencies map[string]string

	mu    sync.Mutex
	state stripeState
	saved map[string]stripeAnswer
}

func (s *statefulStripe) start() stripeServer {
	s.saved, s.state = map[string]stripeAnswer{},
		stripeState{keys: map[string][]string{}, listed: map[string]time.Time{}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/charges/{id}", s.charge)
	routes.HandleFunc("GET /v1/refunds", s.list)
	routes.HandleFunc("POST /v1/refunds", s.refund)
	address := serveForSpec(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+stripeTestKey {
			answerJSON(w, http.StatusUnauthorized, stripeError("Invalid API Key provided"))
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		routes.ServeHTTP(w, r)
	}))
	return stripeServer{address, s.effects}
}

// effects are the refunds that move money.
func (s *statefulStripe) effects() (keys []string) {
	for _, refund := range s.seen().refunds {
		if refund.movesMoney() {
			keys = append(keys, refund.Metadata["operation"])
		}
	}
	return keys
}

func (s *statefulStripe) seen() stripeState {
	s.mu.Lock()
	defer s.mu.Unlock()
	return stripeState{slices.Clone(s.state.refunds), maps.Clone(s.state.keys), maps.Clone(s.state.listed)}
}

func stripeError(message string) any {
	return map[string]map[string]string{"error": {"message": message}}
}

func (s *statefulStripe) refundsOf(charge string) []stripeRefund {
	return slices.DeleteFunc(append([]stripeRefund{}, s.state.refunds...), func(refund stripeRefund) bool {
		return refund.Charge != charge
	})
}

func (s *statefulStripe) charge(w http.ResponseWriter, r *http.Request) {
	refunded := 0
	for _, refund := range s.refundsOf(r.PathValue("id")) {
		if refund.movesMoney() {
			refunded += refund.Amount
		}
	}
	currency := cmp.Or(s.currencies[r.PathValue("id")], "usd")
	answerJSON(w, http.StatusOK,
		map[string]any{"id": r.PathValue("id"), "currency": currency, "amount": 100000, "amount_refunded": refunded})
}

func (s *statefulStripe) list(w http.ResponseWriter, r *http.Request) {
	charge := r.FormValue("charge")
	s.state.listed[charge] = time.Now()
	answerJSON(w, http.StatusOK, map[string]any{"data": s.refundsOf(charge), "has_more": charge == s.crowded})
}

func (s *statefulStripe) refund(w http.ResponseWriter, r *http.Request) {
	charge, key := r.PostFormValue("charge"), r.Header.Get("Idempotency-Key")
	s.state.keys[charge] = append(s.state.keys[charge], key)
	fault := stripeWorks
	if queue := s.faults[charge]; len(queue) > 0 {
		fault, s.faults[charge] = queue[0], queue[1:]
	}
	answer, replay := s.saved[key]
	switch {
	case fault == stripeLosesRequest:
		panic(http.ErrAbortHandler)
	case fault == stripeLockTimeout:
		answer = stripeAnswer{
			status: http.StatusTooManyRequests, body: stripeError("This object is in use by another request."),
		}
	case fault == stripeDisputed:
		answer = stripeAnswer{status: http.StatusBadRequest, body: stripeError("This charge has been disputed.")}
	case replay && answer.parameters != r.PostForm.Encode():
		answer = stripeAnswer{
			status: http.StatusBadRequest, body: stripeError("This key was used with other parameters."),
		}
	case !replay:
		amount, _ := strconv.Atoi(r.PostFormValue("amount"))
		refund := stripeRefund{
			ID: fmt.Sprintf("re_%d", len(s.state.refunds)+1), Status: cmp.Or(s.statuses[charge], "succeeded"),
			Charge: charge, Amount: amount,
			Metadata: map[string]string{"operation": r.PostFormValue("metadata[operation]")},
		}
		s.state.refunds = append(s.state.refunds, refund)
		answer = stripeAnswer{http.StatusOK, refund, r.PostForm.Encode()}
		if fault == stripeFailsAfterRefund {
			answer.status, answer.body = http.StatusInternalServerError, stripeError("Something went wrong.")
		}
		s.saved[key] = answer
	}
	if fault == stripeLosesReply {
		panic(http.ErrAbortHandler)
	}
	answerJSON(w, answer.status, answer.body)
}
