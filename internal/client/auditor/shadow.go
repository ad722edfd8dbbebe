package auditor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/store/archive"
)

// ShadowQuery says which results of a shadow policy to report.
type ShadowQuery struct {
	// An empty Namespace means all of them.
	Policy, Namespace string
	// AllGenerations also counts the requests that were tried before the policy's last edit.
	AllGenerations bool
	Examples       int
	// Archive may be nil.
	Archive *archive.Store
}

// ShadowReport is what a shadow policy would have changed.
type ShadowReport struct {
	Policy string `json:"policy"`
	// Generation is the one that is counted, or 0 for all.
	Generation int64 `json:"generation,omitempty"`
	// Applied counts the requests that it was tried on, the first of them made at Since. Changed are among them.
	Applied int       `json:"applied"`
	Changed int       `json:"changed"`
	Since   time.Time `json:"since,omitzero"`
	// Totals has the most frequent first, and Examples the latest.
	Totals   []ShadowTotal   `json:"totals"`
	Examples []ShadowExample `json:"examples"`
	// Incomplete says what the report may lack.
	Incomplete []string `json:"incomplete,omitempty"`
}

// ShadowTotal counts the requests with one change and cause.
type ShadowTotal struct {
	Change   v1alpha1.ShadowChange `json:"change"`
	Cause    string                `json:"cause"`
	Requests int                   `json:"requests"`
}

// ShadowExample is one request that the policy was tried on.
type ShadowExample struct {
	Namespace string    `json:"namespace"`
	Request   string    `json:"request"`
	Action    string    `json:"action"`
	MadeAt    time.Time `json:"madeAt"`
	v1alpha1.ShadowResult
}

// Shadow reports on a policy from whichever the caller may read of policies, requests and Operations.
func Shadow(ctx context.Context, c client.Reader, query ShadowQuery) (*ShadowReport, error) {
	report := &ShadowReport{Policy: query.Policy, Totals: []ShadowTotal{}, Examples: []ShadowExample{}}
	gone, err := report.readPolicy(ctx, c)
	if err != nil {
		return nil, err
	}
	tried, err := report.readResults(ctx, c, query)
	if err != nil {
		return nil, err
	}
	if gone && len(tried) == 0 {
		return nil, fmt.Errorf("there is no ActionPolicy named %q; list them with `kubectl get actionpolicies`",
			query.Policy)
	}
	if report.Generation == 0 && len(tried) > 0 {
		report.Generation = tried[0].Generation
	}
	if query.AllGenerations {
		report.Generation = 0
	}
	report.count(tried, query.Examples)
	return report, nil
}

func (r *ShadowReport) lacks(format string, args ...any) {
	r.Incomplete = append(r.Incomplete, fmt.Sprintf(format, args...))
}

func (r *ShadowReport) readPolicy(ctx context.Context, c client.Reader) (gone bool, err error) {
	var policies v1alpha1.ActionPolicyList
	if err := c.List(ctx, &policies); apierrors.IsForbidden(err) {
		r.lacks("You may not list policies, so this one may not exist, or may have been edited since its last request.")
		return false, nil
	} else if err != nil {
		return false, err
	}
	ahead := 0
	for _, policy := range policies.Items {
		if policy.InShadow() && policy.Name < r.Policy {
			ahead++
		}
	}
	at := slices.IndexFunc(policies.Items, func(p v1alpha1.ActionPolicy) bool { return p.Name == r.Policy })
	switch {
	case at < 0:
		r.lacks("The policy has been deleted.")
	case !policies.Items[at].InShadow():
		r.lacks("The policy is enforced, and is tried only while it has mode: Shadow.")
	default:
		r.Generation = policies.Items[at].Generation
	}
	if ahead >= v1alpha1.MaxShadowResults {
		r.lacks("%d shadow policies come before it by name, and only %d are tried on one request.",
			ahead, v1alpha1.MaxShadowResults)
	}
	return at < 0, nil
}

