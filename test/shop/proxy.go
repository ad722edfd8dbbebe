package shop

import (
	"bytes"
	"context"
	"io"
	"net"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgproto3"
)

// Proxy passes connections on to a server, without TLS so that it can see a COMMIT.
type Proxy struct {
	listener net.Listener
	server   string
	close    func()
	// Down turns new connections away.
	Down atomic.Bool
	next atomic.Pointer[trap]
}

// trap springs at the COMMIT of a transaction that has changed a customer.
type trap struct {
	passesCommit bool
	sprung, cut  chan struct{}
}

func startProxy(server string) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	p := &Proxy{listener: listener, server: server, close: cancel}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.serve(ctx, client)
		}
	}()
	return p, nil
}

// Port is on 127.0.0.1.
func (p *Proxy) Port() int32 { return int32(p.listener.Addr().(*net.TCPAddr).Port) }

func (p *Proxy) arm(passesCommit bool) *trap {
	armed := &trap{passesCommit: passesCommit, sprung: make(chan struct{}), cut: make(chan struct{})}
	p.next.Store(armed)
	return armed
}

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	defer client.Close()
	first, _ := pgproto3.NewBackend(client, client).ReceiveStartupMessage()
	startup, isStartup := first.(*pgproto3.StartupMessage)
	if !isStartup || p.Down.Load() {
		// This refuses TLS. A request to cancel is lost, as it would be on a broken network.
		_, _ = io.WriteString(client, "N")
		return
	}
	server, err := net.Dial("tcp", p.server)
	if err != nil {
		return
	}
	defer server.Close()
	var muted atomic.Bool
	go func() {
		pump(server, func(reply []byte) bool { return muted.Load() || write(client, reply) })
		if !muted.Load() {
			_ = client.Close()
		}
	}()
	encoded, _ := startup.Encode(nil) // It was decoded.
	write(server, encoded)
	var sprung *trap
	changed := false
	pump(client, func(sent []byte) bool {
		changed = changed || bytes.Contains(sent, []byte("UPDATE customers"))
		if changed && bytes.Contains(sent, []byte("\x00COMMIT\x00")) {
			sprung = p.next.Swap(nil)
		}
		muted.Store(sprung != nil)
		passes := sprung == nil || sprung.passesCommit
		return passes && write(server, sent) && sprung == nil
	})
	if sprung == nil {
		return
	}
	close(sprung.sprung)
	select {
	case <-sprung.cut:
		_ = client.Close()
		<-ctx.Done()
	case <-ctx.Done():
	}
}

// pump passes on what it reads until that fails, or pass returns false.
func pump(from net.Conn, pass func([]byte) bool) {
	buffer := make([]byte, 32<<10)
	for {
		if n, err := from.Read(buffer); err != nil || !pass(buffer[:n]) {
			return
		}
	}
}

func write(to net.Conn, data []byte) bool {
	_, err := to.Write(data)
	return err == nil
}
