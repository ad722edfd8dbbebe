package integration

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/notify"
)

// stalledReader keeps a List from the API server until it is released.
type stalledReader struct {
	client.Reader
	reached, released chan struct{}
}

func (r stalledReader) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	close(r.reached)
	<-r.released
	return r.Reader.List(ctx, list, options...)
}

var _ = Describe("A channel's list of deliveries", func() {
	var (
		channel *v1alpha1.NotificationChannel
		records *notify.DeliveryLog
	)
	newRecords := func() *notify.DeliveryLog {
		return &notify.DeliveryLog{Writer: env.Admin, Reader: env.Admin, Namespace: metav1.NamespaceDefault}
	}
	notice := func(attempt int32) notify.Notice {
		return notify.Notice{
			Occurrence: notify.Occurrence{Event: v1alpha1.EventOutcomeUnknown, Of: "ag-key", Attempt: attempt},
			Object:     &v1alpha1.Operation{ObjectMeta: metav1.ObjectMeta{Namespace: "studio"}},
		}
	}
	pages := func(ctx context.Context) []corev1.ConfigMap {
		var list corev1.ConfigMapList
		Expect(env.Admin.List(ctx, &list, client.MatchingLabels{"actiongate.dev/channel-uid": string(channel.UID)})).
			To(Succeed())
		return list.Items
	}
	BeforeEach(func() {
		channel = &v1alpha1.NotificationChannel{ObjectMeta: metav1.ObjectMeta{Name: "archive", UID: uuid.NewUUID()}}
		records = newRecords()
	})

	It("grows by small pages beside those of the first release, and shrinks to nothing", func(ctx context.Context) {
		const old, all = 100, 200
		released := &corev1.ConfigMap{Data: map[string]string{}, ObjectMeta: metav1.ObjectMeta{
			Namespace: records.Namespace, Name: fmt.Sprintf("deliveries-v1-%s-07", channel.UID),
			Labels: map[string]string{
				v1alpha1.LabelRecord: "deliveries", "actiongate.dev/channel-uid": string(channel.UID),
			},
		}}
		for attempt := range old {
			released.Data[fmt.Sprint("OutcomeUnknown.ag-key.", attempt)] = "studio"
		}
		Expect(env.Admin.Create(ctx, released)).To(Succeed())
		Expect(records.Load(ctx, channel)).To(Succeed())
		for attempt := int32(old); attempt < all; attempt++ {
			Expect(records.Add(ctx, channel, notice(attempt))).To(Succeed())
		}
		Expect(pages(ctx)).To(ConsistOf(
			HaveField("Data", HaveLen(old)), HaveField("Data", HaveLen(48)),
			HaveField("Data", HaveLen(48)), HaveField("Data", HaveLen(4))))

		restarted := newRecords()
		Expect(restarted.Load(ctx, channel)).To(Succeed())
		for attempt := range int32(all + 1) {
			Expect(restarted.Has(channel, notice(attempt).Occurrence)).To(Equal(attempt < all))
		}
		Expect(restarted.Prune(ctx, channel, notify.Survey{}, time.Now())).To(BeFalse())
		Expect(pages(ctx)).To(BeEmpty())

		By("opening a new page where another shard has deleted the last")
		Expect(records.Add(ctx, channel, notice(all))).To(Succeed())
		Expect(pages(ctx)).To(ConsistOf(HaveField("Data", HaveLen(1))))
	})

	It("can be added to while another channel's is being read", func(ctx context.Context) {
		Expect(records.Load(ctx, channel)).To(Succeed())
		stalled := stalledReader{env.Admin, make(chan struct{}), make(chan struct{})}
		records.Reader = stalled
		loaded, added := make(chan error, 1), make(chan error, 1)
		go func() {
			loaded <- records.Load(ctx,
				&v1alpha1.NotificationChannel{ObjectMeta: metav1.ObjectMeta{UID: uuid.NewUUID()}})
		}()
		Eventually(stalled.reached).Should(BeClosed())
		go func() { added <- records.Add(ctx, channel, notice(1)) }()
		Eventually(added).Should(Receive(Succeed()))
		close(stalled.released)
		Eventually(loaded).Should(Receive(Succeed()))
	})
})
