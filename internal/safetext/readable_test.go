package safetext_test

import (
	"testing"

	"actiongate.dev/actiongate/internal/safetext"
)

func TestOrdinaryTextIsReadAsItIs(t *testing.T) {
	for _, text := range []string{
		"I \u2764\ufe0f it", "👩\u200d👩\u200d👧", "👩🏽\u200d💻", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", "می\u200cخواهم",
		"क्\u200dष", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	} {
		if got := safetext.Readable(text); got != text {
			t.Errorf("%+q is shown as %+q", text, got)
		}
	}
	got := safetext.Rejoined(safetext.Inert("\u2764\ufe0f a\u200db \u202e"))
	if got != "\u2764\ufe0f"+` a\u200db \u202e` {
		t.Errorf("a summary is shown as %+q", got)
	}
}

func TestWhatCanMisleadIsEscaped(t *testing.T) {
	for text, want := range map[string]string{
		"pay\u200dpal":             `pay\u200dpal`,
		"1\u200c000":               `1\u200c000`,
		"۱\u200c۰":                 `۱\u200c۰`,
		"a\ufe0f":                  `a\ufe0f`,
		"\u2764\ufe0f\ufe0f\ufe01": "\u2764\ufe0f" + `\ufe0f\ufe01`,
		"😀\u200d\u200d😀":           `😀\u200d\u200d😀`,
		"🏴\U000e0068\U000e007f":    `🏴\U000e0068\U000e007f`,
		"a\rb\x1b\u202e\r\n":       `a\rb\u001b\u202e\r\n`,
	} {
		if got := safetext.Readable(text); got != want {
			t.Errorf("%+q is shown as %+q, want %+q", text, got, want)
		}
	}
}
