package heartbeat

import (
	"maps"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// story has processes take turns at one record, as a Monitor does, with the default timing.
type story struct {
	record    Record
	now       time.Time
	processes map[string]memory
	snapshot  Record
}

func (s *story) beat(ids ...string) {
	for _, id := range ids {
		s.wait(time.Millisecond)
		self := s.processes[id]
		self.id = id
		s.record.beat(self, DefaultTiming, s.now)
		s.processes[id] = memory{beatAt: s.now, writes: s.record.Writes, gap: s.record.Gap}
	}
}

func (s *story) stop(id string) {
	s.beat(id)
	delete(s.record.Running, id)
}

func (s *story) run(length time.Duration, ids ...string) {
	for range length / DefaultTiming.Period {
		s.wait(DefaultTiming.Period)
		s.beat(ids...)
	}
}

func (s *story) wait(length time.Duration) { s.now = s.now.Add(length) }

func (s *story) save() {
	s.snapshot = s.record
	s.snapshot.Running = maps.Clone(s.record.Running)
}

func (s *story) restore() { s.record = s.snapshot }

func TestWhatCountsAsAGap(t *testing.T) {
	// Each story begins with process a's first beat, and ends with a few minutes in which a new one runs.
	for name, c := range map[string]struct {
		tell     func(*story)
		evidence string
	}{
		"a clean stop, however long":  {func(s *story) { s.stop("a"); s.wait(240 * time.Hour) }, ""},
		"a quick crash":               {func(s *story) { s.wait(time.Minute) }, ""},
		"a crash while another runs":  {func(s *story) { s.run(time.Hour, "b"); s.stop("b"); s.wait(time.Hour) }, ""},
		"a rolling upgrade":           {func(s *story) { s.beat("b"); s.stop("a"); s.beat("c"); s.stop("b") }, ""},
		"a pause while another runs":  {func(s *story) { s.run(time.Hour, "b"); s.beat("a") }, ""},
		"an outage that all outlive":  {func(s *story) { s.beat("b"); s.wait(time.Hour); s.beat("b", "new", "a") }, ""},
		"or that ends in their stops": {func(s *story) { s.wait(time.Hour); s.beat("new"); s.stop("a") }, ""},

		"a long crash": {func(s *story) { s.wait(3 * time.Minute) }, wentSilent},
		"a restore":    {func(s *story) { s.save(); s.run(time.Hour, "a"); s.stop("a"); s.restore() }, wentSilent},
		"a crash beside another's clean stop": {
			func(s *story) { s.beat("b"); s.stop("b"); s.wait(time.Hour) }, wentSilent},
		"a clean stop of the one that met the silence": {func(s *story) { s.wait(time.Hour); s.stop("b") }, wentSilent},
		"an outage that only one outlives": {
			func(s *story) { s.beat("b"); s.wait(time.Hour); s.beat("b") }, wentSilent},
		"an outage after an attempt that can't be found": {func(s *story) {
			self := s.processes["a"]
			self.unproven = true
			s.processes["a"] = self
			s.wait(time.Hour)
			s.beat("a")
		}, wentSilent},
		"a short restore under a process": {
			func(s *story) { s.save(); s.beat("a"); s.restore(); s.beat("a") }, wentBack},
		"though others have written since": {
			func(s *story) { s.save(); s.beat("a"); s.restore(); s.beat("b", "b", "b", "a") }, wentBack},
		"or it was to an earlier clean stop": {
			func(s *story) { s.stop("a"); s.save(); s.beat("b"); s.restore(); s.beat("c", "c", "b") }, wentBack},
		"a record that was deleted": {func(s *story) { s.record = Record{}; s.beat("a") }, wentBack},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s := &story{now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), processes: map[string]memory{}}
			s.beat("a")
			c.tell(s)
			s.beat("new")
			back := s.now
			g.Expect(s.record.inDoubt() || s.record.Gap.Evidence != "").
				To(Equal(c.evidence != ""), "the first beat tells")
			s.run(5*time.Minute, "new")
			g.Expect(s.record.Gap.Evidence).To(Equal(c.evidence))
			g.Expect(s.record.Gap.Before).To(BeTemporally("<=", back), "a request made since then is not in doubt")
			g.Expect(s.record.inDoubt()).To(BeFalse())
			g.Expect(s.record.Running).To(HaveLen(1))
		})
	}
}

func TestOnlyABumpedRevisionIsAJump(t *testing.T) {
	g := NewWithT(t)
	g.Expect(jumped(5000, 1_000_005_000, 10*time.Hour)).To(BeTrue())
	g.Expect(jumped(5000, 5000+3600*2000, time.Hour)).To(BeFalse(), "a busy cluster")
	g.Expect(jumped(1.7e18, 1.8e18, time.Hour)).To(BeFalse(), "versions that are times")
	g.Expect(jumped(versionOf("opaque"), 1e9, time.Hour)).To(BeFalse())
}
