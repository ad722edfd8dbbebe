package policy

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

func (l *linter) effect(path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	effect := spec.Effect
	l.positive(path.Child("settleAfter"), effect.SettleAfter)
	l.template(path.Child("holdKey"), effect.HoldKey, inRequests)
	switch {
	case effect.HTTP != nil && effect.SMTP != nil:
		l.errs = append(l.errs, field.Forbidden(path.Child("smtp"), "an effect makes at most one outside call"))
	case effect.HTTP != nil:
		l.call(path.Child("http"), effect.HTTP)
	case effect.SMTP != nil:
		l.mail(path.Child("smtp"), effect.SMTP)
	case len(effect.Changes) == 0:
		l.errs = append(l.errs, field.Required(path, "one of http, smtp and changes"))
	}
	// Policies and refusal memory trust that a Read changes nothing.
	if spec.Impact == v1alpha1.ImpactRead && (effect.SMTP != nil || len(effect.Changes) > 0) {
		l.errs = append(l.errs, field.Forbidden(path, "an action of impact Read can't send mail or make changes"))
	}
	if call := effect.HTTP; call != nil && spec.Impact == v1alpha1.ImpactRead {
		l.readMethod(path.Child("http", "method"), call)
	}
	changed := map[string]bool{}
	for i, change := range effect.Changes {
		l.change(path.Child("changes").Index(i), change, spec.Targets, changed)
	}
}

// readMethod catches a write that was copied from a read: it would be resent after a lost reply, and have no twins.
func (l *linter) readMethod(path *field.Path, call *v1alpha1.HTTPEffect) {
	switch {
	case slices.Contains([]string{"", "GET"}, call.Method):
	case slices.Contains([]string{"PUT", "PATCH", "DELETE"}, call.Method):
		l.refuse(path, call.Method, "changes something, so the impact must be Write or Destructive, not Read")
	case call.Repeatable == nil:
		l.refuse(path, call.Method, "would be sent again freely, since the impact is Read; "+
			"set the impact to Write, or `repeatable: true` if this POST only reads")
	}
}

func (l *linter) call(path *field.Path, call *v1alpha1.HTTPEffect) {
	onReply := with(inEffects, expr.Response)
	l.template(path.Child("provider"), call.Provider, inRequests)
	l.request(path, call.HTTPRequest, inEffects)
	l.replyRules(path, call.ReplyRules, onReply)
	l.templates(path.Child("receipt"), call.Receipt, onReply)
	if call.Result != nil {
		l.tree(path.Child("result"), call.Result.Raw, onReply)
	}
	if lookup := call.Lookup; lookup != nil {
		at := path.Child("lookup")
		l.request(at, lookup.HTTPRequest, inEffects)
		l.condition(at.Child("appliedWhen"), lookup.AppliedWhen, onReply)
		l.condition(at.Child("absentWhen"), lookup.AbsentWhen, onReply)
		l.templates(at.Child("receipt"), lookup.Receipt, onReply)
		if !slices.Contains([]string{"", "GET", "POST"}, lookup.Method) {
			l.errs = append(l.errs, field.NotSupported(at.Child("method"), lookup.Method, []string{"GET", "POST"}))
		}
	}
}

// TransportHeader reports whether a header chooses the host, frames the message or is meant for a proxy. No manifest may set one.
func TransportHeader(name string) bool {
	return slices.Contains([]string{
		"host", "connection", "content-length", "transfer-encoding", "te", "trailer", "upgrade", "expect", "proxy-authorization",
	}, strings.ToLower(name))
}

func (l *linter) request(path *field.Path, request v1alpha1.HTTPRequest, variables []string) {
	l.path(path.Child("path"), request.Path, variables)
	l.templates(path.Child("query"), request.Query, variables)
	l.templates(path.Child("headers"), request.Headers, variables)
	for _, name := range slices.Sorted(maps.Keys(request.Headers)) {
		if !httpguts.ValidHeaderFieldName(name) || TransportHeader(name) || strings.EqualFold(name, "Authorization") {
			l.refuse(path.Child("headers", name), name, "is not a header that an action may set")
		}
	}
	switch {
	case request.JSON != nil && request.Form != nil:
		l.errs = append(l.errs, field.Forbidden(path.Child("form"), "a request has json or form, not both"))
	case request.JSON != nil:
		l.tree(path.Child("json"), request.JSON.Raw, variables)
	case request.Form != nil:
		l.tree(path.Child("form"), request.Form.Raw, variables)
	}
}

