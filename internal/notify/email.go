package notify

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/smtp"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/safetext"
)

const subjectNameRunes = 64

func newEmail(ctx context.Context, spec *v1alpha1.EmailChannel, providers client.Reader, credentials connector.Credentials) (Sender, error) {
	provider := &v1alpha1.Provider{}
	switch err := providers.Get(ctx, client.ObjectKey{Name: spec.Provider}, provider); {
	case apierrors.IsNotFound(err):
		return nil, failuref(v1alpha1.ReasonProviderMissing, "There is no Provider %s.", spec.Provider)
	case err != nil:
		return nil, err
	case provider.Spec.SMTP == nil:
		return nil, failuref(v1alpha1.ReasonInvalid, "Provider %s has no smtp relay.", spec.Provider)
	case provider.Spec.Suspend:
		return nil, failuref(v1alpha1.ReasonProviderUnavailable, "Provider %s is suspended.", spec.Provider)
	}
	relay, err := smtp.New(ctx, provider, credentials)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, message *Message) error {
		answer := relay.Send(ctx, message.mail(spec), message.ID())
		if answer.Result == v1alpha1.ResultApplied {
			return nil
		}
		return failuref(v1alpha1.ReasonDeliveryFailed, "%s", redact.Scrub(answer.Message, relay.Secrets()))
	}, nil
}

// mail is plain text, in which every line that an agent had a part in begins with the gate's own label.
func (m *Message) mail(spec *v1alpha1.EmailChannel) *v1alpha1.RenderedMail {
	lines := []string{m.headline(), ""}
	if m.Summary != "" {
		lines = append(lines, "Summary: "+plain(m.Summary))
	}
	next := m.Link
	if next == "" {
		next = m.command()
	}
	lines = append(append(lines, m.facts()...), "", wordings[m.Event].invitation+":", next, "")
	return &v1alpha1.RenderedMail{
		From: spec.From, To: spec.To, Text: strings.Join(lines, "\n"),
		// The request's name keeps mail programs from folding different requests into one thread.
		Subject: "[ActionGate] " + m.headline() + " (" + plain(safetext.Clip(m.Request, subjectNameRunes)) + ")",
	}
}
