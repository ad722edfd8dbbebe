package policy

import (
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/safetext"
)

// GapRule asks for a review of a request that was unfinished in a gap in the cluster's records, noticed at a time.
func GapRule(request string, noticed time.Time) v1alpha1.MatchedRule {
	return v1alpha1.MatchedRule{
		Source: v1alpha1.SourceRepeat, Owner: request, Name: v1alpha1.RuleRollback, Level: v1alpha1.LevelReview,
		Message: "This request may already have been sent: the cluster may have lost records from before " +
			noticed.UTC().Format(time.RFC3339) + ". Check at the provider first, since approving sends it.",
	}
}

// FollowsGap reports whether an authority was asked for after any such gap.
func FollowsGap(need *v1alpha1.Authority) bool {
	return need != nil && slices.ContainsFunc(need.Rules, func(rule v1alpha1.MatchedRule) bool {
		return rule.Source == v1alpha1.SourceRepeat && rule.Name == v1alpha1.RuleRollback
	})
}

// AfterGap adds GapRule to a verdict that has no Stop, and puts the warning in the summary. That changes the digest:
// a signed decision from the lost time may be delivered again, and must not fit.
func (v *Verdict) AfterGap(request string, noticed time.Time) {
	asked := v1alpha1.Authority{
		Level: v1alpha1.LevelReview, Approvals: 1, Rules: []v1alpha1.MatchedRule{GapRule(request, noticed)},
	}
	v.Authority = new(Stricter(asked, *v.Authority))

	view, subject := *v.View, *v.Subject
	view.Summary = "May already have been sent, before " + noticed.UTC().Format(time.RFC3339) + ": " + view.Summary
	if len(view.Summary) > v1alpha1.MaxEffectBytes {
		// A rune has at most four bytes.
		view.Summary = safetext.Clip(view.Summary, v1alpha1.MaxEffectBytes/4-1)
	}
	// It hashed before, and only a string has changed.
	subject.ViewHash, _ = binding.Hash(view)
	v.View, v.Subject = &view, &subject
}
