package localcluster

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// tether ends programs with the process that started them, even if that is killed: the kernel then closes the
// lifeline, a FIFO. It works through a script, since envtest takes only a program's path.
type tether struct {
	script, dir string
	lifeline    *os.File
}

// tetherIn is a tether that another process may hold. It can only wrap.
func tetherIn(root, dir string) *tether {
	return &tether{script: filepath.Join(root, "hack", "localcluster", "tether.sh"), dir: dir}
}

func newTether(root, dir string) (_ *tether, err error) {
	t := tetherIn(root, dir)
	fifo := filepath.Join(dir, "lifeline")
	if err := errors.Join(os.MkdirAll(dir, 0o700), syscall.Mkfifo(fifo, 0o600)); err != nil {
		return nil, err
	}
	// Opened for writing alone, it would wait for a reader.
	t.lifeline, err = os.OpenFile(fifo, os.O_RDWR, 0)
	return t, err
}

// wrap returns the path to run in place of a program's, as the leader of a process group. A name stands for one program
// at a time. The variables, each NAME=value with no spaces, are added to the program's environment.
func (t *tether) wrap(name, program string, variables ...string) (string, error) {
	if _, err := os.Stat(program); err != nil {
		return "", err
	}
	link := filepath.Join(t.dir, name)
	return link, errors.Join(
		os.RemoveAll(link), os.Symlink(t.script, link),
		os.RemoveAll(link+".program"), os.Symlink(program, link+".program"),
		os.WriteFile(link+".env", []byte(strings.Join(variables, " ")+"\n"), 0o600),
	)
}

// signal reaches the program that last ran under a name. Its watcher is spared, so cut also ends a stopped program.
func (t *tether) signal(name string, signal syscall.Signal) error {
	text, err := os.ReadFile(filepath.Join(t.dir, name+".pid"))
	if err != nil {
		return err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return err
	}
	return syscall.Kill(pid, signal)
}

// cut kills every program.
func (t *tether) cut() error { return t.lifeline.Close() }
