package policy_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/test/property"
)

const applied, notApplied, rejected, unknown = v1alpha1.ResultApplied, v1alpha1.ResultNotApplied,
	v1alpha1.ResultRejected, v1alpha1.ResultUnknown

func classify(plan *effect.Plan, reply *effect.Reply, keyed bool, credentials []string) effect.Answer {
	return effect.HTTP.Classify(effect.Exchange{
		Plan: plan, Part: plan.Parts[0], Reply: reply, Keyed: keyed, Credentials: credentials,
	})
}

func classifyLookup(plan *effect.Plan, reply *effect.Reply) effect.Answer {
	return effect.ClassifyLookup(effect.Exchange{Plan: plan, Part: plan.Parts[0], Reply: reply})
}

func TestWhatEveryStatusProves(t *testing.T) {
	_, plan := newWorld(t, `http: {provider: api, path: /items}`).allow(t, nil)
	for status := 100; status < 600; status++ {
		for _, keyed := range []bool{false, true} {
			want := unknown
			switch {
			case status >= 200 && status <= 299:
				want = applied
			case slices.Contains([]int{401, 429}, status):
				want = notApplied
			case status >= 400 && status < 499 && status != 408 && (status != 409 || !keyed):
				want = rejected
			}
			if got := classify(plan, &effect.Reply{Status: status}, keyed, nil).Result; got != want {
				t.Errorf("%d, keyed=%t: got %s, want %s", status, keyed, got, want)
			}
		}
	}
}

func TestARedirectEndsARead(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items}`)
	w.definition.Spec.Impact = v1alpha1.ImpactRead
	_, plan := w.allow(t, nil)
	for status, want := range map[int]v1alpha1.Result{301: rejected, 302: rejected, 307: rejected, 503: unknown} {
		if got := classify(plan, &effect.Reply{Status: status}, false, nil).Result; got != want {
			t.Errorf("%d: got %s, want %s", status, got, want)
		}
	}
}

type replyCase struct {
	status     int
	body       string
	incomplete bool
	want       v1alpha1.Result
}

func (c replyCase) reply() *effect.Reply {
	return &effect.Reply{Status: c.status, Body: []byte(c.body), Incomplete: c.incomplete}
}

func TestADefinitionsRulesComeFirst(t *testing.T) {
	_, plan := newWorld(t, `http: {provider: api, path: /items, receipt: {id: "${response.body.id}"}, appliedWhen: response.body.ok,
  notAppliedWhen: "response.body.?busy.orValue(false)", rejectedWhen: "has(response.body.error)"}`).allow(t, nil)
	for name, c := range map[string]replyCase{
		"applied":                          {200, `{"ok":true,"id":1}`, false, applied},
		"a byte order mark":                {200, "\ufeff" + `{"ok":true,"id":1}`, false, applied},
		"a failing receipt undoes nothing": {200, `{"ok":true}`, false, applied},
		"a refusal in a 200":               {200, `{"ok":false,"error":"no"}`, false, rejected},
		"busy in a 503":                    {503, `{"ok":false,"busy":true}`, false, notApplied},
		"a 2xx that matches none":          {200, `{"ok":false}`, false, unknown},
		"two matches":                      {200, `{"ok":true,"error":"no"}`, false, unknown},
		"a page in a 200":                  {200, `<html>`, false, unknown},
		"a page in a 429":                  {429, `<html>`, false, notApplied},
		"half a body":                      {200, `{"ok":true}`, true, unknown},
		"half a refusal":                   {400, `{"ok":`, true, unknown},
	} {
		if got := classify(plan, c.reply(), false, nil).Result; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestALookupProvesAbsenceOnlyWhereDeclared(t *testing.T) {
	const lookup = `http: {provider: api, path: /items, lookup: {path: /items, appliedWhen: "size(response.body.items) > 0"`
	for effect, cases := range map[string][]replyCase{
		lookup + `}}`: {{200, `{"items":[1]}`, false, applied}, {200, `{"items":[]}`, false, unknown}},
		lookup + `, absentWhen: response.status == 200 && size(response.body.items) == 0}}`: {
			{200, `{"items":[]}`, false, notApplied}, {500, `{"items":[]}`, false, unknown},
			{200, `<html>`, false, unknown}, {200, `{"items":[]}`, true, unknown},
		},
		lookup + `, absentWhen: "true"}}`: {{200, `{"items":[1]}`, false, unknown}, {200, `<html>`, false, unknown}},
	} {
		_, plan := newWorld(t, effect).allow(t, nil)
		for _, c := range cases {
			if got := classifyLookup(plan, c.reply()).Result; got != c.want {
				t.Errorf("%s\n%+v: got %s", effect, c, got)
			}
		}
	}
}

func TestAnEchoedSecretIsNotStored(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items, json: {p: "${args.password}"}, receipt: {echo: "${response.body}"}, errorMessage: "${response.body}"}`)
	property.Check(t, func(t *rapid.T) {
		secret := "Zq7" + property.Text().Draw(t, "secret") + "Zq7"
		_, plan := w.allow(t, map[string]any{"password": secret})
		echo := rapid.SampledFrom([]string{secret, url.QueryEscape(secret), url.PathEscape(secret),
			property.JSON(t, secret), "Zq7-credential"}).Draw(t, "echo")
		body := rapid.SampledFrom([]string{"got " + echo,
			property.JSON(t, map[string]any{echo: []string{"got " + echo}})}).Draw(t, "body")
		reply := &effect.Reply{Status: rapid.SampledFrom([]int{200, 400}).Draw(t, "status"), Body: []byte(body)}
		if stored := property.JSON(t, classify(plan, reply, false,
			[]string{"Zq7-credential"})); strings.Contains(stored, "Zq7") || !strings.Contains(stored, "got ") {
			t.Fatalf("stored %s", stored)
		}
	})
}

func TestARuleForEveryStatusProvesNothingOfASuccessOrAServerError(t *testing.T) {
	for rule, cases := range map[string][]replyCase{
		`notAppliedWhen: response.status != 201`: {{200, `{}`, false, unknown},
			{502, ``, false, unknown}, {403, ``, false, notApplied}},
		`rejectedWhen: response.status >= 400`: {{504, ``, false, unknown},
			{401, ``, false, rejected}},
		`notAppliedWhen: "response.status in [202, 503]"`: {{202, ``, false, notApplied},
			{503, ``, false, notApplied}},
		`rejectedWhen: "response.status >= 500 && response.body.final"`: {{500, `{"final":true}`, false, rejected}},
		`repeatable: true, notAppliedWhen: response.status >= 500`:      {{500, ``, false, notApplied}},
	} {
		_, plan := newWorld(t, `http: {provider: api, path: /items, `+rule+`}`).allow(t, nil)
		for _, c := range cases {
			if got := classify(plan, c.reply(), false, nil).Result; got != c.want {
				t.Errorf("%s on %d: got %s, want %s", rule, c.status, got, c.want)
			}
		}
	}
}

func TestAFailedLookupProvesNoAbsence(t *testing.T) {
	_, plan := newWorld(t, `http: {provider: api, path: /items,
  lookup: {path: /items, appliedWhen: response.status == 200, absentWhen: response.status != 200}}`).allow(t, nil)
	for status, want := range map[int]v1alpha1.Result{200: applied, 404: notApplied, 401: unknown, 429: unknown,
		503: unknown} {
		if got := classifyLookup(plan, &effect.Reply{Status: status}).Result; got != want {
			t.Errorf("%d: got %s, want %s", status, got, want)
		}
	}
}
