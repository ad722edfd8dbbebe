package cli

import (
	"context"
	"errors"
	"io"
	"time"
)

const (
	// quietTime is how long no key must arrive before a question is asked. It outlasts the gaps in a paste or a held key.
	quietTime = 500 * time.Millisecond
	// quietTimeout ends the wait where input never stops.
	quietTimeout = 5 * time.Second
	ctrlC        = 3
)

// keyboard reads a terminal in raw mode. A read of a terminal can't be cancelled, so after a timeout the next call
// takes over the pending read.
type keyboard struct {
	ctx     context.Context
	in      io.Reader
	pending chan keystroke
}

type keystroke struct {
	key []byte
	err error
}

// next waits for one byte. It returns none if timeout comes first.
func (k *keyboard) next(timeout <-chan time.Time) ([]byte, error) {
	if k.pending == nil {
		k.pending = make(chan keystroke, 1)
		go func(done chan<- keystroke) {
			key := make([]byte, 1)
			_, err := io.ReadFull(k.in, key)
			done <- keystroke{key, err}
		}(k.pending)
	}
	select {
	case read := <-k.pending:
		k.pending = nil
		return read.key, read.err
	case <-timeout:
		return nil, nil
	case <-k.ctx.Done():
		return nil, k.ctx.Err()
	}
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	key, err := k.next(nil)
	if err != nil {
		return 0, err
	}
	return copy(buffer, key), nil
}

// discardUntilQuiet drops what was typed ahead, and reports whether there was any. Ctrl-C is io.EOF, as it is at the question.
func (k *keyboard) discardUntilQuiet() (discarded bool, err error) {
	for began := time.Now(); time.Since(began) < quietTimeout; discarded = true {
		key, err := k.next(time.After(quietTime))
		if err != nil || key == nil {
			return discarded, err
		}
		if key[0] == ctrlC {
			return discarded, io.EOF
		}
	}
	return discarded, errors.New("input keeps arriving, so an answer can't be told from it")
}
