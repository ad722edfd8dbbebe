package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"os"
	"slices"
	"strings"
	"time"
)

const lookupSamples = 21

// lookup is the time of one kind of question to the archive.
type lookup struct {
	name            string
	median, slowest time.Duration
}

// question asks about a copy. It returns the answer, and a text that a right one has.
type question func(copyName string) (answer []byte, want string, err error)

// ask times a question about copies from all over the log.
func (a *archiveCost) ask(name string, copies int, q question) error {
	var samples []time.Duration
	for i := range lookupSamples {
		started := time.Now()
		answer, want, err := q(copyName(i * copies / lookupSamples))
		samples = append(samples, time.Since(started))
		// A page that gave up on the archive would be quick.
		if text := string(answer); err != nil || !strings.Contains(text, want) || strings.Contains(text, "not be read") {
			return errors.Join(fmt.Errorf("%s lacks %q, or the archive: %s", name, want, text), err)
		}
	}
	a.lookups = append(a.lookups, &lookup{name, median(samples), slices.Max(samples)})
	return nil
}

func (b *bench) measureLookups(ctx context.Context, a *archiveCost) error {
	if err := a.ask("`history` of one request", b.archived, func(name string) ([]byte, string, error) {
		answer, err := b.plugin(ctx, "history", name, "-n", tenant, b.archiveFlag()).CombinedOutput()
		return answer, "CONFIRMED", err
	}); err != nil {
		return err
	}
	inbox, stop, err := b.openInbox(ctx)
	if err != nil {
		return err
	}
	defer stop()
	const requests = "/requests/" + tenant + "/"
	// NAME stands for a copy's.
	for _, page := range []struct{ name, path, want string }{
		{"the inbox's history", "/history", requests},
		{"a request's page", requests + "NAME", `id="archived"`},
		{"a search for a name", "/history?q=NAME", requests + "NAME"},
		{"the week's overview", "/overview?period=week", "ran without a person"},
	} {
		if err := a.ask(page.name, b.archived, func(name string) ([]byte, string, error) {
			answer, err := inbox.get(ctx, strings.Replace(page.path, "NAME", name, 1))
			return answer, strings.Replace(page.want, "NAME", name, 1), err
		}); err != nil {
			return err
		}
	}
	return nil
}

// openInbox runs `ui`, and signs in with its link.
func (b *bench) openInbox(ctx context.Context) (inbox endpoint, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	command := b.plugin(ctx, "ui", "-n", tenant, "--port=0", b.archiveFlag())
	command.Stderr = os.Stderr
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	stop = func() {
		cancel()
		_ = command.Wait() // It was killed.
	}
	var link string
	if err == nil {
		link, err = bufio.NewReader(output).ReadString('\n')
	}
	if err == nil {
		jar, _ := cookiejar.New(nil) // It can't fail.
		// The link leads to the path under which the pages are.
		inbox.client = &http.Client{Jar: jar, CheckRedirect: func(next *http.Request, _ []*http.Request) error {
			inbox.url = strings.TrimSuffix(next.URL.String(), "/")
			return nil
		}}
		_, err = endpoint{inbox.client, strings.TrimSpace(link)}.get(ctx, "")
	}
	if err != nil {
		stop()
		return inbox, nil, fmt.Errorf("opening the inbox: %w", err)
	}
	return inbox, stop, nil
}
