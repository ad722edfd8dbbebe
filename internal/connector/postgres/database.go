package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
)

const applicationName = "actiongate"

// neutralSettings overrides all that pgx would take from PG* variables and from files, and that can make it fail or
// that newDatabase doesn't replace. Only a PGSERVICE that names no service still fails.
const neutralSettings = "host=localhost port=5432 user=- password=- connect_timeout=0 target_session_attrs=any " +
	"sslmode=disable sslrootcert='' sslcert='' sslkey='' sslcertmode=allow sslnegotiation=postgres " +
	"min_protocol_version=3.0 max_protocol_version=3.0 channel_binding=prefer require_auth=''"

// database is a Provider with its credentials.
type database struct{ config *pgconn.Config }

func newDatabase(
	ctx context.Context, provider *v1alpha1.Provider, credentials connector.Credentials,
) (*database, error) {
	identity, err := credentials.Resolve(ctx, provider)
	if err != nil {
		return nil, err
	}
	spec := provider.Spec.Postgres
	switch {
	case spec == nil:
		return nil, fmt.Errorf("the Provider %s is no database", provider.Name)
	// A NUL would end the name, and begin a setting.
	case identity.Username == "" || strings.Contains(identity.Username+identity.Secret, "\x00"):
		return nil, fmt.Errorf("%w: Secret %s must have a username, and no NUL byte",
			connector.ErrBadCredential, spec.Auth.SecretName)
	}
	config, err := pgconn.ParseConfig(neutralSettings)
	if err != nil {
		return nil, err
	}
	config.Host, config.Port, config.Database = spec.Host, effect.DatabasePort(spec), spec.Database
	config.User, config.Password = identity.Username, identity.Secret
	config.RuntimeParams = map[string]string{"application_name": applicationName, "client_encoding": "UTF8"}
	config.MaxProtocolMessageBodyLen = v1alpha1.MaxReplyBytes
	config.TLSConfig = identity.TLS
	config.TLSConfig.ServerName = spec.Host
	if !effect.NeedsVerifiedTLS(spec) {
		// Like sslmode=prefer, since many servers in a cluster insist on TLS, with a certificate of their own making.
		config.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12, ServerName: spec.Host, InsecureSkipVerify: true}
		config.Fallbacks = []*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port}}
	}
	return &database{config}, nil
}

// transact runs a function in a transaction, on a connection of its own. What that doesn't commit is rolled back.
// The key, if there is one, shows in the session's application_name.
func (d *database) transact(ctx context.Context, begin, key string, run func(*transaction) error) error {
	conn, err := pgconn.ConnectConfig(ctx, d.config)
	if err != nil {
		return fmt.Errorf("no connection: %s", whyNoConnection(err))
	}
	t := &transaction{conn: conn}
	defer t.close(ctx)
	if err := t.begin(ctx, begin, strings.TrimSpace(applicationName+" "+key)); err != nil {
		return err
	}
	return run(t)
}

// whyNoConnection picks one cause from those of every address, with and without TLS.
func whyNoConnection(err error) string {
	if refusal, refused := errors.AsType[*pgconn.PgError](err); refused {
		return refusal.Message
	}
	causes := errors.Unwrap(err)
	if causes == nil {
		causes = err
	}
	return causes.Error()[strings.LastIndex(causes.Error(), "\n")+1:]
}

func (d *database) secrets() []string { return []string{d.config.Password} }

func (d *database) scrubbed(err error) error {
	if stop, isStop := errors.AsType[*status.Stop](err); isStop {
		stop.Message = effect.Scrub(stop.Message, d.secrets())
		return stop
	}
	if err != nil {
		return errors.New(effect.Scrub(err.Error(), d.secrets()))
	}
	return nil
}