func (l *linter) path(path *field.Path, template string, variables []string) {
	l.template(path, template, variables)
	segments, _ := expr.Parse(template)
	var outline strings.Builder
	for _, segment := range segments {
		if segment.IsExpression {
			segment.Text = "x"
		}
		outline.WriteString(segment.Text)
	}
	literal, err := url.PathUnescape(outline.String())
	if len(segments) > 0 && (err != nil || !strings.HasPrefix(template, "/") || Climbs(literal) || strings.ContainsAny(outline.String(), "?# \t\r\n")) {
		l.refuse(path, template, "must begin with / and have no .., space, ? or #; parameters go in query")
	}
}

func (l *linter) replyRules(path *field.Path, rules v1alpha1.ReplyRules, variables []string) {
	l.condition(path.Child("appliedWhen"), rules.AppliedWhen, variables)
	l.condition(path.Child("notAppliedWhen"), rules.NotAppliedWhen, variables)
	l.condition(path.Child("rejectedWhen"), rules.RejectedWhen, variables)
	l.prose(path.Child("errorMessage"), rules.ErrorMessage, variables)
}

func (l *linter) mail(path *field.Path, mail *v1alpha1.SMTPEffect) {
	l.template(path.Child("provider"), mail.Provider, inRequests)
	l.templates(path, map[string]string{"from": mail.From, "replyTo": mail.ReplyTo, "subject": mail.Subject, "text": mail.Text, "html": mail.HTML}, inEffects)
	for i, addresses := range []*v1alpha1.JSON{mail.To, mail.CC, mail.BCC} {
		if addresses != nil {
			l.tree(path.Child([]string{"to", "cc", "bcc"}[i]), addresses.Raw, inEffects)
		}
	}
	if mail.To == nil && mail.CC == nil && mail.BCC == nil {
		l.errs = append(l.errs, field.Required(path.Child("to"), "a mail needs a recipient"))
	}
	if mail.Text == "" && mail.HTML == "" {
		l.errs = append(l.errs, field.Required(path.Child("text"), "a mail needs text or html"))
	}
}

func (l *linter) change(path *field.Path, change v1alpha1.Change, roles []v1alpha1.TargetRole, changed map[string]bool) {
	ways := []bool{change.Merge != nil, change.Strategic != nil, change.Delete, change.Create != nil, change.HTTP != nil}
	if len(slices.DeleteFunc(ways, func(set bool) bool { return !set })) != 1 {
		l.errs = append(l.errs, field.Required(path, "exactly one of merge, strategic, delete, create and http"))
		return
	}
	if change.Create != nil {
		var created metav1.TypeMeta
		_ = json.Unmarshal(change.Create.Raw, &created) // What doesn't decode is refused as an empty kind.
		l.kind(path.Child("create"), created.APIVersion, created.Kind)
		l.tree(path.Child("create"), change.Create.Raw, inEffects)
		if change.Target != "" {
			l.errs = append(l.errs, field.Forbidden(path.Child("target"), "create has no target"))
		}
		return
	}
	at := slices.IndexFunc(roles, func(role v1alpha1.TargetRole) bool { return role.Role == change.Target })
	variables := with(inEffects, expr.Target)
	if at < 0 {
		var names []string
		for _, role := range roles {
			names = append(names, role.Role)
		}
		l.refuse(path.Child("target"), change.Target, "is not a target's role; %s", spelling.Hint(change.Target, names))
		return
	}
	l.target = l.targetShape(roles[at])
	switch {
	case (change.HTTP != nil) != (roles[at].HTTP != nil):
		l.refuse(path.Child("target"), change.Target, "an http change needs an http target, and any other a Kubernetes target")
	case changed[change.Target] && change.HTTP == nil:
		l.refuse(path.Child("target"), change.Target, "an effect changes an object once; put both patches in one change")
	case change.HTTP != nil:
		l.request(path.Child("http"), change.HTTP.HTTPRequest, variables)
		l.replyRules(path.Child("http"), change.HTTP.ReplyRules, with(variables, expr.Response))
	case change.Merge != nil:
		l.tree(path.Child("merge"), change.Merge.Raw, variables)
	case change.Strategic != nil:
		l.tree(path.Child("strategic"), change.Strategic.Raw, variables)
	}
	changed[change.Target] = true
}
