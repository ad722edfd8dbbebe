package integration

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/fluxcd/pkg/ssa"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// gitIsolation keeps the Git settings of whoever runs the tests out of them.
var gitIsolation = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@studio.example",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@studio.example",
}

// decisionRepo is a Git remote and a clone of it, delivered to a tenant by Flux's apply engine.
type decisionRepo struct {
	t             *fixture.Tenant
	remote, clone string
	// dir is the clone's directory of decisions.
	dir  string
	flux *ssa.ResourceManager
}

func newDecisionRepo(t *fixture.Tenant) *decisionRepo {
	GinkgoHelper()
	root := GinkgoT().TempDir()
	r := &decisionRepo{t: t, remote: filepath.Join(root, "remote.git"), clone: filepath.Join(root, "clone")}
	r.dir = filepath.Join(r.clone, "decisions")
	r.flux = ssa.NewResourceManager(t.GitOps, nil,
		ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"})
	runGit(root, "init", "--bare", "--initial-branch=main", r.remote)
	runGit(root, "clone", r.remote, r.clone)
	Expect(os.Mkdir(r.dir, 0o755)).To(Succeed())
	r.write(".gitkeep", "")
	r.push()
	return r
}

func runGit(dir string, args ...string) string {
	GinkgoHelper()
	cmd := exec.Command(testenv.NeedProgram("git"), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), gitIsolation...)
	return testenv.Run(cmd).Succeeds()
}

func (r *decisionRepo) write(name, text string) {
	GinkgoHelper()
	Expect(os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o600)).To(Succeed())
}

func (r *decisionRepo) fileOf(approval *v1alpha1.Approval) string {
	return filepath.Join(r.dir, approval.Name+".yaml")
}

func (r *decisionRepo) push() {
	GinkgoHelper()
	runGit(r.clone, "add", "--all")
	runGit(r.clone, "commit", "--allow-empty", "--message=Decide")
	runGit(r.clone, "push", "--set-upstream", "origin", "HEAD")
}

// sign runs a verb of the plugin with a key.
func (r *decisionRepo) sign(
	who *testenv.Identity, key, verb string, seen *v1alpha1.Approval, flags ...string,
) testenv.Result {
	GinkgoHelper()
	return who.Plugin(append([]string{
		verb, seen.Name, "--digest", seen.Spec.Subject.Digest, "--sign", key, "--to", r.dir,
	}, flags...)...)
}

// pushed reads the manifests at the remote's head.
func (r *decisionRepo) pushed() (objects []*unstructured.Unstructured) {
	GinkgoHelper()
	for path := range strings.FieldsSeq(runGit(r.remote, "ls-tree", "-r", "--name-only", "main")) {
		objects = append(objects, testenv.Objects(runGit(r.remote, "show", "main:"+path))...)
	}
	r.flux.SetOwnerLabels(objects, "decisions", r.t.Name)
	return objects
}

// reconcile applies the remote's head as kustomize-controller does, and returns what happened to each Approval.
func (r *decisionRepo) reconcile() map[string]ssa.Action {
	GinkgoHelper()
	options := ssa.DefaultApplyOptions()
	options.Cleanup = ssa.ApplyCleanupOptions{
		Annotations: []string{"kubectl.kubernetes.io/last-applied-configuration"},
		FieldManagers: []ssa.FieldManager{
			{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationApply},
			{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationUpdate},
			{Name: "before-first-apply", OperationType: metav1.ManagedFieldsOperationUpdate},
		},
	}
	changes, err := r.flux.ApplyAllStaged(context.Background(), r.pushed(), options)
	Expect(err).NotTo(HaveOccurred())
	actions := map[string]ssa.Action{}
	for _, change := range changes.Entries {
		actions[change.ObjMetadata.Name] = change.Action
	}
	return actions
}

func (r *decisionRepo) deliver() map[string]ssa.Action {
	GinkgoHelper()
	r.push()
	return r.reconcile()
}

// newSSHKey has ssh-keygen make a key, and returns its path.
func newSSHKey(kind, passphrase string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "id_"+kind)
	testenv.Run(exec.Command(testenv.NeedProgram("ssh-keygen"), "-q",
		"-a", "1", "-t", kind, "-N", passphrase, "-f", path)).Succeeds()
	return path
}

// addApprover creates a person's Approver with the .pub files of these keys.
func addApprover(t *fixture.Tenant, who *testenv.Identity, groups []string, keys ...string) *v1alpha1.Approver {
	GinkgoHelper()
	approver := &v1alpha1.Approver{
		ObjectMeta: metav1.ObjectMeta{Name: who.Name}, Spec: v1alpha1.ApproverSpec{Username: who.Name, Groups: groups},
	}
	for _, key := range keys {
		approver.Spec.SSHKeys = append(approver.Spec.SSHKeys, v1alpha1.SSHKey{Key: textOfFile(key + ".pub")})
	}
	t.Create(approver)
	return approver
}

func enrolWithKey(t *fixture.Tenant, who *testenv.Identity, groups ...string) string {
	GinkgoHelper()
	key := newSSHKey("ed25519", "")
	addApprover(t, who, groups, key)
	return key
}

// awaitJudgement waits for the operator to give a person's decision that reason.
func awaitJudgement(t *fixture.Tenant, approval *v1alpha1.Approval, who *testenv.Identity, reason v1alpha1.Reason) {
	GinkgoHelper()
	Eventually(func() []v1alpha1.DecisionStatus {
		return fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Decisions
	}).Should(
		ContainElement(And(HaveField("Approver", who.Name), HaveField("Reason", reason),
			HaveField("Counted", reason == v1alpha1.ReasonCounted))))
}
