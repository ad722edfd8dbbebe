// Package expr is the CEL environment and the ${…} templates built on it.
package expr

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/lru"
)

// The variables. Which of them an expression may read depends on where it stands.
const (
	Args      = "args"
	Targets   = "targets"
	Facts     = "facts"
	Principal = "principal"
	Tenant    = "tenant"
	Action    = "action"
	Now       = "now"
	Operation = "operation"
	Target    = "target"
	Response  = "response"
)

var variables = map[string]*cel.Type{
	Args: cel.DynType, Targets: cel.DynType, Facts: cel.DynType, Principal: cel.DynType, Tenant: cel.DynType,
	Action: cel.StringType, Now: cel.TimestampType, Operation: cel.DynType, Target: cel.DynType, Response: cel.DynType,
}

// The version is pinned so that upgrading a library can't change what a stored policy means.
var baseEnv = sync.OnceValues(func() (*cel.Env, error) {
	return environment.MustBaseEnvSet(version.MajorMinor(1, 34)).NewExpressionsEnv().Extend(declare(variables)...)
})

func declare(types map[string]*cel.Type) []cel.EnvOption {
	options := make([]cel.EnvOption, 0, len(types))
	for name, celType := range types {
		options = append(options, cel.Variable(name, celType))
	}
	return options
}

// Expression is compiled CEL.
type Expression struct {
	Source string
	// Reads are the parts of variables that it looks at.
	Reads   []Read
	isPath  bool
	program cel.Program
}

var compiled = lru.New(4096)

// Compile parses and checks an expression. Results are cached.
func Compile(source string) (*Expression, error) {
	if cached, found := compiled.Get(source); found {
		return cached.(*Expression), nil
	}
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	ast, issues := env.Compile(source)
	if issues.Err() != nil {
		return nil, describe(issues)
	}
	program, err := env.Program(ast)
	if err != nil {
		return nil, err
	}
	root := ast.NativeRep().Expr()
	_, isPath := readOf(root, nil)
	expression := &Expression{Source: source, Reads: collectReads(root, nil), isPath: isPath, program: program}
	compiled.Add(source, expression)
	return expression, nil
}

func describe(issues *cel.Issues) error {
	first := issues.Errors()[0]
	return fmt.Errorf("%s (column %d)", strings.TrimSuffix(first.Message, " (in container '')"), first.Location.Column()+1)
}

// Checker finds type errors, given the types of some paths such as args.amount.
type Checker struct{ env *cel.Env }

// NewChecker returns a Checker.
func NewChecker(paths map[string]*cel.Type) (*Checker, error) {
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	env, err = env.Extend(declare(paths)...)
	return &Checker{env}, err
}

// Check refuses an expression that can't be well typed, or a condition that can't give a bool.
func (c *Checker) Check(source string, condition bool) error {
	ast, issues := c.env.Compile(source)
	if issues.Err() != nil {
		return describe(issues)
	}
	if result := ast.OutputType(); condition && !result.IsExactType(cel.BoolType) && !result.IsExactType(cel.DynType) {
		return errors.New("must give a bool, not " + result.String())
	}
	return nil
}
