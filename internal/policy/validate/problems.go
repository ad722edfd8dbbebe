// Package validate finds the mistakes in definitions, policies and Providers, before they can affect a request.
package validate

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Surroundings are the other objects that a definition or policy must agree with. The zero value knows of none.
type Surroundings struct {
	Definitions []v1alpha1.ActionDefinition
	// Kind gives the shape of a Kubernetes kind, or nil where that is not known.
	Kind func(schema.GroupVersionKind) *expr.Shape
	// Tenants are the namespaces that exist.
	Tenants Tenants
}

// Problems are what is wrong with a definition or policy. With any, it is not Ready.
type Problems struct {
	// Mistakes are in the object itself.
	Mistakes field.ErrorList
	// Conflicts are mismatches with other objects that are nearly always typos. Admission refuses them.
	Conflicts field.ErrorList
	// Misfits are mismatches with other objects that a later apply may well fix. Admission lets them in.
	Misfits field.ErrorList
}

// Refused returns the problems that admission refuses.
func (p Problems) Refused() field.ErrorList { return slices.Concat(p.Mistakes, p.Conflicts) }

func (p Problems) All() field.ErrorList { return slices.Concat(p.Mistakes, p.Conflicts, p.Misfits) }

// NeverMatches reports whether a conflict could let a request through unnoticed.
func (p Problems) NeverMatches() bool { return slices.ContainsFunc(p.Conflicts, failsOpen) }

// conflict adds a conflict, or only a misfit if the object defers its check.
func (p *Problems) conflict(object metav1.Object, err *field.Error, unless string) {
	if DefersCheck(object) {
		p.Misfits = append(p.Misfits, err)
		return
	}
	err.Detail += fmt.Sprintf(` (if %s later, add the annotation %s: "true")`, unless, v1alpha1.AnnotationDeferCheck)
	p.Conflicts = append(p.Conflicts, err)
}

// DefersCheck reports whether an object asks to be admitted ahead of what it depends on.
func DefersCheck(object metav1.Object) bool {
	return object.GetAnnotations()[v1alpha1.AnnotationDeferCheck] == "true"
}

const originFailsClosed = "contained"

// failsClosed marks a mistake that can't make the gate laxer: it is harmless, or an evaluation fails closed on it
// anyway. Admission refuses it all the same, but an object that is stored with it stays in use.
func failsClosed(err *field.Error) *field.Error { return err.WithOrigin(originFailsClosed) }

func failsOpen(err *field.Error) bool { return err.Origin != originFailsClosed }

// Without returns the errors that are not among the known ones.
func Without(errs, known field.ErrorList) field.ErrorList {
	seen := map[string]bool{}
	for _, err := range known {
		seen[err.Error()] = true
	}
	return slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool { return seen[err.Error()] })
}
