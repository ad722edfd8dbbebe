package notify

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/policy"
)

const (
	// freezeSeen is never sent. A lifted freeze is usually deleted, so a channel's log notes each one that it has
	// seen in force, and keeps the note until FreezeEnded is delivered.
	freezeSeen v1alpha1.NotificationEvent = "FreezeSeen"
	// deletedFreezeKept is how long the last state of a deleted freeze is remembered.
	deletedFreezeKept = time.Hour
)

// DeletedFreezes remembers how freezes last looked, so that FreezeEnded can say who lifted one. After a restart the
// message has only the freeze's name.
type DeletedFreezes struct{ byUID sync.Map }

func (d *DeletedFreezes) Add(freeze *v1alpha1.ActionFreeze) {
	d.byUID.Store(freeze.UID, freeze)
	time.AfterFunc(deletedFreezeKept, func() { d.byUID.Delete(freeze.UID) })
}

func (d *DeletedFreezes) find(namespace, name string, uid types.UID) *v1alpha1.ActionFreeze {
	if freeze, found := d.byUID.Load(uid); found {
		return freeze.(*v1alpha1.ActionFreeze)
	}
	return &v1alpha1.ActionFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, UID: uid}}
}

// AddFreezes adds to a survey the notices of freezes, and notes those that are in force in a loaded channel's log.
// Every shard tells of a freeze on all tenants, since none need own the operator's namespace.
func (s Subscription) AddFreezes(
	ctx context.Context, survey *Survey, log *DeliveryLog, deleted *DeletedFreezes, now time.Time,
) error {
	spec := &s.channel.Spec
	covers := func(tenant string) bool { return tenant == "" || survey.covered[tenant] }
	noticeOf := func(event v1alpha1.NotificationEvent, freeze *v1alpha1.ActionFreeze, generation int32) Notice {
		return Notice{
			Occurrence: Occurrence{Event: event, Of: string(freeze.UID), Attempt: generation},
			Object:     freeze, AllTenants: freeze.Namespace == log.Namespace, Due: now,
		}
	}
	survey.operatorNamespace = log.Namespace
	stored := map[string]*v1alpha1.ActionFreeze{}
	for _, freeze := range survey.freezes {
		stored[string(freeze.UID)] = freeze
		// A change of its terms is news too.
		began := noticeOf(v1alpha1.EventFreezeBegan, freeze, int32(freeze.Generation))
		if !freeze.InForce(now) || !covers(began.tenant()) || !s.hearsAny(freeze.Spec.Match.Actions) {
			continue
		}
		if stamp := freeze.Spec.Stamp; stamp != nil {
			began.Due = stamp.Seal.Time.Time
		}
		if subscribes(spec, v1alpha1.EventFreezeBegan) {
			survey.Notices = append(survey.Notices, began)
		}
		if !subscribes(spec, v1alpha1.EventFreezeEnded) {
			continue
		}
		seen := noticeOf(freezeSeen, freeze, began.Attempt)
		survey.notes = append(survey.notes, seen.Occurrence)
		if !log.Has(s.channel, seen.Occurrence) {
			if err := log.add(ctx, s.channel, seen.Occurrence, seen.tenant()+"/"+freeze.Name); err != nil {
				return err
			}
		}
	}
	for seen, place := range log.freezesSeen(s.channel) {
		tenant, name, _ := strings.Cut(place, "/")
		freeze := stored[seen.Of]
		if freeze != nil && freeze.InForce(now) || !covers(tenant) || !subscribes(spec, v1alpha1.EventFreezeEnded) {
			continue
		}
		if freeze == nil {
			freeze = deleted.find(cmp.Or(tenant, log.Namespace), name, types.UID(seen.Of))
		}
		ended := noticeOf(v1alpha1.EventFreezeEnded, freeze, seen.Attempt)
		if !freeze.InForce(now) {
			ended.Due = freeze.Spec.Until.Time
		}
		if !log.Has(s.channel, ended.Occurrence) {
			survey.Notices, survey.notes = append(survey.Notices, ended), append(survey.notes, seen)
		}
	}
	return nil
}

// hearsAny reports whether the channel's filter passes one of some actions. None stands for all.
func (s Subscription) hearsAny(actions []string) bool {
	wanted := s.channel.Spec.Actions
	isWanted := func(action string) bool { return slices.Contains(wanted, action) }
	return len(wanted) == 0 || len(actions) == 0 || slices.ContainsFunc(actions, isWanted)
}

// freezeNoticeHolds asks the API server, so that a cache which lags never says that a freeze in force has ended.
func freezeNoticeHolds(ctx context.Context, live client.Reader, notice Notice) (bool, error) {
	freeze, err := reader.Find[v1alpha1.ActionFreeze](ctx, live, notice.Object.GetNamespace(), notice.Object.GetName())
	inForce := freeze != nil && string(freeze.UID) == notice.Of && freeze.InForce(time.Now())
	return err == nil && inForce == (notice.Event == v1alpha1.EventFreezeBegan), err
}

// NoteFreezes tells the reader of a review that approving it won't send anything yet.
func (s Survey) NoteFreezes(message *Message, now time.Time) {
	if message.Approval == "" {
		return
	}
	var covering []v1alpha1.ActionFreeze
	for _, freeze := range s.freezes {
		if freeze.Namespace == message.Tenant || freeze.Namespace == s.operatorNamespace {
			covering = append(covering, *freeze)
		}
	}
	if wait := policy.FrozenBy(covering, message.Requester, message.Action, now).Wait; wait != nil {
		message.Frozen = wait.Message
	}
}
