package policytest

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	. "github.com/onsi/gomega"
	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

var (
	mutationSeed  = flag.Uint64("mutation.seed", 1, "which mutants of each sample's test are run")
	mutationCount = flag.Int("mutation.count", 100, "how many mutants of each sample's test are run")
)

// slipsOf returns what a hurried writer might make of a key or value.
func slipsOf(written string, random *rand.Rand) []string {
	slips := []string{"", "null", `""`, "! " + written, "!" + written, "NO", strings.Trim(written, `"'`),
		strings.ToUpper(written[:1]) + written[1:], strings.ToLower(written), strings.Replace(written, " ", " #", 1)}
	at := random.IntN(len(written))
	if unicode.IsLetter(rune(written[at])) {
		slips = append(slips, written[:at]+written[at+1:], written[:at+1]+written[at:])
	}
	return slips
}

type mutant struct{ change, text string }

// mutantsOf makes one slip at a time in each key and value of an ASCII file.
func mutantsOf(t *testing.T, text string, random *rand.Rand) (mutants []mutant) {
	var root yamlv3.Node
	NewWithT(t).Expect(yamlv3.Unmarshal([]byte(text), &root)).To(Succeed())
	lines := strings.SplitAfter(text, "\n")
	replace := func(node *yamlv3.Node, old, slip string) {
		start := len(strings.Join(lines[:node.Line-1], "")) + node.Column - 1
		if old != slip && strings.HasPrefix(text[start:], old) {
			change := fmt.Sprintf("line %d: %q for %q", node.Line, slip, old)
			mutants = append(mutants, mutant{change, text[:start] + slip + text[start+len(old):]})
		}
	}
	for nodes := root.Content; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Content...) {
		node := nodes[0]
		if node.Kind != yamlv3.ScalarNode {
			continue
		}
		quote := map[yamlv3.Style]string{yamlv3.DoubleQuotedStyle: `"`, yamlv3.SingleQuotedStyle: "'"}[node.Style]
		written := quote + node.Value + quote
		for _, slip := range slipsOf(written, random) {
			replace(node, written, slip)
		}
		replace(node, written+": ", written+":")
	}
	return mutants
}

// claim is what one case says of the gate: that it decides so, in a situation where it does.
type claim struct {
	expects, message, decision string
	// problems is what the gate found wrong with the arguments.
	problems []string
}

// claimsOf learns each case's decision from the diff against an expectation that nothing meets.
func claimsOf(t *testing.T, file, text string) (claims []claim) {
	g := NewWithT(t)
	var fields map[string]json.RawMessage
	var cases []map[string]json.RawMessage
	g.Expect(yaml.Unmarshal([]byte(text), &fields)).To(Succeed())
	g.Expect(json.Unmarshal(fields["cases"], &cases)).To(Succeed())
	for _, testCase := range cases {
		var expect map[string]any
		g.Expect(json.Unmarshal(testCase["expect"], &expect)).To(Succeed())
		message, _ := expect["message"].(string)
		delete(expect, "message")
		claims = append(claims, claim{expects: fmt.Sprintf("%#v", expect), message: message})
		testCase["expect"] = []byte(`{"outcome": "pending", "reason": "?", "precondition": "?", "level": "?", "rules": ["?"]}`)
	}
	var err error
	fields["cases"], err = json.Marshal(cases)
	g.Expect(err).NotTo(HaveOccurred())
	probe, err := json.Marshal(fields)
	g.Expect(err).NotTo(HaveOccurred())
	report, err := runAs(t, file, string(probe))
	g.Expect(err).NotTo(HaveOccurred())
	for i, result := range report.Cases {
		claims[i].decision = result.Diff
		if _, problems, found := strings.Cut(result.Decision, "The arguments are invalid: "); found {
			claims[i].problems = strings.Split(strings.TrimSuffix(problems, "."), "; ")
		}
	}
	return claims
}

func runAs(t *testing.T, file, text string) (*Report, error) {
	NewWithT(t).Expect(os.WriteFile(file, []byte(text), 0o600)).To(Succeed())
	return Run(t.Context(), file)
}

func TestAMutatedTestIsRefusedFailsOrAssertsAsMuch(t *testing.T) {
	files, err := filepath.Glob("../../../config/samples/*/tests/*.yaml")
	NewWithT(t).Expect(files, err).NotTo(BeEmpty())
	for _, original := range files {
		t.Run(filepath.Base(original), func(t *testing.T) {
			t.Parallel()
			g, folder := NewWithT(t), t.TempDir()
			g.Expect(os.CopyFS(folder, os.DirFS(filepath.Dir(filepath.Dir(original))))).To(Succeed())
			file := filepath.Join(folder, "tests", filepath.Base(original))
			text, err := os.ReadFile(file)
			g.Expect(err).NotTo(HaveOccurred())
			want := claimsOf(t, file, string(text))

			random := rand.New(rand.NewPCG(*mutationSeed, 0))
			mutants := mutantsOf(t, string(text), random)
			g.Expect(mutants).NotTo(BeEmpty())
			random.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
			var refused, failed, passed int
			for _, mutant := range mutants[:min(*mutationCount, len(mutants))] {
				switch report, err := runAs(t, file, mutant.text); {
				case err != nil:
					refused++
				case len(report.Failed()) > 0:
					failed++
				default:
					passed++
					if lost := lostClaim(want, claimsOf(t, file, mutant.text)); lost != "" {
						t.Errorf("%s passes, but %s", mutant.change, lost)
					}
				}
			}
			t.Logf("%d refused, %d failed, %d passed", refused, failed, passed)
		})
	}
}

func lostClaim(want, got []claim) string {
	if len(got) != len(want) {
		return fmt.Sprintf("it has %d of %d cases", len(got), len(want))
	}
	for i := range want {
		switch {
		case got[i].expects != want[i].expects:
			return fmt.Sprintf("case %d expects %s", i, got[i].expects)
		// A part of the message that lost its first or last letter still stands for the same words.
		case !strings.Contains(want[i].message, got[i].message) || len(got[i].message) < len(want[i].message)-1:
			return fmt.Sprintf("case %d expects the message %q", i, got[i].message)
		case got[i].decision != want[i].decision:
			return fmt.Sprintf("case %d meets another decision:\n%s", i, got[i].decision)
		}
		for _, problem := range want[i].problems {
			if !strings.Contains(strings.Join(got[i].problems, "; "), problem) {
				return fmt.Sprintf("case %d is refused for %q", i, got[i].problems)
			}
		}
	}
	return ""
}
