package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"actiongate.dev/actiongate/internal/view"
)

// screen is where a person at the keyboard reads, or nil if there is none.
func (s *session) screen() io.Writer {
	for _, stream := range []io.Writer{s.Out, s.ErrOut} {
		if isTerminal(s.In) && isTerminal(stream) {
			return stream
		}
	}
	return nil
}

// confirm asks on the screen. Anything but y or yes is no.
func (s *session) confirm(ctx context.Context, question string) error {
	screen := s.screen()
	fmt.Fprintf(screen, "%s [y/N] ", styleFor(screen).bold(view.Inert(question)))
	answer, err := interruptible(ctx, func() ([]byte, error) {
		// A terminal gives one whole line to a read, so nothing meant for the next question is taken.
		line := make([]byte, 4096)
		length, err := s.In.Read(line)
		return line[:length], err
	})
	if word := strings.ToLower(strings.TrimSpace(string(answer))); err == nil && (word == "y" || word == "yes") {
		return nil
	}
	if err != nil {
		fmt.Fprintln(screen)
	}
	fmt.Fprintln(screen, "Nothing was decided.")
	return ExitAborted
}

func (s *session) askPassphrase(ctx context.Context, path string) ([]byte, error) {
	screen := s.screen()
	if screen == nil {
		return nil, fmt.Errorf("%s needs a passphrase, and there is no terminal to ask on; add it to ssh-agent with ssh-add", path)
	}
	keyboard := int(s.In.(*os.File).Fd())
	state, err := term.GetState(keyboard)
	if err != nil {
		return nil, err
	}
	// An interrupt would otherwise leave the terminal without echo.
	defer func() { _ = term.Restore(keyboard, state) }()
	fmt.Fprintf(screen, "Passphrase for %s: ", view.Inert(path))
	defer fmt.Fprintln(screen)
	return interruptible(ctx, func() ([]byte, error) { return term.ReadPassword(keyboard) })
}

// interruptible gives up on a read when ctx ends. The program is then about to exit.
func interruptible(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
