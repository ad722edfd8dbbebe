package expr_test

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/test/property"
)

func withArguments(arguments map[string]any, secrets ...expr.Path) expr.Scope {
	return expr.NewScope(map[string]any{expr.Args: arguments}, secrets)
}

func TestTemplates(t *testing.T) {
	scope := withArguments(map[string]any{"n": int64(5), "big": 1e21, "list": []any{"<a>"}})
	for template, want := range map[string]string{
		`$${args.n} {}`:                 `$5 {}`,
		`${"${"}args.n}`:                `${args.n}`,
		`${{"a": {"b": "}"}}.a.b}!`:     `}!`,
		`${'\'}'}${r'\'}${"""a"}b"""}`:  `'}\a"}b`,
		`${args.big} ${args.list}`:      `1000000000000000000000 ["<a>"]`,
		`${args.?missing.orValue("x")}`: `x`,
	} {
		if got, err := scope.Text(template); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", template, got, err, want)
		}
	}
	for _, template := range []string{`${`, `${ }`, `${"}`, `${args.n`, `${args.missing}`, `${provenance.model}`, `a${null}`, `${1.0/0.0}`} {
		if got, err := scope.Text(template); err == nil {
			t.Errorf("%s gave %q", template, got)
		}
	}
}

func TestValuesGoInByStructureAndAreNeverExpanded(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		value, text := property.Value(2).Draw(t, "value"), property.Text().Draw(t, "text")
		got, err := withArguments(map[string]any{"value": value, "text": text, "other": "expanded"}).Tree(map[string]any{
			"whole": "${args.value}", "inside": []any{"<${args.text}>", "${args.?absent}"}, "key ${args.text}": true, "left out": "${args.?absent}",
		})
		want := map[string]any{"whole": value, "inside": []any{"<" + text + ">"}, "key " + text: true}
		if err != nil || property.JSON(t, got) != property.JSON(t, want) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestAnyTextCanBeQuotedInATemplate(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := property.Text().Draw(t, "text")
		if got, err := withArguments(nil).Text("a${" + strconv.QuoteToASCII(text) + "}b"); err != nil || got != "a"+text+"b" {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestAnEndlessExpressionIsStopped(t *testing.T) {
	list := make([]any, 200)
	if _, err := withArguments(map[string]any{"l": list}).Eval(`args.l.all(a, args.l.all(b, args.l.all(c, args.l.all(d, a == d))))`); err == nil {
		t.Error("it ran to its end")
	}
}

// FuzzParse checks that a template is split without loss, and that no literal holds an expression.
func FuzzParse(f *testing.F) {
	for _, template := range []string{``, `a${b}c`, `$${x}`, `${"${"}`, `${{'}':1}}`, `${r'\'}`, `${"""}"""}`, `${'\`, `${}`} {
		f.Add(template)
	}
	f.Fuzz(func(t *testing.T, template string) {
		segments, err := expr.Parse(template)
		if err != nil {
			if !strings.Contains(template, "${") {
				t.Fatalf("plain text was refused: %v", err)
			}
			return
		}
		var joined strings.Builder
		for _, segment := range segments {
			switch {
			case strings.TrimSpace(segment.Text) != "" && segment.IsExpression:
				joined.WriteString("${" + segment.Text + "}")
			case segment.IsExpression, segment.Text == "", strings.Contains(segment.Text, "${"):
				t.Fatalf("got the segment %+v", segment)
			default:
				joined.WriteString(segment.Text)
			}
		}
		if joined.String() != template {
			t.Fatalf("the segments add up to %q", joined.String())
		}
	})
}

// FuzzRedacting checks that what people are shown of a template doesn't depend on the secret, whatever is computed from it.
func FuzzRedacting(f *testing.F) {
	for _, template := range []string{
		`${args.login.password}`, `${args}`, `${args["login"]}`, `${args.?login.?password}`, `${.args.login.password}`,
		`${size(args.login.password)}`, `${args.login.password > "m"}`, `${int(args.login.password)}`, `${args.login[args.field]}`,
		`${args.login.map(k, args.login[k])}`, `${[args.login].map(args, args.password)}`, `${{"a": args.login}.a}`, `${args.codes[0]}`,
		`${args.codes[0u]}`, `${args.codes[0.0]}`, `${optional.of(args).value().login}`, `${has(args.login.password)} ${args.login.user}`,
	} {
		f.Add(template)
	}
	f.Fuzz(func(t *testing.T, template string) {
		var shown [2]string
		var errs [2]error
		for i, secret := range []string{"alpha-secret", "zulu-secret-2"} {
			arguments := map[string]any{"login": map[string]any{"user": "ann", "password": secret}, "codes": []any{secret}, "field": "password"}
			shown[i], errs[i] = withArguments(arguments, expr.Path{"args", "login", "password"}, expr.Path{"args", "codes", "0"}).Redacting().Text(template)
			if errs[i] != nil && strings.Contains(errs[i].Error(), secret) && !strings.Contains(template, secret) {
				t.Fatalf("the error shows the secret: %v", errs[i])
			}
		}
		// Whether an expression fails may depend on a secret, as whether a precondition holds may.
		if errs[0] == nil && errs[1] == nil && shown[0] != shown[1] {
			t.Fatalf("one secret gives %q, and another %q", shown[0], shown[1])
		}
	})
}

func TestOnlyTheSecretIsWithheld(t *testing.T) {
	scope := withArguments(map[string]any{"user": "ann", "password": "hunter2"}, expr.Path{"args", "password"})
	if got, err := scope.Redacting().Text(`${args}`); err != nil || got != `{"password":"`+redact.Redacted+`","user":"ann"}` {
		t.Errorf("shown: %q, %v", got, err)
	}
	if got, err := scope.Text(`${args.password.upperAscii()}`); err != nil || got != "HUNTER2" || strings.Join(scope.Revealed(), ",") != got {
		t.Errorf("sent: %q, %v, with %q to scrub", got, err, scope.Revealed())
	}
	if _, err := scope.Secretless().Text(`${args.password}`); err == nil {
		t.Error("a secret chose what is read")
	}
}
