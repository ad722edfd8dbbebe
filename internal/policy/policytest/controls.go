package policytest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/spelling"
)

// defaultMaker made the freezes and grants that don't say who did.
const defaultMaker = "approver"

var (
	freezeKind = v1alpha1.GroupVersion.WithKind("ActionFreeze")
	grantKind  = v1alpha1.GroupVersion.WithKind("ActionGrant")
)

// isControl is true of a freeze or a grant.
func (h header) isControl() bool {
	return h.GroupVersionKind() == freezeKind || h.GroupVersionKind() == grantKind
}

// addControl stores a freeze or grant with the stamp that admission would give it.
func (w *world) addControl(from declaration) error {
	if err := checkControlValues(from.JSON); err != nil {
		return err
	}
	stamp, err := json.Marshal(v1alpha1.Stamp{
		By:   v1alpha1.Principal{Username: defaultMaker},
		Seal: v1alpha1.Seal{Format: "policy-test", Time: metav1.NewMicroTime(w.now)},
	})
	if err != nil {
		return err
	}
	stamped, err := jsonpatch.MergePatch(fmt.Appendf(nil, `{"spec": {"stamp": %s}}`, stamp), from.JSON)
	if err != nil {
		return err
	}
	object, err := w.schemas.store(stamped)
	if err != nil {
		return err
	}
	w.stamp(object)
	object.SetNamespace(cmp.Or(object.GetNamespace(), w.tenant))
	if object.GroupVersionKind() == freezeKind {
		return appendTyped(&w.freezes, object)
	}
	return appendTyped(&w.grants, object)
}

func appendTyped[T any](list *[]T, object *unstructured.Unstructured) error {
	var typed T
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &typed)
	*list = append(*list, typed)
	return err
}

// checkControlValues refuses a blank, which would make a freeze or grant cover more than its writer meant.
func checkControlValues(raw []byte) error {
	return manifest.Walk(raw, func(path []string, value any) error {
		text, isText := value.(string)
		list, isList := value.([]any)
		blank := value == nil || isText && strings.TrimSpace(text) == "" || isList && len(list) == 0
		if blank && path[0] != "metadata" {
			return fmt.Errorf("%s is blank; give it a value, or remove it", manifest.FieldPath(path))
		}
		return nil
	})
}

// checkControls refuses the freezes and grants that could not be in a cluster at the case's time.
func (w *world) checkControls(around validate.Surroundings) error {
	for _, freeze := range w.freezes {
		for i, action := range freeze.Spec.Match.Actions {
			if w.definition(action) == nil {
				return w.mistakeIn("ActionFreeze/"+freeze.Name,
					fmt.Errorf("spec.match.actions[%d]: no ActionDefinition named %q is included", i, action))
			}
		}
	}
	for i := range w.grants {
		if err := w.checkGrant(&w.grants[i], around); err != nil {
			return w.mistakeIn("ActionGrant/"+w.grants[i].Name, err)
		}
	}
	return nil
}

func (w *world) mistakeIn(object string, err error) error {
	return fmt.Errorf("%s: %s: %w", w.sources[object], object, err)
}

func (w *world) checkGrant(grant *v1alpha1.ActionGrant, around validate.Surroundings) error {
	spec, definition := grant.Spec, w.definition(grant.Spec.Action)
	if definition == nil {
		return fmt.Errorf("spec.action: no ActionDefinition named %q is included", spec.Action)
	}
	limits, maker := definition.Spec.Authority.Grants, spec.Stamp.By.Username
	switch {
	case limits == nil:
		return fmt.Errorf("ActionDefinition %s allows no grants; give it authority.grants", spec.Action)
	case spec.MaxUses > limits.MaxUses:
		return fmt.Errorf("spec.maxUses is past the definition's limit of %d", limits.MaxUses)
	case spec.ExpiresAt.Sub(w.now) > limits.MaxDuration.Or(0):
		return fmt.Errorf("spec.expiresAt is more than the definition's limit of %s after now, which is %s",
			limits.MaxDuration, w.now.Format(time.RFC3339))
	case maker == spec.Requester || strings.HasPrefix(maker, "system:"):
		return errors.New("spec.stamp.by.username must be a person, and not the requester")
	case grant.Status.Used < 0 || grant.Status.Used > spec.MaxUses:
		return errors.New("status.used must be from 0 to spec.maxUses")
	}
	return validate.Grant(grant, definition, around).All().ToAggregate()
}

// noteControls counts those that cover the case's tenant as read, and refuses one that nearly names its principal.
func (w *world) noteControls() error {
	for _, freeze := range w.coveringFreezes() {
		w.usage.objects.Insert(objectKey{freezeKind, freeze.Name})
		if err := w.checkRequesters(freeze.Spec.Match.Requesters...); err != nil {
			return w.mistakeIn("ActionFreeze/"+freeze.Name, err)
		}
	}
	for _, grant := range w.grants {
		if grant.Namespace != w.tenant {
			continue
		}
		w.usage.objects.Insert(objectKey{grantKind, grant.Name})
		if err := w.checkRequesters(grant.Spec.Requester); err != nil {
			return w.mistakeIn("ActionGrant/"+grant.Name, err)
		}
	}
	return nil
}

func (w *world) checkRequesters(names ...string) error {
	own := w.principal.Username
	if slices.Contains(names, own) {
		return nil
	}
	for _, name := range names {
		if spelling.Typo(name, own) || strings.HasSuffix(own, ":"+strings.ReplaceAll(name, "/", ":")) {
			return fmt.Errorf("the requester %q is nearly the case's principal; did you mean %q?", name, own)
		}
	}
	return nil
}

func (w *world) coveringFreezes() []v1alpha1.ActionFreeze {
	return slices.DeleteFunc(slices.Clone(w.freezes), func(freeze v1alpha1.ActionFreeze) bool {
		return freeze.Namespace != w.tenant && freeze.Namespace != config.DefaultNamespace
	})
}

func (w *world) Freezes(context.Context, string) ([]v1alpha1.ActionFreeze, error) {
	return w.coveringFreezes(), nil
}

// Grants were all made under the rules as the case has them.
func (w *world) Grants(ctx context.Context, tenant, action string) (grants []v1alpha1.ActionGrant, _ error) {
	given, err := w.TenantLabels(ctx, tenant)
	tenantLabels := labels.Merge(labels.Set{corev1.LabelMetadataName: tenant}, given)
	for _, grant := range w.grants {
		if grant.Namespace == tenant && grant.Spec.Action == action {
			grant.Spec.Terms = new(policy.GrantTermsOf(w.definition(action), w.policies, tenantLabels))
			grant.Status.Uses = make([]v1alpha1.GrantUse, max(int(grant.Status.Used), len(grant.Status.Uses)))
			grants = append(grants, grant)
		}
	}
	return grants, err
}

// GrantStands takes every maker to hold `approve`, since a test knows no RBAC.
func (w *world) GrantStands(context.Context, *v1alpha1.ActionGrant, v1alpha1.Principal) (bool, error) {
	return true, nil
}
