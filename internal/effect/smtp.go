package effect

import (
	"cmp"
	"encoding/json"
	"html"
	"net"
	"net/mail"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/status"
)

// smtpKind is a mail that is handed to a relay.
type smtpKind struct{}

func (smtpKind) Name() string { return "smtp" }

func (smtpKind) connection(spec v1alpha1.ProviderSpec) *Connection {
	relay := spec.SMTP
	if relay == nil {
		return nil
	}
	tls := ptr.Deref(relay.TLS, v1alpha1.TLS{})
	connection := &Connection{
		Endpoint: "smtp://" + RelayAddress(relay), Timeout: relay.Timeout,
		Auth: v1alpha1.HTTPAuth{Basic: relay.Auth}, TLS: tls,
		account: struct {
			Login       *v1alpha1.PasswordAuth      `json:"login,omitempty"`
			OAuth2      *v1alpha1.SMTPOAuth2        `json:"oauth2,omitempty"`
			Certificate *v1alpha1.ClientCertificate `json:"certificate,omitempty"`
		}{relay.Auth, relay.OAuth2, tls.ClientCertificate},
	}
	if relay.Security == v1alpha1.SMTPTLS {
		connection.Endpoint = "smtps://" + RelayAddress(relay)
	}
	if relay.OAuth2 != nil {
		connection.Auth.OAuth2 = &relay.OAuth2.OAuth2Auth
	}
	return connection
}

// RelayAddress is the host and port that a mail is bound to, and handed to.
func RelayAddress(relay *v1alpha1.SMTPProvider) string {
	defaultPort := 587
	if relay.Security == v1alpha1.SMTPTLS {
		defaultPort = 465
	}
	return net.JoinHostPort(relay.Host, strconv.Itoa(cmp.Or(int(relay.Port), defaultPort)))
}

func (smtpKind) validateProvider(spec v1alpha1.ProviderSpec, path *field.Path) field.ErrorList {
	relay := spec.SMTP
	errs := validateTimeout(relay.Timeout, path.Child("timeout"))
	forbid := func(path *field.Path, why string) { errs = append(errs, field.Forbidden(path, why)) }
	errs = append(errs, validateHost(relay.Host, path.Child("host"))...)
	if relay.EHLOName != "" && len(validation.IsFullyQualifiedDomainName(path, canonicalHost(relay.EHLOName))) > 0 {
		forbid(path.Child("ehloName"), "must be a fully qualified name, such as gate.example.com")
	}
	if login, at := relay.OAuth2, path.Child("oauth2"); login != nil {
		errs = append(errs, ValidateURL(login.TokenURL, relay.AllowInsecure, at.Child("tokenURL"))...)
		if relay.Auth != nil {
			forbid(at, "set at most one of auth and oauth2")
		}
		if strings.ContainsFunc(login.Username, unicode.IsControl) {
			forbid(at.Child("username"), "must be one line of text")
		}
	}
	unencrypted := relay.Security == v1alpha1.SMTPNone
	if unencrypted && !relay.AllowInsecure && !isLocal(relay.Host) {
		forbid(path.Child("security"), "None "+onlyLocal+": use StartTLS or TLS, or set allowInsecure")
	}
	if unencrypted && relay.TLS != nil {
		forbid(path.Child("tls"), "has no effect with security None")
	}
	return errs
}

func (smtpKind) findProviderCredentials(search *credentialSearch, spec v1alpha1.ProviderSpec) {
	if relay := spec.SMTP; relay != nil && relay.OAuth2 != nil {
		path := field.NewPath("spec", "smtp", "oauth2")
		search.text(path.Child("username"), relay.OAuth2.Username)
		search.grant(path, &relay.OAuth2.OAuth2Auth)
	}
}

// findCredentials finds none, since a mail has no field that authenticates it.
func (smtpKind) findCredentials(*credentialSearch, v1alpha1.ActionDefinitionSpec) {}

