package smtp

import (
	"errors"
	"strings"

	"github.com/wneessen/go-mail"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// compose builds a mail and its Message-ID. Its errors name a field and never its value, which may be withheld.
func compose(rendered *v1alpha1.RenderedMail, key string) (message *mail.Msg, id string, err error) {
	message = mail.NewMsg(mail.WithNoDefaultUserAgent())
	switch {
	case message.From(rendered.From) != nil:
		return nil, "", errors.New("from is not one address")
	case message.To(rendered.To...) != nil, message.Cc(rendered.CC...) != nil, message.Bcc(rendered.BCC...) != nil:
		return nil, "", errors.New("a recipient is not one address")
	case len(rendered.To)+len(rendered.CC)+len(rendered.BCC) == 0:
		return nil, "", errors.New("it has no recipient")
	case rendered.ReplyTo != "" && message.ReplyTo(rendered.ReplyTo) != nil:
		return nil, "", errors.New("replyTo is not one address")
	case strings.ContainsAny(rendered.Subject, "\r\n"):
		return nil, "", errors.New("the subject is not one line")
	}
	message.Subject(rendered.Subject)

	sender := message.GetFrom()[0].Address
	id = key + sender[strings.LastIndexByte(sender, '@'):]
	message.SetMessageIDWithValue(id)

	if rendered.Text == "" && rendered.HTML != "" {
		message.SetBodyString(mail.TypeTextHTML, rendered.HTML)
		return message, id, nil
	}
	message.SetBodyString(mail.TypeTextPlain, rendered.Text)
	if rendered.HTML != "" {
		message.AddAlternativeString(mail.TypeTextHTML, rendered.HTML)
	}
	return message, id, nil
}
