package decide

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

var noticed = now.Add(time.Second)

func gap(s *State)      { s.LostBefore = noticed }
func searched(s *State) { s.SearchedGap = true }

// warned is a verdict as it is reviewed after the gap.
func warned(v policy.Verdict) policy.Verdict {
	v.AfterGap("r", noticed)
	return v
}

func TestRequestsOlderThanAGap(t *testing.T) {
	older := all(gap, searched)
	harmless := automatic
	harmless.Harmless = true
	fresh := reviewed(warned(automatic), pending, "ann")
	away := func(s *State) { s.ArchiveFault = status.Wait(v1alpha1.ReasonArchiveUnavailable, "", "") }
	check(t, []row{
		{"a newer one goes on", all(func(s *State) { s.LostBefore = now }, cached(automatic)), TakeHolds, ""},
		{"an older one is looked up", all(gap, live(automatic)), LookUpLost, ""},
		{"and, if found, never sent",
			all(older, live(automatic), func(s *State) { s.FoundApplied = true }), VerifyRestored, ""},
		{"or else reviewed", all(older, live(automatic)), OpenReview, ""},
		{"unless twice does no harm", all(older, live(harmless)), TakeHolds, ""},
		{"an earlier approval is void", all(older, reviewed(needsOne, pending, "ann"), live(needsOne)), OpenReview, ""},
		{"a spent one leaves it unknown",
			all(older, reviewed(needsOne, consumed, "ann"), live(needsOne)), VerifyRestored, ""},
		{"the fresh review waits", all(older, reviewed(warned(automatic), pending), live(automatic)), ShowReview, ""},
		{"once approved it is looked up again", all(gap, fresh, live(automatic)), LookUpLost, ""},
		{"and sent", all(older, fresh, live(automatic)), TakeHolds, ""},
		{"but not after another gap",
			all(searched, fresh, func(s *State) { s.LostBefore = expiry }, live(automatic)), OpenReview, ""},
		{"a refusal leaves it unknown", all(older, fresh, rejected, live(automatic)), VerifyRestored, ""},
		{"and so does its expiry", all(older, live(stopped(policy.Expired(now)))), VerifyRestored, ""},
		{"or its cancellation", all(older, live(stopped(Cancelled()))), VerifyRestored, ""},
		{"a forged one is only denied",
			all(older, live(stopped(status.Deny(v1alpha1.ReasonUnsealed, "", "")))), Close, v1alpha1.ReasonUnsealed},
		{"it waits for an archive that is away",
			all(older, away, live(automatic)), ShowWaiting, v1alpha1.ReasonArchiveUnavailable},
		{"but can end meanwhile", all(older, away, live(stopped(Cancelled()))), VerifyRestored, ""},
	})
}

func TestOperationsOlderThanAGap(t *testing.T) {
	open := all(reserved(provider(true), effect.Part{}), gap)
	archive := func(s *State) { s.HasArchive = true }
	moved := func(s *State) { s.Archived = true }
	check(t, []row{
		{"an open one gets an unknown attempt", open, MarkRestored, ""},
		{"unless the archive knows", all(open, archive), AskArchive, ""},
		{"its ending", all(open, archive, searched, func(s *State) { s.Backup = &v1alpha1.Ledger{} }), StoreEnding, ""},
		{"which it may not", all(open, archive, searched), MarkRestored, ""},
		{"or it stays away", all(open, archive, func(s *State) { s.Faults = restoreFaults }), MarkRestored, ""},
		{"one that only the archive has is recovered", all(open, moved), RecoverArchived, ""},
		{"once", all(open, moved, searched), Finish, ""},
	})
}

func TestTheReviewAfterAGapIsItsOwn(t *testing.T) {
	g, review := NewWithT(t), warned(needsTwo)
	g.Expect(review.Bind(1).Digest).NotTo(Equal(needsTwo.Bind(1).Digest), "a decision signed in lost time would fit")
	g.Expect(review.View.Summary).To(HavePrefix("May already have been sent"))
	g.Expect(review.Authority.Approvals).To(BeEquivalentTo(2))
	g.Expect(warned(automatic).Authority.Level).To(Equal(v1alpha1.LevelReview))
	g.Expect(policy.GrantCouldServe(v1alpha1.Principal{Username: "ann"}, *needsOne.Authority)).To(BeTrue())
	g.Expect(policy.GrantCouldServe(v1alpha1.Principal{Username: "ann"}, *warned(needsOne).Authority)).To(BeFalse())
}

func TestAResendThatFailsSaysNothingOfLostTime(t *testing.T) {
	g := NewWithT(t)
	resent := all(reserved(provider(false), effect.Part{}),
		func(s *State) { s.Operation.Spec.Authority = warned(automatic).Authority })
	g.Expect(build(resent, attempted(time.Second, applied)).Operation.Status.Phase).To(Equal(v1alpha1.PhaseConfirmed))

	s := build(resent)
	g.Expect(s.ProvesUnsent(s.Operation)).To(BeFalse())
	g.Expect(s.Restated(s.Ledger(), Cancelled(), now).Phase).To(Equal(v1alpha1.PhaseOutcomeUnknown))

	s = build(resent, attempted(time.Hour, v1alpha1.ResultRejected))
	g.Expect(s.Operation.Status.Phase).To(Equal(v1alpha1.PhaseOutcomeUnknown))
	book := s.Ledger()
	ledger.NoteResolution(book, 0, v1alpha1.Resolution{
		Outcome: v1alpha1.ResultNotApplied, Attempt: book.AttemptCount,
		Stamp: &v1alpha1.Stamp{Seal: v1alpha1.Seal{Time: ledger.Micro(now)}},
	}, time.Minute)
	g.Expect(s.Restated(book, nil, now).Phase).To(Equal(v1alpha1.PhaseFailed), "a person has looked")
}
