// Package auditor is what the audit commands do, apart from printing: it exports records and reads trusted keys.
package auditor

import (
	"context"
	"slices"
	"time"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/store/archive"
)

const pageSize = 200

// Filter picks records. A field that is left out picks all.
type Filter struct {
	Tenant, Request string
	// Requester asked; Approver decided, made the grant or resolved.
	Requester, Approver string
	// Grants are names of grants, one of which stood for the approval.
	Grants  []string
	Actions []string
	Phases  []v1alpha1.Phase
	// Since is inclusive and Until exclusive. They pick what ended or was resolved between them,
	// and what began before Until and has not ended.
	Since, Until time.Time
}

func (f Filter) picks(record *audit.Record) bool {
	decided := func(d v1alpha1.CountedDecision) bool { return d.Approver == f.Approver }
	resolved := record.Resolution != nil && record.Resolution.By == f.Approver ||
		slices.ContainsFunc(record.Attempts, func(a v1alpha1.Attempt) bool { return a.ResolvedBy == f.Approver }) ||
		slices.ContainsFunc(record.Findings, func(found v1alpha1.Finding) bool { return found.By == f.Approver })
	grant := ptr.Deref(record.Grant, v1alpha1.SpentGrant{})
	tookPart := slices.ContainsFunc(record.Decisions, decided) || grant.By == f.Approver || resolved
	granted := record.Grant != nil && slices.Contains(f.Grants, grant.Name)
	return f.mayPick(record) && (f.Approver == "" || tookPart) && (len(f.Grants) == 0 || granted)
}

// mayPick applies the filters that need no Operation.
func (f Filter) mayPick(record *audit.Record) bool {
	return (len(f.Phases) == 0 || slices.Contains(f.Phases, record.Phase)) &&
		(len(f.Actions) == 0 || slices.Contains(f.Actions, record.Origin.Action)) &&
		(f.Requester == "" || f.Requester == record.Origin.Principal.Username) &&
		f.inPeriod(record)
}

func (f Filter) inPeriod(record *audit.Record) bool {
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
	emit   func(*audit.Record) error
	// archive, if there is one, has the Operations that have left.
	archive *archive.Store

	// operations are those that have been read, whether or not the filter picked them.
	operations map[client.ObjectKey]bool
	missing    []client.ObjectKey
}

// Export reads the records that a filter picks, a page at a time, and hands each to emit.
// It returns the ended requests whose record can't be made, because their Operation was deleted.
func Export(
	ctx context.Context, c client.Reader, filter Filter, emit func(*audit.Record) error,
) ([]client.ObjectKey, error) {
	return (&exporter{reader: c, filter: filter, emit: emit}).run(ctx)
}

func (e *exporter) run(ctx context.Context) ([]client.ObjectKey, error) {
	e.operations = map[client.ObjectKey]bool{}
	scope := client.ObjectKey{Namespace: e.filter.Tenant, Name: e.filter.Request}
	if err := e.exportOperations(ctx, scope); err != nil {
		return nil, err
	}
	err := each(ctx, e.reader, &v1alpha1.ActionRequestList{}, scope, func(request *v1alpha1.ActionRequest) error {
		return e.exportRequest(ctx, request)
	})
	return e.missing, err
}

func (e *exporter) exportOperations(ctx context.Context, scope client.ObjectKey) error {
	return each(ctx, e.reader, &v1alpha1.OperationList{}, scope, func(operation *v1alpha1.Operation) error {
		e.operations[client.ObjectKeyFromObject(operation)] = true
		return e.write(audit.FromOperation(operation))
	})
}

// exportRequest handles a request that has no Operation of its own.
func (e *exporter) exportRequest(ctx context.Context, request *v1alpha1.ActionRequest) error {
	if audit.OwnRecord(request) {
		return e.write(audit.FromRequest(request))
	}
	name, phase := client.ObjectKeyFromObject(request), request.Status.Phase
	if e.operations[name] || phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseAwaitingApproval {
		return nil
	}
	// Its Operation may be newer than the list of them.
	if err := e.exportOperations(ctx, name); err != nil || e.operations[name] {
		return err
	}
	if e.archive != nil {
		if owner, err := e.archive.Owner(ctx, name); err != nil || owner != nil {
			return err
		}
	}
	record, err := audit.FromRequest(request)
	if err != nil || record.Unresolved() {
		return e.write(record, err)
	}
	if e.filter.mayPick(record) {
		e.missing = append(e.missing, name)
	}
	return nil
}

func (e *exporter) write(record *audit.Record, err error) error {
	if err != nil || !e.filter.picks(record) {
		return err
	}
	return e.emit(record)
}

// each visits the objects in a scope, where an empty namespace or name stands for all.
func each[T client.Object](
	ctx context.Context, c client.Reader, empty client.ObjectList, scope client.ObjectKey, visit func(T) error,
) error {
	named := client.MatchingFields{}
	if scope.Name != "" {
		named["metadata.name"] = scope.Name
	}
	_, err := caller.Each(ctx, c, empty, visit, client.InNamespace(scope.Namespace), named, client.Limit(pageSize))
	return err
}
