package status

import "regexp"

// jargon is what Go's network errors say, with the same in ordinary words.
var jargon = []struct {
	pattern *regexp.Regexp
	plain   string
}{
	{regexp.MustCompile(`(^|: )(unexpected )?EOF$`), "${1}the connection closed too early"},
	{
		regexp.MustCompile(`(context deadline exceeded|net/http: request canceled)( \(Client\.Timeout[^)]*\))?`),
		"the time ran out",
	},
	{regexp.MustCompile(`i/o timeout`), "the time ran out"},
	{regexp.MustCompile(`context canceled`), "the call was interrupted"},
	{regexp.MustCompile(`\w+ tcp \S+ \w+: (connection reset by peer|broken pipe)`), "the connection broke"},
}

// Plain is an error's text for a person who doesn't know Go.
func Plain(err error) string {
	text := err.Error()
	for _, words := range jargon {
		text = words.pattern.ReplaceAllString(text, words.plain)
	}
	return text
}
