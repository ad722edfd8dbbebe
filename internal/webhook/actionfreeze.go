package webhook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

type freezeWrite = Write[v1alpha1.ActionFreeze]

// keylessFormat marks the stamp of a freeze that was made while the installation's key was missing.
const keylessFormat = "keyless"

func sameTerms(a, b v1alpha1.ActionFreezeSpec) bool {
	a.Stamp, b.Stamp = nil, nil
	return equality.Semantic.DeepEqual(a, b)
}

func (w *Webhooks) mutateFreeze(ctx context.Context, write *freezeWrite) error {
	old, freeze, now := write.old, write.object, time.Now()
	freeze.Namespace = write.Namespace
	dropBookkeeping(freeze)
	if err := w.labelReach(freeze, old == nil && freeze.Spec.Stamp == nil); err != nil {
		return err
	}
	if old != nil && sameTerms(old.Spec, freeze.Spec) {
		freeze.Spec.Stamp = old.Spec.Stamp
		return nil
	}
	if old != nil && old.InForce(now) && freeze.Spec.Until.Equal(&old.CreationTimestamp) {
		// That is how a client says "now" without trusting its own clock.
		freeze.Spec.Until = new(metav1.NewTime(now.Truncate(time.Second)))
	}
	restored := false
	if stamp := freeze.Spec.Stamp; old == nil && stamp != nil {
		restores, err := w.Access.CanRestore(ctx, write.UserInfo, write.Namespace)
		if err != nil {
			return err
		}
		if made := &stamp.Seal; restores && w.markRestored(ctx, "freeze", seal.Freeze(freeze), &made) == nil {
			stamp.Seal = *made
			return nil
		}
		// A backup's freeze comes back even if its seal can't be checked, but then under the backup tool's name.
		restored = restores && !w.Access.Human(write.UserInfo)
	}
	freeze.Spec.Stamp = &v1alpha1.Stamp{
		By:   v1alpha1.Principal{Username: write.UserInfo.Username, UID: write.UserInfo.UID},
		Seal: v1alpha1.Seal{Format: keylessFormat, Time: metav1.NewMicroTime(now), Restored: restored},
	}
	ring, err := w.Keys.Ring(ctx)
	if status.IsKeyUnavailable(err) {
		return nil
	} else if err != nil {
		return err
	}
	made, err := ring.Reseal(seal.Freeze(freeze), ring.Blank(now, restored))
	if err == nil {
		freeze.Spec.Stamp.Seal = *made
	}
	return err
}

// labelReach marks a freeze that covers every tenant, and refuses a new one that is meant to but wouldn't.
func (w *Webhooks) labelReach(freeze *v1alpha1.ActionFreeze, isNew bool) error {
	switch {
	case freeze.Namespace == w.Namespace:
		metav1.SetMetaDataLabel(&freeze.ObjectMeta, policy.LabelAllTenants, "true")
	case isNew && metav1.HasLabel(freeze.ObjectMeta, policy.LabelAllTenants):
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			fmt.Sprintf("A freeze in %s would not cover every tenant.", freeze.Namespace),
			fmt.Sprintf("Make it in the operator's namespace, which is %s.", w.Namespace))
	default:
		delete(freeze.Labels, policy.LabelAllTenants)
	}
	return nil
}

func (w *Webhooks) validateFreeze(ctx context.Context, write *freezeWrite) error {
	old, freeze := write.old, write.object
	if write.SubResource != "" {
		return operatorOnly("a freeze's status")
	}
	if freeze == nil {
		return w.checkFreezeDeletion(ctx, write)
	}
	if err := checkFreezeMetadata(freeze, cmp.Or(old, &v1alpha1.ActionFreeze{})); err != nil {
		return err
	}
	stamp := freeze.Spec.Stamp
	switch {
	case old != nil && equality.Semantic.DeepEqual(old.Spec, freeze.Spec):
		return nil
	case old == nil && stamp != nil && stamp.Seal.Restored:
		// What it names may be restored later, or never.
		if restores, err := w.Access.CanRestore(ctx, write.UserInfo, write.Namespace); err != nil || restores {
			return err
		}
		return notMutated()
	case stamp == nil || stamp.By.Username != write.UserInfo.Username:
		return notMutated()
	}
	if err := w.checkFreezer(ctx, write, cmp.Or(old, freeze)); err != nil {
		return err
	}
	if err := w.checkFreezeTerms(ctx, write); err != nil {
		return err
	}
	if old == nil {
		return nil
	}
	// Someone who widened a freeze on themselves to everybody could go on to lift it.
	unnamed := namesUser(old, write.UserInfo.Username) && !namesUser(freeze, write.UserInfo.Username)
	if unnamed || policy.FreezeNarrows(old.Spec, freeze.Spec) {
		return w.checkLifter(ctx, write)
	}
	return nil
}

