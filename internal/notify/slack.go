package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/safetext"
)

// slackTextRunes is the most that Slack takes in a section.
const slackTextRunes = 3000

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

type slackMessage struct {
	// Text is shown in notifications, and is parsed for links and mentions.
	Text        string       `json:"text"`
	Blocks      []slackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type string `json:"type"`
	Text string `json:"text"`
	// Emoji is for plain_text only, and Verbatim for mrkdwn only.
	Emoji    *bool `json:"emoji,omitempty"`
	Verbatim bool  `json:"verbatim,omitempty"`
}

func newSlack(ctx context.Context, spec *v1alpha1.SlackChannel, credentials connector.Credentials) (Sender, error) {
	hook, err := newHook(ctx, spec.HookEndpoint, credentials)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, message *Message) error {
		body, err := json.Marshal(message.slack())
		if err != nil {
			return err
		}
		return hook.post(ctx, nil, body)
	}, nil
}

// slack keeps whatever an agent may have chosen in plain_text objects, which Slack does not format.
func (m *Message) slack() slackMessage {
	headline := slackEscaper.Replace(m.headline())
	message := slackMessage{Text: headline, Blocks: []slackBlock{formatted("*" + headline + "*")}}
	for _, text := range []string{plain(m.Summary), strings.Join(m.facts(), "\n")} {
		if strings.TrimSpace(text) != "" {
			text = safetext.Clip(slackEscaper.Replace(text), slackTextRunes)
			message.Blocks = append(message.Blocks, slackBlock{"section", slackText{Type: "plain_text", Text: text, Emoji: new(false)}})
		}
	}
	last := "`" + m.command() + "`"
	if m.Link != "" {
		last = fmt.Sprintf("<%s|%s>", slackEscaper.Replace(m.Link), wordings[m.Event].invitation)
	}
	message.Blocks = append(message.Blocks, formatted(last))
	return message
}

func formatted(text string) slackBlock {
	return slackBlock{"section", slackText{Type: "mrkdwn", Text: text, Verbatim: true}}
}
