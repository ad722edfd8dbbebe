package archiver

import (
	"cmp"
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

var (
	errNoURL = errors.New("this cluster has had an archive, and the operator has no --archive-url")
	// errCluster marks a failure of the API server's, which says nothing against what the database answers.
	errCluster = errors.New("the archive's checkpoint can't be kept in the cluster")
	// errUncovered means that an entry is in the log, and the ConfigMap's checkpoint is yet to have it.
	errUncovered = errors.New("the cluster's checkpoint is behind the archive's")
)

// trouble is something wrong with the archive.
type trouble struct {
	reason v1alpha1.Reason
	// cause may name the host and the user, so it goes only to the log and the ConfigMap.
	cause      error
	stopsReads bool
}

// troubleOf is nil for nil.
func troubleOf(err error) *trouble {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, anchor.ErrNoKey):
		return &trouble{reason: v1alpha1.ReasonKeyUnavailable, cause: err}
	case errors.Is(err, anchor.ErrInvalid):
		return &trouble{reason: v1alpha1.ReasonArchiveDamaged, cause: err, stopsReads: true}
	case errors.Is(err, errCluster):
		return &trouble{reason: v1alpha1.ReasonArchiveUnavailable, cause: err}
	}
	reason := archive.Trouble(err)
	return &trouble{reason, err, reason != v1alpha1.ReasonArchiveFull && reason != v1alpha1.ReasonArchiveReadOnly}
}

var descriptions = map[v1alpha1.Reason]string{
	v1alpha1.ReasonArchiveUnavailable: "can't be reached",
	v1alpha1.ReasonArchiveFull:        "has no room left",
	v1alpha1.ReasonArchiveReadOnly:    "takes no writes",
	v1alpha1.ReasonArchiveRolledBack:  "lacks records that it had: it was restored to an earlier state, or replaced",
	v1alpha1.ReasonArchiveDamaged:     "is damaged",
	v1alpha1.ReasonKeyUnavailable:     "lacks its signing key",
}

func (t *trouble) wait() *status.Stop {
	description := descriptions[t.reason]
	if errors.Is(t.cause, errNoURL) {
		description = "is missing from the operator's settings"
	}
	return status.Wait(t.reason, "The gate's archive, which knows which names are used, "+description+".",
		"Tell the platform team, who can run `kubectl actiongate doctor`. "+
			"The request goes on once the archive is back. Don't ask again under another name.")
}

// waitFor is nil for nil.
func waitFor(err error) error {
	if err == nil {
		return nil
	}
	return troubleOf(err).wait()
}

// report makes known what a round found, which is nil if all is well.
func (r *rounds) report(ctx context.Context, found *trouble) {
	now, was := cmp.Or(found, &trouble{}), cmp.Or(r.trouble.Swap(found), &trouble{})
	var entries int64
	if r.last != nil {
		entries = r.last.Checkpoint.N
	}
	r.Gauges.Set(now.reason, entries)
	// One cause can give way to another of the same reason, but some are worded anew at every try.
	isNews := now.reason != was.reason ||
		found != nil && found.cause.Error() != r.told && time.Since(r.toldAt) >= checkInterval
	switch {
	case !isNews:
	case found != nil:
		r.told, r.toldAt = found.cause.Error(), time.Now()
		log.FromContext(ctx).Error(found.cause, "Nothing is deleted until the archive works", "reason", now.reason)
	default:
		log.FromContext(ctx).Info("The archive works again")
	}
	if found == nil && (was.reason != "" || r.accepted) {
		r.Recovered(r.accepted)
		r.accepted = false
	}
	// A shard clears only what it reported itself, or found at its start. Two that disagree would otherwise take turns.
	if found == nil && r.cleared {
		return
	}
	isNews = isNews || r.unpublished
	err := r.publish(ctx, now, isNews)
	r.cleared, r.unpublished = found == nil && err == nil, isNews && err != nil
	if err != nil {
		log.FromContext(ctx).V(1).Info("The archive's state is not in its ConfigMap yet", "cause", err.Error())
	}
}

func (r *rounds) publish(ctx context.Context, now *trouble, isNews bool) error {
	var source client.Reader = r.Client
	if !r.Configured() {
		source = r.Cache
	}
	stored, err := reader.Find[corev1.ConfigMap](ctx, source, r.Namespace, anchor.ConfigMapName)
	if stored == nil {
		return err
	}
	shown := v1alpha1.Reason(stored.Data[anchor.ReasonEntry])
	anothers := shown != "" && now.reason != "" && !isNews
	if shown == now.reason && !isNews || anothers {
		return nil
	}
	message, next := "", stored.DeepCopy()
	if now.cause != nil {
		message = status.Text(now.cause.Error())
	}
	anchor.Set(next, anchor.ReasonEntry, string(now.reason))
	anchor.Set(next, anchor.MessageEntry, message)
	return r.Client.Patch(ctx, next, client.MergeFrom(stored))
}
