package expr

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"actiongate.dev/actiongate/internal/view"
)

// treatment is what a Scope does with a value that comes from a secret.
type treatment int

const (
	reveal treatment = iota
	redact
	refuse
)

// Scope is a set of variables, and knows which parts of them are secret. Its methods return changed copies.
type Scope struct {
	variables map[string]any
	secrets   []Path
	treatment treatment
	shared    *tab
}

// tab is what all copies of a Scope have run up together.
type tab struct {
	cost     uint64
	revealed []string
}

// NewScope returns a Scope that reveals its secrets.
func NewScope(variables map[string]any, secrets []Path) Scope {
	return Scope{variables: variables, secrets: secrets, shared: &tab{}}
}

// With adds a variable.
func (s Scope) With(name string, value any) Scope {
	variables := make(map[string]any, len(s.variables)+1)
	maps.Copy(variables, s.variables)
	variables[name] = value
	s.variables = variables
	return s
}

// Variables returns the variables as they are.
func (s Scope) Variables() map[string]any { return s.variables }

// Redacting returns a Scope for text that people read: whatever is computed from a secret is [REDACTED].
func (s Scope) Redacting() Scope {
	s.treatment = redact
	return s
}

// Secretless returns a Scope in which reading a secret is an error, for values that are stored or choose what is read.
func (s Scope) Secretless() Scope {
	s.treatment = refuse
	return s
}

// Revealed lists the texts computed from secrets so far, so that a reply that echoes one can be scrubbed.
func (s Scope) Revealed() []string { return s.shared.revealed }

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
	if tainted && s.treatment == refuse {
		return nil, fmt.Errorf("%.200s: a withheld value can't be used here", source)
	}
	value, err := s.run(expression)
	switch {
	case err != nil && tainted:
		// CEL's errors quote the values that they are about.
		return nil, fmt.Errorf("%.200s: failed on a withheld value", source)
	case err != nil:
		return nil, fmt.Errorf("%.200s: %w", source, err)
	case !tainted || value == (Absent{}):
		return value, nil
	}
	return s.treat(expression, value), nil
}

// treat handles a tainted value. Of a plain selection only the secret leaves are secret; of anything computed, all of it.
func (s Scope) treat(expression *Expression, value any) any {
	if s.treatment == redact && !expression.isPath {
		return view.Redacted
	}
	return MapLeaves(value, expression.Reads[0].Path, func(path Path, leaf any) any {
		if expression.isPath && !slices.ContainsFunc(s.secrets, path.Overlaps) {
			return leaf
		}
		if s.treatment == redact {
			return view.Redacted
		}
		if text, isText := leaf.(string); isText && !slices.Contains(s.shared.revealed, text) {
			s.shared.revealed = append(s.shared.revealed, text)
		}
		return leaf
	})
}

func (s Scope) run(expression *Expression) (any, error) {
	if s.shared.cost > celconfig.RuntimeCELCostBudget {
		return nil, errors.New("the request's expressions together are past the cost limit")
	}
	activation := make(map[string]any, len(expression.Reads))
	for _, read := range expression.Reads {
		if value, present := s.variables[read.Path[0]]; present {
			activation[read.Path[0]] = adapter{}.NativeToValue(value)
		}
	}
	value, details, err := expression.program.Eval(activation)
	if cost := details.ActualCost(); cost != nil {
		s.shared.cost += *cost
	}
	if err != nil {
		return nil, err
	}
	return native(value)
}
