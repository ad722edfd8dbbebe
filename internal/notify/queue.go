package notify

import (
	"cmp"
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// maxRetryWait bounds the wait before one message is tried again.
	maxRetryWait = 5 * time.Minute
	// maxFailurePause bounds the wait after a failure before any message is tried.
	maxFailurePause = time.Minute
	// slackInterval is the pace that Slack allows an incoming webhook.
	slackInterval = time.Second
)

// Queue orders and paces one channel's messages. It is given the time, and a restart simply begins it again.
//
// Each message backs off by itself, and the channel by how many different messages have failed in a row.
// So a receiver that is down is left in peace, and one message that it will never take holds up no other.
type Queue struct {
	// waiting is in the order of sending, and upcoming is when the next notice falls due.
	waiting  []Notice
	upcoming time.Time

	setbacks    map[Occurrence]setback
	streak      int
	pausedUntil time.Time

	lastFailure   *Failure
	lastTryFailed bool
}

type setback struct {
	tries   int
	retryAt time.Time
}

// Fill replaces what waits with the notices that are not yet delivered.
func (q *Queue) Fill(undelivered []Notice, now time.Time) {
	earlier := q.setbacks
	q.waiting, q.upcoming, q.setbacks = nil, time.Time{}, map[Occurrence]setback{}
	for _, notice := range undelivered {
		if notice.Due.After(now) {
			q.upcoming = earliest(q.upcoming, notice.Due)
			continue
		}
		// A message that lapses is no longer pending, and the status should say so.
		q.waiting, q.upcoming = append(q.waiting, notice), earliest(q.upcoming, notice.Lapses)
		if setback, failed := earlier[notice.Occurrence]; failed {
			q.setbacks[notice.Occurrence] = setback
		}
	}
	// What people must act on goes ahead of a backlog of records.
	rank := func(notice Notice) int {
		if notice.Event == v1alpha1.EventRequestEnded {
			return 2*q.setbacks[notice.Occurrence].tries + 1
		}
		return 2 * q.setbacks[notice.Occurrence].tries
	}
	slices.SortFunc(q.waiting, func(a, b Notice) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), a.Due.Compare(b.Due)) })
}

// Next returns a notice that may be sent now.
func (q *Queue) Next(now time.Time) (Notice, bool) {
	index := slices.IndexFunc(q.waiting, func(notice Notice) bool { return !q.setbacks[notice.Occurrence].retryAt.After(now) })
	if index < 0 || q.pausedUntil.After(now) {
		return Notice{}, false
	}
	return q.waiting[index], true
}

// Drop removes a notice that no longer holds.
func (q *Queue) Drop(notice Notice) {
	if index := slices.IndexFunc(q.waiting, func(other Notice) bool { return other.Occurrence == notice.Occurrence }); index >= 0 {
		q.waiting = slices.Delete(q.waiting, index, index+1)
	}
	delete(q.setbacks, notice.Occurrence)
}

// Delivered removes a notice that the channel accepted.
func (q *Queue) Delivered(channel *v1alpha1.NotificationChannel, notice Notice, now time.Time) {
	q.Drop(notice)
	q.streak, q.lastTryFailed = 0, false
	if channel.Spec.Slack != nil {
		q.pausedUntil = now.Add(slackInterval)
	}
}

// Failed puts a notice off.
func (q *Queue) Failed(notice Notice, failure *Failure, now time.Time) {
	tries := q.setbacks[notice.Occurrence].tries + 1
	q.setbacks[notice.Occurrence] = setback{tries: tries, retryAt: now.Add(backoff(tries, maxRetryWait))}
	q.streak, q.lastTryFailed = min(q.streak+1, len(q.setbacks)), true
	q.pausedUntil, q.lastFailure = now.Add(max(backoff(q.streak, maxFailurePause), failure.Pause)), failure
}

// Pending is how many messages are due and not yet accepted.
func (q *Queue) Pending() int { return len(q.waiting) }

// Resume begins with the failure that an earlier run of the operator ended on.
func (q *Queue) Resume(failure *Failure) { q.lastFailure, q.lastTryFailed = failure, true }

// Failure is the last failure, until the receiver has accepted a message and none that failed is still waiting.
// A failed message that lapses or is withdrawn says nothing good of the receiver.
func (q *Queue) Failure() *Failure {
	if len(q.setbacks) == 0 && !q.lastTryFailed {
		return nil
	}
	return q.lastFailure
}

// Wake is when there is next something to do. It is zero if there never is.
func (q *Queue) Wake(canSend bool, now time.Time) time.Time {
	wake := q.upcoming
	if !canSend {
		return wake
	}
	for _, notice := range q.waiting {
		wake = earliest(wake, slices.MaxFunc([]time.Time{now, q.pausedUntil, q.setbacks[notice.Occurrence].retryAt}, time.Time.Compare))
	}
	return wake
}

// backoff is a second after the first failure, and doubles.
func backoff(failures int, limit time.Duration) time.Duration {
	return min(time.Second<<min(failures-1, 16), limit)
}

// earliest reads a zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
