package integration

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The guides to actions and policies", func() {
	It("have manifests that admission accepts", func() {
		const manifests = "(?s)```yaml\n(apiVersion.*?)```"
		blocks := append(testenv.FindInDocs("actions.md", manifests), testenv.FindInDocs("policies.md", manifests)...)
		for _, block := range blocks {
			for _, object := range testenv.Objects(block[1]) {
				Expect(env.Admin.Create(context.Background(), object,
					client.DryRunAll, client.FieldValidation("Strict"))).To(Succeed())
			}
		}
	})
})
