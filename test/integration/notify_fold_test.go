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
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/store/anchor"
)

// The log is on the API server. The records are made here, since no stored one can be hours old.
var _ = Describe("A channel's deliveries over days", Ordered, func() {
	const tenant = metav1.NamespaceDefault
	var (
		informers cache.Cache
		channel   *v1alpha1.NotificationChannel
		log       *notify.DeliveryLog
		feed      ended.Listener
		now       time.Time
	)
	record := func(name, action string, age time.Duration) *v1alpha1.Operation {
		operation := &v1alpha1.Operation{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: name}}
		operation.CreationTimestamp = metav1.NewTime(now.Add(-age))
		operation.Spec.Key, operation.Spec.Origin.Action = name, action
		operation.Status.Phase = v1alpha1.PhaseConfirmed
		operation.Status.EndedAt = new(metav1.NewMicroTime(now.Add(-age)))
		return operation
	}
	// pass tidies the log, and returns what is undelivered.
	pass := func(ctx context.Context) []notify.Notice {
		GinkgoHelper()
		subscription, err := notify.Subscribe(channel)
		Expect(err).NotTo(HaveOccurred())
		Expect(log.Load(ctx, channel)).To(Succeed())
		log.Follow(subscription, func() {}, now)
		owns := func(_ context.Context, name string) bool { return name == tenant }
		survey, err := subscription.Survey(ctx, informers, owns, now)
		Expect(err).NotTo(HaveOccurred())
		log.Cover(channel, &survey, now)
		Expect(log.Fold(ctx, channel, survey, now)).To(BeFalse())
		Expect(log.NoteArchived(ctx, channel)).To(BeFalse())
		Expect(log.Prune(ctx, channel, survey, now)).To(BeFalse())
		return log.Undelivered(channel, survey)
	}
	restart := func(ctx context.Context) {
		log = &notify.DeliveryLog{Writer: env.Admin, Reader: env.Admin, Namespace: tenant}
		feed = log.Listener(func() bool { return true }, func() time.Time { return now })
		pass(ctx)
	}
	scan := func(records ...client.Object) {
		feed.ScanBegan()
		for _, record := range records {
			feed.Found(record)
		}
		feed.ScanEnded()
	}
	deliverAllBut := func(ctx context.Context, refused string) {
		for _, notice := range pass(ctx) {
			if notice.Of != refused {
				Expect(log.Add(ctx, channel, notice)).To(Succeed())
			}
		}
	}
	entries := func(ctx context.Context) (all []string) {
		var pages corev1.ConfigMapList
		Expect(env.Admin.List(ctx, &pages, client.MatchingLabels{"actiongate.dev/channel-uid": string(channel.UID)})).
			To(Succeed())
		for _, page := range pages.Items {
			for entry := range page.Data {
				all = append(all, entry)
			}
		}
		return all
	}
	about := func(name string) OmegaMatcher { return HaveField("Occurrence.Of", name) }

	BeforeAll(func() {
		var err error
		informers, err = cache.New(env.Config, cache.Options{Scheme: env.Admin.Scheme()})
		Expect(err).NotTo(HaveOccurred())
		ctx, cancel := context.WithCancel(context.Background())
		DeferCleanup(cancel)
		go func() { _ = informers.Start(ctx) }()
		Expect(informers.WaitForCacheSync(ctx)).To(BeTrue())
	})
	BeforeEach(func() {
		now = time.Now()
		channel = &v1alpha1.NotificationChannel{
			ObjectMeta: metav1.ObjectMeta{Name: "archive", UID: uuid.NewUUID()},
			Spec: v1alpha1.NotificationChannelSpec{
				Webhook: &v1alpha1.WebhookChannel{}, Actions: []string{"refund"},
				Events: []v1alpha1.NotificationEvent{v1alpha1.EventRequestEnded},
			},
		}
	})

	It("shrink to one mark, which hides no refused, restored or newly wanted record", func(ctx context.Context) {
		channel.Spec.Durable = true
		records := []client.Object{record("unwanted", "mail", 99*time.Hour)}
		for age := 2; age < 62; age++ {
			records = append(records, record(fmt.Sprint("r", age), "refund", time.Duration(age)*time.Hour))
		}
		restart(ctx)
		scan(records...)
		deliverAllBut(ctx, "r3")
		Expect(entries(ctx)).To(HaveLen(59))

		restart(ctx)
		scan(records...)
		Expect(pass(ctx)).To(ConsistOf(about("r3")))
		Expect(entries(ctx)).To(ConsistOf(HavePrefix("AllBefore."), "RequestEnded.r2.0"))
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant}}
		Expect(log.Owes(ctx, channel, namespace, records[2:3])).To(BeTrue())
		Expect(log.Owes(ctx, channel, namespace, records[3:])).To(BeFalse())

		deliverAllBut(ctx, "")
		scan(records...)
		Expect(pass(ctx)).To(BeEmpty())
		Expect(entries(ctx)).To(ConsistOf(HavePrefix("AllBefore.")))

		restored := record("restored", "refund", 50*time.Hour)
		restored.CreationTimestamp = metav1.NewTime(now)
		channel.Spec.Actions = nil
		restart(ctx)
		scan(append(records, restored)...)
		Expect(pass(ctx)).To(ConsistOf(about("unwanted"), about("restored")))

		scan()
		pass(ctx)
		Expect(entries(ctx)).To(BeEmpty())
	})

	It("lose an entry when its record goes or lapses, and remember what was archived unsent", func(ctx context.Context) {
		restart(ctx)
		stays, goes, unsent := record("stays", "refund", 0), record("goes", "refund", 0), record("unsent", "refund", 0)
		for _, written := range []client.Object{stays, goes, unsent} {
			feed.Written(written)
		}
		deliverAllBut(ctx, "unsent")
		feed.Deleted(goes)
		feed.Deleted(unsent)
		Expect(pass(ctx)).To(ConsistOf(about("unsent")))
		Expect(entries(ctx)).To(ConsistOf("RequestEnded.stays.0", "OwedRequestEnded.unsent.0"))

		restart(ctx)
		scan(stays)
		Expect(pass(ctx)).To(ConsistOf(about("unsent")))
		now = now.Add(25 * time.Hour)
		Expect(pass(ctx)).To(BeEmpty())
		Expect(entries(ctx)).To(BeEmpty())
	})

	It("have a checkpoint a minute at most, and always the last", func() {
		var checkpoints notify.Checkpoints
		offered := func(note string, after time.Duration) map[string]time.Duration {
			var survey notify.Survey
			head := &corev1.ConfigMap{Data: map[string]string{anchor.CheckpointEntry: note}}
			checkpoints.Add(&survey, head, now.Add(after))
			due := map[string]time.Duration{}
			for _, notice := range survey.Notices {
				due[notice.Object.(*corev1.ConfigMap).Data[anchor.CheckpointEntry]] = notice.Due.Sub(now)
			}
			return due
		}
		Expect(offered("", 0)).To(BeEmpty())
		Expect(offered("one", 0)).To(Equal(map[string]time.Duration{"one": 0}))
		Expect(offered("two", time.Second)).To(Equal(map[string]time.Duration{"one": 0, "two": time.Minute}))
		Expect(offered("three", 2*time.Second)).To(Equal(map[string]time.Duration{"one": 0, "three": time.Minute}))
		Expect(offered("three", time.Minute)).To(Equal(map[string]time.Duration{"three": time.Minute}))
	})
})
