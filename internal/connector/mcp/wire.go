package mcp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	web "actiongate.dev/actiongate/internal/connector/http"
)

const versionHeader = "Mcp-Protocol-Version"

// wire stands on both sides of the SDK's transport. Below, it is the http.RoundTripper, and knows what left.
// Above, it is the sdk.Connection, and sees each message before the SDK decodes it.
type wire struct {
	sdk.Connection
	transport sdk.Transport
	web       *web.Client
	// version is the one that the handshake agreed on, if there was one.
	version atomic.Pointer[string]
	current atomic.Pointer[exchange]
	// status is that of the last POST, other than a call.
	status atomic.Int32
	// size is that of all replies other than a call's. The SDK keeps the pages of a listing.
	size allowance
}

// exchangeKey holds the *exchange in the context of a call's own request.
type exchangeKey struct{}

func (w *wire) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	w.Connection, err = w.transport.Connect(ctx)
	return w, err
}

// noteVersion is needed because the SDK tells the version only to a connection of its own type.
func (w *wire) noteVersion(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, request)
		if agreed, isHandshake := result.(*sdk.InitializeResult); isHandshake && err == nil {
			w.version.Store(&agreed.ProtocolVersion)
		}
		return result, err
	}
}

func (w *wire) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, isRequest := message.(*jsonrpc.Request); isRequest && request.Method == "tools/call" {
		current := w.current.Load()
		current.begin(request.ID)
		ctx = context.WithValue(ctx, exchangeKey{}, current)
	}
	return w.Connection.Write(ctx, message)
}

func (w *wire) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := w.Connection.Read(ctx)
	if current := w.current.Load(); current != nil && err == nil {
		current.receive(message)
	}
	return message, err
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if version := w.version.Load(); version != nil {
		request.Header.Set(versionHeader, *version)
	}
	if call, isCall := request.Context().Value(exchangeKey{}).(*exchange); isCall {
		return call.post(w.web, request)
	}
	response, err := w.web.RoundTrip(request, time.Time{})
	if request.Method == http.MethodPost {
		w.status.Store(int32(cmp.Or(response, &http.Response{}).StatusCode))
	}
	if err != nil {
		return nil, transportError{err}
	}
	response.Body = boundedBody{response.Body, &w.size}
	return response, nil
}

// transportError marks the cause of a failed request, which the SDK wraps in much else.
type transportError struct{ error }

func cause(err error) error {
	if failed, found := errors.AsType[transportError](err); found {
		return failed.error
	}
	return err
}

// allowance counts the bytes of one or more replies.
type allowance struct {
	limit int64
	read  atomic.Int64
}

func (a *allowance) exceeded() bool { return a.read.Load() > a.limit }

// boundedBody fails once its allowance is exceeded.
type boundedBody struct {
	io.ReadCloser
	size *allowance
}

func (b boundedBody) Read(buffer []byte) (int, error) {
	count, err := b.ReadCloser.Read(buffer)
	b.size.read.Add(int64(count))
	if b.size.exceeded() {
		return 0, errors.New("the reply is too large")
	}
	return count, err
}
