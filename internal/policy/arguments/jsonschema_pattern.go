package arguments

import (
	"cmp"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/dlclark/regexp2"
	"github.com/dlclark/regexp2/syntax"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"actiongate.dev/actiongate/internal/policy/expr"
)

const (
	// matchTimeout bounds one match of a pattern that has to backtrack.
	matchTimeout = time.Second
	ecmaScript   = regexp2.ECMAScript | regexp2.Unicode
)

// pattern is an ECMAScript regular expression. Go's engine matches it where that gives the same answer, since it takes
// linear time. At least one of the two engines is set.
type pattern struct {
	checker      *checker
	source       string
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
}

// readDifferently matches the syntax that both engines accept, with different meanings.
var readDifferently = regexp.MustCompile(`\[\^?\]|\[:|\\[0-9aQ]|\\x\{`)

func (c *checker) compilePattern(source string) (jsonschema.Regexp, error) {
	compiled := &pattern{checker: c, source: source}
	source = spellOut(source)
	if !readDifferently.MatchString(source) {
		compiled.linear, _ = regexp.Compile(source) // It lacks lookaround and backreferences.
	}
	backtracking, err := regexp2.Compile(source, ecmaScript)
	if err == nil {
		compiled.backtracking, backtracking.MatchTimeout = backtracking, matchTimeout
	} else if compiled.linear == nil {
		return nil, err
	}
	return compiled, nil
}

// checkPatternSyntax is `format: regex`, for which the pattern is the requester's. Compiling it would unroll its
// repeats, and even parsing a class takes quadratic time.
func (c *checker) checkPatternSyntax(value any) error {
	source, _ := value.(string)
	c.charge(len(source))
	source = spellOut(source)
	c.charge(len(source) * len(source) / 64)
	_, err := syntax.Parse(source, ecmaScript)
	return err
}

func (p *pattern) String() string { return p.source }

// matchedDifferently is true of the characters on which the engines' \s disagree.
func matchedDifferently(r rune) bool {
	return r == '\v' || r == '\ufeff' || r > unicode.MaxASCII && unicode.IsSpace(r)
}

func (p *pattern) MatchString(text string) bool {
	p.checker.charge(stepsPerVisit + len(text)*len(p.source)/64)
	if p.backtracking == nil || p.linear != nil && !strings.ContainsFunc(text, matchedDifferently) {
		return p.linear.MatchString(text)
	}
	matches, err := p.backtracking.MatchString(text)
	if err != nil {
		// It must not count as a mismatch, which `not` would turn into a pass. The error quotes the text.
		panic(stopped{expr.ErrTimedOut})
	}
	return matches
}

var (
	patternToken = regexp.MustCompile(`\\[pP]\{[\w=]+\}|\\.|[.\[\]]`)
	propertyKind = regexp.MustCompile(`^(Script|sc|General_Category|gc)=`)
	dotAllFlag   = regexp.MustCompile(`\(\?[a-z]*s`)
)

// spellOut rewrites what the engines lack or read otherwise than ECMAScript: the dot, and most names in \p{…}.
func spellOut(source string) string {
	inClass, dotAll := false, dotAllFlag.MatchString(source)
	return patternToken.ReplaceAllStringFunc(source, func(token string) string {
		switch {
		case token == "[", token == "]":
			inClass = token == "["
		case token == "." && !inClass && !dotAll:
			return "[^\n\r\u2028\u2029]"
		case len(token) > len(`\p{}`) && token[2] == '{':
			return spellOutProperty(token, inClass)
		}
		return token
	})
}

func spellOutProperty(token string, inClass bool) string {
	name := propertyKind.ReplaceAllString(token[len(`\p{`):len(token)-1], "")
	members, negated := derivedProperties[name], token[1] == 'P'
	switch {
	case members == "", inClass && negated:
		return token[:len(`\p{`)] + cmp.Or(unicode.CategoryAliases[name], name) + "}"
	case inClass:
		return members
	case negated:
		return "[^" + members + "]"
	default:
		return "[" + members + "]"
	}
}

