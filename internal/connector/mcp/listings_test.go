package mcp

import (
	"net"
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/toolserver"
)

func TestListingsFollowAServerAndWaitForNoOther(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	listings := NewListings(r.connector.Credentials)
	// Nothing accepts this listener's connections, so its listing hangs.
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	r.Expect(err).NotTo(HaveOccurred())
	defer silent.Close()
	hanging := r.provider.DeepCopy()
	hanging.Name, hanging.Spec.MCP.URL = "hanging", "http://"+silent.Addr().String()
	all := []*v1alpha1.Provider{hanging, r.provider}
	poll := func() Listing {
		listings.Poll(t.Context(), all)
		return listings.Latest(r.provider)
	}

	for range 20 {
		listings.Start(t.Context(), hanging)
		listings.Start(t.Context(), r.provider)
	}
	r.Eventually(listings.Changes(), "10s").Should(Receive(HaveField("Object", "p")))
	r.Expect(listings.Latest(r.provider).Tools).To(HaveLen(3))
	r.Expect(r.Listings()).To(Equal(1))
	r.Expect(listings.Latest(hanging)).To(BeZero())

	r.SetTool(toolserver.AddNote, "Other.", toolserver.Schema)
	changed := HaveField("Tools", HaveKeyWithValue(toolserver.AddNote, r.Hash(toolserver.AddNote)))
	r.Eventually(poll, "10s").Should(changed)
	r.Eventually(listings.Changes(), "10s").Should(Receive())

	r.Close()
	r.Eventually(poll, "10s").Should(And(HaveField("Err", HaveOccurred()), changed))
}
