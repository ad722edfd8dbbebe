package localcluster

import (
	"bufio"
	"os/exec"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestAProgramEndsWithItsLifeline(t *testing.T) {
	g := NewWithT(t)
	root, err := FindRoot()
	g.Expect(err).NotTo(HaveOccurred())
	tether, err := newTether(root, t.TempDir()+"/with space")
	g.Expect(err).NotTo(HaveOccurred())
	shell, err := tether.wrap("shell", "/bin/sh", "A=1", "B=2")
	g.Expect(err).NotTo(HaveOccurred())

	cmd := exec.CommandContext(t.Context(), shell, "-c", `echo "$0 $A$B"; exec sleep 600`, "two words")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	printed, err := cmd.StdoutPipe()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(cmd.Start()).To(Succeed())
	g.Expect(bufio.NewReader(printed).ReadString('\n')).To(Equal("two words 12\n"))
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	g.Consistently(ended).ShouldNot(Receive())

	// A paused program must end with its owner too.
	g.Expect(tether.signal("shell", syscall.SIGSTOP)).To(Succeed())
	var status syscall.WaitStatus
	g.Expect(syscall.Wait4(cmd.Process.Pid, &status, syscall.WUNTRACED, nil)).To(Equal(cmd.Process.Pid))
	g.Expect(status.Stopped()).To(BeTrue())
	g.Expect(tether.cut()).To(Succeed())
	g.Eventually(ended, time.Minute).Should(Receive(MatchError("signal: killed")))
}
