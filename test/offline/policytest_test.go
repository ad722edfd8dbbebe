package offline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/testenv"
)

const onePolicyTest = `{apiVersion: actiongate.dev/v1alpha1, kind: PolicyTest, include: [%q], tenant: studio, cases: [
  {name: one, request: {action: send-quote, targets: [{name: quote-17}], arguments: {message: Hi}}, expect: %s}]}`

var _ = It("The plugin tests policies with no cluster, and tells a failure from a mistake", func(ctx context.Context) {
	file, sample := filepath.Join(GinkgoT().TempDir(), "one.yaml"),
		filepath.Join(testenv.Root(), "config", "samples", "quote")
	test := func(code cli.ExitCode, expect string, flags ...string) string {
		GinkgoHelper()
		Expect(os.WriteFile(file, fmt.Appendf(nil, onePolicyTest, sample, expect), 0o600)).To(Succeed())
		var output strings.Builder
		variables := map[string]string{"KUBECONFIG": os.DevNull}
		exited := cli.Run(ctx, append([]string{"test", file}, flags...), cli.Environment{
			Stdin: strings.NewReader(""), Stdout: &output, Stderr: &output,
			Getenv: func(name string) string { return variables[name] },
		})
		Expect(exited).To(BeEquivalentTo(code), output.String())
		return output.String()
	}
	Expect(test(cli.ExitOK, "{level: Review}")).To(ContainSubstring("No case reached policy rule sales/large-quote"))
	test(cli.ExitCheckFailed, "{level: Review}", "--require-coverage")
	Expect(test(cli.ExitCheckFailed, "{level: Quorum}")).
		To(And(ContainSubstring("-level: Quorum"), ContainSubstring("+level: Review")))
	Expect(test(cli.ExitError, "{tier: Review}")).To(And(ContainSubstring(file), ContainSubstring("expect.tier")))
})
