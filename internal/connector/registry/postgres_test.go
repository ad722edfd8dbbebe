package registry

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgtype"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// servePostgres knows just enough to reach a COMMIT. The connector's own tests run on a real server.
func servePostgres(_ *testing.T, s *server) *v1alpha1.ProviderSpec {
	go func() {
		for conn, err := s.Accept(); err == nil; conn, err = s.Accept() {
			go s.database(conn)
		}
	}()
	return &v1alpha1.ProviderSpec{Postgres: &v1alpha1.PostgresProvider{
		Host: "127.0.0.1", Port: int32(s.Addr().(*net.TCPAddr).Port), Database: "shop",
		Auth: v1alpha1.PasswordAuth{SecretName: "s"},
	}}
}

// database counts an effect at the COMMIT of a transaction that has updated the table items.
func (s *server) database(conn net.Conn) {
	defer conn.Close()
	session := pgproto3.NewBackend(conn, conn)
	switch first, _ := session.ReceiveStartupMessage(); first.(type) {
	case *pgproto3.StartupMessage:
		session.Send(&pgproto3.AuthenticationOk{})
		session.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
	default:
		fmt.Fprint(conn, "N") // It has no TLS.
		return
	}
	sql, updated := "", false
	for session.Flush() == nil {
		received, err := session.Receive()
		if err != nil {
			return
		}
		switch received := received.(type) {
		case *pgproto3.Parse:
			sql = received.Query
		case *pgproto3.Describe:
			if received.ObjectType == 'S' {
				session.Send(&pgproto3.ParameterDescription{ParameterOIDs: []uint32{pgtype.TextOID}})
			}
		case *pgproto3.Sync:
			session.Send(&pgproto3.ReadyForQuery{TxStatus: 'T'})
		case *pgproto3.Execute:
			updated = updated || strings.HasPrefix(sql, "UPDATE items")
			if sql != "COMMIT" || !updated {
				sendResult(session, sql)
			} else if !s.answerCommit(conn, session) {
				return
			}
		}
	}
}

// sendResult gives the gate's own statements the rows that they have for a new key.
func sendResult(session *pgproto3.Backend, sql string) {
	_, returning, _ := strings.Cut(sql, "RETURNING ")
	row := map[string][][]byte{
		"fence, applied, receipt, result": {[]byte("0"), []byte("f"), nil, nil}, "key": {[]byte("the-key")},
	}[returning]
	if row != nil {
		session.Send(&pgproto3.RowDescription{Fields: make([]pgproto3.FieldDescription, len(row))})
		session.Send(&pgproto3.DataRow{Values: row})
	}
	session.Send(&pgproto3.CommandComplete{CommandTag: []byte(strings.Fields(sql)[0])})
}

// answerCommit reports whether the session goes on.
func (s *server) answerCommit(conn net.Conn, session *pgproto3.Backend) bool {
	const echo = "echo " + argumentSecret + " " + credential
	does := s.arrive()
	state, isError := map[behaviour]string{refuses: "23503", isBusy: "40001", fails: "08006"}[does]
	switch {
	case isError:
		session.Send(&pgproto3.ErrorResponse{SeverityUnlocalized: "ERROR", Code: state, Message: echo})
	case does == accepts:
		sendResult(session, "COMMIT")
	case does == garbles:
		fmt.Fprint(conn, echo)
	}
	return isError || does == accepts
}
