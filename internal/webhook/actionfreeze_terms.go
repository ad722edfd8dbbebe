package webhook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// maxFreezes bounds what every evaluation in a namespace has to read.
	maxFreezes = 100
	// justNow is how long ago an until may be that is meant to end a freeze at once.
	justNow = time.Minute
)

// checkFreezeTerms refuses a freeze that would hold back less than its maker thinks.
func (w *Webhooks) checkFreezeTerms(ctx context.Context, write *freezeWrite) error {
	freeze, old := write.object, cmp.Or(write.old, &v1alpha1.ActionFreeze{})
	if err := policy.CheckPlainText("spec.message", freeze.Spec.Message, true); err != nil {
		return err
	}
	var errs field.ErrorList
	// Blank and unknown fields are gone from the object by now, but kubectl's copy of the file has them.
	if applied := freeze.Annotations[lastApplied]; applied != "" && applied != old.Annotations[lastApplied] {
		errs, _ = validate.Manifest[v1alpha1.ActionFreeze]([]byte(applied))
		errs = slices.DeleteFunc(errs, func(err *field.Error) bool {
			return err.Field == "spec.message" || strings.HasPrefix(err.Field, "spec.stamp")
		})
	}
	errs = append(errs, checkUntil(write, time.Now())...)
	around, err := w.freezeSurroundings(ctx, freeze)
	if err != nil {
		return err
	}
	problems := validate.Freeze(freeze, old.Spec.Match, around)
	if errs = append(errs, problems.Refused()...); len(errs) > 0 {
		return invalid(write, errs)
	}
	for _, misfit := range problems.Misfits[:min(len(problems.Misfits), maxWarnings)] {
		write.warnings = append(write.warnings, status.Text(misfit.Field+": "+misfit.Detail))
	}
	if write.old != nil {
		return nil
	}
	return cmp.Or(w.checkFreezeNamespace(ctx, write, around.Requesters), w.checkFreezeCount(ctx, write.Namespace))
}

// checkUntil keeps a wrong year or time zone, or an old manifest, from lifting a freeze or making one that has ended.
func checkUntil(write *freezeWrite, now time.Time) field.ErrorList {
	old, freeze := write.old, write.object
	if freeze.InForce(now) {
		return nil
	}
	passed := func(result string) field.ErrorList {
		until := freeze.Spec.Until.UTC().Format(time.RFC3339)
		return field.ErrorList{field.Invalid(field.NewPath("spec", "until"), until,
			fmt.Sprintf("has passed (it is now %s), so %s", now.UTC().Format(time.RFC3339), result))}
	}
	switch {
	case old == nil:
		return passed("nothing would be frozen")
	case !old.InForce(now):
		write.warnings = append(write.warnings, "spec.until has passed, so this freeze still holds nothing back")
	case !freeze.InForce(now.Add(-justNow)):
		return passed("the freeze would be lifted; if that is meant, run `kubectl actiongate unfreeze`")
	}
	return nil
}

func (w *Webhooks) freezeSurroundings(
	ctx context.Context, freeze *v1alpha1.ActionFreeze,
) (around validate.FreezeSurroundings, err error) {
	if len(freeze.Spec.Match.Actions) > 0 {
		// A live read, since the definition may have been created a moment ago.
		if around.Actions, err = actionNames(ctx, w.Live); err != nil {
			return around, err
		}
	}
	open, err := w.openRequests(ctx, w.tenantOf(freeze))
	requesters := sets.New[string]()
	for _, request := range open {
		requesters.Insert(request.Spec.Principal.Username)
	}
	around.Requesters = sets.List(requesters)
	namespaces := sets.New[string]()
	for _, requester := range freeze.Spec.Match.Requesters {
		if namespace, name := validate.AccountMeant(requester); name != "" && !requesters.Has(requester) {
			namespaces.Insert(w.tenantOf(freeze), cmp.Or(namespace, w.tenantOf(freeze)))
		}
	}
	around.Accounts = w.accountsIn(ctx, namespaces)
	return around, err
}

// accountsIn lists the user names of ServiceAccounts. It is nil if they can't be read, which must not stop a freeze.
func (w *Webhooks) accountsIn(ctx context.Context, namespaces sets.Set[string]) []string {
	names := sets.New[string]()
	for namespace := range namespaces {
		var accounts corev1.ServiceAccountList
		if w.Live.List(ctx, &accounts, client.InNamespace(namespace)) != nil {
			return nil
		}
		for _, account := range accounts.Items {
			names.Insert(validate.AccountPrefix + account.Namespace + ":" + account.Name)
		}
	}
	return sets.List(names)
}

// checkFreezeNamespace catches a forgotten or wrong -n.
func (w *Webhooks) checkFreezeNamespace(ctx context.Context, write *freezeWrite, requesters []string) error {
	freeze := write.object
	if w.tenantOf(freeze) == metav1.NamespaceAll || validate.DefersCheck(freeze) {
		return nil
	}
	if len(requesters) == 0 && freeze.Namespace == metav1.NamespaceDefault {
		write.warnings = append(write.warnings,
			"this freeze covers only the namespace default, which has no open request; is -n missing?")
	}
	for i, requester := range freeze.Spec.Match.Requesters {
		home, _ := validate.AccountMeant(requester)
		account, isAccount := userNamed(requester)
		if !isAccount || home == freeze.Namespace || slices.Contains(requesters, requester) {
			continue
		}
		requestsHere, err := w.forSomeAction(ctx, freeze, func(action string) (bool, error) {
			return w.Access.Can(ctx, account, v1alpha1.VerbRequest, freeze.Namespace, action)
		})
		if err != nil {
			return err
		}
		if !requestsHere {
			path := field.NewPath("spec", "match", "requesters").Index(i)
			return invalid(write, field.ErrorList{field.Invalid(path, requester, fmt.Sprintf(
				"may request nothing that this freeze covers in namespace %s; did you mean to put the freeze in %q?",
				freeze.Namespace, home))})
		}
	}
	return nil
}

func (w *Webhooks) checkFreezeCount(ctx context.Context, namespace string) error {
	var freezes v1alpha1.ActionFreezeList
	err := w.Live.List(ctx, &freezes, client.InNamespace(namespace))
	if err != nil || len(freezes.Items) < maxFreezes {
		return err
	}
	return status.Deny(v1alpha1.ReasonLimitExceeded,
		fmt.Sprintf("Namespace %s has %d freezes; the limit is %d.", namespace, len(freezes.Items), maxFreezes),
		"Widen one of them, or delete one that has ended.")
}

// forSomeAction reports whether a right holds for any action that a freeze covers. It first asks about all at once.
func (w *Webhooks) forSomeAction(
	ctx context.Context, freeze *v1alpha1.ActionFreeze, holds func(action string) (bool, error),
) (_ bool, err error) {
	actions := freeze.Spec.Match.Actions
	if len(actions) == 0 {
		if actions, err = actionNames(ctx, w.Cache); err != nil {
			return false, err
		}
	}
	for _, action := range slices.Concat([]string{""}, actions) {
		if held, err := holds(action); held || err != nil {
			return held, err
		}
	}
	return false, nil
}

func actionNames(ctx context.Context, source client.Reader) (names []string, _ error) {
	var definitions v1alpha1.ActionDefinitionList
	err := source.List(ctx, &definitions, client.UnsafeDisableDeepCopy)
	for i := range definitions.Items {
		names = append(names, definitions.Items[i].Name)
	}
	return names, err
}