// readResults lists the requests that the policy was tried on, the latest first.
func (r *ShadowReport) readResults(ctx context.Context, c client.Reader, query ShadowQuery) ([]ShadowExample, error) {
	namespace := query.Namespace
	// By name, since a request that is made again under an old one only mirrors that one's Operation.
	byName := map[types.NamespacedName]ShadowExample{}
	note := func(record client.Object, action string, made time.Time, results []v1alpha1.ShadowResult) {
		for _, result := range results {
			if key := client.ObjectKeyFromObject(record); result.Policy == r.Policy {
				byName[key] = ShadowExample{key.Namespace, key.Name, action, made.UTC(), result}
			}
		}
	}
	_, requestsErr := caller.Each(ctx, c, &v1alpha1.ActionRequestList{}, func(request *v1alpha1.ActionRequest) error {
		note(request, request.Spec.Action, request.CreationTimestamp.Time, request.Status.Shadow)
		return nil
	}, client.InNamespace(namespace))
	noteOperation := func(operation *v1alpha1.Operation) error {
		note(operation, operation.Spec.Origin.Action, operation.Spec.Origin.CreatedAt.Time, operation.Spec.Shadow)
		return nil
	}
	_, operationsErr := caller.Each(ctx, c, &v1alpha1.OperationList{}, noteOperation, client.InNamespace(namespace))
	switch {
	case apierrors.IsForbidden(requestsErr) && operationsErr == nil:
		r.lacks("You may not list ActionRequests, so those that still wait are missing.")
	case apierrors.IsForbidden(operationsErr) && requestsErr == nil:
		r.lacks("You may not list Operations, so messages and deleted requests are missing.")
	case requestsErr != nil || operationsErr != nil:
		return nil, cmp.Or(requestsErr, operationsErr)
	}
	if query.Archive != nil {
		r.readArchive(ctx, query, noteOperation)
	}
	tried := make([]ShadowExample, 0, len(byName))
	for _, example := range byName {
		tried = append(tried, example)
	}
	slices.SortFunc(tried, func(a, b ShadowExample) int {
		return cmp.Or(b.MadeAt.Compare(a.MadeAt), cmp.Compare(b.Generation, a.Generation),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Request, b.Request))
	})
	return tried, nil
}

// readArchive comes after the cluster, so that a request that is moving is not missed.
func (r *ShadowReport) readArchive(ctx context.Context, query ShadowQuery, note func(*v1alpha1.Operation) error) {
	erased := 0
	selection := archive.Selection{Tenant: query.Namespace, Containing: `"policy":"` + r.Policy + `"`}
	err := query.Archive.Each(ctx, selection, func(line *archive.Line) error {
		if !line.OwnsName {
			return nil
		}
		record, err := line.Record()
		if record == nil {
			erased++
			return err
		}
		return note(record.Operation())
	})
	if err != nil {
		r.lacks("Requests that have left the cluster may be missing, since the archive could not be read: %v", err)
	} else if erased > 0 {
		r.lacks("Erased records are left out, whether or not the policy was tried on them: %d.", erased)
	}
}

func (r *ShadowReport) count(tried []ShadowExample, examples int) {
	counts := map[ShadowTotal]int{}
	for _, one := range tried {
		if r.Generation != 0 && one.Generation != r.Generation {
			continue
		}
		r.Applied, r.Since = r.Applied+1, one.MadeAt
		if one.Change == v1alpha1.ShadowNone {
			continue
		}
		r.Changed++
		counts[ShadowTotal{Change: one.Change, Cause: one.Cause}]++
		if len(r.Examples) < examples {
			r.Examples = append(r.Examples, one)
		}
	}
	for total, requests := range counts {
		total.Requests = requests
		r.Totals = append(r.Totals, total)
	}
	slices.SortFunc(r.Totals, func(a, b ShadowTotal) int {
		return cmp.Or(cmp.Compare(b.Requests, a.Requests), cmp.Compare(a.Change, b.Change),
			cmp.Compare(a.Cause, b.Cause))
	})
	if others := len(tried) - r.Applied; others > 0 {
		r.lacks("Requests tried under another generation of the policy are left out: %d. Add --all-generations.", others)
	}
}
