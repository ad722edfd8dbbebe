package expr

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apimachinery/pkg/util/sets"

	"actiongate.dev/actiongate/internal/integrity/redact"
)

// treatment is what a Scope does with a value that comes from a secret.
type treatment int

const (
	revealing treatment = iota
	redacting
	refusing
)

// Scope is a set of variables, and knows which parts of them are secret. Its methods return changed copies.
type Scope struct {
	variables map[string]any
	secrets   []Path
	treatment treatment
	// All copies of a Scope share these.
	budget   *Budget
	revealed sets.Set[string]
}

// maxRevealed bounds how many secrets a reply is searched for.
const maxRevealed = 1024

// NewScope returns a Scope that reveals its secrets, with steps of its own and no deadline.
func NewScope(variables map[string]any, secrets []Path) Scope {
	return Scope{
		variables: variables, secrets: secrets, budget: NewBudget(context.Background()), revealed: sets.New[string](),
	}
}

// Within returns a Scope whose expressions are charged to a Budget.
func (s Scope) Within(budget *Budget) Scope {
	s.budget = budget
	return s
}

// Apart is Within for expressions that must leave no trace on this Scope.
func (s Scope) Apart(budget *Budget) Scope {
	s.budget, s.revealed = budget, sets.New[string]()
	return s
}

func (s Scope) Budget() *Budget { return s.budget }

// With adds a variable.
func (s Scope) With(name string, value any) Scope {
	variables := make(map[string]any, len(s.variables)+1)
	maps.Copy(variables, s.variables)
	variables[name] = value
	s.variables = variables
	return s
}

func (s Scope) Variables() map[string]any { return s.variables }

// Redacting returns a Scope for text that people read: whatever is computed from a secret is [REDACTED].
func (s Scope) Redacting() Scope {
	s.treatment = redacting
	return s
}

// Secretless returns a Scope in which reading a secret is an error, for values that are stored or choose what is read.
func (s Scope) Secretless() Scope {
	s.treatment = refusing
	return s
}

// Revealed lists the texts computed from secrets so far, so that a reply that echoes one can be scrubbed.
func (s Scope) Revealed() []string { return sets.List(s.revealed) }

// Condition evaluates an expression that must give a bool. An empty one is true.
func (s Scope) Condition(source string) (bool, error) {
	if source == "" {
		return true, nil
	}
	value, err := s.Eval(source)
	if err != nil {
		return false, err
	}
	holds, isBool := value.(bool)
	if !isBool {
		return false, fmt.Errorf("%.200s: must give a bool", source)
	}
	return holds, nil
}

// Eval evaluates an expression to a JSON value, or Absent.
func (s Scope) Eval(source string) (any, error) {
	expression, err := Compile(source)
	if err != nil {
		return nil, fmt.Errorf("%.200s: %w", source, err)
	}
	tainted := slices.ContainsFunc(expression.Reads, func(read Read) bool {
		return !read.PresenceOnly && slices.ContainsFunc(s.secrets, read.Path.Overlaps)
	})
	if tainted && s.treatment == refusing {
		return nil, fmt.Errorf("%.200s: a withheld value can't be used here", source)
	}
	value, err := s.run(expression)
	switch {
	case err != nil && tainted && !errors.Is(err, ErrTooCostly):
		// CEL's errors quote the values that they are about.
		return nil, fmt.Errorf("%.200s: failed on a withheld value", source)
	case err != nil:
		return nil, fmt.Errorf("%.200s: %w", source, err)
	case !tainted || value == (Absent{}):
		return value, nil
	}
	value = s.treat(expression, value)
	if s.revealed.Len() > maxRevealed {
		return nil, fmt.Errorf("%.200s: more texts are computed from withheld values than the limit of %d",
			source, maxRevealed)
	}
	return value, nil
}

// treat redacts or notes a value that comes from a secret. In a plain selection, such as args.login, only the secret
// leaves count. A computed value is secret as a whole.
func (s Scope) treat(expression *Expression, value any) any {
	if s.treatment == redacting && !expression.isPath {
		return redact.Redacted
	}
	return MapLeaves(value, expression.Reads[0].Path, func(path Path, leaf any) any {
		if expression.isPath && !slices.ContainsFunc(s.secrets, path.Overlaps) {
			return leaf
		}
		if s.treatment == redacting {
			return redact.Redacted
		}
		if text, isText := leaf.(string); isText {
			s.revealed.Insert(text)
		}
		return leaf
	})
}

func (s Scope) run(expression *Expression) (any, error) {
	if s.budget.Exhausted() {
		return nil, ErrTooCostly
	}
	activation := make(map[string]any, len(expression.Reads))
	for _, read := range expression.Reads {
		if value, present := s.variables[read.Path[0]]; present {
			activation[read.Path[0]] = adapter{}.NativeToValue(value)
		}
	}
	var value ref.Val
	var err error
	timeout := s.budget.Run(func(ctx context.Context) {
		value, err = expression.program.eval(ctx, s.budget, activation)
	})
	if timeout != nil {
		return nil, timeout
	}
	if err != nil {
		return nil, err
	}
	return native(value)
}
