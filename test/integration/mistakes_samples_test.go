package integration

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy/policytest"
	"actiongate.dev/actiongate/test/testenv"
)

// mutantsVariable is "all", or the seed that picks mutantsPerRun of them.
const (
	mutantsVariable = "ACTIONGATE_MUTANTS"
	mutantsPerRun   = 120
	mutantsPerApply = 200
)

var _ = Describe("A mutant of a sample", func() {
	It("is refused, is flagged, or is no laxer on the sample's own cases", func(ctx context.Context) {
		samples := GinkgoT().TempDir()
		Expect(os.CopyFS(samples, os.DirFS(filepath.Join(testenv.Root(), "config", "samples")))).To(Succeed())
		suffix := "-m" + utilrand.String(8)
		mutants := pickMutants(installOriginals(ctx, samples, suffix))

		var faults []string
		tally := map[string]int{}
		for batch := range slices.Chunk(mutants, mutantsPerApply) {
			admitted := dryRun(batch, suffix)
			for i, m := range batch {
				verdict, fault := judgeMutant(ctx, samples, m, admitted[i])
				tally[verdict]++
				if fault != "" {
					faults = append(faults, fmt.Sprintf("%s: %s", m, fault))
				}
			}
		}
		AddReportEntry("mutants", tally)
		if len(faults) > 0 {
			Fail(fmt.Sprintf("%d of %d mutants got through:\n%s",
				len(faults), len(mutants), strings.Join(faults, "\n")))
		}
		// Neither a server that refuses everything nor one that is never asked may pass.
		Expect(tally).To(And(HaveKey("refused"), HaveKey("no laxer")))
	})
})

// installOriginals stores the samples' definitions under names of their own, for mutants of policies to be checked
// against, and returns all mutants. No policy is stored, since it would apply to other specs' requests.
func installOriginals(ctx context.Context, samples, suffix string) (mutants []mutant) {
	GinkgoHelper()
	files, err := filepath.Glob(filepath.Join(samples, "*", "*platform.yaml"))
	Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		text, err := os.ReadFile(file)
		Expect(err).NotTo(HaveOccurred())
		mutants = append(mutants, mutate(strings.TrimPrefix(file, samples), string(text))...)
		for _, object := range testenv.Objects(string(text)) {
			if object.GetKind() == "ActionDefinition" {
				object.SetName(object.GetName() + suffix)
				Expect(env.Admin.Create(ctx, object)).To(Succeed())
				DeferCleanup(func(ctx context.Context) error {
					return client.IgnoreNotFound(env.Admin.Delete(ctx, object))
				})
			}
		}
	}
	return mutants
}

func pickMutants(all []mutant) []mutant {
	GinkgoHelper()
	choice := cmp.Or(os.Getenv(mutantsVariable), "1")
	if choice == "all" {
		return all
	}
	seed, err := strconv.ParseUint(choice, 10, 64)
	Expect(err).NotTo(HaveOccurred(), "%s must be all or a seed", mutantsVariable)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:mutantsPerRun]
}

var (
	objectName   = regexp.MustCompile(`(?m)^metadata:\n  name: \S+`)
	matchedNames = regexp.MustCompile(`(actions: \[[\w-]+)\]`)
)

// dryRun has kubectl send each mutant in each way, and returns the ways in which the API server admitted it.
func dryRun(mutants []mutant, suffix string) (admitted [][]string) {
	GinkgoHelper()
	folder, admitted := GinkgoT().TempDir(), make([][]string, len(mutants))
	name := func(i int) string { return fmt.Sprintf("mutant-%d%s", i, suffix) }
	for i, m := range mutants {
		text := objectName.ReplaceAllString(m.text, "metadata:\n  name: "+name(i))
		text = matchedNames.ReplaceAllString(text, "${1}"+suffix+"]")
		Expect(os.WriteFile(filepath.Join(folder, name(i)+".yaml"), []byte(text), 0o600)).To(Succeed())
	}
	for way, args := range waysToApply {
		result := env.Admin.Kubectl(append(args, "--dry-run=server", "-f", folder)...)
		Expect(result.Stderr).NotTo(ContainSubstring("failed calling webhook"))
		for i := range mutants {
			if strings.Contains(result.Stdout, "/"+name(i)+" ") {
				admitted[i] = append(admitted[i], way)
			}
		}
	}
	return admitted
}

// judgeMutant says what became of a mutant, and why that is a fault if it is one.
// A case that merely fails doesn't count as a flag: most users' tests would lack that case.
func judgeMutant(ctx context.Context, samples string, m mutant, admittedBy []string) (verdict, fault string) {
	GinkgoHelper()
	if len(admittedBy) == 0 {
		return "refused", ""
	}
	if lost := lostInSending(m.text); lost != "" {
		return "lost", fmt.Sprintf("admitted by %v, with %s", admittedBy, lost)
	}
	file := filepath.Join(samples, m.file)
	original, err := os.ReadFile(file)
	Expect(err).NotTo(HaveOccurred())
	Expect(os.WriteFile(file, []byte(strings.Replace(string(original), m.original, m.text, 1)), 0o600)).To(Succeed())
	report, mistake := policytest.Run(ctx, filepath.Dir(file))
	Expect(os.WriteFile(file, original, 0o600)).To(Succeed())
	if mistake != nil {
		return "flagged", ""
	}
	for _, failed := range report.Failed() {
		if isLaxer(failed) {
			return "laxer", fmt.Sprintf("is laxer in case %q:\n%s", failed.Name, failed.Diff)
		}
	}
	return "no laxer", ""
}

var (
	blankValue = regexp.MustCompile(`"([^"]+)":null`)
	proseKeys  = []string{"description", "message", "remedy"}
)

// lostInSending finds an unknown field or a blank. Either must be refused, whether or not a case depends on it.
func lostInSending(file string) string {
	GinkgoHelper()
	raw, err := yaml.YAMLToJSON([]byte(file))
	Expect(err).NotTo(HaveOccurred())
	for _, blank := range blankValue.FindAllSubmatch(raw, -1) {
		if !slices.Contains(proseKeys, string(blank[1])) {
			return "a blank " + string(blank[1])
		}
	}
	typed, err := env.Admin.Scheme().New(v1alpha1.GroupVersion.WithKind(gateDocument.FindStringSubmatch(file)[1]))
	Expect(err).NotTo(HaveOccurred())
	if err := manifest.Unmarshal(raw, typed); err != nil {
		return err.Error()
	}
	return ""
}

var strictness = []string{"Autonomous", "Notify", "Review", "Quorum", "HumanOnly", "Forbidden"}

// isLaxer reads a failed case's diff, in which - is what the sample gives and + what the mutant does.
func isLaxer(failed policytest.Result) bool {
	outcome, _, _ := strings.Cut(failed.Decision, ":")
	if outcome != "allowed" && outcome != string(v1alpha1.OutcomeRequiresReview) {
		return false
	}
	value := func(prefix string) string {
		_, rest, _ := strings.Cut(failed.Diff, "\n"+prefix+": ")
		line, _, _ := strings.Cut(rest, "\n")
		return line
	}
	wasStopped := value("-reason") != "" || value("-precondition") != "" ||
		!slices.Contains([]string{"", "allowed"}, value("-outcome"))
	lowerLevel := slices.Index(strictness, value("+level")) < slices.Index(strictness, value("-level"))
	fewerPeople := value("+approvals") < value("-approvals") || strings.Contains(failed.Diff, "\n-  groups:")
	return wasStopped || lowerLevel || fewerPeople
}
