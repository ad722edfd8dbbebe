package main

import (
	"bytes"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/test/faults/workload"
)

// archiveAfter is longer than the faults delay any write, as the operator's default is by far.
const archiveAfter = time.Minute

// archive models the database, and the deletion of what it has from the cluster.
type archive struct {
	operations map[client.ObjectKey]*v1alpha1.Operation
	// away is set while the database can't be reached, and is called for each call that fails.
	away func()
	// denyAll makes it say that every name is free, for a test of the simulation itself.
	denyAll bool
}

// archiveClient is one process's connection.
type archiveClient struct{ *process }

func (p *process) archive() snapshot.Archive {
	if p.cluster.archive == nil {
		return nil
	}
	return archiveClient{p}
}

func (a archiveClient) Operation(ctx context.Context, name types.NamespacedName) (*v1alpha1.Operation, error) {
	c, t := a.cluster, a.cluster.ordinaryTrip()
	if away := c.archive.away; away != nil {
		away()
		t.dropped, t.err = true, status.Wait(v1alpha1.ReasonArchiveUnavailable, "The archive is away.", "Wait.")
	}
	var found *v1alpha1.Operation
	if err := c.roundTrip(ctx, a.process, t, func() { found = c.archive.operations[name] }); err != nil {
		return nil, err
	}
	if c.archive.denyAll {
		return nil, nil
	}
	return found.DeepCopy(), nil
}

func (c *cluster) takeArchiveAway(hit func()) {
	if c.archive != nil {
		c.archive.away = hit
		c.sleep(workload.Between(c.rng, time.Second, 2*workload.HurriedLife))
		c.archive.away = nil
	}
}

// moveToArchive runs for as long as the faults do.
func (c *cluster) moveToArchive() {
	for ; c.faulting; c.sleep(5 * time.Second) {
		for _, v := range c.api.objects["Operation"].sorted() {
			end := v.Object.(*v1alpha1.Operation).Status.EndedAt
			if c.faulting && c.archive.away == nil && end != nil && c.now().Sub(end.Time) > archiveAfter {
				c.move(v.key)
			}
		}
	}
}

// move archives a name's records if all have finished, and then deletes them one by one, the Operation last.
func (c *cluster) move(key client.ObjectKey) {
	var records []*version
	for _, v := range c.api.objects["Approval"] {
		if ended.RequestKey(v.Object) == key {
			records = append(records, v)
		}
	}
	slices.SortFunc(records, byKey)
	request, operation := c.api.get("ActionRequest", key), c.api.get("Operation", key)
	if request != nil {
		records = append(records, request)
	}
	records = append(records, operation)
	if slices.ContainsFunc(records, func(v *version) bool { return !ended.Finished(v.Object) }) {
		return
	}
	record, err := audit.FromOperation(operation.Object.(*v1alpha1.Operation))
	if err != nil {
		c.Fail(err)
		return
	}
	c.archive.operations[key] = record.Operation()
	for _, v := range records {
		if _, err := c.api.delete(v.Object); err != nil {
			// It has changed, so the next round tries again.
			return
		}
		if v == request && c.inject(archivedFaults) != nil {
			c.reuse(request.Object.(*v1alpha1.ActionRequest))
		}
		c.sleep(2 * c.latency())
	}
}

// reuse makes a request again, in the same or other words, while its Operation is being deleted or afterwards.
func (c *cluster) reuse(old *v1alpha1.ActionRequest) {
	request := emptyLike(old).(*v1alpha1.ActionRequest)
	request.Spec = *old.Spec.DeepCopy()
	request.Spec.Seal, request.Spec.Cancel = nil, c.rng.IntN(8) == 0
	if arguments := request.Spec.Arguments; c.rng.IntN(2) == 0 {
		arguments.Raw = bytes.Replace(arguments.Raw, []byte("Here is"), []byte("Here again is"), 1)
	}
	delay := workload.OneOf(c.rng, 0, 0, time.Second)
	c.disturbedFor(delay + time.Second)
	c.beginLastingFault()
	c.spawn(nil, delay, func() {
		c.Fail(client.IgnoreAlreadyExists(c.workload.Agents[old.Namespace].Create(context.Background(), request)))
	})
}
