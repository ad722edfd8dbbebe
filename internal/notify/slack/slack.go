// Package slack sends notifications to an incoming webhook of Slack.
package slack

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/notify/hook"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// Interval is the least time between messages that Slack allows an incoming webhook.
	Interval = time.Second
	// maxSectionRunes is the most that Slack accepts in a section.
	maxSectionRunes = 3000
)

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

type payload struct {
	// Text is shown in notifications, and is parsed for links and mentions.
	Text        string  `json:"text"`
	Blocks      []block `json:"blocks"`
	UnfurlLinks bool    `json:"unfurl_links"`
	UnfurlMedia bool    `json:"unfurl_media"`
}

type block struct {
	Type string     `json:"type"`
	Text textObject `json:"text"`
}

type textObject struct {
	Type string `json:"type"`
	Text string `json:"text"`
	// Emoji is for plain_text only, and Verbatim for mrkdwn only.
	Emoji    *bool `json:"emoji,omitempty"`
	Verbatim bool  `json:"verbatim,omitempty"`
}

type sender struct{ hook *hook.Hook }

// New reads the channel's URL.
func New(ctx context.Context, spec *v1alpha1.SlackChannel, credentials connector.Credentials) (notify.Sender, error) {
	endpoint, err := hook.New(ctx, spec.HookEndpoint, credentials)
	return sender{endpoint}, err
}

func (s sender) Send(ctx context.Context, message *notify.Message) error {
	body, err := json.Marshal(render(message))
	if err != nil {
		return err
	}
	return s.hook.Post(ctx, nil, body)
}

// render keeps whatever an agent may have chosen in plain_text objects, which Slack does not format.
func render(m *notify.Message) payload {
	headline := escaper.Replace(m.Headline())
	message := payload{Text: headline, Blocks: []block{formatted("*" + headline + "*")}}
	for _, text := range []string{notify.Plain(m.Summary), strings.Join(m.Facts(), "\n")} {
		if strings.TrimSpace(text) != "" {
			text = safetext.Clip(escaper.Replace(text), maxSectionRunes)
			literal := textObject{Type: "plain_text", Text: text, Emoji: new(false)}
			message.Blocks = append(message.Blocks, block{"section", literal})
		}
	}
	last := "`" + m.Command() + "`"
	if m.Link != "" {
		last = fmt.Sprintf("<%s|%s>", escaper.Replace(m.Link), m.Invitation())
	}
	message.Blocks = append(message.Blocks, formatted(last))
	return message
}

func formatted(text string) block {
	return block{"section", textObject{Type: "mrkdwn", Text: text, Verbatim: true}}
}
