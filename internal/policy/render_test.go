package policy_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"path"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/test/property"
)

func TestValuesArriveAsTheyWereGiven(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items, query: {q: "${args.text}"}, json: {text: "${args.text}", value: "${args.value}", key: "${operation.key}"}}`)
	property.Check(t, func(t *rapid.T) {
		text, value := property.Text().Draw(t, "text"), property.Value(2).Draw(t, "value")
		verdict, plan := w.allow(t, map[string]any{"text": text, "value": []any{value}, "other": "expanded"})
		call, key := plan.Parts[0].Call, binding.OperationKey("uid")
		address, err := url.Parse(call.URL)
		if err != nil || address.Path != "/v1/items" || address.Fragment != "" ||
			!reflect.DeepEqual(address.Query(), url.Values{"q": {text}}) {
			t.Fatalf("the URL is %s: %v", call.URL, err)
		}
		var body any
		if err := json.Unmarshal(call.JSON.Raw, &body); err != nil || property.JSON(t, body) != property.JSON(t,
			map[string]any{"text": text, "value": []any{value}, "key": key}) {
			t.Fatalf("the body is %s: %v", call.JSON.Raw, err)
		}
		if shown := strings.ReplaceAll(property.JSON(t, verdict.View.Effect.HTTP), binding.KeyPlaceholder,
			key); shown != property.JSON(t, call) {
			t.Fatalf("people are shown %s", shown)
		}
		if err := binding.Verify(verdict.Bind(1), verdict.View); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAValueStaysInItsPathSegment(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: "/orders/${args.id}/refund"}`)
	property.Check(t, func(t *rapid.T) {
		id := property.Text().Draw(t, "id")
		_, verdict, _ := w.evaluate(t, map[string]any{"id": id})
		if verdict.Stop != nil {
			if verdict.Stop.Reason != v1alpha1.ReasonInvalidEffect || id != "" && !strings.Contains(id, ".") {
				t.Fatalf("refused: %v", verdict.Stop)
			}
			return
		}
		address, err := url.Parse(verdict.View.Effect.HTTP.URL)
		if err != nil || address.Path != "/v1/orders/"+id+"/refund" || strings.Count(address.EscapedPath(), "/") != 4 ||
			!strings.HasPrefix(path.Clean(address.Path), "/v1/orders/") {
			t.Fatalf("the URL is %s: %v", address, err)
		}
	})
}

func TestAValueStaysInItsHeaderAndField(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items, headers: {x-note: "${args.text}"}, form: {meta: {note: "${args.text}"}, list: ["${args.text}"]}}`)
	property.Check(t, func(t *rapid.T) {
		text := property.Text().Draw(t, "text")
		_, verdict, _ := w.evaluate(t, map[string]any{"text": text})
		if (verdict.Stop != nil) != strings.ContainsFunc(text, unicode.IsControl) {
			t.Fatalf("the verdict is %v", verdict.Stop)
		}
		if verdict.Stop != nil {
			return
		}
		call := verdict.View.Effect.HTTP
		if !reflect.DeepEqual(call.Headers, map[string]string{"X-Note": text}) ||
			!reflect.DeepEqual(call.Form, map[string]string{"meta[note]": text, "list[0]": text}) {
			t.Fatalf("got %+v", call)
		}
	})
}

func TestAValueStaysTextInAMail(t *testing.T) {
	w := newWorld(t, `smtp: {provider: relay, from: a@shop.example, to: "${args.to}", subject: "${args.subject}", html: "<p>${args.text}</p>"}`)
	property.Check(t, func(t *rapid.T) {
		text := property.Text().Draw(t, "text")
		_, plan := w.allow(t, map[string]any{"to": "b@shop.example", "subject": "Hello", "text": text})
		inner := strings.TrimSuffix(strings.TrimPrefix(plan.Parts[0].Mail.HTML, "<p>"), "</p>")
		if strings.ContainsAny(inner, `<>"'`) || html.UnescapeString(inner) != text {
			t.Fatalf("got %q", inner)
		}
	})
	for _, arguments := range []map[string]any{
		{"to": "b@shop.example, c@shop.example", "subject": "Hello", "text": ""},
		{"to": "b@shop.example", "subject": "Hello\r\nBcc: c@shop.example", "text": ""},
	} {
		if _, verdict, _ := w.evaluate(t, arguments); verdict.Stop == nil {
			t.Errorf("%q would be sent", arguments)
		}
	}
}

func TestOnlyEqualEffectsHashAlike(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items, json: {a: "${args.a}", password: "${args.password}"}}`)
	property.Check(t, func(t *rapid.T) {
		draw := func() map[string]any {
			return map[string]any{"a": rapid.SampledFrom([]any{"1", 1, true}).Draw(t, "a"),
				"password": rapid.StringMatching(`[xy]`).Draw(t, "password")}
		}
		first, second := draw(), draw()
		one, _ := w.allow(t, first)
		other, _ := w.allow(t, second)
		if equal := reflect.DeepEqual(first, second); (one.Subject.EffectHash == other.Subject.EffectHash) != equal ||
			(one.Bind(1).Digest == other.Bind(1).Digest) != equal {
			t.Fatalf("%+v and %+v", one.Subject, other.Subject)
		}
		if (one.Likeness.Effect == other.Likeness.Effect) != (first["a"] == second["a"]) {
			t.Fatal("a comparison across requests must leave out the secret, and nothing else")
		}
	})
}

// FuzzWithholding puts a secret under any name and beside any text.
// It must reach the provider and nothing that is stored or shown.
func FuzzWithholding(f *testing.F) {
	f.Add("login", "plain text", uint8(0))
	f.Add("a/b~c", "${args}", uint8(1))
	f.Add("0", strings.Repeat("long ", 200), uint8(2))
	f.Fuzz(func(t *testing.T, name, text string, how uint8) {
		const secret = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7"
		if strings.Contains(name+text, "Zq7") {
			t.Skip()
		}
		holder := []any{map[string]any{"password": text + secret}, map[string]any{"apiKey": []any{secret, text}},
			text + " ghp_" + secret}[how%3]
		w := newWorld(t, `http: {provider: api, path: /items, query: {q: "${args.all}"}, json: {whole: "${args}", parts: "${args.all.map(k, args.all[k])}"}}`)
		w.definition.Spec.Summary = "Send ${args}"
		request, verdict, err := w.evaluate(t, map[string]any{"all": map[string]any{name: holder}})
		if err != nil {
			request = nil
		}
		if kept := property.JSON(t, []any{request, verdict.Preview(), verdict.Subject, verdict.Holds,
			fmt.Sprint(err)}); strings.Contains(kept, "Zq7Zq7Zq7") {
			t.Fatalf("the secret shows in %s", kept)
		}
		if err != nil || verdict.Stop != nil {
			return
		}
		plan, err := verdict.Plan()
		if err != nil || !strings.Contains(string(plan.Parts[0].Call.JSON.Raw), secret) ||
			len(redact.Undeclared(verdict.View)) == 0 {
			t.Fatalf("the secret is not sent, or not listed: %v", err)
		}
	})
}
