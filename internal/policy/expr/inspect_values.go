package expr

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"actiongate.dev/actiongate/internal/spelling"
)

func constantText(e ast.Expr) (string, bool) {
	if e.Kind() != ast.LiteralKind || e.AsLiteral() == types.NullValue {
		return "", false
	}
	text, err := Text(e.AsLiteral().Value())
	return text, err == nil
}

func aValueOf(shape *Shape) string {
	if strings.ContainsAny(shape.Type[:1], "aeiou") {
		return "an " + shape.Type
	}
	return "a " + shape.Type
}

// comparable checks that two values have one type. If they don't, == is false and < is an error.
func (in *inspection) comparable(node int64, a, b operand, silent bool) bool {
	if a.absent || b.absent {
		return false
	}
	finding := Finding{Node: node, Silent: silent}
	known := a.shape != nil && b.shape != nil && a.shape.Type != "" && b.shape.Type != ""
	if known && a.shape.Type != b.shape.Type && (!a.shape.numeric() || !b.shape.numeric()) {
		if a.name == "" {
			a, b = b, a
		}
		finding.Problem = fmt.Sprintf("%s is %s, and is compared with %s",
			cmp.Or(a.name, "a value"), aValueOf(a.shape), aValueOf(b.shape))
		if textBesideTime(a, b) {
			finding.Problem += "; " + convertTime
		}
	}
	in.findings = append(in.findings, finding)
	return finding.Problem == ""
}

const convertTime = "wrap the text in timestamp(…) or duration(…)"

func textBesideTime(a, b operand) bool {
	isTime := func(value operand) bool { return value.shape.is(TypeTimestamp) || value.shape.is(TypeDuration) }
	return a.shape.is(TypeString) && isTime(b) || b.shape.is(TypeString) && isTime(a)
}

func (in *inspection) equal(node int64, a, b operand, aPart, bPart ast.Expr) {
	if _, isConstant := constantText(aPart); isConstant {
		a, b, bPart = b, a, aPart
	}
	text, isConstant := constantText(bPart)
	if isConstant && slices.Contains(a.fallbacks, text) || !in.comparable(node, a, b, true) || !isConstant {
		return
	}
	// The ID is negated, since the checks on the constant's own text use the positive one.
	finding := impossible(-bPart.ID(), a.shape, text)
	if finding.Problem != "" {
		finding.Problem = fmt.Sprintf("%s is never %q: %s", a.name, text, finding.Problem)
	}
	in.findings = append(in.findings, finding)
}

func (in *inspection) member(node int64, value, collection operand, valuePart, collectionPart ast.Expr) {
	key, isText := valuePart.AsLiteral().(types.String)
	switch {
	case collectionPart.Kind() == ast.ListKind:
		for _, element := range collectionPart.AsList().Elements() {
			if element.Kind() == ast.LiteralKind {
				in.equal(node, value, typedLiteral(element), valuePart, element)
			}
		}
	case collection.shape.is(TypeArray):
		in.equal(node, item(collection), value, collectionPart, valuePart)
	case isText:
		in.field(node, collection, string(key), true)
	}
}

// overlap checks the constants in one list against the items of another.
func (in *inspection) overlap(node int64, a, b operand, aPart, bPart ast.Expr) {
	if aPart.Kind() == ast.ListKind {
		a, b, aPart, bPart = b, a, bPart, aPart
	}
	if a.shape.is(TypeArray) && bPart.Kind() == ast.ListKind && aPart.Kind() != ast.ListKind {
		in.member(node, item(a), b, aPart, bPart)
	}
}

var partTests = map[string]func(text, part string) bool{
	"startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix, "contains": strings.Contains,
}

// part checks that some possible value has a constant as its start, end or middle.
func (in *inspection) part(function string, whole operand, argument ast.Expr) {
	part, isText := argument.AsLiteral().(types.String)
	if !isText || whole.absent {
		return
	}
	finding := Finding{Node: -argument.ID(), Silent: true}
	holds := func(value string) bool { return partTests[function](value, string(part)) }
	switch shape := whole.shape; {
	case shape == LowerCase, shape == upperCase:
		finding.Problem = shape.Vet(string(part))
	case shape != nil && shape.NoCapitals:
		finding.Problem = LowerCase.Vet(string(part))
	case shape != nil && len(shape.Enum) > 0 && !slices.ContainsFunc(slices.Concat(shape.Enum, whole.fallbacks), holds):
		finding.Problem = "it is one of " + strings.Join(shape.Enum, ", ")
	}
	if finding.Problem != "" {
		finding.Problem = fmt.Sprintf("%s.%s(%q) is never true: %s", whole.name, function, part, finding.Problem)
	}
	in.findings = append(in.findings, finding)
}