func (smtpKind) call(spec v1alpha1.ActionDefinitionSpec) *Call {
	if spec.Effect.SMTP == nil {
		return nil
	}
	return &Call{Protocol: SMTP, Provider: spec.Effect.SMTP.Provider}
}

func (smtpKind) validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	template, path := spec.Effect.SMTP, path.Child("smtp")
	l.Template(path.Child("provider"), template.Provider, InRequests)
	validateTemplates(l, path, map[string]string{
		"from": template.From, "replyTo": template.ReplyTo,
		"subject": template.Subject, "text": template.Text, "html": template.HTML,
	}, inEffects)
	validateTree(l, path.Child("to"), template.To, inEffects)
	validateTree(l, path.Child("cc"), template.CC, inEffects)
	validateTree(l, path.Child("bcc"), template.BCC, inEffects)
	if template.To == nil && template.CC == nil && template.BCC == nil {
		l.Add(field.Required(path.Child("to"), "a mail needs a recipient"))
	}
	if template.Text == "" && template.HTML == "" {
		l.Add(field.Required(path.Child("text"), "a mail needs text or html"))
	}
}

func (smtpKind) render(r renderer, into *v1alpha1.RenderedEffect) error {
	template := r.Definition.Spec.Effect.SMTP
	if template == nil {
		return nil
	}
	escapeHTML := func(text string) (string, error) { return html.EscapeString(text), nil }
	rendered := &v1alpha1.RenderedMail{Provider: r.Provider.Name, Relay: Endpoint(r.Provider)}
	var errs [8]error
	rendered.From, errs[0] = r.Scope.Text(template.From)
	rendered.ReplyTo, errs[1] = r.optionalText(template.ReplyTo)
	rendered.To, errs[2] = r.addresses(template.To)
	rendered.CC, errs[3] = r.addresses(template.CC)
	rendered.BCC, errs[4] = r.addresses(template.BCC)
	rendered.Subject, errs[5] = r.Scope.Text(template.Subject)
	rendered.Text, errs[6] = r.optionalText(template.Text)
	rendered.HTML, errs[7] = r.Scope.Escaped(template.HTML, escapeHTML)
	into.SMTP = rendered
	if err := cmp.Or(errs[:]...); err != nil || r.redacted {
		return err
	}
	return checkMail(rendered)
}

func (r renderer) optionalText(template string) (string, error) {
	value, err := r.Scope.Value(template)
	return strings.Join(textsOf(value), ", "), err
}

// addresses takes one template or a list of them, each of which may give a list.
func (r renderer) addresses(template *v1alpha1.JSON) (addresses []string, err error) {
	if template == nil {
		return nil, nil
	}
	value, err := renderTree(r.Scope, template.Raw)
	for _, item := range itemsOf(value) {
		addresses = append(addresses, textsOf(item)...)
	}
	return addresses, err
}

// encodedWord is the start of RFC 2047 text, which a mail program decodes after the approver has read it.
var encodedWord = regexp.MustCompile(`=\?[^?]*\?[bBqQ]\?`)

// checkMail names the field and never the value, which may be withheld.
func checkMail(rendered *v1alpha1.RenderedMail) error {
	const lineBreaks = "\r\n\x00"
	switch {
	case len(rendered.To)+len(rendered.CC)+len(rendered.BCC) == 0:
		return deny.InvalidEffect("the mail has no recipient")
	case strings.ContainsAny(rendered.Subject, lineBreaks):
		return deny.InvalidEffect("the subject holds a line break")
	case encodedWord.MatchString(rendered.Subject):
		return deny.InvalidEffect("the subject holds an encoded word (=?…?=), " +
			"which its reader would see as other text; write the text itself")
	}
	check := func(name string, addresses ...string) error {
		for i, address := range addresses {
			_, err := mail.ParseAddress(address)
			if err != nil || strings.ContainsAny(address, lineBreaks) || encodedWord.MatchString(address) {
				return deny.InvalidEffect("%s[%d] is not one mail address", name, i)
			}
		}
		return nil
	}
	return cmp.Or(check("from", rendered.From), check("replyTo", cmp.Or(rendered.ReplyTo, rendered.From)),
		check("to", rendered.To...), check("cc", rendered.CC...), check("bcc", rendered.BCC...))
}

