package policy

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/mail"
	"regexp"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
)

func (r renderer) mail(provider *v1alpha1.Provider, template *v1alpha1.SMTPEffect) (*v1alpha1.RenderedMail, error) {
	rendered := &v1alpha1.RenderedMail{Provider: provider.Name, Relay: effects.Endpoint(provider)}
	var errs [8]error
	rendered.From, errs[0] = r.scope.Text(template.From)
	rendered.ReplyTo, errs[1] = r.optionalText(template.ReplyTo)
	rendered.To, errs[2] = r.addresses(template.To)
	rendered.CC, errs[3] = r.addresses(template.CC)
	rendered.BCC, errs[4] = r.addresses(template.BCC)
	rendered.Subject, errs[5] = r.scope.Text(template.Subject)
	rendered.Text, errs[6] = r.optionalText(template.Text)
	rendered.HTML, errs[7] = r.scope.Escaped(template.HTML, func(text string) (string, error) { return html.EscapeString(text), nil })
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	if err := checkMail(rendered); err != nil && !r.redacted {
		return nil, invalidEffect(err)
	}
	return rendered, nil
}

func (r renderer) optionalText(template string) (string, error) {
	value, err := r.scope.Value(template)
	return strings.Join(textsOf(value), ", "), err
}

// addresses takes one template or a list of them, each of which may give a list.
func (r renderer) addresses(template *v1alpha1.JSON) (addresses []string, err error) {
	if template == nil {
		return nil, nil
	}
	value, err := r.tree(template.Raw)
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		addresses = append(addresses, textsOf(item)...)
	}
	return addresses, err
}

// encodedWord is the start of RFC 2047 text, which a mail program decodes after the approver has read it.
var encodedWord = regexp.MustCompile(`=\?[^?]*\?[bBqQ]\?`)

// checkMail names the field and never the value, which may be withheld.
func checkMail(rendered *v1alpha1.RenderedMail) error {
	if len(rendered.To)+len(rendered.CC)+len(rendered.BCC) == 0 {
		return errors.New("the mail has no recipient")
	}
	if strings.ContainsAny(rendered.Subject, "\r\n\x00") {
		return errors.New("the subject holds a line break")
	}
	if encodedWord.MatchString(rendered.Subject) {
		return errors.New("the subject holds an encoded word (=?…?=), which its reader would see as other text; write the text itself")
	}
	var replyTo []string
	if rendered.ReplyTo != "" {
		replyTo = []string{rendered.ReplyTo}
	}
	for _, field := range []struct {
		name      string
		addresses []string
	}{{"from", []string{rendered.From}}, {"replyTo", replyTo}, {"to", rendered.To}, {"cc", rendered.CC}, {"bcc", rendered.BCC}} {
		for i, address := range field.addresses {
			if _, err := mail.ParseAddress(address); err != nil || strings.ContainsAny(address, "\r\n\x00") || encodedWord.MatchString(address) {
				return fmt.Errorf("%s[%d] is not one mail address", field.name, i)
			}
		}
	}
	return nil
}
