package archive_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/store/archive"
)

func TestHasCountsOnlyWhatTheKnownCheckpointCovers(t *testing.T) {
	r := newRig(t)
	first, second := r.record("first"), r.record("second")
	earlier := r.add(first)
	r.Expect(r.Has(r.ctx, earlier, second)).To(BeFalse())
	r.add(second)
	r.Expect(r.Has(r.ctx, earlier, first)).To(BeTrue())
	r.Expect(r.Has(r.ctx, earlier, second)).To(BeFalse())
	r.Expect(r.Has(r.ctx, r.known, second)).To(BeTrue())
	r.sql(`UPDATE actiongate_log SET content = NULL WHERE request = 'first'`)
	r.Expect(r.Has(r.ctx, r.known, first)).Error().To(MatchError(archive.ErrDamaged))
}

func TestScrubFindsWhatASearchByNameCannot(t *testing.T) {
	for _, damage := range []string{
		`DELETE FROM actiongate_log`,
		`UPDATE actiongate_log SET tenant = 'other'`,
		`UPDATE actiongate_log SET owns_name = false`,
		`UPDATE actiongate_log SET key = ''`,
		`UPDATE actiongate_log SET content = NULL`,
		`UPDATE actiongate_log SET content = replace(content, 'r-54', 'r-45')`,
	} {
		t.Run(damage, func(t *testing.T) {
			r := newRig(t)
			r.fill(60)
			r.Expect(r.CheckWritable(r.ctx)).To(Succeed())
			r.Expect(r.CheckCount(r.ctx, r.known)).To(Succeed())
			r.Expect(r.Scrub(r.ctx, r.known, 50)).To(BeEquivalentTo(60))
			r.sql(damage + ` WHERE position = 54`)
			r.Expect(r.Scrub(r.ctx, r.known, 60)).To(BeEquivalentTo(50))
			next, err := r.Scrub(r.ctx, r.known, 50)
			r.Expect(err).To(MatchError(archive.ErrDamaged))
			r.Expect(next).To(BeEquivalentTo(50), "the next must find it again")
		})
	}
}

func TestCheckCountFindsAMissingEntry(t *testing.T) {
	r := newRig(t)
	r.fill(8)
	r.sql(`DELETE FROM actiongate_log WHERE position = 2`)
	r.Expect(r.CheckCount(r.ctx, r.known)).To(MatchError(archive.ErrDamaged))
}
