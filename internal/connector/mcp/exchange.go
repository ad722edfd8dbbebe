package mcp

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"actiongate.dev/actiongate/internal/connector"
	web "actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/effect"
)

// exchange is what is known of one call. The SDK reads replies on goroutines of its own.
type exchange struct {
	leaveBy time.Time
	// mayHaveLeft is set before the request is made, and cleared only by proof that nothing left.
	mayHaveLeft atomic.Bool
	size        allowance

	mutex sync.Mutex
	id    jsonrpc.ID
	reply *effect.Reply
	asked string
}

func (e *exchange) begin(id jsonrpc.ID) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.id = id
}

// post makes the call's request. It makes no second one, whatever a later SDK may try.
func (e *exchange) post(client *web.Client, request *http.Request) (*http.Response, error) {
	if e.mayHaveLeft.Swap(true) {
		return nil, transportError{errors.New("a call is sent only once")}
	}
	response, err := client.RoundTrip(request, e.leaveBy)
	if err != nil {
		e.mayHaveLeft.Store(!errors.Is(err, connector.ErrNotSent))
		return nil, transportError{err}
	}
	if response.StatusCode/100 == 2 {
		response.Body = boundedBody{response.Body, &e.size}
		return response, nil
	}
	defer response.Body.Close()
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.reply = web.ReadReply(response)
	// After most statuses the SDK would give the connection up. After an error it doesn't.
	return nil, transportError{errors.New(response.Status)}
}

// receive keeps the call's response, and notes what the server asks for meanwhile. The SDK refuses that.
func (e *exchange) receive(message jsonrpc.Message) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	switch message := message.(type) {
	case *jsonrpc.Request:
		if topic, _, _ := strings.Cut(message.Method, "/"); topic == "sampling" || topic == "elicitation" {
			e.asked = topic
		}
	case *jsonrpc.Response:
		// The SDK makes up a response, with an error of another type, for a stream that ends without one.
		_, isServersError := errors.AsType[*jsonrpc.Error](message.Error)
		if message.ID != e.id || e.reply != nil || message.Error != nil && !isServersError {
			return
		}
		if body, err := jsonrpc.EncodeMessage(message); err == nil {
			e.reply = &effect.Reply{Status: http.StatusOK, Body: body, Asked: e.asked}
		}
	}
}

// outcome is the reply, or why there is none. err is what the SDK made of the call.
func (e *exchange) outcome(err error) (*effect.Reply, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	switch {
	case e.reply != nil:
		return e.reply, nil
	case e.size.exceeded():
		return &effect.Reply{Status: http.StatusOK, Incomplete: true}, nil
	case e.asked != "":
		return &effect.Reply{Status: http.StatusOK, Asked: e.asked}, nil
	// Claiming the request here keeps it from leaving after the gate has said that it didn't.
	case !e.mayHaveLeft.Swap(true):
		if errors.Is(err, connector.ErrNotSent) {
			return nil, err
		}
		return nil, fmt.Errorf("%w: %w", connector.ErrNotSent, err)
	case err == nil:
		return nil, errors.New("its response was not seen")
	default:
		// Not wrapped, since it may be the ErrNotSent of another request in the session.
		return nil, errors.New(err.Error())
	}
}
