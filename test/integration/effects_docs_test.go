package integration

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The guide to actions", func() {
	It("has manifests that admission accepts", func() {
		for _, block := range testenv.FindInDocs("actions.md", "(?s)```yaml\n(apiVersion.*?)```") {
			for _, object := range testenv.Objects(block[1]) {
				Expect(env.Admin.Create(context.Background(), object,
					client.DryRunAll, client.FieldValidation("Strict"))).To(Succeed())
			}
		}
	})
})
