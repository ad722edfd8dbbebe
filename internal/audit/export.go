package audit

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const pageSize = 200

// Filter picks records. A field that is left out picks all.
type Filter struct {
	Tenant, Request string
	// Requester asked; Approver decided or resolved.
	Requester, Approver string
	Actions             []string
	// Phases that are not final are exported only where they are named here.
	Phases []v1alpha1.Phase
	// Since is inclusive and Until exclusive. They compare the ending, or the creation of what is still open.
	Since, Until time.Time
}

func (f Filter) picks(record *Record) bool {
	at := record.Origin.CreatedAt.Time
	if record.EndedAt != nil {
		at = record.EndedAt.Time
	}
	decided := slices.ContainsFunc(record.Decisions, func(d v1alpha1.CountedDecision) bool { return d.Approver == f.Approver })
	resolved := record.Resolution != nil && record.Resolution.By == f.Approver ||
		slices.ContainsFunc(record.Attempts, func(a v1alpha1.Attempt) bool { return a.ResolvedBy == f.Approver })
	return (len(f.Phases) == 0 && record.Phase.Final() || slices.Contains(f.Phases, record.Phase)) &&
		(len(f.Actions) == 0 || slices.Contains(f.Actions, record.Origin.Action)) &&
		(f.Requester == "" || f.Requester == record.Origin.Principal.Username) &&
		(f.Approver == "" || decided || resolved) &&
		!at.Before(f.Since) && (f.Until.IsZero() || at.Before(f.Until))
}

// Export reads the records that a filter picks, a page at a time, and hands each to emit.
func Export(ctx context.Context, reader client.Reader, filter Filter, emit func(*Record) error) error {
	write := func(record *Record, err error) error {
		if err != nil || !filter.picks(record) {
			return err
		}
		return emit(record)
	}
	selector := fields.Set{}
	if filter.Request != "" {
		selector["metadata.name"] = filter.Request
	}
	err := eachPage(ctx, reader, filter.Tenant, selector, func(page *v1alpha1.OperationList) error {
		for i := range page.Items {
			if err := write(FromOperation(&page.Items[i])); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	selector["status.phase"] = string(v1alpha1.PhaseConflict)
	return eachPage(ctx, reader, filter.Tenant, selector, func(page *v1alpha1.ActionRequestList) error {
		for i := range page.Items {
			if !OwnRecord(&page.Items[i]) {
				continue
			}
			if err := write(FromRequest(&page.Items[i])); err != nil {
				return err
			}
		}
		return nil
	})
}

func eachPage[T any, List interface {
	*T
	client.ObjectList
}](ctx context.Context, reader client.Reader, tenant string, selector fields.Set, visit func(List) error) error {
	for next := ""; ; {
		page := List(new(T))
		err := reader.List(ctx, page, client.InNamespace(tenant), client.MatchingFields(selector), client.Limit(pageSize), client.Continue(next))
		if err != nil {
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
		if next = page.GetContinue(); next == "" {
			return nil
		}
	}
}
