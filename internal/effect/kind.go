// Package effect is the pure half of every kind of effect: how it is validated, how it is rendered, and what a
// provider's reply to it proves. Package connector is the half that does the I/O.
//
// An effect is at most one call to a Provider, followed by any number of changes to objects.
// No other package tests which kind an effect is of.
package effect

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
)

var (
	HTTP       Protocol = httpKind{}
	SMTP       Protocol = smtpKind{}
	MCP        Protocol = mcpKind{}
	SQL        Protocol = sqlKind{}
	Kubernetes Kind     = kubernetesKind{}
)

var protocols = []Protocol{HTTP, SMTP, MCP, SQL}

// Kinds lists every kind, in the order in which an effect's parts run.
func Kinds() (kinds []Kind) {
	for _, protocol := range protocols {
		kinds = append(kinds, protocol)
	}
	return append(kinds, Kubernetes)
}

// Kind is one kind of effect. A method that is given a whole effect deals with the kind's own fields of it, and does
// nothing if they are not set.
type Kind interface {
	// Name is the kind's field in manifests.
	Name() string
	// Classify says what an attempt proved. The answer holds no secret.
	Classify(Exchange) Answer

	// validate finds the mistakes in a definition's effect, which is at path.
	validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec)
	// render fills in the definition's templates.
	render(r renderer, into *v1alpha1.RenderedEffect) error
	// plan returns the parts to send. plain has secrets in the clear, and shown is what approvers saw.
	plan(r renderer, plain, shown v1alpha1.RenderedEffect, into *Plan) error
	// applies reports whether this kind's connector is the one for a part.
	applies(Part) bool
	// describe lays a rendered effect out for people.
	describe(v1alpha1.RenderedEffect) []Step
	// omit removes a detail from a rendered effect, in place.
	omit(*v1alpha1.RenderedEffect, Detail)
}

// Protocol is a Kind that calls a Provider.
type Protocol interface {
	Kind
	// call returns the call that a definition declares, or nil.
	call(v1alpha1.ActionDefinitionSpec) *Call
	// connection returns how to reach a Provider, or nil if it speaks another protocol.
	connection(v1alpha1.ProviderSpec) *Connection
	// validateProvider finds the mistakes in a Provider of this protocol, whose settings are at path.
	validateProvider(spec v1alpha1.ProviderSpec, path *field.Path) field.ErrorList
	// findCredentials and findProviderCredentials find credentials that are written where people can read them.
	findCredentials(*credentialSearch, v1alpha1.ActionDefinitionSpec)
	findProviderCredentials(*credentialSearch, v1alpha1.ProviderSpec)
}

// readable is a Protocol that an action of impact Read may use.
type readable interface {
	// validateRead refuses a call that may change something.
	validateRead(l Linter, path *field.Path, effect v1alpha1.Effect)
}

// ProviderField is a protocol's field in a Provider.
func ProviderField(protocol Protocol) string {
	if renamed, differs := protocol.(interface{ providerField() string }); differs {
		return renamed.providerField()
	}
	return protocol.Name()
}

// protocolNames lists the protocols and any further names, as "a, b and c".
func protocolNames(nameOf func(Protocol) string, further ...string) string {
	var names []string
	for _, protocol := range protocols {
		names = append(names, nameOf(protocol))
	}
	names = append(names, further...)
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
