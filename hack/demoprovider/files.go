package demoprovider

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Files is an MCP server on loopback with the tools read_text_file and write_file. It knows nothing of the gate.
type Files struct {
	// URL is its endpoint.
	URL    string
	server *httptest.Server
	folder *os.Root
	writes atomic.Int64
}

type readInput struct {
	Path string `json:"path"`
}

type writeInput struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// StartFiles serves the files in dir, and none outside it.
func StartFiles(dir string) (*Files, error) {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("starting the demo's file server: %w", err)
	}
	f := &Files{folder: folder}
	tools := mcp.NewServer(&mcp.Implementation{Name: "files", Version: "1"}, nil)
	mcp.AddTool(tools, &mcp.Tool{
		Name: "read_text_file", Description: "Read a text file.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, f.read)
	mcp.AddTool(tools, &mcp.Tool{Name: "write_file", Description: "Create a text file, or replace one."}, f.write)
	f.server = httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools },
		&mcp.StreamableHTTPOptions{Stateless: true}))
	f.URL = f.server.URL + "/mcp"
	return f, nil
}

// Close stops the server.
func (f *Files) Close() error {
	f.server.Close()
	return f.folder.Close()
}

// Writes counts the calls of write_file, failed ones too.
func (f *Files) Writes() int { return int(f.writes.Load()) }

func (f *Files) read(_ context.Context, _ *mcp.CallToolRequest, in readInput) (*mcp.CallToolResult, any, error) {
	content, err := f.folder.ReadFile(in.Path)
	return textResult(string(content)), nil, err
}

func (f *Files) write(_ context.Context, _ *mcp.CallToolRequest, in writeInput) (*mcp.CallToolResult, any, error) {
	f.writes.Add(1)
	err := f.folder.WriteFile(in.Path, []byte(in.Content), 0o600)
	return textResult(fmt.Sprintf("Wrote %d bytes to %s.", len(in.Content), in.Path)), nil, err
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
