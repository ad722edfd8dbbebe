package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

type strictResult struct {
	FitsSchema, IsError bool
	Answer              requester.Report
}

// callAsStrictClient lists the tools with the official TypeScript client, and makes the calls if all can be loaded.
func callAsStrictClient(ctx context.Context, who *testenv.Identity, calls ...string) (results []strictResult) {
	GinkgoHelper()
	node, folder := testenv.NeedProgram("node"), filepath.Join(testenv.Root(), "test", "mcpclient")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil && os.Getenv("CI") == "" {
		Skip("the TypeScript client is not installed: run make mcp-client")
	}
	client := who.Command(ctx, node, filepath.Join(folder, "client.mjs"), "kubectl", "actiongate", "mcp")
	client.Stdin = strings.NewReader("[" + strings.Join(calls, ",") + "]")
	Expect(json.Unmarshal([]byte(testenv.Run(client).Succeeds()), &results)).To(Succeed())
	return results
}

func quoteToolCall(tool, key, arguments string) string {
	return fmt.Sprintf(`{"name": %q, "arguments": `+mcpQuoteInput+`}`, tool, key, arguments)
}

var _ = Describe("A strict MCP client", func() {
	It("loads any schema, which the gate still enforces in full", func(ctx context.Context) {
		t := fixture.NewTenant(env, func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(`{type: object, required: [message], properties: {
				message: {type: string}, subject: {type: string, default: Hello},
				anything: {x-kubernetes-preserve-unknown-fields: true},
				list: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}},
				code: {type: string, pattern: '(?i)^abc$'},
				digits: {type: string, pattern: '^[0-9]+$'},
				letters: {type: string, pattern: '^[[:alpha:]]\-\pL\z'},
				user: {type: string, not: {pattern: '(?i)^root$'}},
				either: {type: string, oneOf: [{pattern: '(?i)^a'}, {pattern: '(?i)^b'}]},
				pause: {type: string, format: duration},
				network: {type: string, format: cidr}}}`)
		})
		action := t.Definition.Name
		who := agentLimitedTo(t, action)
		agentGrantCatalog(t, who)
		call := func(key, more string) string { return quoteToolCall(action, key, `{"message": "Hi", `+more+`}`) }
		refused := func(field string, fitsSchema bool) OmegaMatcher {
			return And(HaveField("FitsSchema", fitsSchema), HaveField("Answer.Reason", v1alpha1.ReasonInvalidArguments),
				HaveField("Answer.Message", ContainSubstring(field)))
		}

		Expect(callAsStrictClient(ctx, who,
			call("valid", `"anything": [1], "list": ["a", 2], "code": "ABC", "digits": "12", "letters": "a-é",
				"user": "ann", "either": "Bo", "pause": "90m", "network": "10.0.0.0/8"`),
			call("code", `"code": "abd"`), call("user", `"user": "Root"`), call("pause", `"pause": "soon"`),
			call("digits", `"digits": "1a"`),
		)).To(HaveExactElements(
			And(HaveField("FitsSchema", true), HaveField("IsError", false), HaveField("Answer.Phase", Not(BeEmpty()))),
			refused("code", true), refused("user", true), refused("pause", true), refused("digits", false),
		))
		Expect(json.Marshal(mcpConnect(t, t.Agent).tools()[action])).To(ContainSubstring("RE2 pattern (?i)^abc$"))
	})
})
