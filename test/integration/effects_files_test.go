package integration

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("The files sample, on the official filesystem server", Ordered, ContinueOnFailure, func() {
	var (
		directory string
		server    fixture.MCPServer
		s         *sampleRun
	)
	BeforeAll(func() {
		var err error
		directory, err = filepath.EvalSymlinks(GinkgoT().TempDir())
		Expect(err).NotTo(HaveOccurred())
		server = fixture.StartFilesystem(directory)
	})
	BeforeEach(func() {
		// The policy would cover other specs' files too.
		s = installSample("files", map[string]string{"key": "a-key"}, "http://files.tools.svc:8080/mcp", server.URL,
			"targetKinds: [File]",
			"targetKinds: [File]\n    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $TENANT}}")
		// A file shows only its last write, so each spec checks the attempts too.
		s.CountEffects(server.URL, fixture.NoEffects)
	})
	write := func(name, path, content string) string {
		GinkgoHelper()
		return s.ask(name, "files-write-file", map[string]string{"path": path, "content": content})
	}

	It("binds an approval to the file that it replaces", func() {
		path := filepath.Join(directory, "notes.txt")
		Expect(os.WriteFile(path, []byte("Monday"), 0o600)).To(Succeed())
		Expect(s.Agent.Plugin("request", s.renamed("files-write-file"), "--dry-run",
			"--arg", "path="+path, "--arg", "content=Friday").Stdout).
			To(And(ContainSubstring("Call tool write_file"), ContainSubstring("Review")))
		first := s.Review(write("write", path, "Friday"))
		Expect(first.Spec.Subject.Targets[0].Version).To(MatchRegexp(`^[0-9a-f]{32} \(6 bytes, 1 line\)$`))

		Expect(os.WriteFile(path, []byte("Tuesday\nat noon"), 0o600)).To(Succeed())
		s.Approve("write")
		second := s.NextReview(first)
		Expect(s.AwaitApproval(first.Name, v1alpha1.ApprovalStale).Status.Message).
			To(MatchRegexp(`File \S+/notes.txt changed .*6 bytes, 1 line.*15 bytes, 2 lines`))
		Expect(s.Founder.Plugin("show", "write")).To(exitSaying(cli.ExitOK,
			"Call tool write_file", "Friday", "15 bytes", "-summary", "Monday", "+summary", "Tuesday"))
		Expect(textOfFile(path)).To(Equal("Tuesday\nat noon"))

		Expect(approveByDigest(s.Founder, second)).To(exitSaying(cli.ExitOK))
		Expect(string(s.Await("write", v1alpha1.PhaseConfirmed).Status.Result.Raw)).To(ContainSubstring("Successfully"))
		Expect(textOfFile(path)).To(Equal("Friday"))
		Expect(s.Operation("write").Status.Attempts).To(HaveLen(1))
		export := s.Founder.Plugin("audit").Succeeds()
		Expect(export).To(ContainSubstring("write_file"))
		s.Founder.PluginWithInput(export, "audit", "verify", "-").Succeeds()
	})

	It("creates and reads a file, and passes on what the server refuses", func() {
		path, outside := filepath.Join(directory, "new.txt"), filepath.Join(GinkgoT().TempDir(), "other.txt")
		read := func(name string) string { return s.ask(name, "files-read-text-file", map[string]string{"path": path}) }
		Expect(s.Await(read("early"), v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("ENOENT"))
		Expect(s.Approve(write("create", path, "New")).Spec.View.Summary).To(Equal("Create " + path))
		s.Await("create", v1alpha1.PhaseConfirmed)
		Expect(s.Await(read("read"), v1alpha1.PhaseConfirmed).Status.Result.Raw).
			To(MatchJSON(`{"content": [{"type": "text", "text": "New"}], "structuredContent": {"content": "New"}}`))

		Expect(s.Await(write("outside", outside, "x"), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("Access denied"))
		s.AwaitReason(write("script", filepath.Join(directory, "run.sh"), "x"), v1alpha1.ReasonForbidden)
		Expect(outside).NotTo(BeAnExistingFile())
	})
})
