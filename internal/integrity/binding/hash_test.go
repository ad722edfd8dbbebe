package binding_test

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/test/property"
)

func TestCanonicalFollowsRFC8785(t *testing.T) {
	for name, c := range map[string]struct{ given, want string }{
		"no white space":             {`{ "b" : [ 1 , 2 ] , "a" : { } }`, `{"a":{},"b":[1,2]}`},
		"keys sort by UTF-16 units":  {`{"\ufb33":1,"\ud83d\ude00":2,"\u20ac":3,"1":4,"\r":5}`, "{\"\\r\":5,\"1\":4,\"€\":3,\"😀\":2,\"\ufb33\":1}"},
		"keys sort as text":          {`{"10":0,"9":0,"a":0,"A":0,"":0}`, `{"":0,"10":0,"9":0,"A":0,"a":0}`},
		"numbers are doubles":        {`[1.0,-0,4.50,2e-3,1e-7,1e15,333333333.33333329]`, `[1,0,4.5,0.002,1e-7,1000000000000000,333333333.3333333]`},
		"the largest exact integers": {`[9007199254740991,-9007199254740991]`, `[9007199254740991,-9007199254740991]`},
		"escapes are minimal":        {`"\u003c\u0026\/\u0041\u000a\u000F\"\\\u2028"`, "\"<&/A\\n\\u000f\\\"\\\\\u2028\""},
		"no normalisation":           {`["A\u030a","\u00c5"]`, "[\"A\u030a\",\"\u00c5\"]"},
		"digits in text are text":    {`{"\"9007199254740993":"\\"}`, `{"\"9007199254740993":"\\"}`},
		"a bare value":               {`null`, `null`},
	} {
		if got, err := binding.Canonical(json.RawMessage(c.given)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestCanonicalRefusesWhatWouldShareAHash(t *testing.T) {
	for _, number := range []string{`9007199254740992`, `[-9007199254740993]`, `{"a":1e21}`, `{"a":"\\","b":1E400}`} {
		if _, err := binding.Canonical(json.RawMessage(number)); !errors.Is(err, binding.ErrInexactNumber) {
			t.Errorf("%s: got %v", number, err)
		}
	}
	for _, ambiguous := range []string{`{"a":1,"a":2}`, `"\ud800"`, "\"\xff\""} {
		if got, err := binding.Canonical(json.RawMessage(ambiguous)); err == nil {
			t.Errorf("%q became %q", ambiguous, got)
		}
	}
}

func hash(t rapid.TB, value any) v1alpha1.Hash {
	t.Helper()
	sum, err := binding.Hash(value)
	if err != nil {
		t.Fatal(err)
	}
	return sum
}

func TestHashIsPlainSHA256(t *testing.T) {
	// printf '{}' | sha256sum
	if got := hash(t, map[string]any{}); got != "sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a" {
		t.Error(got)
	}
}

func TestHashIgnoresOrderAndLayout(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		object := property.Object(2).Draw(t, "object")
		var fields []string
		for _, key := range rapid.Permutation(slices.Sorted(maps.Keys(object))).Draw(t, "order") {
			fields = append(fields, property.JSON(t, key)+" :\r\n"+property.JSON(t, object[key]))
		}
		if written := json.RawMessage("{ " + strings.Join(fields, ",\t") + "}"); hash(t, written) != hash(t, object) {
			t.Fatalf("%s hashes differently from its value", written)
		}
	})
}

// If the canonical form gives the value back, two values can't share one.
func TestCanonicalLosesNothing(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		value := property.Value(3).Draw(t, "value")
		canonical, err := binding.Canonical(value)
		var got, want any
		if err := errors.Join(err, json.Unmarshal(canonical, &got), json.Unmarshal([]byte(property.JSON(t, value)), &want)); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s is not the value", canonical)
		}
	})
}

func TestHashOfKeepsItsPartsApart(t *testing.T) {
	seen := map[v1alpha1.Hash][]string{}
	for _, parts := range [][]string{{"p"}, {"p", ""}, {"p", "", ""}, {"p", "ab"}, {"p", "a", "b"}, {"pa", "b"}, {"p", "1:a1:b"}, {"p", "a1:b"}} {
		sum := binding.HashOf(parts[0], parts[1:]...)
		if other, clash := seen[sum]; clash {
			t.Errorf("%q and %q hash alike", parts, other)
		}
		seen[sum] = parts
	}
}

func bound(t rapid.TB) (*v1alpha1.Subject, *v1alpha1.View) {
	view := &v1alpha1.View{Summary: "Refund 5", Effect: v1alpha1.RenderedEffect{HTTP: &v1alpha1.RenderedHTTP{URL: "https://pay.example/refunds"}}}
	subject := &v1alpha1.Subject{
		Format: binding.Format, Request: "r", Revision: 1, Targets: []v1alpha1.BoundTarget{{Name: "order", Version: "3"}},
		ViewHash: hash(t, view), EffectHash: hash(t, view.Effect), ExpiresAt: metav1.NewTime(time.Unix(1800000000, 0)),
	}
	subject.Digest = hash(t, subject)
	return subject, view
}

// Fields are found by reflection, so that a new one can't be left out of the digest unnoticed.
func TestVerifyNoticesAChangeToAnyField(t *testing.T) {
	if err := binding.Verify(bound(t)); err != nil {
		t.Fatal(err)
	}
	for field := range reflect.TypeFor[v1alpha1.Subject]().Fields() {
		subject, view := bound(t)
		value := reflect.ValueOf(subject).Elem().FieldByIndex(field.Index)
		if value.Kind() == reflect.String {
			value.SetString(value.String() + "x")
		} else {
			value.SetZero()
		}
		if binding.Verify(subject, view) == nil {
			t.Errorf("a change to %s went unnoticed", field.Name)
		}
	}
	subject, view := bound(t)
	if view.Summary = "Refund 1"; binding.Verify(subject, view) == nil {
		t.Error("another summary went unnoticed")
	}
	subject, view = bound(t)
	view.Effect.HTTP.URL = "https://pay.example/payouts"
	subject.ViewHash, subject.Digest = hash(t, view), ""
	if subject.Digest = hash(t, subject); binding.Verify(subject, view) == nil {
		t.Error("a view of another effect than the hashed one went unnoticed")
	}
}

func TestNamesAreValid(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		request := rapid.StringMatching(`[a-z]{36,40}([.-][a-z0-9]{1,3}){0,4}`).Draw(t, "request")
		name := binding.ApprovalName(&v1alpha1.Subject{Request: request, Digest: hash(t, request)})
		key := binding.OperationKey(types.UID(request))
		if problems := append(validation.IsDNS1123Subdomain(name), validation.IsDNS1123Label(key)...); len(problems) > 0 || len(key) != len(binding.KeyPlaceholder) {
			t.Fatalf("%s, %s: %v", name, key, problems)
		}
	})
}
