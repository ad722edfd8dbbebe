package e2e

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
)

// startBehindTap runs an operator in the idle cluster whose writes can be held, and whose watches can be stalled.
func startBehindTap() (*apitap.Tap, *apitap.Lag) {
	GinkgoHelper()
	kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	tap, err := apitap.Start(idleCluster().Access, kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(tap.Close)
	lag := tap.Lag()
	DeferCleanup(lag.Thaw)
	idleCluster().StartOperator("--kubeconfig=" + kubeconfig)
	return tap, lag
}

// messageTenant's action is a plain message that needs no review.
func messageTenant() *fixture.Tenant {
	GinkgoHelper()
	return fixture.NewTenant(idleCluster(), fixture.Level(v1alpha1.LevelAutonomous), fixture.NoTarget, fixture.NoLookup)
}

// say requests a message with the request's name as its text, unless an option gives another.
func say(t *fixture.Tenant, name string, options ...fixture.RequestOption) string {
	GinkgoHelper()
	return t.Request(name, append([]fixture.RequestOption{fixture.Targets(), saying(name)}, options...)...).Name
}

func saying(text string) fixture.RequestOption {
	return fixture.Arguments(map[string]string{"message": text})
}

// actionAt adds an action with the same effect as the tenant's own, at another level.
func actionAt(t *fixture.Tenant, level v1alpha1.Level) fixture.RequestOption {
	GinkgoHelper()
	definition := &v1alpha1.ActionDefinition{Spec: *t.Definition.Spec.DeepCopy()}
	definition.Name = t.Unique(strings.ToLower(string(level)))
	definition.Spec.Authority = v1alpha1.AuthorityRules{Level: level}
	t.Create(definition)
	return fixture.Action(definition.Name)
}

// sayMany makes numbered requests, and waits for all of them to reach a phase.
func sayMany(t *fixture.Tenant, prefix string, count int, phase v1alpha1.Phase, options ...fixture.RequestOption) {
	GinkgoHelper()
	for i := range count {
		say(t, fmt.Sprint(prefix, "-", i), options...)
	}
	for i := range count {
		t.Await(fmt.Sprint(prefix, "-", i), phase)
	}
}

// recordsOf lists the operator's ConfigMaps of a kind that mention a tenant.
func recordsOf(t *fixture.Tenant, kind string) (records []corev1.ConfigMap) {
	GinkgoHelper()
	var all corev1.ConfigMapList
	Expect(t.Env.Admin.List(context.Background(), &all,
		client.InNamespace(localcluster.Namespace), client.MatchingLabels{v1alpha1.LabelRecord: kind})).To(Succeed())
	for _, record := range all.Items {
		if strings.Contains(record.String(), t.Name) {
			records = append(records, record)
		}
	}
	return records
}

// writtenBy is the size of the records that some work creates or changes.
func writtenBy(t *fixture.Tenant, kind string, work func()) (size int) {
	GinkgoHelper()
	before := map[string]string{}
	for _, record := range recordsOf(t, kind) {
		before[record.Name] = record.ResourceVersion
	}
	work()
	for _, record := range recordsOf(t, kind) {
		if before[record.Name] != record.ResourceVersion {
			size += record.Size()
		}
	}
	return size
}

func sharedRefusalsOf(t *fixture.Tenant) *corev1.ConfigMap {
	GinkgoHelper()
	record := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: localcluster.Namespace, Name: "refusals-" + t.Name},
	}
	Expect(t.Env.Admin.Get(context.Background(), client.ObjectKeyFromObject(record), record)).To(Succeed())
	return record
}
