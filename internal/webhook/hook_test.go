package webhook

import (
	"context"
	"errors"
	"net/http"
	"testing"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

// respond runs both stages of a webhook that returns result, on an update of a request's spec.
func respond(t *testing.T, oldSpec, spec string, result error) (mutated, validated admission.Response) {
	scheme := runtime.NewScheme()
	utilruntime.Must(v1alpha1.AddToScheme(scheme))
	const head = `{"apiVersion": "actiongate.dev/v1alpha1", "kind": "ActionRequest", "spec": `
	var request admission.Request
	request.Operation = admissionv1.Update
	request.OldObject.Raw, request.Object.Raw = []byte(head+oldSpec+"}"), []byte(head+spec+"}")
	check := func(_ context.Context, write *requestWrite) error {
		NewWithT(t).Expect(write.old.Spec.Action).To(Equal("old"))
		return result
	}
	return mutating(scheme, check).Handle(t.Context(), request), validating(scheme, check).Handle(t.Context(), request)
}

func TestOnlyARefusalIsForbidden(t *testing.T) {
	conflict := apierrors.NewConflict(v1alpha1.GroupVersion.WithResource("x").GroupResource(), "x", errors.New("x"))
	for err, code := range map[error]int32{
		operatorOnly("this"):    http.StatusForbidden,
		errors.New("timed out"): http.StatusServiceUnavailable,
		conflict:                http.StatusServiceUnavailable,
	} {
		g := NewWithT(t)
		mutated, validated := respond(t, `{"action": "old"}`, `{}`, err)
		g.Expect(mutated).To(Equal(validated))
		g.Expect(mutated.Allowed).To(BeFalse())
		g.Expect(mutated.Result.Code).To(Equal(code))
		_, hasOutcome := status.FromAdmission(&apierrors.StatusError{ErrStatus: *mutated.Result})
		g.Expect(hasOutcome).To(Equal(code == http.StatusForbidden))
	}
}

func TestMutatingRefusesFieldsThatItWouldDrop(t *testing.T) {
	for old, spec := range map[string]string{
		`{"action": "old"}`:                  `{"newer": 1}`,
		`{"action": "old", "cancel": false}`: `{"Cancel": true}`,
		`{"action": "old", "newer": 1}`:      `{}`,
	} {
		g := NewWithT(t)
		mutated, _ := respond(t, old, spec, nil)
		g.Expect(mutated.Allowed).To(BeFalse())
		g.Expect(mutated.Result.Message).To(HavePrefix(string(v1alpha1.ReasonUpgradePending)))
	}
}

func TestThePatchDropsBlankFieldsAndLeavesArgumentsAlone(t *testing.T) {
	g := NewWithT(t)
	const spec = `{"action": "a", "cancel": false, "arguments": {"n": 9007199254740993, "blank": ""}}`
	mutated, _ := respond(t, `{"action": "old"}`, spec, nil)
	g.Expect(mutated.Allowed).To(BeTrue())
	g.Expect(mutated.Patches).To(ContainElement(HaveField("Path", "/spec/cancel")))
	g.Expect(mutated.Patches).NotTo(ContainElement(HaveField("Path", HavePrefix("/spec/arguments"))))
}
