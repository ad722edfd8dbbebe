package integration

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The guide to actions", func() {
	find := func(page, pattern string) [][]string {
		GinkgoHelper()
		text, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", page))
		Expect(err).NotTo(HaveOccurred())
		found := regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)
		Expect(found).NotTo(BeEmpty())
		return found
	}

	It("has manifests that admission accepts", func() {
		for _, block := range find("actions.md", "(?s)```yaml\n(apiVersion.*?)```") {
			for _, object := range testenv.Objects(block[1]) {
				Expect(env.Admin.Create(context.Background(), object, client.DryRunAll, client.FieldValidation("Strict"))).To(Succeed())
			}
		}
	})

	It("has templates that give what it says", func() {
		var arguments map[string]any
		Expect(kjson.Unmarshal([]byte(find("expressions.md", "With the arguments `(.*)`")[0][1]), &arguments)).To(Succeed())
		scope := expr.NewScope(map[string]any{expr.Args: arguments}, nil)
		for _, row := range find("expressions.md", "(?m)^\\| `([^`]*\\$\\{[^`]*)` \\| `([^`]*)` \\|$") {
			value, err := scope.Value(row[1])
			Expect(err).NotTo(HaveOccurred())
			Expect(json.Marshal(value)).To(MatchJSON(row[2]), row[1])
		}
	})
})
