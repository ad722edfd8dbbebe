// Package testenv gives ginkgo specs a real cluster with the real operator, and people to act as.
// Its functions fail the running spec instead of returning errors.
package testenv

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
)

// AttachVariable names the directory of a running `devcluster up --empty`, for Shared to use.
const AttachVariable = "ACTIONGATE_TEST_CLUSTER"

// Env is a cluster with the sample's Quote and Customer kinds, its credential, and the operator's rights on them.
type Env struct {
	*localcluster.Access
	// Admin may do anything.
	Admin *Identity
	// Cluster is nil where another process owns the cluster.
	Cluster *localcluster.Cluster
	// Operator is the replica that Start ran, if any.
	Operator *localcluster.Operator
}

// Options shape a cluster of a spec's own.
type Options struct {
	// APIServerFlags are each --name=value.
	APIServerFlags []string
	OperatorFlags  []string
	// NoOperator leaves starting operators to the spec.
	NoOperator bool
}

// RunSuite runs a package's specs. The timeout is long because it only bounds a failure on a loaded machine.
func RunSuite(t *testing.T, name string) {
	log.SetLogger(logr.Discard())
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	SetDefaultConsistentlyDuration(time.Second)
	SetDefaultConsistentlyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, name)
}

// Start runs a cluster until the calling spec or container ends. That takes seconds, so share one where you can.
func Start(options Options) *Env {
	GinkgoHelper()
	env := StartControlPlane(options.APIServerFlags...)
	DeferCleanup(env.Stop)
	if !options.NoOperator {
		env.Operator = env.StartOperator(options.OperatorFlags...)
	}
	return env
}

// StartControlPlane runs a cluster with no operator. The caller must Stop it.
func StartControlPlane(apiServerFlags ...string) *Env {
	GinkgoHelper()
	dir, err := os.MkdirTemp("", "actiongate-test-")
	Expect(err).NotTo(HaveOccurred())
	cluster, err := localcluster.Start(context.Background(), localcluster.Options{Root: Root(), Dir: dir, APIServerFlags: apiServerFlags})
	Expect(err).NotTo(HaveOccurred())
	env := &Env{Access: cluster.Access, Cluster: cluster}
	if err := InterceptGomegaFailure(func() {
		env.Admin = env.newIdentity("admin", env.Config)
		env.installSampleKinds()
		Expect(cluster.MarkReady()).To(Succeed())
	}); err != nil {
		Fail(errors.Join(err, env.Stop()).Error())
	}
	return env
}

// Stop ends a cluster from StartControlPlane and removes its directory.
func (e *Env) Stop() error { return errors.Join(e.Cluster.Stop(), os.RemoveAll(e.Dir)) }

// Shared makes all of a suite's parallel processes use one cluster. Call it once, at the top level.
func Shared(use func(*Env)) bool {
	return SynchronizedBeforeSuite(func() []byte {
		if dir := os.Getenv(AttachVariable); dir != "" {
			Attach(dir).installSampleKinds()
			return []byte(dir)
		}
		return []byte(Start(Options{}).Dir)
	}, func(dir []byte) {
		use(Attach(string(dir)))
	})
}

// Attach reaches the cluster that is running in dir.
func Attach(dir string) *Env {
	GinkgoHelper()
	access, err := localcluster.Attach(Root(), dir)
	Expect(err).NotTo(HaveOccurred())
	env := &Env{Access: access}
	env.Admin = env.newIdentity("admin", env.Config)
	return env
}

// StartOperator runs one more replica, without leader election, until the calling spec or container ends.
func (e *Env) StartOperator(flags ...string) *localcluster.Operator {
	GinkgoHelper()
	Expect(e.Cluster).NotTo(BeNil(), "a spec that starts operators belongs in test/e2e")
	operator, err := e.Cluster.StartOperator(context.Background(), flags...)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(operator.Kill)
	return operator
}

// OperatorLog returns all that the cluster's operators have logged.
func (e *Env) OperatorLog() string {
	GinkgoHelper()
	paths, err := filepath.Glob(filepath.Join(e.Dir, "operator*.log"))
	Expect(err).NotTo(HaveOccurred())
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		Expect(err).NotTo(HaveOccurred())
		all.Write(text)
	}
	return all.String()
}

func (e *Env) installSampleKinds() {
	GinkgoHelper()
	ctx := context.Background()
	Expect(e.InstallSample(ctx, localcluster.SampleKinds)).To(Succeed())
	for _, object := range Sample(localcluster.SamplePlatform) {
		if object.GroupVersionKind().Group != v1alpha1.Group {
			Expect(client.IgnoreAlreadyExists(e.Admin.Create(ctx, object))).To(Succeed())
		}
	}
}

// Root is the checkout.
func Root() string {
	GinkgoHelper()
	root, err := localcluster.FindRoot()
	Expect(err).NotTo(HaveOccurred())
	return root
}

// Sample returns the objects in a file of config/samples/quote.
func Sample(file string) []*unstructured.Unstructured {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(Root(), "config", "samples", "quote", file))
	Expect(err).NotTo(HaveOccurred())
	return Objects(string(text))
}

// Objects parses YAML documents.
func Objects(manifests string) (objects []*unstructured.Unstructured) {
	GinkgoHelper()
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		object := &unstructured.Unstructured{}
		err := decoder.Decode(object)
		if errors.Is(err, io.EOF) {
			return objects
		}
		Expect(err).NotTo(HaveOccurred())
		if len(object.Object) > 0 {
			objects = append(objects, object)
		}
	}
}

// NeedProgram returns a program's path. Where it is missing the spec is skipped, or under CI fails.
func NeedProgram(name string) string {
	GinkgoHelper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "" {
		Skip(fmt.Sprintf("%s is not installed", name))
	}
	Expect(err).NotTo(HaveOccurred())
	return path
}
