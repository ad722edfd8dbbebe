package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	recordKind = "deliveries"
	// labelChannel holds the UID of the channel whose deliveries a ConfigMap lists.
	labelChannel = "actiongate.dev/channel-uid"
	// buckets spreads a channel's deliveries, about 10,000 to a full ConfigMap.
	buckets = 64
)

// Records remembers what each channel has accepted, in ConfigMaps in the operator's namespace. There no tenant can
// claim a delivery, and no write competes with a request's own. An entry maps an occurrence to its tenant.
// Entries are merged in one by one, so shards and replicas don't conflict.
type Records struct {
	Writer client.Writer
	// Reader reads from the API server.
	Reader    client.Reader
	Namespace string

	mu       sync.Mutex
	channels map[types.UID]map[Occurrence]string
}

// Load reads a channel's deliveries, unless they are in memory already.
func (r *Records) Load(ctx context.Context, channel *v1alpha1.NotificationChannel) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.channels[channel.UID] != nil {
		return nil
	}
	var stored corev1.ConfigMapList
	if err := r.Reader.List(ctx, &stored, client.InNamespace(r.Namespace), client.MatchingLabels(recordLabels(channel))); err != nil {
		return fmt.Errorf("reading past deliveries: %w", err)
	}
	delivered := map[Occurrence]string{}
	for _, bucket := range stored.Items {
		for entry, tenant := range bucket.Data {
			if occurrence, ok := parseEntry(entry); ok {
				delivered[occurrence] = tenant
			}
		}
	}
	if r.channels == nil {
		r.channels = map[types.UID]map[Occurrence]string{}
	}
	r.channels[channel.UID] = delivered
	return nil
}

// Unload drops what is in memory for a channel. The ConfigMaps go with the channel, which owns them.
func (r *Records) Unload(channel types.UID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.channels, channel)
}

// Has reports whether a loaded channel has accepted an occurrence.
func (r *Records) Has(channel *v1alpha1.NotificationChannel, occurrence Occurrence) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, has := r.channels[channel.UID][occurrence]
	return has
}

// Owes reports whether a channel wants the audit record of one of a tenant's objects, and has not accepted it.
func (r *Records) Owes(ctx context.Context, channel *v1alpha1.NotificationChannel, tenant *corev1.Namespace, objects []client.Object) (bool, error) {
	subscription, err := Subscribe(channel)
	if err != nil || !subscription.Covers(tenant) {
		return false, err
	}
	if err := r.Load(ctx, channel); err != nil {
		return false, err
	}
	for _, object := range objects {
		for _, notice := range subscription.Notices(object) {
			if notice.Event == v1alpha1.EventRequestEnded && !r.Has(channel, notice.Occurrence) {
				return true, nil
			}
		}
	}
	return false, nil
}

// Add stores a delivery.
func (r *Records) Add(ctx context.Context, channel *v1alpha1.NotificationChannel, notice Notice) error {
	name, entry, tenant := bucketName(channel, notice.Occurrence), notice.entry(), notice.Object.GetNamespace()
	err := r.merge(ctx, name, map[string]*string{entry: &tenant})
	if apierrors.IsNotFound(err) {
		err = r.Writer.Create(ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: r.Namespace, Name: name, Labels: recordLabels(channel),
				OwnerReferences: []metav1.OwnerReference{{
					APIVersion: v1alpha1.GroupVersion.String(), Kind: "NotificationChannel", Name: channel.Name, UID: channel.UID,
				}},
			},
			Data: map[string]string{entry: tenant},
		})
	}
	if apierrors.IsAlreadyExists(err) {
		err = r.merge(ctx, name, map[string]*string{entry: &tenant})
	}
	if err != nil {
		return fmt.Errorf("storing a delivery: %w", err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if delivered := r.channels[channel.UID]; delivered != nil {
		delivered[notice.Occurrence] = tenant
	}
	return nil
}

// Prune removes the deliveries that a survey no longer finds a notice for, but for those of other shards.
func (r *Records) Prune(ctx context.Context, channel *v1alpha1.NotificationChannel, survey Survey) error {
	current := make(map[Occurrence]bool, len(survey.Notices))
	for _, notice := range survey.Notices {
		current[notice.Occurrence] = true
	}
	removals := map[string]map[string]*string{}
	r.mu.Lock()
	for occurrence, tenant := range r.channels[channel.UID] {
		if current[occurrence] || survey.foreign[tenant] {
			continue
		}
		name := bucketName(channel, occurrence)
		if removals[name] == nil {
			removals[name] = map[string]*string{}
		}
		removals[name][occurrence.entry()] = nil
		delete(r.channels[channel.UID], occurrence)
	}
	r.mu.Unlock()
	for name, entries := range removals {
		if err := r.merge(ctx, name, entries); client.IgnoreNotFound(err) != nil {
			r.Unload(channel.UID)
			return fmt.Errorf("removing old deliveries: %w", err)
		}
	}
	return nil
}

func (r *Records) merge(ctx context.Context, name string, entries map[string]*string) error {
	// Clearing managedFields keeps the API server from storing every key twice.
	patch, err := json.Marshal(map[string]any{"data": entries, "metadata": json.RawMessage(`{"managedFields":[{}]}`)})
	if err != nil {
		return err
	}
	bucket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: name}}
	return r.Writer.Patch(ctx, bucket, client.RawPatch(types.MergePatchType, patch))
}

func recordLabels(channel *v1alpha1.NotificationChannel) map[string]string {
	return map[string]string{v1alpha1.LabelRecord: recordKind, labelChannel: string(channel.UID)}
}

func bucketName(channel *v1alpha1.NotificationChannel, occurrence Occurrence) string {
	return fmt.Sprintf("deliveries-v1-%s-%02d", channel.UID, crc32.ChecksumIEEE([]byte(occurrence.Of))%buckets)
}

func (o Occurrence) entry() string { return fmt.Sprintf("%s.%s.%d", o.Event, o.Of, o.Attempt) }

func parseEntry(entry string) (Occurrence, bool) {
	parts := strings.Split(entry, ".")
	if len(parts) != 3 {
		return Occurrence{}, false
	}
	attempt, err := strconv.ParseInt(parts[2], 10, 32)
	return Occurrence{Event: v1alpha1.NotificationEvent(parts[0]), Of: parts[1], Attempt: int32(attempt)}, err == nil
}
