package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/notify"
)

var _ = Describe("Notifications over hours", func() {
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	notice := func(event v1alpha1.NotificationEvent, of any) notify.Notice {
		return notify.Notice{Occurrence: notify.Occurrence{Event: event, Of: fmt.Sprint(of)}, Due: start}
	}
	// triesInAnHour counts the calls to a receiver that takes nothing.
	triesInAnHour := func(queue *notify.Queue, notices []notify.Notice) (tries int, now time.Time) {
		for now = start; now.Before(start.Add(time.Hour)); now = queue.Wake(true, now) {
			queue.Fill(notices, now)
			next, found := queue.Next(now)
			Expect(found).To(BeTrue(), "woken with nothing to send")
			queue.Failed(next, &notify.Failure{}, now)
			tries++
		}
		return tries, now
	}

	It("calls a receiver that is down about once a minute, however much waits", func() {
		var backlog []notify.Notice
		for i := range 1000 {
			backlog = append(backlog, notice(v1alpha1.EventRequestEnded, i))
		}
		tries, _ := triesInAnHour(&notify.Queue{}, backlog)
		Expect(tries).To(BeNumerically("~", 65, 2))
	})

	It("sends a review ahead of records, within a second of a message that is always refused", func() {
		queue, refused, review := &notify.Queue{}, notice(v1alpha1.EventReviewRequested, "refused"),
			notice(v1alpha1.EventReviewRequested, "new")
		_, now := triesInAnHour(queue, []notify.Notice{refused})
		queue.Failed(refused, &notify.Failure{}, now)
		review.Due = now
		queue.Fill([]notify.Notice{refused, notice(v1alpha1.EventRequestEnded, "old"), review}, now)
		next, _ := queue.Next(now.Add(time.Second))
		Expect(next).To(Equal(review))
	})

	It("gives only a durable channel the endings from before it, and never gives up on those", func() {
		operation := &v1alpha1.Operation{}
		operation.Status.Phase, operation.Status.EndedAt = v1alpha1.PhaseConfirmed, new(metav1.NewMicroTime(start))
		notices := func(created time.Time, durable bool) []notify.Notice {
			subscription, err := notify.Subscribe(&v1alpha1.NotificationChannel{
				ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(created)},
				Spec:       v1alpha1.NotificationChannelSpec{Webhook: &v1alpha1.WebhookChannel{}, Durable: durable},
			})
			Expect(err).NotTo(HaveOccurred())
			return subscription.Notices(operation)
		}
		Expect(notices(start.Add(time.Second), false)).To(BeEmpty())
		Expect(notices(start, false)).To(ConsistOf(HaveField("Lapses", start.Add(24*time.Hour))))
		Expect(notices(start.Add(time.Second), true)).To(ConsistOf(HaveField("Lapses", BeZero())))
	})
})