func (smtpKind) plan(r renderer, plain, _ v1alpha1.RenderedEffect, into *Plan) error {
	if plain.SMTP != nil {
		part := Part{Name: "mail through " + r.Provider.Name, Provider: Identity(r.Provider), Mail: plain.SMTP}
		into.Parts = append(into.Parts, part)
	}
	return nil
}

func (smtpKind) applies(part Part) bool { return part.Mail != nil }

// mailReceipt is the evidence that a relay took a mail. That is acceptance, not delivery.
type mailReceipt struct {
	// MessageID is the mail's Message-ID, without the angle brackets.
	MessageID string `json:"messageID"`
	// Response is the text of the relay's 250, which often holds its queue ID.
	Response string `json:"response"`
}

// Classify takes a 250 to the mail's final dot as a Reply with the relay's text and the header message-id.
// Any other Reply is the refusal of a command, and its Status is 0 if the connection broke before the mail was written.
func (smtpKind) Classify(x Exchange) Answer {
	const accepted, loginRequired = 250, 530
	switch {
	case x.NotSent:
		return x.answer(v1alpha1.ResultNotApplied, "No session with the relay: %v", x.Err)
	case x.Reply == nil:
		return x.answer(v1alpha1.ResultUnknown, "The mail was written, but the relay did not say whether it took it.")
	case x.Reply.Status == accepted && x.Err == nil:
		answer := x.answer(v1alpha1.ResultApplied, "The relay accepted the mail.")
		raw, _ := json.Marshal(mailReceipt{ // It holds only strings, so it encodes.
			MessageID: x.Plan.Scrub(x.Reply.Headers["message-id"], nil),
			Response:  status.Text(x.Plan.Scrub(string(x.Reply.Body), x.Credentials)),
		})
		answer.Evidence.Receipt = &runtime.RawExtension{Raw: raw}
		return answer
	case x.Reply.Status == loginRequired: // Like HTTP's 401, it says nothing about the mail itself.
		return x.answer(v1alpha1.ResultNotApplied, "The relay wants a login: %v", x.Err)
	case x.Reply.Status >= 500:
		return x.answer(v1alpha1.ResultRejected, "The relay refused the mail, and nobody got it: %v", x.Err)
	default:
		return x.answer(v1alpha1.ResultNotApplied, "The relay did not take the mail for now: %v", x.Err)
	}
}

func (smtpKind) describe(rendered v1alpha1.RenderedEffect) []Step {
	sent := rendered.SMTP
	if sent == nil {
		return nil
	}
	fields := slices.DeleteFunc([]Field{
		{"from", sent.From}, {"to", strings.Join(sent.To, "\n")}, {"cc", strings.Join(sent.CC, "\n")},
		{"bcc", strings.Join(sent.BCC, "\n")}, {"replyTo", sent.ReplyTo},
		{"subject", sent.Subject}, {"text", sent.Text}, {"html", sent.HTML},
	}, func(field Field) bool { return field.Text == "" })
	return []Step{{Title: "Mail by " + sent.Relay, Plain: "Send an email", Provider: sent.Provider, Fields: fields}}
}

// HTMLOf returns the HTML that an effect would show to its recipients, if it has any.
func HTMLOf(rendered v1alpha1.RenderedEffect) string {
	return ptr.Deref(rendered.SMTP, v1alpha1.RenderedMail{}).HTML
}

func (smtpKind) omit(rendered *v1alpha1.RenderedEffect, detail Detail) {
	switch sent := rendered.SMTP; {
	case sent == nil:
	case detail == ProviderName:
		sent.Provider = ""
	case detail == Content:
		sent.Subject, sent.Text, sent.HTML = "", "", ""
	case detail == HTML:
		sent.HTML = ""
	case detail == Order:
		slices.Sort(sent.To)
		slices.Sort(sent.CC)
		slices.Sort(sent.BCC)
	}
}
