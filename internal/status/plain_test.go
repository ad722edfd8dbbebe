package status_test

import (
	"errors"
	"testing"

	"actiongate.dev/actiongate/internal/status"
)

func TestErrorsAreInOrdinaryWords(t *testing.T) {
	for raw, want := range map[string]string{
		"EOF":                       "the connection closed too early",
		"reading: unexpected EOF":   "reading: the connection closed too early",
		"context deadline exceeded": "the time ran out",
		"dial tcp: i/o timeout":     "dial tcp: the time ran out",
		"no table named EOF":        "no table named EOF",
		"read tcp 127.0.0.1:1->127.0.0.1:2: read: connection reset by peer": "the connection broke",
	} {
		if got := status.Plain(errors.New(raw)); got != want {
			t.Errorf("%q: got %q, want %q", raw, got, want)
		}
	}
}

func TestACommentKeepsItsWordsInAMessage(t *testing.T) {
	if got, want := status.Text("one\r\ntwo \u2764\ufe0f\u202e"), "one two \u2764\ufe0f"+`\u202e`; got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}