// impossible checks a constant against the values that a shape allows.
func impossible(node int64, shape *Shape, text string) Finding {
	finding := Finding{Node: node, Silent: true}
	switch {
	case shape == nil:
	case len(shape.Enum) > 0 && !slices.Contains(shape.Enum, text):
		finding.Problem, finding.Misspelt = spelling.Hint(text, shape.Enum), spelling.Meant(text, shape.Enum) != ""
	case shape.Vet != nil && shape.Vet(text) != "":
		finding.Problem = shape.Vet(text)
	default:
		meant := spelling.Mistyped(text, shape.Seen)
		if shape.Doubt != nil {
			meant = shape.Doubt(text)
		}
		if meant != "" {
			finding.Problem, finding.Doubtful = fmt.Sprintf("none has that today; did you mean %q?", meant), true
		}
	}
	return finding
}

// calculate refuses a division whose meaning would depend on whether a number happens to be whole.
func (in *inspection) calculate(node int64, operator string, a, b operand) operand {
	double := a.shape.double() || b.shape.double()
	if b.shape.anyNumber() || b.shape.double() && !a.shape.anyNumber() {
		a, b = b, a
	}
	finding, name := Finding{Node: node}, cmp.Or(a.name, "…")
	switch {
	case a.absent || b.absent:
		return operand{absent: true}
	case textBesideTime(a, b):
		finding.Problem = "a text can't be added to a time, or taken from one; " + convertTime
	case operator == operators.Modulo && (double || a.shape.anyNumber()):
		finding.Problem = fmt.Sprintf("%% fails unless %s is an int; write int(%[1]s)", name)
	case operator == operators.Divide && !double && a.shape.anyNumber():
		finding.Problem = fmt.Sprintf("/ would drop the remainder only when %s is whole; "+
			"write double(%[1]s) or int(%[1]s)", name)
	}
	in.findings = append(in.findings, finding)
	switch {
	case a.shape.is(TypeTimestamp) && b.shape.is(TypeDuration):
		return typed(TypeTimestamp)
	case double:
		return typed(TypeNumber)
	case a.shape.anyNumber():
		return operand{shape: AnyJSON}
	case a.shape.is(TypeInteger) && b.shape.is(TypeInteger):
		return typed(TypeInteger)
	default:
		return operand{}
	}
}

// clockFields are the functions that take a time zone. Those that count from 0 invite a comparison that never holds.
var clockFields = map[string]*Shape{
	"getDayOfWeek":  countedFromZero(6, "0 is Sunday, and 6 Saturday"),
	"getMonth":      countedFromZero(11, "0 is January, and 11 December"),
	"getDayOfMonth": countedFromZero(30, "it counts from 0, and getDate() from 1"),
	"getFullYear":   nil, "getDayOfYear": nil, "getDate": nil,
	"getHours": nil, "getMinutes": nil, "getSeconds": nil, "getMilliseconds": nil,
}

func countedFromZero(last int, explanation string) *Shape {
	return &Shape{Type: TypeInteger, Vet: func(text string) string {
		if number, err := strconv.Atoi(text); err == nil && number > last {
			return explanation
		}
		return ""
	}}
}

var zoneOffset = regexp.MustCompile(`^[+-]?[0-9]{1,2}:[0-9]{1,2}$`)

func (in *inspection) timeZone(arguments []ast.Expr) {
	for _, argument := range arguments {
		zone, isConstant := argument.AsLiteral().(types.String)
		if !isConstant || zoneOffset.MatchString(string(zone)) {
			continue
		}
		if _, err := time.LoadLocation(string(zone)); err != nil {
			problem := fmt.Sprintf("%q is not a time zone; "+
				"use a name such as Europe/Berlin, or an offset such as +01:00", zone)
			in.findings = append(in.findings, Finding{Node: -argument.ID(), Problem: problem})
		}
	}
}

// literal finds a template inside a string, which CEL takes as plain text.
func (in *inspection) literal(e ast.Expr) {
	text, _ := e.AsLiteral().(types.String)
	sources, _ := Sources(string(text))
	for _, source := range sources {
		if variable, _, selects := strings.Cut(source, "."); selects && variables[variable] != nil {
			problem := fmt.Sprintf("${…} is not filled in inside CEL; write %s outside the quotes", source)
			in.findings = append(in.findings, Finding{Node: e.ID(), Problem: problem, Silent: true})
			return
		}
	}
}
