package cli

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"actiongate.dev/actiongate/internal/audit/proof"
)

// storedExport has a log of records of the first release, of which the second is erased by the last entry.
const storedExport = "../audit/testdata/archive-v1/"

type verifyRig struct {
	*WithT
	t *testing.T
}

func (r verifyRig) read(name string) string {
	text, err := os.ReadFile(storedExport + name)
	r.Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func (r verifyRig) save(text string) string {
	path := filepath.Join(r.t.TempDir(), "saved")
	r.Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

// expect verifies an export, and expects an exit code and something in the output.
func (r verifyRig) expect(code ExitCode, said, export string, flags ...string) {
	r.t.Helper()
	var output strings.Builder
	got := Run(r.t.Context(), append([]string{"audit", "verify", "-"}, flags...), Environment{
		Stdin: strings.NewReader(export), Stdout: &output, Stderr: &output, Getenv: func(string) string { return "" },
	})
	r.Expect(output.String()).To(ContainSubstring(said))
	r.Expect(got).To(BeEquivalentTo(code), output.String())
}

func trusting(checkpoint string, more ...string) []string {
	return append([]string{"--public-key", storedExport + "archive.pub", "--checkpoint", storedExport + checkpoint},
		more...)
}

func TestVerifySaysWhatEachKindOfExportProves(t *testing.T) {
	r := verifyRig{NewWithT(t), t}
	whole, filtered, released := r.read("whole.jsonl"), r.read("filtered.jsonl"), r.read("../v0.1.0.jsonl")
	for _, checkpoint := range []string{"earlier.checkpoint", "latest.checkpoint"} {
		r.expect(ExitOK, "with none missing", whole, trusting(checkpoint)...)
		r.expect(ExitOK, "Not proved: that no record is missing", filtered, trusting(checkpoint, "--allow-filtered")...)
		r.expect(ExitCheckFailed, "it is filtered", filtered, trusting(checkpoint)...)
		r.expect(ExitCheckFailed, "no position in the log", released, trusting(checkpoint)...)
	}
	r.expect(ExitOK, "Erased records: 1", whole)
	r.expect(ExitOK, "Not proved: that the export is recent", whole, "--public-key", storedExport+"archive.pub")
	for _, export := range []string{whole, filtered, released} {
		r.expect(ExitOK, "Not proved: that the records came from the gate", export)
	}
	unextended := regexp.MustCompile(`,"extends":.*\]`).ReplaceAllString(filtered, "")
	r.expect(ExitCheckFailed, "no proof that it extends", unextended,
		trusting("earlier.checkpoint", "--allow-filtered")...)

	first, _, _ := strings.Cut(released, "\n")
	added := whole + strings.TrimSuffix(first, "}") + `,"log":{"unlogged":true}}`
	r.expect(ExitCheckFailed, "--allow-unlogged", added, trusting("latest.checkpoint")...)
	r.expect(ExitOK, "Unlogged records: 1", added, trusting("latest.checkpoint", "--allow-unlogged")...)
}

func TestNoCutOfAWholeExportPasses(t *testing.T) {
	r := verifyRig{NewWithT(t), t}
	whole := r.read("whole.jsonl")
	lines, marks := slices.Collect(strings.Lines(whole)), regexp.MustCompile(`,"log":{.*}}`)
	lenient := trusting("earlier.checkpoint", "--allow-filtered", "--allow-unlogged")
	for i := range lines {
		without := strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "")
		swapped, unmarked, next := slices.Clone(lines), slices.Clone(lines), (i+1)%len(lines)
		swapped[i], swapped[next], unmarked[i] = lines[next], lines[i], marks.ReplaceAllString(lines[i], "}")
		for _, edited := range []string{
			without, strings.Join(swapped, ""), strings.Join(unmarked, ""), whole + lines[i],
			strings.Replace(without, `"checkpoint":`, `"filtered":true,"checkpoint":`, 1),
			strings.Replace(whole, lines[i], marks.ReplaceAllString(lines[i], `,"log":{"unlogged":true}}`), 1),
		} {
			r.expect(ExitCheckFailed, "FAILED", edited, lenient...)
		}
		r.expect(ExitCheckFailed, "FAILED", without)
		r.expect(ExitCheckFailed, "FAILED", strings.Join(lines[:i], ""), lenient...)
	}
	r.expect(ExitCheckFailed, "nothing is proved", marks.ReplaceAllString(whole, "}"), lenient...)
	blamed := strings.Replace(whole, `"by":"admin"`, `"by":"another"`, 1)
	r.expect(ExitCheckFailed, "erasure does not match", blamed, lenient...)
}

func TestEveryFailedLineIsCountedButNotListed(t *testing.T) {
	r := verifyRig{NewWithT(t), t}
	r.expect(ExitCheckFailed, "are listed.\nRecords: 0 passed, 1500 failed", strings.Repeat("{}\n", 1500))
}

func TestFilesAsPeopleSaveThemVerify(t *testing.T) {
	r := verifyRig{NewWithT(t), t}
	note := r.read("latest.checkpoint")
	quoted, err := json.Marshal(note)
	r.Expect(err).NotTo(HaveOccurred())
	data := `{"checkpoint": ` + string(quoted) + "}\n"
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for _, saved := range []func(string) string{
		crlf, strings.TrimSpace,
		func(text string) string { return "\ufeff" + text + "\n" },
		func(text string) string {
			encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
			text, _ = encoder.String(crlf(text))
			return text
		},
	} {
		for _, checkpoint := range []string{
			note, strings.Replace(note, "—", "ΓÇö", 1), data,
			`{"data":{"key":"k"}}` + "\n" + `{"data":` + data + "}",
		} {
			r.expect(ExitOK, "the log extends your checkpoint", saved(r.read("whole.jsonl")),
				"--public-key", r.save(saved(r.read("archive.pub"))), "--checkpoint", r.save(saved(checkpoint)))
		}
	}
}

func TestASlipNeverTurnsTheProofOff(t *testing.T) {
	r := verifyRig{NewWithT(t), t}
	whole, key := r.read("whole.jsonl"), storedExport+"archive.pub"
	r.expect(ExitUsage, "blank", whole, "--public-key", "")
	r.expect(ExitUsage, "blank", whole, "--public-key", key, "--checkpoint", "")
	r.expect(ExitUsage, "needs --public-key", whole, "--checkpoint", storedExport+"latest.checkpoint")
	for _, empty := range []string{"", "\r\n", `{"data":{}}`} {
		r.expect(ExitError, "holds no checkpoint", whole, "--public-key", key, "--checkpoint", r.save(empty))
	}
	r.expect(ExitError, "is not a checkpoint", whole, "--public-key", key, "--checkpoint", key)
	r.expect(ExitError, "not an archive's public key", whole, "--public-key", r.save(""))

	name, _, _ := strings.Cut(r.read("archive.pub"), "+")
	_, another, err := proof.NewKey(rand.Reader, name)
	r.Expect(err).NotTo(HaveOccurred())
	r.expect(ExitCheckFailed, "not signed by this key", whole, "--public-key", r.save(another))
	r.expect(ExitCheckFailed, "not signed by the key", whole,
		trusting("latest.checkpoint", "--public-key", r.save(another))...)
}
