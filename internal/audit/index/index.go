// Package index says what lists search, filter and count a request by. The inbox and the archive share it, so that a
// request is found in the same way wherever it is kept.
package index

import (
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// MaxMessage is how many characters of a message or a receipt a list keeps.
	MaxMessage = 240
	// maxPerson keeps a Basis within what PostgreSQL can index.
	maxPerson = 253
)

// The kinds of authority that a request can run on.
const (
	ByPeople = "people"
	ByGrant  = "grant"
	ByRule   = "rule"
)

// Basis is whose authority a request ran on. The zero one is for a request that never ran.
type Basis struct {
	Kind   string `json:"kind"`
	Action string `json:"action"`
	// Name is the grant's or the rule's, and is empty for an action's default level. By made the grant.
	Name string `json:"name,omitempty"`
	By   string `json:"by,omitempty"`
}

// BasisOf also says when the request was first sent.
func BasisOf(operation *v1alpha1.Operation) (Basis, time.Time) {
	spec, status := operation.Spec, operation.Status
	appliedNothing := status.Phase.Final() && status.Phase != v1alpha1.PhaseConfirmed &&
		status.Phase != v1alpha1.PhasePartial
	if len(status.Attempts) == 0 || appliedNothing {
		return Basis{}, time.Time{}
	}
	found := Basis{Kind: ByRule, Action: spec.Origin.Action}
	switch {
	case spec.Grant != nil:
		found.Kind, found.Name, found.By = ByGrant, spec.Grant.Name, safetext.Clip(spec.Grant.By, maxPerson)
	case len(spec.Decisions) > 0:
		found.Kind = ByPeople
	case spec.Authority != nil && len(spec.Authority.Rules) > 0:
		// The definition's come first, and only they can let a request run.
		found.Name = spec.Authority.Rules[0].Name
	}
	return found, status.Attempts[0].StartedAt.Time
}

// Notice reports whether a request went ahead unreviewed, on condition that people are told.
func Notice(operation *v1alpha1.Operation) bool {
	need, status := operation.Spec.Authority, operation.Status
	neverSent := operation.Spec.Closed != nil || status.Phase.Final() && len(status.Attempts) == 0
	return need != nil && need.Level == v1alpha1.LevelNotify && !neverSent
}

// Searched is what a search looks in, for a record of any kind.
type Searched struct {
	Tenant, Request, Action, Requester string
	Summary, Message                   string
	Claim                              *v1alpha1.Provenance
	Subject                            *v1alpha1.Subject
	More                               []string
}

// Text matches a search if it contains each of the search's Words.
func (s Searched) Text() string {
	claim := ptr.Deref(s.Claim, v1alpha1.Provenance{})
	parts := []string{
		s.Tenant + "/" + s.Request, s.Action, s.Requester, ShortName(s.Requester), safetext.Rejoined(s.Summary),
		safetext.Clip(s.Message, MaxMessage), claim.Agent, claim.Model, claim.RunID,
	}
	for _, target := range ptr.Deref(s.Subject, v1alpha1.Subject{}).Targets {
		parts = append(parts, target.Name)
	}
	return fold(strings.Join(append(parts, s.More...), " "))
}

// Words splits a search.
func Words(search string) []string {
	return slices.Compact(slices.Sorted(strings.FieldsSeq(fold(search))))
}

// fold also replaces what PostgreSQL can't store: a NUL and, in ToLower, bytes that are not UTF-8.
func fold(text string) string { return strings.ReplaceAll(strings.ToLower(text), "\x00", "\ufffd") }

// Text is what a search looks in, for a request that has an Operation.
func Text(operation *v1alpha1.Operation) string {
	spec, status := operation.Spec, operation.Status
	more := []string{spec.Key}
	if grant := spec.Grant; grant != nil {
		more = append(more, grant.Name, grant.By)
	}
	for _, freeze := range slices.Concat(spec.Freezes, status.Freezes) {
		more = append(more, freeze.Name)
	}
	for _, decision := range spec.Decisions {
		more = append(more, decision.Approver)
	}
	for _, finding := range status.Findings {
		more = append(more, finding.By)
	}
	if found := spec.Resolution; found != nil && found.Stamp != nil {
		more = append(more, found.Stamp.By.Username)
	}
	if lift := spec.Lift; lift != nil && lift.Stamp != nil {
		more = append(more, lift.Stamp.By.Username)
	}
	if status.Receipt != nil {
		more = append(more, safetext.Clip(string(status.Receipt.Raw), MaxMessage))
	}
	return Searched{
		Tenant: operation.Namespace, Request: operation.Name, Action: spec.Origin.Action,
		Requester: spec.Origin.Principal.Username, Summary: ptr.Deref(spec.View, v1alpha1.View{}).Summary,
		Message: status.Message, Claim: spec.Origin.Provenance, Subject: spec.Subject, More: more,
	}.Text()
}

// ShortName shortens a ServiceAccount's user name to namespace/name.
func ShortName(username string) string {
	if account, ok := strings.CutPrefix(username, "system:serviceaccount:"); ok {
		return strings.Replace(account, ":", "/", 1)
	}
	return username
}
