package provider

import (
	"net/http"
	"sync"
)

// Reply scripts one call. Its fields take effect in this order; the zero value behaves well.
type Reply struct {
	// Before holds the call before it is applied or looked up. It goes on even if the caller has left.
	Before *Gate
	// Ignore applies nothing and looks nothing up.
	Ignore bool
	// After holds the call between its work and its answer.
	After *Gate
	// Drop hangs up instead of answering.
	Drop bool
	// Status, Header and Body replace the usual answer, where set.
	Status int
	Header http.Header
	Body   string
}

// Refuse answers with a status and applies nothing.
func Refuse(status int) Reply { return Reply{Ignore: true, Status: status} }

// LoseReply applies the send and hangs up.
func LoseReply() Reply { return Reply{Drop: true} }

// LoseRequest hangs up and applies nothing. The caller can't tell it from LoseReply.
func LoseRequest() Reply { return Reply{Ignore: true, Drop: true} }

// Hang applies nothing and never answers.
func Hang() Reply { return Reply{Before: NewGate(), Ignore: true} }

// Always gives every call the same reply, for OnSend and OnLookup.
func Always(reply Reply) func(Call) Reply { return func(Call) Reply { return reply } }

// Gate holds calls until it is opened.
type Gate struct {
	reached, opened chan struct{}
	reach, open     sync.Once
}

// NewGate returns a closed gate.
func NewGate() *Gate { return &Gate{reached: make(chan struct{}), opened: make(chan struct{})} }

// Reached is closed once a call has come to the gate.
func (g *Gate) Reached() <-chan struct{} { return g.reached }

// Open lets every call through, from now on.
func (g *Gate) Open() { g.open.Do(func() { close(g.opened) }) }

func (g *Gate) pass(closing <-chan struct{}) {
	if g == nil {
		return
	}
	g.reach.Do(func() { close(g.reached) })
	select {
	case <-g.opened:
	case <-closing:
		panic(http.ErrAbortHandler)
	}
}
