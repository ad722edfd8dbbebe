package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/safetext"
)

// Review writes all that an approver needs. What the gate vouches for comes last, nearest to the prompt.
func (p Page) Review(r *approver.Review) {
	approval := r.Approval
	subject, status := approval.Spec.Subject, approval.Status
	if subject == nil || approval.Spec.View == nil {
		p.Row("Approval", approval.Name)
		p.paintedRow("Status", sentences(string(status.Phase)+".", status.Message), p.phaseColour(string(status.Phase)))
		p.decisions(approval)
		p.verification(r)
		return
	}
	p.Headline(safetext.Rejoined(approval.Spec.View.Summary), p.Bold)
	if description := r.Description(); description != "" {
		p.Headline(approver.OneLine(description), unpainted)
	}
	for _, message := range r.Repeats() {
		fmt.Fprintln(p)
		p.paintedRow("Repeat", message, p.Red)
	}
	account, title := r.Account(), "What will happen"
	if status.Phase.Final() {
		title = "What was proposed"
	}
	p.account(title, account, "when the review opened")
	fmt.Fprintln(p)
	p.suggested(r)
	p.Row("Request", fmt.Sprintf("%s in %s, for %s", subject.Request, subject.Tenant, subject.Action))
	p.Row("Requester", subject.Requester)
	p.targets(subject.Targets)
	p.Row("Approval", fmt.Sprintf("%s, revision %d", approval.Name, subject.Revision))
	p.standing(r)
	if !status.Phase.Final() {
		p.Row("Expires", fromNow(subject.ExpiresAt.Time)+", at "+subject.ExpiresAt.UTC().Format(time.RFC3339))
	}
	p.rules(r.Authority)
	p.claim(approval.Spec.Origin)
	p.arguments(account.Arguments(r.Arguments))
	p.allowances(approval.Spec.View, r.Amendments)
	p.changes(r)
	p.decisions(approval)
	p.verification(r)
}

func (p Page) standing(r *approver.Review) {
	status := r.Approval.Status
	phase, standing, message := string(status.Phase), ".", status.Message
	switch ending := r.Overtaken(); {
	case ending != nil:
		phase, standing, message = string(ending.Phase), ". There is nothing left to review.", ending.Message
	case status.Reason == v1alpha1.ReasonDeclined:
		phase = "DECLINED"
	case status.Grant != "":
		standing = ", under grant " + status.Grant + ". Nobody approved it here."
	case !status.Phase.Final() || status.Phase == v1alpha1.ApprovalConsumed:
		standing = ", " + approver.Progress(r.Approval) + " approved."
	}
	p.paintedRow("Status", sentences(phase+standing, message), p.phaseColour(phase))
	p.paintedRow("Held back", r.HeldBack(), p.Yellow)
	if r.Overtaken() == nil {
		p.paintedRow("See now", r.Successor(), p.Yellow)
	}
}

func (p Page) targets(bound []v1alpha1.BoundTarget) {
	for _, target := range bound {
		p.Row("Target", fmt.Sprintf("%s %s, version %s", target.Kind, target.Name, target.Version))
	}
}

func explainRule(rule v1alpha1.MatchedRule) string {
	return fmt.Sprintf("%s, by %s", rule.Level, policy.Explain(rule))
}

func (p Page) rules(need v1alpha1.Authority) {
	p.heading("Why it needs review")
	for _, rule := range need.Rules {
		p.item(unpainted, "%s", explainRule(rule))
	}
	for _, requirement := range need.Approvers {
		if len(requirement.Groups) > 0 {
			p.item(unpainted, "%d of the approvers must be in %s.",
				requirement.Count, strings.Join(requirement.Groups, " or "))
		}
	}
}

func (p Page) claim(origin *v1alpha1.Origin) {
	if origin == nil || origin.Provenance == nil || *origin.Provenance == (v1alpha1.Provenance{}) {
		return
	}
	p.heading("The agent's claim (not verified)")
	claim := origin.Provenance
	for _, field := range []effect.Field{
		{Path: "agent", Text: claim.Agent}, {Path: "model", Text: claim.Model},
		{Path: "runID", Text: claim.RunID}, {Path: "reason", Text: claim.Reason},
	} {
		if field.Text != "" {
			p.field("  ", field)
		}
	}
}

