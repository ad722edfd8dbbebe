package seal_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/test/property"
)

var now = time.Unix(1800000000, 123456789)

// keyring has a key for each byte, the last of them current.
func keyring(t rapid.TB, keys ...byte) *seal.Keyring {
	data := map[string][]byte{}
	for _, key := range keys {
		seal.AddKey(data, [seal.KeySize]byte{key})
	}
	ring, err := seal.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return ring
}

func sealedRequest(t rapid.TB, ring *seal.Keyring, arguments string) *v1alpha1.ActionRequest {
	request := &v1alpha1.ActionRequest{
		ObjectMeta: metav1.ObjectMeta{Namespace: "studio", Name: "r"},
		Spec: v1alpha1.ActionRequestSpec{
			Action: "refund", Arguments: &runtime.RawExtension{Raw: []byte(arguments)}, Principal: v1alpha1.Principal{Username: "agent"},
		},
	}
	var err error
	if request.Spec.Seal, err = ring.Seal(seal.Request(request), now); err != nil {
		t.Fatal(err)
	}
	return request
}

func TestASealCoversAllButCancel(t *testing.T) {
	ring := keyring(t, 1, 2)
	for name, c := range map[string]struct {
		edit  func(*v1alpha1.ActionRequest)
		holds bool
	}{
		"cancel":           {func(r *v1alpha1.ActionRequest) { r.Spec.Cancel = true }, true},
		"JSON's layout":    {func(r *v1alpha1.ActionRequest) { r.Spec.Arguments.Raw = []byte(`{ "b": 2.0, "a": 1 }`) }, true},
		"an argument":      {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Arguments.Raw = []byte(`{"a":1,"b":3}`) }},
		"the name":         {edit: func(r *v1alpha1.ActionRequest) { r.Name = "other" }},
		"the name's start": {edit: func(r *v1alpha1.ActionRequest) { r.Namespace, r.Name = "studi", "or" }},
		"the action":       {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Action = "payout" }},
		"a group":          {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Principal.Groups = []string{"finance"} }},
		"an amendment":     {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Amendments = map[string]string{"a": "x"} }},
		"the time":         {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Seal.Time.Time = now.Add(time.Microsecond) }},
		"the restore mark": {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Seal.Restored = true }},
		"the key":          {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Seal.KeyID = keyring(t, 1).Current() }},
		"the format":       {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Seal.Format = "v2" }},
		"the version":      {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Seal.KeyID = ring.Current() }},
		"no seal":          {edit: func(r *v1alpha1.ActionRequest) { r.Spec.Seal = nil }},
	} {
		request := sealedRequest(t, ring, `{"a":1,"b":2}`)
		c.edit(request)
		if err := ring.Verify(seal.Request(request), request.Spec.Seal); c.holds && err != nil || !c.holds && !errors.Is(err, seal.ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestASealNamesItsKeyAndSchemaVersion(t *testing.T) {
	ring := keyring(t, 1)
	made := sealedRequest(t, ring, `{}`).Spec.Seal
	if seal.KeyOf(made.KeyID) != ring.Current() || seal.SchemaVersion(made) != v1alpha1.SchemaVersion {
		t.Errorf("keyID is %q", made.KeyID)
	}
	// The first release waits only for a seal of its own format whose key it lacks.
	if made.Format != "v1" || made.KeyID == ring.Current() {
		t.Errorf("the first release would deny what has the seal %+v", made)
	}
}

func TestRotationKeepsOldSeals(t *testing.T) {
	request := sealedRequest(t, keyring(t, 1), `{}`)
	if err := keyring(t, 1, 2).Verify(seal.Request(request), request.Spec.Seal); err != nil {
		t.Error(err)
	}
	if err := keyring(t, 2).Verify(seal.Request(request), request.Spec.Seal); !errors.Is(err, seal.ErrUnknownKey) {
		t.Errorf("a seal under a missing key: %v", err)
	}
}

func TestADecisionIsTiedToItsApproval(t *testing.T) {
	ring, approval := keyring(t, 1), &v1alpha1.Approval{ObjectMeta: metav1.ObjectMeta{Name: "a", UID: "first"}}
	decision := v1alpha1.Decision{Approver: "founder", Verdict: v1alpha1.VerdictReject, Stamp: &v1alpha1.Stamp{}}
	stamp, err := ring.Seal(seal.Decision(approval, decision), now)
	if err := errors.Join(err, ring.Verify(seal.Decision(approval, decision), stamp)); err != nil {
		t.Fatal(err)
	}
	again, turned, delivered := approval.DeepCopy(), *decision.DeepCopy(), *decision.DeepCopy()
	again.UID, turned.Verdict, delivered.Stamp.Delivered = "second", v1alpha1.VerdictApprove, true
	for i, content := range []seal.Content{seal.Decision(again, decision), seal.Decision(approval, turned), seal.Decision(approval, delivered)} {
		if ring.Verify(content, stamp) == nil {
			t.Errorf("change %d went unnoticed", i)
		}
	}
}

func TestParseRefusesAnUnusableSecret(t *testing.T) {
	for name, data := range map[string]map[string][]byte{
		"empty":          {},
		"a short key":    {"current": []byte("a"), "key-a": make([]byte, seal.KeySize-1)},
		"no current key": {"current": []byte("b"), "key-a": make([]byte, seal.KeySize)},
	} {
		if _, err := seal.Parse(data); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestAWithheldValueOpensOnlyWhereItWasPut(t *testing.T) {
	ring := keyring(t, 1)
	vault := func(namespace, name, user string) *seal.Vault {
		v, err := ring.Vault(ring.Current(), namespace, name, user)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	own, others := vault("n", "r", "u"), []*seal.Vault{vault("x", "r", "u"), vault("n", "x", "u"), vault("n", "r", "x")}
	property.Check(t, func(t *rapid.T) {
		plain, place := rapid.SliceOf(rapid.Byte()).Draw(t, "plain"), property.Text().Draw(t, "place")
		encrypted := own.Encrypt("Schema", place, plain)
		if label, got, err := own.Decrypt(place, encrypted); err != nil || label != "Schema" || !bytes.Equal(got, plain) {
			t.Fatalf("got %q, %q, %v", label, got, err)
		}
		if own.Encrypt("Schema", place, plain) != encrypted {
			t.Fatal("applying the manifest again would change it")
		}
		other := rapid.SampledFrom(others).Draw(t, "other request")
		if other.Encrypt("Schema", place, plain) == encrypted || other.MAC(plain) == own.MAC(plain) {
			t.Fatal("another request can test a guess")
		}
		opens := func(v *seal.Vault, place, text string) bool {
			_, _, err := v.Decrypt(place, text)
			return err == nil
		}
		cut := encrypted[:rapid.IntRange(0, len(encrypted)-1).Draw(t, "cut")]
		if opens(other, place, encrypted) || opens(own, place+"x", encrypted) || opens(own, place, cut) ||
			opens(own, place, strings.Replace(encrypted, "Schema", "SensitiveKey", 1)) {
			t.Fatal("it opened elsewhere, or after a change")
		}
	})
}
