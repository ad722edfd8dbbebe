package inbox

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestASummarisedRowIsSharedOnlyWithThoseWhoHaveItsSource(t *testing.T) {
	g := NewWithT(t)
	request, first, second := rowOf(&v1alpha1.ActionRequest{}), &row{Summary: "first"}, &row{Summary: "second"}
	g.Expect(request.summarisedBy(first)).To(BeIdenticalTo(request.summarisedBy(first)))
	g.Expect(request.summarisedBy(second).Summary).To(Equal("second"))
	g.Expect(request.Summary).To(BeEmpty())
}
