// Package toolserver is an MCP server on loopback whose faults a test scripts, and which counts calls and effects.
//
// It starts with three tools. add_note {text, key?} is the only one with an effect. find_note {key} gives
// {found: bool}. get_record {name} gives what SetRecord stored, or an error that says "no such record".
package toolserver

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// The tools that a Server starts with.
const (
	AddNote   = "add_note"
	FindNote  = "find_note"
	GetRecord = "get_record"
)

// Schema is the input schema that every tool starts with.
const Schema = `{"type":"object"}`

// Options choose how the server speaks. By default it keeps sessions, and answers with streams of events.
type Options struct {
	// Stateless also turns on the protocol versions that have no sessions.
	Stateless bool
	JSON      bool
}

// Reply scripts one call to add_note. The zero value behaves well.
type Reply struct {
	// Ignore applies nothing.
	Ignore bool
	// Hang never answers, and Drop hangs up.
	Hang, Drop bool
	// Status answers with this HTTP status, and with Header.
	Status int
	Header http.Header
	// Result or Error is the JSON of that member of the JSON-RPC response.
	Result, Error string
	// Ask is a method that the server calls on the client before it answers as usual.
	Ask string
}

// IsError answers as a tool that failed before it applied anything.
func IsError(text string) Reply {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return Reply{Ignore: true, Result: `{"isError":true,"content":[{"type":"text","text":` + string(quoted) + `}]}`}
}

// Call is one tools/call as it arrived.
type Call struct {
	Tool      string
	Arguments string
	Header    http.Header
	Time      time.Time
}

type Server struct {
	// URL is the endpoint.
	URL string

	web     *httptest.Server
	mcp     *mcp.Server
	sdk     http.Handler
	closing chan struct{}

	mutex    sync.Mutex
	tools    map[string]*mcp.Tool
	records  map[string]string
	script   []Reply
	calls    []Call
	effects  []string
	listings int
	methods  []string
}

func Start(options Options) *Server {
	s := &Server{closing: make(chan struct{}), tools: map[string]*mcp.Tool{}, records: map[string]string{}}
	// Two tools to a page, so that a client must follow the cursor.
	s.mcp = mcp.NewServer(&mcp.Implementation{Name: "toolserver", Version: "1"}, &mcp.ServerOptions{PageSize: 2})
	for _, name := range []string{AddNote, FindNote, GetRecord} {
		s.Restore(name)
	}
	s.sdk = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.mcp },
		&mcp.StreamableHTTPOptions{Stateless: options.Stateless, JSONResponse: options.JSON})
	s.web = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.web.URL + "/mcp"
	return s
}

// Close may be called more than once.
func (s *Server) Close() {
	s.mutex.Lock()
	select {
	case <-s.closing:
	default:
		close(s.closing)
	}
	s.mutex.Unlock()
	s.web.CloseClientConnections()
	s.web.Close()
}

// SetTool adds a tool, or changes what the server says of one.
func (s *Server) SetTool(name, description, schema string) {
	tool := &mcp.Tool{Name: name, Description: description, InputSchema: json.RawMessage(schema)}
	s.mutex.Lock()
	s.tools[name] = tool
	s.mutex.Unlock()
	s.mcp.AddTool(tool, s.answer)
}

// Description is the one that a tool starts with.
func Description(name string) string { return "The tool " + name + "." }

// Restore makes a tool what it was at the start.
func (s *Server) Restore(name string) { s.SetTool(name, Description(name), Schema) }

func (s *Server) RemoveTool(name string) { s.mcp.RemoveTools(name) }

// Hash is the toolHash of a tool as it is now.
func (s *Server) Hash(name string) v1alpha1.Hash {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	hash, err := effect.ToolHash(name, s.tools[name].Description, s.tools[name].InputSchema)
	if err != nil {
		panic(err)
	}
	return hash
}

// SetRecord stores a JSON object for get_record.
func (s *Server) SetRecord(name, object string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.records[name] = object
}

// Script sets the replies to the next calls to add_note.
func (s *Server) Script(replies ...Reply) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.script = replies
}

// Calls lists the calls that a tool has had.
func (s *Server) Calls(tool string) []Call {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(s.calls), func(call Call) bool { return call.Tool != tool })
}

