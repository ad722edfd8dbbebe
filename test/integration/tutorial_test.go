package integration

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/test/testenv"
)

// tutorialStep is one sh block of the tutorial, with what the page says about it before the next one.
type tutorialStep struct {
	commands string
	// output is the text block that follows, if any.
	output string
	// exitCode is 0, unless the page says "exits with N".
	exitCode int
}

func tutorialSteps(page string) (steps []tutorialStep) {
	GinkgoHelper()
	outputBlock := regexp.MustCompile("(?s)```text\n(.*?)```")
	exitsWith := regexp.MustCompile(`exits with (\d+)`)
	for _, section := range strings.Split(page, "```sh\n")[1:] {
		commands, rest, _ := strings.Cut(section, "```")
		step := tutorialStep{commands: commands}
		if found := outputBlock.FindStringSubmatch(rest); found != nil {
			step.output = found[1]
		}
		if found := exitsWith.FindStringSubmatch(rest); found != nil {
			code, err := strconv.Atoi(found[1])
			Expect(err).NotTo(HaveOccurred())
			step.exitCode = code
		}
		steps = append(steps, step)
	}
	return steps
}

// outputPattern matches the step's output however it is spaced or wrapped, with any text in place of "…".
func (s tutorialStep) outputPattern() string {
	words := strings.Fields(regexp.QuoteMeta(s.output))
	return "(?s)" + strings.ReplaceAll(strings.Join(words, `\s+`), "…", ".*")
}

var _ = Describe("The tutorial", func() {
	It("works as written, and prints what it shows", func(ctx context.Context) {
		page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "tutorial.md"))
		Expect(err).NotTo(HaveOccurred())
		steps := tutorialSteps(string(page))
		Expect(steps).NotTo(BeEmpty())

		for _, step := range steps {
			By(step.commands)
			shell := env.Admin.Command(ctx, "sh", "-ec", step.commands)
			shell.Env = append(shell.Env, "NO_COLOR=1")
			running := startOnTerminal(shell)
			if strings.Contains(step.output, "[y/N] y") {
				running.answer(`\[y/N\]`, "y\n")
			}
			result := running.result()
			Expect(result.ExitCode).To(Equal(step.exitCode), result.Stdout)
			Expect(result.Stdout).To(MatchRegexp(step.outputPattern()))
		}
	})
})
