package effect

import (
	"cmp"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Record is the source of a target or fact that is kept at a Provider, and not in the cluster.
type Record struct {
	Call
	kind         string
	pollInterval v1alpha1.Duration
	source       recordSource
}

// recordKeeper is a Protocol whose Providers keep targets and facts.
type recordKeeper interface {
	// record returns nil for a source of another protocol.
	record(v1alpha1.Source) *Record
}

// recordSource is what one protocol does for a Record.
type recordSource interface {
	// validate finds the mistakes in the protocol's own fields, which are at path.
	validate(l Linter, path *field.Path, variables []string)
	// query renders the read. It sets Query.Place, and the protocol's own field.
	query(r renderer, provider *v1alpha1.Provider) (Query, error)
	// found says what a reply shows. It is nil for a record that does not exist.
	found(scope expr.Scope, provider string, reply *Reply) (*Found, error)
	// replyWith is a reply that shows a record with this body, which is JSON.
	replyWith(body []byte) *Reply
	// shapes are those of Found.Fields and Found.Response.
	shapes() (fields map[string]*expr.Shape, response *expr.Shape)
}

// Query is the rendered read of one record.
type Query struct {
	Record *Record
	// Name is the name that was asked for.
	Name string
	// Path is the escaped path below the Provider's URL, for a protocol that has one.
	Path string
	// Place is equal for two reads of the same record. It is stored, and names the record's hold.
	Place v1alpha1.Hash
	// OfTarget is false for a fact. WillBeLocked is true for a target that the effect's transaction locks.
	OfTarget, WillBeLocked bool

	// The field of the Record's protocol is set.
	HTTP *v1alpha1.RenderedHTTP
	MCP  *v1alpha1.RenderedToolCall
	SQL  *v1alpha1.RenderedStatement
}

// Found is a record as expressions see it.
type Found struct {
	// Fields are those of `target`, besides its name and version.
	Fields map[string]any
	// Response is the variable `response` in the record's version and tenant expressions.
	Response map[string]any
}

// recordsOf has one item at most, for a source that is valid.
func recordsOf(source v1alpha1.Source) (records []*Record) {
	for _, protocol := range protocols {
		if keeper, keeps := protocol.(recordKeeper); keeps {
			if record := keeper.record(source); record != nil {
				records = append(records, record)
			}
		}
	}
	return records
}

// RecordOf returns nil for a source that is not at a Provider.
func RecordOf(source v1alpha1.Source) *Record { return cmp.Or(recordsOf(source)...) }

// ValidateSource checks that the source at path says in exactly one way where to read.
func ValidateSource(l Linter, path *field.Path, source v1alpha1.Source) {
	switch records := len(recordsOf(source)); {
	case source.Kubernetes != nil && records == 0:
		l.ObjectKind(path.Child("kubernetes"), *source.Kubernetes)
	case source.Kubernetes != nil || records != 1:
		l.Add(field.Required(path, "exactly one of kubernetes, http, mcp and sql"))
	}
}

// ObjectKind is what requests and messages call a source's objects.
func ObjectKind(source v1alpha1.Source) string {
	if source.Kubernetes != nil {
		return source.Kubernetes.Kind
	}
	if record := RecordOf(source); record != nil {
		return record.Kind()
	}
	return ""
}

func (r *Record) Kind() string { return cmp.Or(r.kind, "Record") }

// PollInterval is how often the record is read while a review is open.
func (r *Record) PollInterval() time.Duration { return r.pollInterval.Or(v1alpha1.DefaultPollInterval) }

// Validate finds the mistakes in the source at path, whose templates may read the variables.
// It leaves `response` with the record's type, for the version and tenant expressions.
func (r *Record) Validate(l Linter, path *field.Path, variables []string) {
	path = path.Child(r.Protocol.Name())
	_, response := r.source.shapes()
	l.UseResponse(response)
	l.Template(path.Child("provider"), r.Provider, variables)
	r.source.validate(l, path, variables)
	l.Duration(path.Child("pollInterval"), r.pollInterval)
}

// Shape is the type of the record in expressions.
func (r *Record) Shape() *expr.Shape {
	fields, _ := r.source.shapes()
	fields["name"] = textShape
	return expr.Object(fields)
}

// Query renders the read of a record, whose name the scope has as `target.name`.
func (r *Record) Query(scope expr.Scope, provider *v1alpha1.Provider, name string) (Query, error) {
	query, err := r.source.query(renderer{Input: Input{Scope: scope}}, provider)
	query.Record, query.Name = r, name
	return query, err
}

// Found says what a reply to the record's query shows. It is nil for a record that does not exist, which a reader of
// any protocol may say with the status 404.
func (r *Record) Found(scope expr.Scope, provider string, reply *Reply) (*Found, error) {
	switch {
	case reply == nil || reply.Status == 404:
		return nil, nil
	case reply.Incomplete:
		return nil, errors.New("the reply was cut off, or is past the limit of 1 MiB")
	default:
		return r.source.found(scope, provider, reply)
	}
}

// ReplyWith makes up the reply that shows a record with this JSON body, for a test of a policy.
func (r *Record) ReplyWith(body []byte) *Reply { return r.source.replyWith(body) }

var textShape = &expr.Shape{Type: expr.TypeString}
