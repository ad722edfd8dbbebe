package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/rig"
)

const (
	actionOnPod = "on-pod"
	podReviews  = 100
	maxPods     = 100_000
)

//go:embed pod.yaml
var podManifest []byte

// podName has one length for every number, so that it can be replaced within a stored protobuf.
func podName(i int) string { return fmt.Sprintf("web-7d9c8b6f5d-%05d", i) }

// podMemory is the operator's size among many Pods, a few of which are under review.
type podMemory struct {
	pods int
	// peak is in bytes.
	peak float64
	// stale is the time from changing a Pod to its next review.
	stale time.Duration
}

func (b *bench) measurePods(ctx context.Context, r *report) error {
	if err := errors.Join(b.declarePodAction(ctx), b.storePods(ctx)); err != nil {
		return err
	}
	m := &podMemory{pods: b.pods}
	requests := make([]string, podReviews)
	// Each revises a review of its own, which shows that the operator follows the Pods again.
	var revised int
	revise := func(ctx context.Context) error {
		revised++
		return b.changePod(ctx, podName(revised), requests[revised])
	}
	if err := b.watchingMemory(ctx, func() error {
		for i := range requests {
			p, err := b.request(ctx, i%clients, actionOnPod, podName(i))
			if err != nil {
				return err
			}
			if _, err := await(ctx, p, p.awaiting, "the review"); err != nil {
				return err
			}
			requests[i] = p.name
		}
		started := time.Now()
		err := revise(ctx)
		m.stale = time.Since(started)
		return err
	}); err != nil {
		return err
	}
	log.Print("restarting the operator, then the API server")
	if err := errors.Join(b.running.Stop(), b.running.Start(ctx)); err != nil {
		return err
	}
	if err := b.watchingMemory(ctx, func() error {
		if err := errors.Join(revise(ctx), b.RestartAPIServer()); err != nil {
			return err
		}
		return revise(ctx)
	}); err != nil {
		return err
	}
	m.peak, r.pods = b.peakResident, m
	return b.profileHeap(ctx, "pods")
}

// watchingMemory reads the operator's size, and any gateway's, ten times a second, while do runs and for a while after.
func (b *bench) watchingMemory(ctx context.Context, do func() error) error {
	done := make(chan error, 1)
	go func() {
		err := do()
		pause(ctx, b.burst)
		done <- err
	}()
	for {
		_, operatorErr := b.scrapeOperator(ctx)
		_, gatewayErr := b.gatewayCPU(ctx)
		if err := errors.Join(operatorErr, gatewayErr); err != nil {
			return errors.Join(err, <-done)
		}
		select {
		case err := <-done:
			return err
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// changePod returns once the request has a second revision. It polls, since a watch would not outlive the API server.
func (b *bench) changePod(ctx context.Context, pod, request string) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		var stored v1alpha1.ActionRequest
		target := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: pod}}
		last = errors.Join(
			b.Admin.Patch(ctx, target, rig.MergePatch(`{"spec":{"activeDeadlineSeconds":3600}}`)),
			b.Admin.Get(ctx, client.ObjectKey{Namespace: tenant, Name: request}, &stored))
		return len(stored.Status.Revisions) > 1, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the next review of %s: %w", request, errors.Join(err, last))
	}
	return nil
}

func (b *bench) declarePodAction(ctx context.Context) error {
	name := metav1.ObjectMeta{Name: "bench-pods"}
	if err := b.Create(ctx,
		&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: "default"}},
		&rbacv1.ClusterRole{ObjectMeta: name, Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get", "list", "watch"}},
		}},
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: name, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name.Name},
			Subjects: []rbacv1.Subject{
				{Kind: rbacv1.ServiceAccountKind, Namespace: localcluster.Namespace, Name: localcluster.ServiceAccount},
			},
		},
	); err != nil {
		return err
	}
	definition := rig.Definition(actionOnPod, "outbox", v1alpha1.LevelReview)
	spec := &definition.Spec
	pods := v1alpha1.Source{Kubernetes: &v1alpha1.KubernetesSource{APIVersion: "v1", Kind: "Pod"}}
	spec.Targets = []v1alpha1.TargetRole{{Role: "pod", Source: pods}}
	spec.Preconditions = nil
	spec.Effect.HTTP.JSON = &v1alpha1.JSON{
		Raw: []byte(`{"text":"${args.message}","pod":"${targets.pod.metadata.name}"}`),
	}
	return b.Declare(ctx, nil, []*v1alpha1.ActionDefinition{definition})
}

// storePods creates one Pod with its status, and writes copies of it straight into etcd.
func (b *bench) storePods(ctx context.Context) error {
	log.Printf("storing %d Pods", b.pods)
	var pod corev1.Pod
	if err := yaml.Unmarshal(podManifest, &pod); err != nil {
		return err
	}
	status := *pod.Status.DeepCopy()
	if err := b.Create(ctx, &pod); err != nil {
		return err
	}
	pod.Status = status
	if err := b.Admin.Status().Update(ctx, &pod); err != nil {
		return err
	}
	const prefix = "/registry/pods/" + tenant + "/"
	stored, err := b.Stored(ctx, prefix)
	if err != nil {
		return err
	}
	store, err := clientv3.New(clientv3.Config{Endpoints: []string{b.EtcdURL()}, Context: ctx, Logger: zap.NewNop()})
	if err != nil {
		return err
	}
	defer store.Close()
	for i := 1; i < b.pods; i++ {
		value := bytes.ReplaceAll(stored[prefix+pod.Name], []byte(pod.Name), []byte(podName(i)))
		value = bytes.ReplaceAll(value, []byte(pod.UID), []byte(uuid.NewUUID()))
		if _, err := store.Put(ctx, prefix+podName(i), string(value)); err != nil {
			return err
		}
	}
	return nil
}
