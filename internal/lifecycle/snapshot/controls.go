package snapshot

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/store/grants"
)

func (s *Snapshot) Freezes(ctx context.Context, tenant string) (all []v1alpha1.ActionFreeze, _ error) {
	for _, namespace := range slices.Compact([]string{tenant, s.Namespace}) {
		dependency := Dependency{Subject: Freezes, Namespace: namespace}
		found, err := once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) ([]v1alpha1.ActionFreeze, error) {
			var list v1alpha1.ActionFreezeList
			err := s.Reader().List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
			return list.Items, err
		})
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func (s *Snapshot) Grants(ctx context.Context, tenant, action string) ([]v1alpha1.ActionGrant, error) {
	dependency := Dependency{Subject: Grants, Namespace: tenant, Name: action}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) ([]v1alpha1.ActionGrant, error) {
		return grants.For(ctx, s.Reader(), tenant, action)
	})
}

func (s *Snapshot) GrantStands(
	ctx context.Context, grant *v1alpha1.ActionGrant, requester v1alpha1.Principal,
) (bool, error) {
	// The generation keeps an answer about a sealed spec from standing for one that was edited behind admission.
	dependency := Dependency{Subject: grantCheck, Name: fmt.Sprint(grant.UID, " ", grant.Generation)}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) (bool, error) {
		return s.Sources.Grants.Stands(ctx, grant, requester, !s.live)
	})
}
