// Package smtp hands one mail to a relay, once.
package smtp

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/textproto"
	"slices"
	"strings"
	"time"

	"github.com/wneessen/go-mail"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/effect"
)

// Client sends through one Provider with the credential that it had when the Client was made.
type Client struct {
	spec     *v1alpha1.SMTPProvider
	identity connector.Identity
	// token is set for a login with XOAUTH2.
	token http.Token
}

func IsRelay(provider *v1alpha1.Provider) bool { return effect.Speaks(provider, effect.SMTP) }

// New reads a Provider's credentials, and gets an OAuth2 token if it needs one and has none.
func New(ctx context.Context, provider *v1alpha1.Provider, credentials connector.Credentials) (*Client, error) {
	if !IsRelay(provider) {
		return nil, fmt.Errorf("the Provider %s has no smtp endpoint", provider.Name)
	}
	identity, err := credentials.Resolve(ctx, provider)
	if err != nil {
		return nil, err
	}
	c := &Client{spec: provider.Spec.SMTP, identity: identity}
	if login := c.spec.OAuth2; login != nil {
		if c.token, err = http.GetToken(ctx, provider, &login.OAuth2Auth, identity); err != nil {
			return nil, err
		}
	}
	identity.TLS.ServerName = c.spec.Host
	return c, nil
}

// Secrets returns the values to scrub from whatever is kept of a reply.
func (c *Client) Secrets() []string {
	secrets := []string{c.identity.Secret, c.token.Value}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" })
}

// Send makes one try. The mail goes to all of its recipients or to none, and its Message-ID comes from key.
func (c *Client) Send(ctx context.Context, rendered *v1alpha1.RenderedMail, key string) effect.Answer {
	return c.send(ctx, &effect.Plan{}, rendered, key, time.Time{})
}

// send is Send for an attempt. The plan's secrets are scrubbed from the answer.
func (c *Client) send(
	ctx context.Context, plan *effect.Plan, rendered *v1alpha1.RenderedMail, key string, leaveBy time.Time,
) effect.Answer {
	message, id, err := compose(rendered, key)
	if err != nil {
		why := plan.Scrub("The mail can't be sent as written: "+err.Error(), c.Secrets())
		return effect.Answer{Result: v1alpha1.ResultRejected, Message: why}
	}
	ctx, cancel := context.WithTimeout(ctx, c.spec.Timeout.Or(v1alpha1.DefaultTimeout))
	defer cancel()
	err = c.deliver(ctx, message, leaveBy)
	exchange := effect.Exchange{Plan: plan, Err: err, Credentials: c.Secrets()}
	switch failure, began := errors.AsType[*mail.SendError](err); {
	// An error after the 250, such as a failed QUIT, takes nothing back.
	case message.IsDelivered():
		headers, text := map[string]string{"message-id": id}, []byte(message.ServerResponse())
		exchange.Reply, exchange.Err = &effect.Reply{Status: accepted, Headers: headers, Body: text}, nil
	case !began:
		exchange.NotSent = true
	case !mayHaveBeenTaken(failure):
		exchange.Reply, exchange.Err = &effect.Reply{Status: failure.ErrorCode()}, failure
	}
	refusal, refused := errors.AsType[*textproto.Error](err)
	if refused && refusal.Code == loginRefused && c.spec.OAuth2 != nil {
		c.token.Forget()
	}
	return effect.SMTP.Classify(exchange)
}

// mayHaveBeenTaken reports whether the mail's final dot, which makes a relay take it, may have left and got no refusal.
func mayHaveBeenTaken(failure *mail.SendError) bool {
	return failure.Reason == mail.ErrWriteContent || failure.Reason == mail.ErrAmbiguous ||
		failure.Reason == mail.ErrSMTPDataClose && failure.ErrorCode() < 400
}

// The reply codes that the client itself looks at.
const accepted, loginRefused = 250, 535

func (c *Client) deliver(ctx context.Context, message *mail.Msg, leaveBy time.Time) error {
	connection, err := c.dial(ctx)
	if err != nil {
		return err
	}
	relay, err := mail.NewClient(c.spec.Host, c.options(connection)...)
	if err != nil {
		return err
	}
	if err := relay.DialWithContext(ctx); err != nil {
		return err
	}
	defer relay.Close()
	if connector.TooLate(leaveBy) {
		return connector.ErrTooLate
	}
	return relay.Send(message)
}

// addressLiteral is the greeting that RFC 5321 asks of a client with no fully qualified name.
// A Pod's host name is not one, and strict relays refuse it.
func addressLiteral(local net.Addr) string {
	address := local.(*net.TCPAddr).IP
	if address.To4() == nil {
		return "[IPv6:" + address.String() + "]"
	}
	return "[" + address.String() + "]"
}

func (c *Client) options(connection net.Conn) []mail.Option {
	policy := mail.TLSMandatory
	if c.spec.Security == v1alpha1.SMTPTLS || c.spec.Security == v1alpha1.SMTPNone {
		policy = mail.NoTLS // No STARTTLS, that is: for security TLS, dial has done the handshake.
	}
	options := []mail.Option{
		mail.WithTimeout(c.spec.Timeout.Or(v1alpha1.DefaultTimeout)),
		mail.WithTLSPolicy(policy), mail.WithTLSConfig(c.identity.TLS),
		mail.WithoutNoop(), mail.WithoutRset(),
		mail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return connection, nil }),
		mail.WithHELO(cmp.Or(c.spec.EHLOName, addressLiteral(connection.LocalAddr()))),
	}
	if login := c.spec.OAuth2; login != nil {
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthXOAUTH2),
			mail.WithUsername(login.Username), mail.WithPassword(c.token.Value))
	}
	if c.spec.Auth != nil {
		// The Provider's security, not the mechanism, decides whether a password may travel in the clear.
		options = append(options, mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlainNoEnc, mail.SMTPAuthLoginNoEnc),
			mail.WithUsername(c.identity.Username), mail.WithPassword(c.identity.Secret))
	}
	return options
}

// dial returns a connection that closes with ctx. The library heeds a context only while it dials,
// and nothing may leave after an attempt's deadline.
func (c *Client) dial(ctx context.Context) (net.Conn, error) {
	dial := (&net.Dialer{}).DialContext
	if c.spec.Security == v1alpha1.SMTPTLS {
		dial = (&tls.Dialer{Config: c.identity.TLS}).DialContext
	}
	connection, err := dial(ctx, "tcp", effect.RelayAddress(c.spec))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = connection.Close() })
	return connection, nil
}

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
