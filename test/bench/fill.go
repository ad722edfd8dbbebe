package main

import (
	"context"
	"errors"
	"log"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// fill stores the ended and the waiting requests. Those that earlier figures left count toward the total.
func (b *bench) fill(ctx context.Context) error {
	left := b.ended - int(b.confirmed.Load())
	log.Printf("storing %d more ended requests", max(0, left))
	var err error
	if b.copies {
		err = b.storeCopies(ctx, left)
	} else {
		_, err = drive(ctx, b.automatic, times(left))
	}
	if err != nil {
		return err
	}
	// These are always real, each with a Quote of its own.
	log.Printf("opening %d reviews", b.waiting)
	_, err = drive(ctx, func(ctx context.Context, client int) error {
		quote := b.name("quote-waiting")
		if err := b.addQuote(ctx, quote); err != nil {
			return err
		}
		_, _, err := b.openReview(ctx, client, quote)
		return err
	}, times(b.waiting))
	if err != nil {
		return err
	}
	// Once it has confirmed a new action, the operator has caught up with all that came before.
	return b.automatic(ctx, 0)
}

// storeCopies writes copies of one real request and its Operation straight into etcd, under identities of their own.
// The API server and the operator receive them like any other.
// Their seals don't hold, which nothing asks of an ended record.
func (b *bench) storeCopies(ctx context.Context, count int) error {
	store, err := clientv3.New(clientv3.Config{Endpoints: []string{b.EtcdURL()}, Context: ctx, Logger: zap.NewNop()})
	if err != nil {
		return err
	}
	defer store.Close()
	operation, stored, err := b.original(ctx, store)
	if err != nil {
		return err
	}
	for ; count > 0; count-- {
		name, uid := b.name("copy"), uuid.NewUUID()
		identity := strings.NewReplacer(operation.Name, name, string(operation.UID),
			string(uuid.NewUUID()), string(operation.Spec.Origin.UID), string(uid),
			operation.Spec.Key, binding.OperationKey(uid), operation.Spec.Likeness.Effect, binding.HashOf("copy", name))
		seen := b.board.expect(name)
		// Each write has a revision of its own, since a watch that resumes within one would skip the rest.
		for key, value := range stored {
			if _, err := store.Put(ctx, identity.Replace(key), identity.Replace(value)); err != nil {
				return err
			}
		}
		// Waiting now and then keeps the watches from falling far behind.
		if b.copied++; count%20 == 1 {
			if _, err := await(ctx, seen, seen.ended, "the copy"); err != nil {
				return err
			}
		}
	}
	return nil
}

// original runs an automatic action, and returns its Operation and both its records by their keys in etcd.
func (b *bench) original(ctx context.Context, store clientv3.KV) (*v1alpha1.Operation, map[string]string, error) {
	p, err := b.request(ctx, 0, actionAutomatic, quoteOf(0))
	if err != nil {
		return nil, nil, err
	}
	operation, stored := &v1alpha1.Operation{}, map[string]string{}
	if err := errors.Join(b.awaitConfirmed(ctx, p),
		b.Admin.Get(ctx, client.ObjectKey{Namespace: tenant, Name: p.name}, operation)); err != nil {
		return nil, nil, err
	}
	for _, resource := range []string{"actionrequests", "operations"} {
		key := strings.Join([]string{"/registry", v1alpha1.Group, resource, tenant, p.name}, "/")
		found, err := store.Get(ctx, key)
		if err != nil || len(found.Kvs) == 0 {
			return nil, nil, errors.Join(errors.New("etcd has no "+key), err)
		}
		stored[key] = string(found.Kvs[0].Value)
	}
	return operation, stored, nil
}