func (p Page) allowances(shown *v1alpha1.View, amendments map[string]string) {
	if len(shown.Withheld) > 0 {
		p.heading("Withheld (sent, but never shown)")
	}
	for _, withheld := range shown.Withheld {
		switch withheld.Cause {
		case v1alpha1.WithheldBySchema:
			p.item(unpainted, "%s is declared a secret by the action.", withheld.Path)
		case v1alpha1.WithheldByKey:
			p.item(p.Yellow, "%s is named like a secret, but not declared one. It could hide any text.", withheld.Path)
		default:
			p.item(p.Yellow, "%s holds something like a credential, but is not declared a secret. It could hide any text.", withheld.Path)
		}
	}
	if len(shown.Amendable) > 0 {
		p.heading("May still be corrected")
	}
	for _, allowed := range shown.Amendable {
		p.item(p.Yellow, "The requester may change up to %d letters of %s, even after you approve; no digit, punctuation, link or address.",
			allowed.MaxEdits, allowed.Argument)
		if amended, set := amendments[allowed.Argument]; set {
			p.field("  ", effect.Field{Path: allowed.Argument + " now reads", Text: amended})
		}
	}
}

func (p Page) changes(r *approver.Review) {
	if r.Approval.Spec.Previous == "" && len(r.Approval.Spec.Differences) == 0 {
		return
	}
	p.heading("Changed since the first revision")
	for _, difference := range r.Approval.Spec.Differences {
		p.item(p.Yellow, "%s", difference)
	}
	if r.MissingRevisions > 0 {
		p.item(unpainted, "Earlier revisions that can no longer be compared line by line: %d.", r.MissingRevisions)
	}
	if r.Diff != "" {
		fmt.Fprintln(p)
	}
	for line := range strings.Lines(r.Diff) {
		paint := p.Dim
		switch line[0] {
		case '+':
			paint = p.Green
		case '-':
			paint = p.Red
		}
		p.hanging("  ", "       ", strings.TrimSuffix(line, "\n"), paint)
	}
}

func (p Page) decisions(approval *v1alpha1.Approval) {
	entries := approver.Decisions(approval)
	if len(entries) > 0 {
		p.heading("Decisions")
	}
	for _, entry := range entries {
		text, paint := fmt.Sprintf("%s: %s, %s ago", entry.Approver, entry.Verdict, ago(entry.Time.Time)), unpainted
		if entry.Acknowledged {
			text += ", accepting the withheld values unseen"
		}
		if entry.DeliveredBy != "" {
			text += ", delivered by " + entry.DeliveredBy
		}
		if !entry.Counted {
			text = sentences(fmt.Sprintf("%s. Does not count (%s).", text, entry.Reason), entry.Message)
			paint = p.Yellow
		}
		p.item(paint, "%s", text)
		if entry.Comment != "" {
			p.field("    ", effect.Field{Path: "comment", Text: entry.Comment})
		}
		p.Suggestion(entry)
	}
}

func (p Page) verification(r *approver.Review) {
	fmt.Fprintln(p)
	if !r.Verified {
		p.paintedRow("Verified", "NO: "+r.Problem+". It can't be approved.", p.Red)
		return
	}
	p.paintedRow("Verified", "The digest covers the targets, arguments and effect above.", p.Green)
	for _, name := range slices.Sorted(maps.Keys(r.Approval.Spec.View.ArgumentDigests)) {
		full, _ := r.Arguments[name].(string)
		text := fmt.Sprintf("All %d characters of %s match their SHA-256.", utf8.RuneCountInString(full), name)
		p.paintedRow("", text, p.Green)
	}
	for _, match := range r.Copies {
		text := "Your copy of " + match.Argument + " is identical."
		if !match.Exact {
			text = "Your copy of " + match.Argument + " matches, but for line ends or a byte-order mark."
		}
		p.paintedRow("", text, p.Green)
	}
	// Unwrapped, so that it can be copied.
	fmt.Fprintf(p, "%-*s%s\n", labelWidth, "Digest", safetext.Inert(r.Digest()))
}
