package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
)

// profileCPU profiles a burst of its own, since profiling would slow a measured one.
func (b *bench) profileCPU(ctx context.Context, name string, action work) error {
	if !b.profile {
		return nil
	}
	const length = 10 * time.Second
	query := fmt.Sprint("profile?seconds=", length.Seconds())
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return b.saveProfile(ctx, plainHTTP(b.pprofAddress), query, "operator-"+name) })
	group.Go(func() error { return b.saveProfile(ctx, b.server, query, "server-"+name) })
	group.Go(func() error {
		_, err := drive(ctx, action, lasting(length))
		return err
	})
	return group.Wait()
}

func (b *bench) profileHeap(ctx context.Context, name string) error {
	if !b.profile {
		return nil
	}
	return b.saveProfile(ctx, plainHTTP(b.pprofAddress), "heap?gc=1", "heap-"+name)
}

func (b *bench) saveProfile(ctx context.Context, from endpoint, query, name string) error {
	profile, err := from.get(ctx, "/debug/pprof/"+query)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(b.Dir, name+".prof"), profile, 0o600)
}
