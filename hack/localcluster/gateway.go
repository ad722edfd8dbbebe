package localcluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/gateway/enrol"
)

// Gateway is one replica of `actiongate gateway`, under its own ServiceAccount. It ends with the cluster at the latest.
type Gateway struct {
	// URL is the audience of its tokens.
	URL string
	// Address and MetricsAddress are where it listens.
	Address, MetricsAddress string
	// LogFile holds what it prints.
	LogFile string
	Process *os.Process

	access *Access
	exited chan struct{}
	ending error
}

// GatewayOptions may all be left out.
type GatewayOptions struct {
	// URL is for a second replica, or one behind a proxy. The default is the gateway's own address.
	URL string
	// Flags follow the defaults, and so override them.
	Flags []string
}

// StartGateway runs a gateway on a free loopback port, and returns once it is ready.
func (a *Access) StartGateway(ctx context.Context, options GatewayOptions) (g *Gateway, err error) {
	err = retry.OnError(retry.DefaultRetry, portTaken, func() error {
		g = &Gateway{access: a, exited: make(chan struct{})}
		if err := g.launch(ctx, options); err != nil {
			return fmt.Errorf("starting the gateway: %w", err)
		}
		if err := wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, g.ready); err != nil {
			_ = g.Stop()
			log, _ := os.ReadFile(g.LogFile)
			return fmt.Errorf("the gateway did not become ready: %w; it printed:\n%.2000s", err, log)
		}
		return nil
	})
	return g, err
}

func (g *Gateway) launch(ctx context.Context, options GatewayOptions) (err error) {
	for _, address := range []*string{&g.Address, &g.MetricsAddress} {
		if *address, err = FreeAddress(); err != nil {
			return err
		}
	}
	g.URL = cmp.Or(options.URL, "http://"+g.Address)
	a, name := g.access, "gateway-"+strings.TrimPrefix(g.Address, loopback+":")
	config, err := a.ServiceAccountConfig(ctx, Namespace, enrol.GatewayAccount)
	if err != nil {
		return err
	}
	kubeconfig := a.state(name + ".kubeconfig")
	if err := WriteKubeconfig(kubeconfig, config, Namespace); err != nil {
		return err
	}
	program, err := tetherIn(a.Root, a.state("tether")).wrap(name, a.Program("actiongate"))
	if err != nil {
		return fmt.Errorf("run `make build` first: %w", err)
	}
	g.LogFile = filepath.Join(a.Dir, name+".log")
	log, err := os.Create(g.LogFile)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(program, append([]string{
		"gateway", "--kubeconfig=" + kubeconfig, "--url=" + g.URL, "--listen=" + g.Address,
		"--metrics-bind-address=" + g.MetricsAddress,
	}, options.Flags...)...)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	g.Process = cmd.Process
	go func() {
		g.ending = cmd.Wait()
		// Only the tether's watcher is left in the group.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		close(g.exited)
	}()
	return nil
}

func (g *Gateway) ready(ctx context.Context) (bool, error) {
	select {
	case <-g.exited:
		return false, errors.New("it exited")
	default:
		return answers(ctx, "http://"+g.Address+"/readyz") && listens(g.MetricsAddress), nil
	}
}

// Stop sends SIGTERM, and returns how the process ended. It may be called again.
func (g *Gateway) Stop() error {
	// The only possible failure is that the process has ended already.
	_ = g.Process.Signal(syscall.SIGTERM)
	<-g.exited
	return g.ending
}

// Endpoint is where this replica serves a tenant.
func (g *Gateway) Endpoint(tenant string) string { return "http://" + g.Address + "/mcp/" + tenant }

// Token is a ServiceAccount's token for this gateway.
func (g *Gateway) Token(ctx context.Context, tenant, agent string) (string, error) {
	return g.access.Token(ctx, tenant, agent, g.URL)
}

// Enrol creates what is missing of an agent's enrolment, and returns once the gateway may act as the agent.
func (a *Access) Enrol(ctx context.Context, agent enrol.Agent) error {
	agent.OperatorNamespace = Namespace
	objects, err := enrol.Objects(agent)
	if err != nil {
		return err
	}
	admin, err := client.New(a.Config, client.Options{})
	if err != nil {
		return err
	}
	for _, object := range objects {
		if err := client.IgnoreAlreadyExists(admin.Create(ctx, object)); err != nil {
			return err
		}
	}
	return wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, func(ctx context.Context) (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: serviceaccount.MakeUsername(Namespace, enrol.GatewayAccount),
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Verb: "impersonate", Resource: "serviceaccounts", Namespace: agent.Tenant, Name: agent.Name,
			},
		}}
		err := admin.Create(ctx, review)
		return review.Status.Allowed, err
	})
}
