package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/safetext"
)

// screen is where a person at the keyboard reads, or nil if there is none.
func (s *session) screen() io.Writer {
	for _, stream := range []io.Writer{s.Stdout, s.Stderr} {
		if render.IsTerminal(s.Stdin) && render.IsTerminal(stream) {
			return stream
		}
	}
	return nil
}

// checkCanAsk stops a command that a person is watching but can't answer, since its input comes from elsewhere.
func (s *session) checkCanAsk(verb string) error {
	if !render.IsTerminal(s.Stdin) && (render.IsTerminal(s.Stdout) || render.IsTerminal(s.Stderr)) {
		return usageError("%s asks first, and takes no answer from a pipe or a file; add --yes to go on unasked", verb)
	}
	return nil
}

// confirm asks on the screen. Anything but y or yes is no, and nothing that was typed before the question counts.
func (s *session) confirm(ctx context.Context, question string) error {
	typed, err := s.ask(ctx, question+" [y/N] ")
	word := strings.ToLower(strings.TrimSpace(typed))
	if err == nil && (word == "y" || word == "yes") {
		return nil
	}
	if err != nil {
		fmt.Fprintln(s.screen())
	}
	if err != nil && !errors.Is(err, io.EOF) && ctx.Err() == nil {
		s.warn("%v", err)
	}
	fmt.Fprintln(s.screen(), "Nothing was decided.")
	return ExitAborted
}

func (s *session) ask(ctx context.Context, question string) (string, error) {
	screen, descriptor := s.screen(), int(s.Stdin.(*os.File).Fd())
	page := s.pageOn(screen)
	// In raw mode a half-typed line can be read, and so discarded, too.
	state, err := term.MakeRaw(descriptor)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(descriptor, state) }()
	keys := &keyboard{ctx: ctx, in: s.Stdin}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, screen}, page.Bold(safetext.Inert(question)))
	if err := editor.SetSize(cmp.Or(page.Width, render.DefaultWidth), page.Height); err != nil {
		return "", err
	}
	discarded, err := keys.discardUntilQuiet()
	if err != nil {
		return "", err
	}
	if discarded {
		fmt.Fprintln(editor, "What was typed before the question is ignored.")
	}
	return editor.ReadLine()
}

func (s *session) askPassphrase(ctx context.Context, path string) ([]byte, error) {
	screen := s.screen()
	if screen == nil {
		return nil, fmt.Errorf("%s needs a passphrase, and there is no terminal to ask on; add it to ssh-agent with ssh-add", path)
	}
	keyboard := int(s.Stdin.(*os.File).Fd())
	state, err := term.GetState(keyboard)
	if err != nil {
		return nil, err
	}
	// An interrupt would otherwise leave the terminal without echo.
	defer func() { _ = term.Restore(keyboard, state) }()
	fmt.Fprintf(screen, "Passphrase for %s: ", safetext.Inert(path))
	defer fmt.Fprintln(screen)
	// A read of a terminal can't be cancelled, so an interrupt leaves it behind.
	done := make(chan keystrokes, 1)
	go func() {
		keys, err := term.ReadPassword(keyboard)
		done <- keystrokes{keys, err}
	}()
	select {
	case read := <-done:
		return read.keys, read.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

const (
	// quietTime must pass with no key before a question is asked. It outlasts the gaps in a paste or a held key.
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
	pending chan keystrokes
}

type keystrokes struct {
	keys []byte
	err  error
}

// next waits for one byte. It returns none if timeout comes first.
func (k *keyboard) next(timeout <-chan time.Time) ([]byte, error) {
	if k.pending == nil {
		k.pending = make(chan keystrokes, 1)
		go func(done chan<- keystrokes) {
			key := make([]byte, 1)
			_, err := io.ReadFull(k.in, key)
			done <- keystrokes{key, err}
		}(k.pending)
	}
	select {
	case read := <-k.pending:
		k.pending = nil
		return read.keys, read.err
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

// discardUntilQuiet drops what was typed ahead, and reports whether there was any. Ctrl-C gives io.EOF.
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
