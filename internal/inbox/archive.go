package inbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

// archiveTimeout is how long a page waits for the archive before it shows what the cluster has.
const archiveTimeout = 5 * time.Second

const (
	archiveAway  = "The archive could not be read, so this is only what the cluster has. Tell the platform team."
	notGivenHere = "The gate moves ended requests to an archive, and this inbox was started without --archive-url."
)

var errNotYourTenant = errors.New("you may not list operations in that namespace")

// archiveLog keeps pages that refresh themselves from filling the log.
var archiveLog = rate.Sometimes{Interval: time.Minute}

// logArchiveError is the only place for the database's own words, which name its host and its role.
func logArchiveError(err error) {
	if !errors.Is(err, context.Canceled) {
		archiveLog.Do(func() { slog.Warn("The archive could not be read", "error", err) })
	}
}

// tenants are those whose archived requests the person may see, or of those only the chosen one. The database knows
// nothing of people, so every query of a list takes its tenants from here.
func (s *session) tenants(ctx context.Context, chosen string) (archive.Tenants, error) {
	allowed, err := s.namespaces(ctx, allOperations.resource)
	switch {
	case err != nil:
		return nil, err
	case chosen == "":
		return allowed, nil
	case slices.Contains(allowed, "") || slices.Contains(allowed, chosen):
		return archive.Tenants{chosen}, nil
	}
	return nil, nil
}

// checkTenant is tenants for one record, so it asks afresh.
func (s *session) checkTenant(ctx context.Context, tenant string) error {
	right := caller.Right{Verb: "list", Resource: allOperations.resource, Namespace: tenant}
	review, err := caller.Review(ctx, s.client, right)
	if err == nil && !review.Allowed {
		return errNotYourTenant
	}
	return err
}

// reportedArchive is what the operator says of its archive. It is nil where there is none, or the person can't tell.
func (s *session) reportedArchive(ctx context.Context) *anchor.State {
	const key = "archive"
	if state, known := s.rights.Get(key); known {
		return state.(*anchor.State)
	}
	state, _ := anchor.Read(ctx, s.client, config.DefaultNamespace)
	s.rights.Set(key, state, rightsLifetime)
	return state
}

// warn says once why a list may lack archived requests.
func (l *listing) warn(why string) {
	if !slices.Contains(l.Incomplete, why) {
		l.Incomplete = append(l.Incomplete, why)
	}
}

// readArchive calls read if there is an archive, and notes in found what may be missing.
// It fails only if the person's rights could not be asked for.
func (s *session) readArchive(
	ctx context.Context, found *listing, chosen string, read func(context.Context, archive.Tenants) error,
) error {
	reported := s.reportedArchive(ctx)
	if s.scope.Archive == nil {
		found.ClusterOnly = true
		if reported != nil {
			found.warn(notGivenHere)
		}
		return nil
	}
	tenants, err := s.tenants(ctx, chosen)
	if len(tenants) == 0 {
		return err
	}
	lossy := []v1alpha1.Reason{v1alpha1.ReasonArchiveRolledBack, v1alpha1.ReasonArchiveDamaged}
	if reported != nil && slices.Contains(lossy, reported.Reason) {
		found.warn("The gate reports " + string(reported.Reason) + ". Tell the platform team.")
	}
	ctx, cancel := context.WithTimeout(ctx, archiveTimeout)
	defer cancel()
	if err := read(ctx, tenants); err != nil {
		logArchiveError(err)
		found.warn(archiveAway)
	}
	return nil
}

// readTenant calls read if the person may see a tenant's archived requests.
func (s *session) readTenant(ctx context.Context, tenant string, read func(context.Context) error) error {
	if err := s.checkTenant(ctx, tenant); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, archiveTimeout)
	defer cancel()
	err := read(ctx)
	if _, erased := errors.AsType[audit.ErasedError](err); err == nil || erased {
		return err
	}
	logArchiveError(err)
	return errors.New(string(archive.Trouble(err)))
}

// personalArchive is the archive as far as one person may see it.
type personalArchive struct{ *session }

func (p personalArchive) Record(ctx context.Context, name types.NamespacedName) (record *audit.Record, err error) {
	err = p.readTenant(ctx, name.Namespace, func(ctx context.Context) error {
		record, err = p.scope.Archive.Record(ctx, name)
		return err
	})
	return record, err
}

func (s *session) loadHistory(ctx context.Context, namespace, name string) (*approver.History, error) {
	if s.scope.Archive != nil {
		return approver.LoadHistoryWith(ctx, s.client, personalArchive{s}, namespace, "request/"+name)
	}
	history, err := approver.LoadHistory(ctx, s.client, namespace, "request/"+name)
	if errors.Is(err, approver.ErrNotFound) {
		return nil, s.notInCluster(ctx, err)
	}
	if err == nil && history.Operation == nil && history.Phase.Final() && s.reportedArchive(ctx) != nil {
		history.Gaps = append(history.Gaps, notGivenHere)
	}
	return history, err
}

// archivedRequestOf names the request of an Approval that the cluster lacks, as notFound says.
func (s *session) archivedRequestOf(ctx context.Context, namespace, approval string, notFound error) (string, error) {
	if s.scope.Archive == nil {
		return "", s.notInCluster(ctx, notFound)
	}
	var request string
	err := s.readTenant(ctx, namespace, func(ctx context.Context) (err error) {
		request, err = s.scope.Archive.RequestOf(ctx, namespace, approval)
		return err
	})
	switch {
	case err != nil:
		return "", fmt.Errorf("the cluster has no Approval %s, and %w: %w", approval, approver.ErrArchiveUnread, err)
	case request == "":
		return "", notFound
	}
	return request, nil
}

// notInCluster explains a missing record, in an inbox that was given no archive.
func (s *session) notInCluster(ctx context.Context, notFound error) error {
	remedy := "This inbox reads only the cluster. If the gate has an archive, the record may be there."
	if s.reportedArchive(ctx) != nil {
		remedy = notGivenHere
	}
	return &problem{
		Status: http.StatusNotFound, Title: "That record was not found", Message: status.Plain(notFound), Remedy: remedy,
	}
}
