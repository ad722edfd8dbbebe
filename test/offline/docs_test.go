package offline

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The guide to expressions", func() {
	It("has templates that give what it says", func() {
		var arguments map[string]any
		Expect(kjson.Unmarshal([]byte(testenv.FindInDocs("expressions.md", "With the arguments `(.*)`")[0][1]),
			&arguments)).To(Succeed())
		scope := expr.NewScope(map[string]any{expr.Args: arguments}, nil)
		for _, row := range testenv.FindInDocs("expressions.md", "(?m)^\\| `([^`]*\\$\\{[^`]*)` \\| `([^`]*)` \\|$") {
			value, err := scope.Value(row[1])
			Expect(err).NotTo(HaveOccurred())
			Expect(json.Marshal(value)).To(MatchJSON(row[2]), row[1])
		}
	})
})
