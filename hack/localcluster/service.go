package localcluster

import (
	"context"
	"io"
	"net"
	"slices"
	"sync"
)

// service stands in for the webhooks' Service: one address in front of whichever operators are running.
type service struct {
	listener net.Listener

	mu        sync.Mutex
	endpoints []*endpoint
}

type endpoint struct {
	address string
	// listed ends when the endpoint is withdrawn.
	listed context.Context
}

func newService() (*service, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return nil, err
	}
	s := &service{listener: listener}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go s.forward(conn)
		}
	}()
	return s, nil
}

func (s *service) address() string { return s.listener.Addr().String() }

func (s *service) close() error { return s.listener.Close() }

// add sends connections to address until withdraw is called, which also cuts those that are open.
func (s *service) add(address string) (withdraw func()) {
	listed, withdraw := context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoints = append(s.endpoints, &endpoint{address: address, listed: listed})
	return withdraw
}

func (s *service) listed() []*endpoint {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoints = slices.DeleteFunc(s.endpoints, func(e *endpoint) bool { return e.listed.Err() != nil })
	return slices.Clone(s.endpoints)
}

func (s *service) forward(caller net.Conn) {
	defer caller.Close()
	for _, target := range s.listed() {
		operator, err := net.Dial("tcp", target.address)
		if err != nil {
			continue
		}
		open, hangUp := context.WithCancel(target.listed)
		relay := func(to, from net.Conn) {
			_, _ = io.Copy(to, from)
			hangUp()
		}
		go relay(operator, caller)
		go relay(caller, operator)
		<-open.Done()
		_ = operator.Close()
		return
	}
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
