// Package localpostgres runs a throwaway PostgreSQL server on loopback, for tests and development.
package localpostgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/cert"

	"actiongate.dev/actiongate/hack/localcluster"
)

// ErrNotInstalled means that there is no server to run.
var ErrNotInstalled = errors.New("PostgreSQL is not installed; install it, or run `make postgres-server`")

// tether becomes the program, and leaves a watcher that stops it once standard input closes, as it does however
// this process ends.
const tether = `exec 3<&0; (read -r _ <&3; kill -s QUIT $$) >/dev/null 2>&1 & exec "$@" 3<&-`

// Server is one that is running. It takes passwords, with or without TLS, and doesn't sync its files.
type Server struct {
	// Address is its host and port.
	Address string
	// CA is the PEM of the private authority behind its certificate, which is for 127.0.0.1.
	CA []byte

	password string
	dir, bin string
	// owner is whom it runs as, where this process is root.
	owner    *syscall.Credential
	lifeline io.Closer
	exited   chan struct{}
}

// Start makes a new server in a temporary directory. The caller must Stop it.
func Start(ctx context.Context) (s *Server, err error) {
	s = &Server{password: rand.Text()}
	if s.bin, err = findPrograms(); err != nil {
		return nil, err
	}
	if s.owner, err = unprivileged(); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "actiongate-postgres-"); err != nil {
		return nil, err
	}
	if s.Address, err = localcluster.FreeAddress(); err == nil {
		err = s.initialise()
	}
	if err == nil {
		err = s.Resume(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// findPrograms looks on the PATH, in Debian's place, and for the link that make leaves in bin/.
func findPrograms() (dir string, err error) {
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // The pattern is well formed.
	slices.Reverse(debian)
	candidates := append([]string{"initdb"}, debian...)
	if root, err := localcluster.FindRoot(); err == nil {
		candidates = append(candidates, filepath.Join(root, "bin", "initdb"))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			path, err = filepath.EvalSymlinks(path)
			return filepath.Dir(path), err
		}
	}
	return "", ErrNotInstalled
}

// unprivileged is the user nobody under root, whom PostgreSQL refuses, and else nil.
func unprivileged() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}

func (s *Server) initialise() error {
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		return err
	}
	certificates, err := cert.ParseCertsPEM(chain)
	if err != nil {
		return err
	}
	s.CA, err = cert.EncodeCertificates(certificates[1:]...)
	errs := []error{err, s.handOver(s.dir)}
	for name, content := range map[string][]byte{"password": []byte(s.password), "tls.crt": chain, "tls.key": key} {
		errs = append(errs, os.WriteFile(s.path(name), content, 0o600), s.handOver(s.path(name)))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	output, err := s.command(filepath.Join(s.bin, "initdb"), "--pgdata=data", "--username=postgres",
		"--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb: %w: %s", err, output)
	}
	return nil
}

func (s *Server) path(name string) string { return filepath.Join(s.dir, name) }

func (s *Server) handOver(path string) error {
	if s.owner == nil {
		return nil
	}
	return os.Chown(path, int(s.owner.Uid), int(s.owner.Gid))
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=/usr/bin:/bin", "LC_ALL=C"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.owner, Setpgid: true}
	return cmd
}

// Resume runs the server again after Halt, on the same port and with the same data. If it is running, it does nothing.
func (s *Server) Resume(ctx context.Context) (err error) {
	if s.exited != nil {
		return nil
	}
	log, err := os.Create(s.path("log"))
	if err != nil {
		return err
	}
	defer log.Close()
	host, port, _ := net.SplitHostPort(s.Address) // It came from a listener.
	cmd := s.command("/bin/sh", "-c", tether, "sh", filepath.Join(s.bin, "postgres"), "-D", "data",
		"--listen_addresses="+host, "--port="+port, "--unix_socket_directories=", "--fsync=off",
		"--shared_buffers=16MB", "--ssl=on",
		"--ssl_cert_file="+s.path("tls.crt"), "--ssl_key_file="+s.path("tls.key"))
	cmd.Stdout, cmd.Stderr = log, log
	if s.lifeline, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	ctx, giveUp := context.WithTimeout(ctx, time.Minute)
	defer giveUp()
	exited := make(chan struct{})
	s.exited = exited
	go func() {
		_ = cmd.Wait() // The log says why.
		giveUp()
		close(exited)
	}()
	err = wait.PollUntilContextCancel(ctx, 20*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		conn, err := pgconn.Connect(ctx, s.AdminURL("postgres"))
		return err == nil && conn.Close(ctx) == nil, nil
	})
	if err != nil {
		text, _ := os.ReadFile(s.path("log"))
		return fmt.Errorf("PostgreSQL did not start: %w: %s", err, text)
	}
	return nil
}

// AdminURL logs in to a database as the superuser.
func (s *Server) AdminURL(database string) string {
	return "postgres://postgres:" + s.password + "@" + s.Address + "/" + database + "?sslmode=disable"
}

// Halt ends the server at once, as a crash would. What was committed stays.
func (s *Server) Halt() {
	if s.exited != nil {
		_ = s.lifeline.Close() // It is closed already if the server has exited.
		<-s.exited
		s.exited = nil
	}
}

// Stop ends the server at once, and removes its files.
func (s *Server) Stop() error {
	s.Halt()
	return os.RemoveAll(s.dir)
}
