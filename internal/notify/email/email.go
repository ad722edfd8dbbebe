// Package email sends notifications as plain-text mail, through a Provider with an SMTP relay.
package email

import (
	"cmp"
	"context"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/smtp"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/safetext"
)

const subjectNameRunes = 64

type sender struct {
	spec  *v1alpha1.EmailChannel
	relay *smtp.Client
}

// New reads the credentials of the channel's Provider, which is nil if it doesn't exist.
func New(
	ctx context.Context, spec *v1alpha1.EmailChannel, provider *v1alpha1.Provider, credentials connector.Credentials,
) (notify.Sender, error) {
	switch {
	case provider == nil:
		return nil, notify.Failuref(v1alpha1.ReasonProviderMissing, "There is no Provider %s.", spec.Provider)
	case !smtp.IsRelay(provider):
		return nil, notify.Failuref(v1alpha1.ReasonInvalid, "Provider %s has no smtp relay.", spec.Provider)
	case provider.Spec.Suspend:
		return nil, notify.Failuref(v1alpha1.ReasonProviderUnavailable, "Provider %s is suspended.", spec.Provider)
	}
	relay, err := smtp.New(ctx, provider, credentials)
	return sender{spec, relay}, err
}

func (s sender) Send(ctx context.Context, message *notify.Message) error {
	answer := s.relay.Send(ctx, render(message, s.spec), message.ID())
	if answer.Result == v1alpha1.ResultApplied {
		return nil
	}
	return notify.Failuref(v1alpha1.ReasonDeliveryFailed, "%s", redact.Scrub(answer.Message, s.relay.Secrets()))
}

// render starts every line that may hold an agent's text with a label of ours, so that an agent can't forge a line.
func render(m *notify.Message, spec *v1alpha1.EmailChannel) *v1alpha1.RenderedMail {
	lines := []string{m.Headline(), ""}
	if m.Summary != "" {
		lines = append(lines, "Summary: "+notify.Plain(m.Summary))
	}
	lines = append(append(lines, m.Facts()...), "", m.Invitation()+":", cmp.Or(m.Link, m.Command()), "")
	name := notify.Plain(safetext.Clip(m.Subject(), subjectNameRunes))
	return &v1alpha1.RenderedMail{
		From: spec.From, To: spec.To, Text: strings.Join(lines, "\n"),
		// The request's name keeps mail programs from folding different requests into one thread.
		Subject: "[ActionGate] " + m.Headline() + " (" + name + ")",
	}
}
