package cli

import (
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const serverToken = "opensesame-4711"

// startToolServers serves a different MCP server, or something else, at each path. It returns its URL and CA file.
func startToolServers(t *testing.T) (url, caFile string) {
	serve := func(edit func(*sdk.ListToolsResult), names ...string) http.Handler {
		server := sdk.NewServer(&sdk.Implementation{Name: "test"}, &sdk.ServerOptions{PageSize: 1})
		for _, name := range names {
			server.AddTool(&sdk.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, nil)
		}
		server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
			return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
				result, err := next(ctx, method, request)
				if page, isPage := result.(*sdk.ListToolsResult); isPage && edit != nil {
					edit(page)
				}
				return result, err
			}
		})
		return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
	}
	mux, paged := http.NewServeMux(), serve(nil, "read_a", "read_b", "write")
	mux.Handle("/mcp", paged)
	mux.Handle("/empty", serve(nil))
	mux.Handle("/moved", http.RedirectHandler("/mcp", http.StatusTemporaryRedirect))
	mux.Handle("/endless", serve(func(page *sdk.ListToolsResult) { page.Tools = nil }, manyNames(101)...))
	mux.Handle("/echo", serve(func(page *sdk.ListToolsResult) { page.Tools[0].Description = serverToken }, "a"))
	mux.Handle("/header", serve(func(page *sdk.ListToolsResult) {
		field := map[string]any{"type": "object", "x-mcp-header": "X"}
		page.Tools = append(page.Tools,
			&sdk.Tool{Name: "b", InputSchema: map[string]any{"properties": map[string]any{"f": field}}})
	}, "a"))
	mux.HandleFunc("/private", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+serverToken && r.Header.Get("X-Key") != serverToken {
			http.Error(w, "no", http.StatusUnauthorized)
			return
		}
		paged.ServeHTTP(w, r)
	})
	server := httptest.NewUnstartedServer(mux)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	caFile = filepath.Join(t.TempDir(), "ca.pem")
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if err := os.WriteFile(caFile, certificate, 0o600); err != nil {
		t.Fatal(err)
	}
	return server.URL, caFile
}

func manyNames(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("tool", i))
	}
	return names
}

func TestImportSaysWhatItDidOrWhyItCouldNot(t *testing.T) {
	url, caFile := startToolServers(t)
	at := "--ca-file " + caFile + " --url " + url
	for _, c := range []struct {
		flags     string
		code      ExitCode
		documents int
		says      string
	}{
		{at + "/mcp", ExitOK, 3, "url: " + url + "/mcp"},
		{at + "/mcp --only read_* --except read_b", ExitOK, 1, "1 of the server's 3 tools"},
		{at + "/private --token-env TOKEN --with-provider", ExitOK, 4, "create secret generic p --from-file=token="},
		{at + "/private --token-env TOKEN --token-header X-Key", ExitOK, 3, "name: X-Key"},
		{at + "/private", ExitError, 0, "401 Unauthorized; give a token"},
		{at + "/private --token-env UNSET", ExitUsage, 0, "holds one line"},
		{at + "/private --token-file " + serverToken, ExitUsage, 0, "a text file"},
		{at + "/private --token " + serverToken, ExitUsage, 0, "kubectl's flags are for the cluster"},
		{at + "/private --header Authorization=" + serverToken, ExitUsage, 0, "holds a credential"},
		{at + "/echo --token-env TOKEN", ExitError, 0, "repeats the token"},
		{at + "/mcp --except wirte", ExitError, 0, `did you mean "write"`},
		{at + "/mcp --only=", ExitUsage, 0, "need the name of a tool"},
		{at + "/header", ExitError, 0, `"b": its schema has an x-mcp-header`},
		{at + "/mpc", ExitError, 0, "404 Not Found"},
		{at + "/moved", ExitError, 0, "no redirect is followed"},
		{at + "/empty", ExitError, 0, "offers no tools"},
		{at + "/endless", ExitError, 0, "limit of 100 pages"},
		{"--url " + url + "/mcp", ExitError, 0, "--ca-file"},
		{"--url " + strings.TrimPrefix(url, "https://"), ExitUsage, 0, "must be a URL"},
		{url, ExitUsage, 0, "give a URL with --url"},
		{"-- " + caFile + ".missing", ExitError, 0, "no such file"},
		{"-- cat " + caFile + ".missing", ExitError, 0, "cat: " + caFile},
		{"--timeout 50ms -- sleep 60", ExitError, 0, "within 50ms"},
		{"--with-provider -- cat", ExitUsage, 0, "needs --url"},
	} {
		var stdout, stderr strings.Builder
		code := Run(t.Context(), strings.Fields("import mcp --provider p "+c.flags), Environment{
			Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr,
			Getenv: func(name string) string { return map[string]string{"TOKEN": serverToken + "\n"}[name] },
		})
		documents := strings.Count(stdout.String(), "apiVersion:")
		leaked := strings.Contains(stdout.String()+stderr.String(), serverToken)
		if code != int(c.code) || documents != c.documents || !strings.Contains(stderr.String(), c.says) || leaked {
			t.Errorf("%s: exit code %d, %d documents, leaked: %t, and:\n%s", c.flags, code, documents, leaked, &stderr)
		}
	}
}