// Effects lists the arguments of each note that was added.
func (s *Server) Effects() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.effects)
}

// Listings counts the requests for the first page of tools.
func (s *Server) Listings() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.listings
}

// TakeMethods lists the methods of the messages that have come since it was last called.
func (s *Server) TakeMethods() (methods []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	methods, s.methods = s.methods, nil
	return methods
}

// OpenSessions counts the sessions that no client has ended.
func (s *Server) OpenSessions() int { return len(slices.Collect(s.mcp.Sessions())) }

// ForgetSessions is what a restart does.
func (s *Server) ForgetSessions() {
	for session := range s.mcp.Sessions() {
		_ = session.Close()
	}
}

type message struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Name, Cursor string
		Arguments    json.RawMessage
	}
}

// note records a message, and returns the reply that is scripted for it.
func (s *Server) note(m message, header http.Header) (reply Reply) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if m.Method != "" {
		s.methods = append(s.methods, m.Method)
	}
	if m.Method == "tools/list" && m.Params.Cursor == "" {
		s.listings++
	}
	if m.Method != "tools/call" {
		return reply
	}
	s.calls = append(s.calls, Call{m.Params.Name, string(m.Params.Arguments), header.Clone(), time.Now()})
	if m.Params.Name == AddNote && len(s.script) > 0 {
		reply, s.script = s.script[0], s.script[1:]
	}
	return reply
}

func (s *Server) apply(arguments json.RawMessage) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.effects = append(s.effects, string(arguments))
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	var m message
	_ = json.Unmarshal(body, &m) // The SDK answers whatever is malformed.
	reply := s.note(m, r.Header)
	if !reply.Hang && !reply.Drop && reply.Status == 0 && reply.Result+reply.Error+reply.Ask == "" {
		s.sdk.ServeHTTP(w, r)
		return
	}
	if !reply.Ignore {
		s.apply(m.Params.Arguments)
	}
	if reply.Hang {
		select {
		case <-s.closing:
		case <-r.Context().Done():
		}
	}
	if reply.Hang || reply.Drop {
		panic(http.ErrAbortHandler)
	}
	reply.write(w, m.ID)
}

func (r Reply) write(w http.ResponseWriter, id json.RawMessage) {
	response := `{"jsonrpc":"2.0","id":` + string(id) + `,"result":` + r.Result + `}`
	switch {
	case r.Error != "":
		response = `{"jsonrpc":"2.0","id":` + string(id) + `,"error":` + r.Error + `}`
	case r.Result == "":
		response = ""
	}
	w.Header().Set("Content-Type", "application/json")
	if r.Ask != "" {
		w.Header().Set("Content-Type", "text/event-stream")
		request := `{"jsonrpc":"2.0","id":"ask","method":"` + r.Ask + `","params":{}}`
		response = "data: " + request + "\n\ndata: " + response + "\n\n"
	}
	for name, values := range r.Header {
		w.Header()[name] = values
	}
	w.WriteHeader(max(r.Status, http.StatusOK))
	_, _ = io.WriteString(w, response)
}

// answer is every tool's handler, where nothing is scripted.
func (s *Server) answer(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var arguments struct{ Name, Key string }
	_ = json.Unmarshal(request.Params.Arguments, &arguments) // Other tools take anything.
	text := func(text string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: text}} }
	switch request.Params.Name {
	case AddNote:
		s.apply(request.Params.Arguments)
		return &mcp.CallToolResult{Content: text("Added.")}, nil
	case FindNote:
		found := strings.Contains(strings.Join(s.Effects(), " "), arguments.Key)
		return &mcp.CallToolResult{Content: text("Looked."), StructuredContent: map[string]bool{"found": found}}, nil
	case GetRecord:
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if record, found := s.records[arguments.Name]; found {
			return &mcp.CallToolResult{Content: text(record), StructuredContent: json.RawMessage(record)}, nil
		}
		return &mcp.CallToolResult{IsError: true, Content: text("no such record: " + arguments.Name)}, nil
	default:
		return &mcp.CallToolResult{Content: text(string(request.Params.Arguments))}, nil
	}
}
