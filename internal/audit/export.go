package audit

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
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
	Phases              []v1alpha1.Phase
	// Since is inclusive and Until exclusive. They pick what ended or was resolved between them,
	// and what began before Until and has not ended.
	Since, Until time.Time
}

func (f Filter) picks(record *Record) bool {
	decided := slices.ContainsFunc(record.Decisions, func(d v1alpha1.CountedDecision) bool { return d.Approver == f.Approver })
	resolved := record.Resolution != nil && record.Resolution.By == f.Approver ||
		slices.ContainsFunc(record.Attempts, func(a v1alpha1.Attempt) bool { return a.ResolvedBy == f.Approver }) ||
		slices.ContainsFunc(record.Findings, func(found v1alpha1.Finding) bool { return found.By == f.Approver })
	return f.mayPick(record) && (f.Approver == "" || decided || resolved)
}

// mayPick applies the filters that a request alone can answer.
func (f Filter) mayPick(record *Record) bool {
	return (len(f.Phases) == 0 || slices.Contains(f.Phases, record.Phase)) &&
		(len(f.Actions) == 0 || slices.Contains(f.Actions, record.Origin.Action)) &&
		(f.Requester == "" || f.Requester == record.Origin.Principal.Username) &&
		f.inPeriod(record)
}

func (f Filter) inPeriod(record *Record) bool {
	beforeEnd := func(at time.Time) bool { return f.Until.IsZero() || at.Before(f.Until) }
	within := func(at time.Time) bool { return !at.Before(f.Since) && beforeEnd(at) }
	if record.EndedAt == nil {
		return beforeEnd(record.Origin.CreatedAt.Time)
	}
	return within(record.EndedAt.Time) || record.Resolution != nil && within(record.Resolution.Time.Time)
}

type exporter struct {
	reader client.Reader
	filter Filter
	emit   func(*Record) error

	// operations are those that have been read, whether or not the filter picked them.
	operations map[types.NamespacedName]bool
	missing    []types.NamespacedName
}

// Export reads the records that a filter picks, a page at a time, and hands each to emit.
// It returns the ended requests whose record can't be made, because their Operation was deleted.
func Export(ctx context.Context, reader client.Reader, filter Filter, emit func(*Record) error) (missing []types.NamespacedName, err error) {
	e := &exporter{reader: reader, filter: filter, emit: emit, operations: map[types.NamespacedName]bool{}}
	scope := types.NamespacedName{Namespace: filter.Tenant, Name: filter.Request}
	if err := e.exportOperations(ctx, scope); err != nil {
		return nil, err
	}
	err = eachPage(ctx, reader, scope, func(page *v1alpha1.ActionRequestList) error {
		for i := range page.Items {
			if err := e.exportRequest(ctx, &page.Items[i]); err != nil {
				return err
			}
		}
		return nil
	})
	return e.missing, err
}

func (e *exporter) exportOperations(ctx context.Context, scope types.NamespacedName) error {
	return eachPage(ctx, e.reader, scope, func(page *v1alpha1.OperationList) error {
		for i := range page.Items {
			e.operations[client.ObjectKeyFromObject(&page.Items[i])] = true
			if err := e.write(FromOperation(&page.Items[i])); err != nil {
				return err
			}
		}
		return nil
	})
}

// exportRequest accounts for a request that no Operation speaks for.
func (e *exporter) exportRequest(ctx context.Context, request *v1alpha1.ActionRequest) error {
	if OwnRecord(request) {
		return e.write(FromRequest(request))
	}
	name, phase := client.ObjectKeyFromObject(request), request.Status.Phase
	if e.operations[name] || phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseAwaitingApproval {
		return nil
	}
	// Its Operation may be newer than the list of them.
	if err := e.exportOperations(ctx, name); err != nil || e.operations[name] {
		return err
	}
	record, err := FromRequest(request)
	if err != nil || record.Unresolved() {
		return e.write(record, err)
	}
	if e.filter.mayPick(record) {
		e.missing = append(e.missing, name)
	}
	return nil
}

func (e *exporter) write(record *Record, err error) error {
	if err != nil || !e.filter.picks(record) {
		return err
	}
	return e.emit(record)
}

// eachPage lists the objects in a scope, where an empty namespace or name stands for all.
func eachPage[T any, List interface {
	*T
	client.ObjectList
}](ctx context.Context, reader client.Reader, scope types.NamespacedName, visit func(List) error) error {
	selector := fields.Set{}
	if scope.Name != "" {
		selector["metadata.name"] = scope.Name
	}
	for next := ""; ; {
		page := List(new(T))
		err := reader.List(ctx, page, client.InNamespace(scope.Namespace), client.MatchingFields(selector),
			client.Limit(pageSize), client.Continue(next))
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
