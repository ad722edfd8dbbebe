package approver

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestCopyMayDifferOnlyInLineEnds(t *testing.T) {
	g := NewWithT(t)
	same := []string{"a\nb", "a\nb\n", "a\r\nb", "a\r\nb\r\n"}
	for _, file := range same {
		g.Expect(savedForms(file)).To(ContainElements(same), "%q", file)
		g.Expect(savedForms("\ufeff"+file)).To(ContainElements(same), "%q after a mark", file)
		g.Expect(savedForms(file)).NotTo(ContainElement(BeElementOf("a\nb\n\n", "a\n\nb", "a b", "a\nb ")), "%q", file)
	}
}
