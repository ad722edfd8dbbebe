package mcp

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestEveryActionHasAToolNameOfItsOwn(t *testing.T) {
	g := NewWithT(t)
	longest := strings.Repeat("a", 64)
	g.Expect(toolName("send-quote")).To(Equal("send-quote"))
	g.Expect(toolName(longest)).To(Equal(longest))
	g.Expect(toolName("stripe.refund")).To(Equal("stripe_refund"))

	names := map[string]bool{waitTool.Name: true, cancelTool.Name: true}
	for _, action := range []string{
		"stripe.refund", "stripe-refund", "wait.for.request", "cancel.request", longest, longest + "a", longest + ".a",
	} {
		name := toolName(action)
		g.Expect(name).To(MatchRegexp(`^[a-zA-Z0-9_-]{1,64}$`))
		g.Expect(names).NotTo(HaveKey(name))
		g.Expect(toolName(name)).To(Equal(name), "a listed name is called as it is")
		names[name] = true
	}
}
