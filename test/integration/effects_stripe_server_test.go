package integration

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

const stripeTestKey = "sk_test_actiongate"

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

// statefulStripe keeps Stripe's documented rules for refunds and idempotency keys. Every charge is of 100,000 US cents.
type statefulStripe struct {
	// faults are the next POSTs' faults, by charge.
	faults map[string][]stripeFault
	// crowded is a charge whose list always has a further page.
	crowded string
	// statuses holds the status that each charge's refunds get, where that is not succeeded.
	statuses map[string]string

	mu    sync.Mutex
	state stripeState
	saved map[string]stripeAnswer
}

func (s *statefulStripe) start() string {
	s.saved, s.state = map[string]stripeAnswer{}, stripeState{keys: map[string][]string{}, listed: map[string]time.Time{}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/charges/{id}", s.charge)
	routes.HandleFunc("GET /v1/refunds", s.list)
	routes.HandleFunc("POST /v1/refunds", s.refund)
	return serveForSpec(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+stripeTestKey {
			answerJSON(w, http.StatusUnauthorized, stripeError("Invalid API Key provided"))
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		routes.ServeHTTP(w, r)
	}))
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
	return slices.DeleteFunc(append([]stripeRefund{}, s.state.refunds...), func(refund stripeRefund) bool { return refund.Charge != charge })
}

func (s *statefulStripe) charge(w http.ResponseWriter, r *http.Request) {
	refunded := 0
	for _, refund := range s.refundsOf(r.PathValue("id")) {
		if refund.Status != "failed" && refund.Status != "canceled" {
			refunded += refund.Amount
		}
	}
	answerJSON(w, http.StatusOK, map[string]any{"id": r.PathValue("id"), "currency": "usd", "amount": 100000, "amount_refunded": refunded})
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
		answer = stripeAnswer{status: http.StatusTooManyRequests, body: stripeError("This object is in use by another request.")}
	case fault == stripeDisputed:
		answer = stripeAnswer{status: http.StatusBadRequest, body: stripeError("This charge has been disputed.")}
	case replay && answer.parameters != r.PostForm.Encode():
		answer = stripeAnswer{status: http.StatusBadRequest, body: stripeError("This key was used with other parameters.")}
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
