package registry

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// serveMCP speaks the oldest version that has Streamable HTTP, with a session and no SDK.
func serveMCP(_ *testing.T, s *server) *v1alpha1.ProviderSpec {
	const version = "2025-03-26"
	web := s.webServer(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			ID     json.RawMessage
			Method string
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		message := func(member string) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,%s}`, request.ID, member) }
		w.Header().Set("Content-Type", "application/json")
		switch {
		case request.Method == "initialize":
			w.Header().Set("Mcp-Session-Id", "s")
			fmt.Fprint(w, message(`"result":{"protocolVersion":"`+version+`","capabilities":{"tools":{}}}`))
		case r.Header.Get("Mcp-Session-Id") != "s" || r.Header.Get("Mcp-Protocol-Version") != version:
			w.WriteHeader(http.StatusBadRequest)
		case request.Method == "tools/list":
			fmt.Fprint(w, message(`"result":{"tools":[{"name":"add","inputSchema":{"type":"object"}}]}`))
		case request.Method == "tools/call":
			echo := "echo " + argumentSecret + " " + r.Header.Get("Authorization")
			s.respond(w, echo, func(status int) string {
				if status == http.StatusOK {
					return message(`"result":{"content":[{"type":"text","text":"` + echo + `"}]}`)
				}
				code := map[int]int{http.StatusBadRequest: -32602}[status]
				return message(fmt.Sprintf(`"error":{"code":%d,"message":%q}`, code, echo))
			})
		default:
			w.WriteHeader(http.StatusAccepted)
		}
	})
	tls, auth := s.startTLS(web)
	return &v1alpha1.ProviderSpec{MCP: &v1alpha1.MCPProvider{URL: web.URL + "/mcp", TLS: tls, Auth: auth}}
}