func namesUser(freeze *v1alpha1.ActionFreeze, username string) bool {
	return slices.Contains(freeze.Spec.Match.Requesters, username)
}

func checkFreezeMetadata(freeze, old *v1alpha1.ActionFreeze) error {
	added := func(finalizer string) bool { return !slices.Contains(old.Finalizers, finalizer) }
	if slices.ContainsFunc(freeze.Finalizers, added) {
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"A finalizer would keep the freeze in force after it was lifted.", "Leave metadata.finalizers out.")
	}
	return checkMetadata(freeze, old, "")
}

func (w *Webhooks) checkFreezeDeletion(ctx context.Context, write *freezeWrite) error {
	refused := w.checkFreezer(ctx, write, write.old)
	if refused == nil {
		refused = w.checkLifter(ctx, write)
	}
	if refused == nil {
		return nil
	}
	namespace, err := reader.Find[corev1.Namespace](ctx, w.Live, "", write.Namespace)
	if err != nil || namespace != nil && namespace.DeletionTimestamp == nil {
		return cmp.Or(err, refused)
	}
	// A namespace's objects are deleted in any order, and its controller tries again.
	open, err := w.openRequests(ctx, write.Namespace)
	if err == nil && len(heldBack(write.old, open)) > 0 {
		return status.Conflict(v1alpha1.ReasonUnresolved,
			"The namespace is being deleted, and requests that this freeze holds back are still there.",
			"Try again once they are gone.")
	}
	return err
}

// checkFreezer requires a person: no agent, and someone who may approve or resolve an action that the freeze covers.
func (w *Webhooks) checkFreezer(ctx context.Context, write *freezeWrite, freeze *v1alpha1.ActionFreeze) error {
	user := write.UserInfo
	if !w.Access.Human(user) {
		return status.Deny(v1alpha1.ReasonNotAPerson,
			user.Username+" is not a person: agents and system users can't make, change or lift a freeze.",
			"Ask someone who has the role actiongate-approver in "+write.Namespace+".")
	}
	person, err := w.forSomeAction(ctx, freeze, func(action string) (bool, error) {
		return w.Access.IsPerson(ctx, user, write.Namespace, action)
	})
	if err != nil || person {
		return err
	}
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("%s may neither approve nor resolve any action that this freeze covers in %s, "+
			"so can't make, change or lift it.", user.Username, write.Namespace),
		"Ask someone who has the role actiongate-approver there.")
}

// checkLifter keeps people from freeing their own requests, and logs who frees others'.
func (w *Webhooks) checkLifter(ctx context.Context, write *freezeWrite) error {
	freeze, user := write.old, write.UserInfo
	if !freeze.InForce(time.Now()) {
		return nil
	}
	if namesUser(freeze, user.Username) {
		return status.Deny(v1alpha1.ReasonOwnRequest,
			fmt.Sprintf("Freeze %s is on the requests of %s, who therefore can't lift or narrow it.",
				freeze.Name, user.Username),
			"Ask another approver.")
	}
	open, err := w.openRequests(ctx, w.tenantOf(freeze))
	if err != nil {
		return err
	}
	for _, request := range heldBack(freeze, open) {
		if same, _ := w.Access.SamePerson(user, access.User(request.Spec.Principal)); same {
			return status.Deny(v1alpha1.ReasonOwnRequest,
				fmt.Sprintf("Freeze %s holds back request %s/%s of %s, who therefore can't lift or narrow it.",
					freeze.Name, request.Namespace, request.Name, user.Username),
				"Ask another approver, or first cancel your own requests.")
		}
	}
	if !write.dryRun() {
		log.FromContext(ctx).Info("Admitted a write that lifts or narrows a freeze",
			"freeze", client.ObjectKeyFromObject(freeze).String(), "by", user.Username, "operation", write.Operation)
	}
	return nil
}

// tenantOf is the namespace that a freeze covers, or "" for all.
func (w *Webhooks) tenantOf(freeze *v1alpha1.ActionFreeze) string {
	if freeze.Namespace == w.Namespace {
		return metav1.NamespaceAll
	}
	return freeze.Namespace
}

func (w *Webhooks) openRequests(ctx context.Context, namespace string) (open []*v1alpha1.ActionRequest, _ error) {
	var list v1alpha1.ActionRequestList
	err := w.Cache.List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
	for i := range list.Items {
		if request := &list.Items[i]; !request.Status.Phase.Final() && request.DeletionTimestamp == nil {
			open = append(open, request)
		}
	}
	return open, err
}

func heldBack(freeze *v1alpha1.ActionFreeze, open []*v1alpha1.ActionRequest) []*v1alpha1.ActionRequest {
	return slices.DeleteFunc(open, func(request *v1alpha1.ActionRequest) bool {
		return !policy.FreezeMatches(freeze, request.Spec.Principal.Username, request.Spec.Action)
	})
}
