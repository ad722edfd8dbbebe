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
)

// Queue orders and paces one channel's messages. It is not a workqueue, since that can't withdraw a message, count
// the delayed ones, or pause as a whole.
//
// Each message backs off separately, and the whole channel by how many different messages have failed in a row.
// So a receiver that is down gets few calls, and one message that it always refuses delays no other.
type Queue struct {
	// waiting is in the order of sending, and upcoming is when the next notice falls due.
	waiting  []Notice
	upcoming time.Time

	retries        map[Occurrence]retry
	failuresInARow int
	pausedUntil    time.Time

	lastFailure   *Failure
	lastTryFailed bool
}

type retry struct {
	tries int
	at    time.Time
}

// Fill replaces what waits with the notices that are not yet delivered.
func (q *Queue) Fill(undelivered []Notice, now time.Time) {
	earlier := q.retries
	q.waiting, q.upcoming, q.retries = nil, time.Time{}, map[Occurrence]retry{}
	for _, notice := range undelivered {
		if notice.Due.After(now) {
			q.upcoming = earliest(q.upcoming, notice.Due)
			continue
		}
		// A message that lapses is no longer pending, and the status should say so.
		q.waiting, q.upcoming = append(q.waiting, notice), earliest(q.upcoming, notice.Lapses)
		if retry, failed := earlier[notice.Occurrence]; failed {
			q.retries[notice.Occurrence] = retry
		}
	}
	// Messages that have failed less often go first. Among those, messages for people go ahead of audit records.
	rank := func(notice Notice) int {
		if notice.Event == v1alpha1.EventRequestEnded {
			return 2*q.retries[notice.Occurrence].tries + 1
		}
		return 2 * q.retries[notice.Occurrence].tries
	}
	slices.SortFunc(q.waiting, func(a, b Notice) int { return cmp.Or(rank(a)-rank(b), a.Due.Compare(b.Due)) })
}

// Next returns a notice that may be sent now.
func (q *Queue) Next(now time.Time) (Notice, bool) {
	index := slices.IndexFunc(q.waiting, func(notice Notice) bool { return !q.sendableAt(notice).After(now) })
	if index < 0 {
		return Notice{}, false
	}
	return q.waiting[index], true
}

func (q *Queue) sendableAt(notice Notice) time.Time {
	return latest(q.pausedUntil, q.retries[notice.Occurrence].at)
}

func (q *Queue) Drop(notice Notice) {
	q.waiting = slices.DeleteFunc(q.waiting, func(other Notice) bool { return other.Occurrence == notice.Occurrence })
	delete(q.retries, notice.Occurrence)
}

// Delivered removes a notice that the receiver accepted, and holds back the next one until pausedUntil.
func (q *Queue) Delivered(notice Notice, pausedUntil time.Time) {
	q.Drop(notice)
	q.failuresInARow, q.lastTryFailed, q.pausedUntil = 0, false, pausedUntil
}

// Failed schedules the retry of a notice, and pauses the channel.
func (q *Queue) Failed(notice Notice, failure *Failure, now time.Time) {
	tries := q.retries[notice.Occurrence].tries + 1
	q.retries[notice.Occurrence] = retry{tries: tries, at: now.Add(backoff(tries, maxRetryWait))}
	q.failuresInARow, q.lastTryFailed = min(q.failuresInARow+1, len(q.retries)), true
	q.pausedUntil, q.lastFailure = now.Add(max(backoff(q.failuresInARow, maxFailurePause), failure.Pause)), failure
}

// Pending is how many messages are due and not yet accepted.
func (q *Queue) Pending() int { return len(q.waiting) }

// Resume begins with the failure that an earlier run of the operator ended on.
func (q *Queue) Resume(failure *Failure) { q.lastFailure, q.lastTryFailed = failure, true }

// Failure is the last failure, until the receiver has accepted a message and no failed one is still waiting.
// It stays if the failed message lapses or is withdrawn, since that doesn't show that the receiver works.
func (q *Queue) Failure() *Failure {
	if len(q.retries) == 0 && !q.lastTryFailed {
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
		wake = earliest(wake, latest(now, q.sendableAt(notice)))
	}
	return wake
}

// backoff is a second after the first failure, and doubles.
func backoff(failures int, limit time.Duration) time.Duration {
	return min(time.Second<<min(failures-1, 16), limit)
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

// earliest reads a zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
