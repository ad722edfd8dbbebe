// Package levels orders the levels of authority.
package levels

import (
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// All has the laxest level first.
var All = []v1alpha1.Level{
	v1alpha1.LevelAutonomous, v1alpha1.LevelNotify, v1alpha1.LevelReview,
	v1alpha1.LevelQuorum, v1alpha1.LevelHumanOnly, v1alpha1.LevelForbidden,
}

// Approvals is how many people each level asks for at least.
var Approvals = map[v1alpha1.Level]int32{v1alpha1.LevelReview: 1, v1alpha1.LevelQuorum: 2, v1alpha1.LevelHumanOnly: 1}

// Rank is a level's index in All. A level that isn't known counts as Forbidden.
func Rank(level v1alpha1.Level) int {
	if at := slices.Index(All, level); at >= 0 {
		return at
	}
	return len(All) - 1
}

// Below reports whether a is laxer than b.
func Below(a, b v1alpha1.Level) bool { return Rank(a) < Rank(b) }
