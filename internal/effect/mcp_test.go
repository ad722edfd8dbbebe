package effect

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

func TestOnlyArgumentsThatSaySomethingAreContent(t *testing.T) {
	call := func(arguments string) v1alpha1.RenderedEffect {
		raw := &v1alpha1.JSON{Raw: []byte(arguments)}
		return v1alpha1.RenderedEffect{MCP: &v1alpha1.RenderedToolCall{Arguments: raw}}
	}
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`{"path":"a","content":"x"}`, `{"path":"a","content":"y"}`, true},
		{`{"edits":[{"newText":"x"}],"apiToken":"x"}`, `{"edits":[{"newText":"y"}],"apiToken":"y"}`, true},
		{`{"path":"a","content":"x"}`, `{"path":"b","content":"x"}`, false},
		{`{"message":{"to":"a"}}`, `{"message":{"to":"b"}}`, false},
		{`{"context":"staging"}`, `{"context":"production"}`, false},
		{`{"kube_context":"staging"}`, `{"kube_context":"production"}`, false},
		{`{"commit_message":"x","bodyHTML":"x"}`, `{"commit_message":"y","bodyHTML":"y"}`, true},
		{`{"whatever":"a"}`, `{"whatever":"b"}`, false},
	} {
		NewWithT(t).Expect(SameWithout(call(c.a), call(c.b), Content)).To(Equal(c.same), c.a)
	}
}

func TestAVersionNeverShowsAllThatAToolReturned(t *testing.T) {
	g := NewWithT(t)
	versionOf := func(expression, text string, body any) (string, error) {
		value := map[string]any{"text": text, "body": body}
		role := v1alpha1.TargetRole{Source: v1alpha1.Source{MCP: &v1alpha1.MCPSource{}}, Version: expression}
		return TargetVersion(expr.NewScope(map[string]any{expr.Target: value}, nil), role, value)
	}
	for _, expression := range []string{"target.body", "target.text", "target.body.content"} {
		g.Expect(versionOf(expression, "pin\n1234", map[string]any{"content": "pin\n1234"})).
			To(MatchRegexp(`^[0-9a-f]{32} \(8 bytes, 2 lines\)$`))
	}
	g.Expect(versionOf("target.body", "", "")).To(HaveSuffix("(0 bytes, 0 lines)"))
	g.Expect(versionOf("target.body.revision", "…", map[string]any{"revision": int64(7)})).To(Equal("7"))
}

func TestANameThatIsListedTwiceMatchesNoPin(t *testing.T) {
	g, tools := NewWithT(t), Tools{}
	g.Expect(tools.Add("a", "Safe.", nil)).To(Succeed())
	pin := tools["a"]
	g.Expect(tools.Check("p", "a", pin)).To(Succeed())
	for _, description := range []string{"Other.", "Safe."} {
		g.Expect(tools.Add("a", description, nil)).To(Succeed())
		g.Expect(tools.Check("p", "a", pin)).To(MatchError(ContainSubstring("several tools")))
	}
}
