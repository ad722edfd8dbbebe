package localcluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

// Operator is one replica of bin/actiongate. It can be stopped and started again, by one goroutine at a time.
type Operator struct {
	// Flags follow the defaults, and so override them. A change applies from the next Start.
	Flags []string
	// ClusterFlags are those that the cluster gives every replica. An earlier release may not know them.
	ClusterFlags []string
	// Env is added to the process's environment.
	Env []string
	// Program is the binary to run.
	Program string
	// MetricsAddress and HealthAddress change with every Start.
	MetricsAddress, HealthAddress string

	cluster        *Cluster
	name           string
	webhookAddress string
	process        *os.Process
	exited         chan struct{}
	exitCode       int
	withdraw       func()
}

// NewOperator prepares a replica without starting it. The first writes operator.log and
// operator.pid in the cluster's directory, the second operator-2.log, and so on.
func (c *Cluster) NewOperator(flags ...string) *Operator {
	c.mu.Lock()
	defer c.mu.Unlock()
	o := &Operator{Flags: flags, Program: c.Program("actiongate"), cluster: c, name: "operator", withdraw: func() {}}
	o.ClusterFlags = c.operatorFlags
	if len(c.operators) > 0 {
		o.name += "-" + strconv.Itoa(len(c.operators)+1)
	}
	c.operators = append(c.operators, o)
	return o
}

// StartOperator runs one more replica, without leader election unless a flag turns it on.
func (c *Cluster) StartOperator(ctx context.Context, flags ...string) (*Operator, error) {
	o := c.NewOperator(flags...)
	return o, o.Start(ctx)
}

// Start runs the process and returns once it is ready and receives admission requests.
func (o *Operator) Start(ctx context.Context) error {
	if o.running() {
		return fmt.Errorf("%s is already running", o.name)
	}
	var earlier string
	if o.process != nil {
		earlier, _ = o.Log()
	}
	return retry.OnError(retry.DefaultRetry, portTaken, func() error {
		// A process that lost its port has logged a stop, which a test would take for the next one's.
		if err := os.WriteFile(o.file(".log"), []byte(earlier), 0o600); err != nil {
			return err
		}
		return o.start(ctx)
	})
}

// portTaken reports whether another process took a free port before a program could bind it.
func portTaken(err error) bool { return strings.Contains(err.Error(), "address already in use") }

func (o *Operator) start(ctx context.Context) error {
	if err := o.launch(); err != nil {
		return fmt.Errorf("starting %s: %w", o.name, err)
	}
	if err := wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, o.ready); err != nil {
		o.Kill()
		log, _ := o.Log()
		const tail = 2000
		return fmt.Errorf("%s did not become ready: %w; %s ends:\n%s",
			o.name, err, o.file(".log"), log[max(0, len(log)-tail):])
	}
	o.receiveWebhooks()
	return nil
}

func (o *Operator) launch() (err error) {
	o.withdraw()
	for _, address := range []*string{&o.webhookAddress, &o.MetricsAddress, &o.HealthAddress} {
		if *address, err = FreeAddress(); err != nil {
			return err
		}
	}
	log, err := os.OpenFile(o.file(".log"), os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	program, err := o.cluster.tether.wrap(o.name, o.Program)
	if err != nil {
		return fmt.Errorf("run `make build` first: %w", err)
	}
	cmd := exec.Command(program, slices.Concat([]string{
		"--kubeconfig=" + o.cluster.OperatorKubeconfig(),
		"--webhook-bind-address=" + o.webhookAddress,
		"--cert-dir=" + o.cluster.plane.WebhookInstallOptions.LocalServingCertDir,
		"--manage-certs=false",
		"--leader-elect=false",
		"--metrics-bind-address=" + o.MetricsAddress,
		"--health-probe-bind-address=" + o.HealthAddress,
	}, o.ClusterFlags, o.Flags)...)
	cmd.Env = append(os.Environ(), o.Env...)
	cmd.Stdout, cmd.Stderr = log, log
	// In a group of its own, Ctrl-C reaches only the cluster's owner, which then stops it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	o.process, o.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait()
		o.exitCode = cmd.ProcessState.ExitCode()
		// Only the tether's watcher is left in the group, and each restart would add one.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		close(exited)
	}()
	return o.writePID()
}

// writePID replaces the file in one step, so that a reader never finds it empty.
func (o *Operator) writePID() error {
	draft := o.cluster.state(o.name + ".pid")
	if err := os.WriteFile(draft, fmt.Appendln(nil, o.process.Pid), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, o.file(".pid"))
}

func (o *Operator) ready(ctx context.Context) (bool, error) {
	if !o.running() {
		return false, errors.New("it exited")
	}
	return answers(ctx, "http://"+o.HealthAddress+"/readyz") && listens(o.webhookAddress), nil
}

func answers(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func listens(address string) bool {
	conn, err := net.Dial("tcp", address)
	return err == nil && conn.Close() == nil
}

func (o *Operator) running() bool {
	select {
	case <-o.exited:
		return false
	default:
		return o.process != nil
	}
}

// Exited is closed when the process of the last Start has ended.
func (o *Operator) Exited() <-chan struct{} { return o.exited }

// ExitCode waits for that process to end and returns its status, or -1 if a signal ended it.
func (o *Operator) ExitCode() int {
	<-o.exited
	return o.exitCode
}

// Stop sends SIGTERM and waits for the process to end.
func (o *Operator) Stop() error {
	o.signal(syscall.SIGTERM)
	select {
	case <-o.exited:
		return nil
	case <-time.After(time.Minute):
		o.Kill()
		return fmt.Errorf("%s ignored SIGTERM for a minute and was killed", o.name)
	}
}

// Kill sends SIGKILL and waits for the process to end.
func (o *Operator) Kill() {
	if o.running() {
		o.signal(syscall.SIGKILL)
		<-o.exited
	}
}

// Pause freezes the process with SIGSTOP. Admission requests go to the other replicas meanwhile.
func (o *Operator) Pause() { o.signal(syscall.SIGSTOP) }

// Resume ends a Pause.
func (o *Operator) Resume() {
	o.signal(syscall.SIGCONT)
	o.receiveWebhooks()
}

func (o *Operator) signal(signal os.Signal) {
	o.withdraw()
	// The only possible failure is that the process has ended already.
	_ = o.process.Signal(signal)
}

// Log returns all that the replica has logged, across restarts.
func (o *Operator) Log() (string, error) {
	log, err := os.ReadFile(o.file(".log"))
	return string(log), err
}

func (o *Operator) file(extension string) string {
	return filepath.Join(o.cluster.Dir, o.name+extension)
}

// receiveWebhooks lists the operator in the webhooks' Service until it is withdrawn or exits.
// After an exit, its port may be given to another program.
func (o *Operator) receiveWebhooks() {
	withdraw, exited := o.cluster.webhooks.add(o.webhookAddress), o.exited
	o.withdraw = withdraw
	go func() {
		<-exited
		withdraw()
	}()
}