// derivedProperties holds the members of a class for the properties that servers use and Go has no table of. Zod writes
// the two for emoji, which are those of Unicode 17.
var derivedProperties = map[string]string{
	"Alphabetic": `\p{L}\p{Nl}\p{Other_Alphabetic}\p{Other_Lowercase}\p{Other_Uppercase}`,
	"Emoji_Component": "" +
		"\u0023\u002a\u0030-\u0039\u200d\u20e3\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\U0001f9b0-\U0001f9b3" +
		"\U000e0020-\U000e007f",
	"Extended_Pictographic": "" +
		"\u00a9\u00ae\u203c\u2049\u2122\u2139\u2194-\u2199\u21a9-\u21aa\u231a-\u231b\u2328\u23cf\u23e9-\u23f3" +
		"\u23f8-\u23fa\u24c2\u25aa-\u25ab\u25b6\u25c0\u25fb-\u25fe\u2600-\u2604\u260e\u2611\u2614-\u2615\u2618" +
		"\u261d\u2620\u2622-\u2623\u2626\u262a\u262e-\u262f\u2638-\u263a\u2640\u2642\u2648-\u2653\u265f-\u2660" +
		"\u2663\u2665-\u2666\u2668\u267b\u267e-\u267f\u2692-\u2697\u2699\u269b-\u269c\u26a0-\u26a1\u26a7" +
		"\u26aa-\u26ab\u26b0-\u26b1\u26bd-\u26be\u26c4-\u26c5\u26c8\u26ce-\u26cf\u26d1\u26d3-\u26d4\u26e9-\u26ea" +
		"\u26f0-\u26f5\u26f7-\u26fa\u26fd\u2702\u2705\u2708-\u270d\u270f\u2712\u2714\u2716\u271d\u2721\u2728" +
		"\u2733-\u2734\u2744\u2747\u274c\u274e\u2753-\u2755\u2757\u2763-\u2764\u2795-\u2797\u27a1\u27b0\u27bf" +
		"\u2934-\u2935\u2b05-\u2b07\u2b1b-\u2b1c\u2b50\u2b55\u3030\u303d\u3297\u3299\U0001f004\U0001f02c-\U0001f02f" +
		"\U0001f094-\U0001f09f\U0001f0af-\U0001f0b0\U0001f0c0\U0001f0cf-\U0001f0d0\U0001f0f6-\U0001f0ff" +
		"\U0001f170-\U0001f171\U0001f17e-\U0001f17f\U0001f18e\U0001f191-\U0001f19a\U0001f1ae-\U0001f1e5" +
		"\U0001f201-\U0001f20f\U0001f21a\U0001f22f\U0001f232-\U0001f23a\U0001f23c-\U0001f23f\U0001f249-\U0001f25f" +
		"\U0001f266-\U0001f321\U0001f324-\U0001f393\U0001f396-\U0001f397\U0001f399-\U0001f39b\U0001f39e-\U0001f3f0" +
		"\U0001f3f3-\U0001f3f5\U0001f3f7-\U0001f3fa\U0001f400-\U0001f4fd\U0001f4ff-\U0001f53d\U0001f549-\U0001f54e" +
		"\U0001f550-\U0001f567\U0001f56f-\U0001f570\U0001f573-\U0001f57a\U0001f587\U0001f58a-\U0001f58d\U0001f590" +
		"\U0001f595-\U0001f596\U0001f5a4-\U0001f5a5\U0001f5a8\U0001f5b1-\U0001f5b2\U0001f5bc\U0001f5c2-\U0001f5c4" +
		"\U0001f5d1-\U0001f5d3\U0001f5dc-\U0001f5de\U0001f5e1\U0001f5e3\U0001f5e8\U0001f5ef\U0001f5f3" +
		"\U0001f5fa-\U0001f64f\U0001f680-\U0001f6c5\U0001f6cb-\U0001f6d2\U0001f6d5-\U0001f6e5\U0001f6e9" +
		"\U0001f6eb-\U0001f6f0\U0001f6f3-\U0001f6ff\U0001f7da-\U0001f7ff\U0001f80c-\U0001f80f\U0001f848-\U0001f84f" +
		"\U0001f85a-\U0001f85f\U0001f888-\U0001f88f\U0001f8ae-\U0001f8af\U0001f8bc-\U0001f8bf\U0001f8c2-\U0001f8cf" +
		"\U0001f8d9-\U0001f8ff\U0001f90c-\U0001f93a\U0001f93c-\U0001f945\U0001f947-\U0001f9ff\U0001fa58-\U0001fa5f" +
		"\U0001fa6e-\U0001faff\U0001fc00-\U0001fffd",
}
