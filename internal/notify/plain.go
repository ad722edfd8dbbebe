package notify

import (
	"regexp"

	"actiongate.dev/actiongate/internal/safetext"
)

// linkable finds what chat and mail programs turn into a link or a mention even in plain text.
// In each pattern the second group is the sign that makes it one.
var linkable = []*regexp.Regexp{
	regexp.MustCompile(`()(:)([/\\]{2})`),
	regexp.MustCompile(`(?i)\b(mailto|tel|sms|callto|sip|xmpp|data|javascript)(:)(\S)`),
	regexp.MustCompile(`()([.。．｡])(\pL[\pL\pM])`),
	regexp.MustCompile(`(\d\.\d+\.\d+)(\.)(\d)`),
	regexp.MustCompile(`(^|[^\pL\pN])(@)([^\]]|$)`),
	regexp.MustCompile(`(\\)(\\)(\pL)`),
}

// Plain makes text that an agent may have chosen safe to show: one line, with no hidden character, and with
// links and mentions broken by brackets, as in https[:]//example[.]com. The gate's link is then the only one.
func Plain(text string) string {
	text = safetext.Inert(text)
	for _, pattern := range linkable {
		// A match can hide the start of the next. No pattern matches the brackets that it adds.
		for pattern.MatchString(text) {
			text = pattern.ReplaceAllString(text, "${1}[${2}]${3}")
		}
	}
	return text
}
