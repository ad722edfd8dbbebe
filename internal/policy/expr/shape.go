package expr

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

// The types of a Shape: JSON Schema's, and CEL's timestamp and duration.
const (
	TypeObject    = "object"
	TypeArray     = "array"
	TypeString    = "string"
	TypeInteger   = "integer"
	TypeNumber    = "number"
	TypeBoolean   = "boolean"
	TypeTimestamp = "timestamp"
	TypeDuration  = "duration"
)

// Shape is what is known of a value at admission, from its schema. A nil Shape may be anything.
type Shape struct {
	// Type is empty where it is not known.
	Type string
	// Fields are an object's declared fields. It has no others, unless it is Open.
	Fields map[string]*Shape
	Open   bool
	// Elem is a list's item, or the value of a field that is not declared.
	Elem *Shape
	// Key is the name of a field that is not declared.
	Key *Shape
	// Enum lists the possible values, as text.
	Enum []string
	// Vet says why a text is not a possible value, or nothing.
	Vet func(text string) string
	// Seen are the values that exist today. Others are possible, but one that is nearly the same may be a typo.
	Seen []string
	// Doubt returns the name that a part of a text is likely a typo of, or nothing.
	Doubt func(text string) string
	// NoCapitals is true of text that is always in lower case.
	NoCapitals bool
	// AnyNumber is true where a number arrives as an int if it is whole, and else as a double.
	AnyNumber bool
}

// AnyJSON is a value that has no schema.
var AnyJSON = &Shape{AnyNumber: true}

// Object is a Shape with these fields and no others.
func Object(fields map[string]*Shape) *Shape { return &Shape{Type: TypeObject, Fields: fields} }

// ShapeOfArguments reads a definition's schema, under which each `number` is made a double.
func ShapeOfArguments(schema *spec.Schema) *Shape { return shapeOfSchema(schema, true) }

// ShapeOfKind reads the OpenAPI schema of a Kubernetes kind. It must have no references.
func ShapeOfKind(schema *spec.Schema) *Shape { return shapeOfSchema(schema, false) }

func shapeOfSchema(schema *spec.Schema, arguments bool) *Shape {
	freeForm, _ := schema.Extensions.GetBool("x-kubernetes-preserve-unknown-fields")
	if len(schema.Type) != 1 && len(schema.Properties) == 0 || schema.Format == "int-or-string" {
		return AnyJSON
	}
	shape := &Shape{Type: TypeObject, Fields: map[string]*Shape{}}
	if len(schema.Type) == 1 {
		shape.Type = schema.Type[0]
	}
	shape.AnyNumber = shape.Type == TypeNumber && !arguments
	for name, property := range schema.Properties {
		shape.Fields[name] = shapeOfSchema(&property, arguments)
	}
	embedded, _ := schema.Extensions.GetBool("x-kubernetes-embedded-resource")
	// The API server describes raw JSON, and a type that contains itself, as an object with no fields.
	opaque := !arguments && shape.Type == TypeObject && len(schema.Properties) == 0
	switch others := schema.AdditionalProperties; {
	case schema.Items != nil && schema.Items.Schema != nil:
		shape.Elem = shapeOfSchema(schema.Items.Schema, arguments)
	case others != nil && others.Schema != nil:
		shape.Open, shape.Elem = true, shapeOfSchema(others.Schema, arguments)
	case others != nil && others.Allows, freeForm, embedded, opaque:
		shape.Open, shape.Elem = true, AnyJSON
	}
	for _, value := range schema.Enum {
		if text, err := Text(value); err == nil {
			shape.Enum = append(shape.Enum, text)
		}
	}
	if pattern, err := regexp.Compile(schema.Pattern); err == nil && schema.Pattern != "" {
		shape.Vet = func(text string) string {
			if pattern.MatchString(text) {
				return ""
			}
			return fmt.Sprintf("it must match %s", pattern)
		}
	}
	return shape
}

// ShapeOfType reads a Go type as encoding/json would write it. A type with an encoding of its own may be anything.
func ShapeOfType(goType reflect.Type) *Shape { return typeShapes{}.of(goType) }

// typeShapes holds the structs seen so far, so that a type may contain itself.
type typeShapes map[reflect.Type]*Shape

func (seen typeShapes) of(goType reflect.Type) *Shape {
	switch kind := goType.Kind(); {
	case kind == reflect.Pointer:
		return seen.of(goType.Elem())
	case reflect.PointerTo(goType).Implements(reflect.TypeFor[json.Marshaler]()):
		return nil
	case kind == reflect.Struct:
		if seen[goType] == nil {
			seen[goType] = Object(map[string]*Shape{})
			seen.addFields(seen[goType], goType)
		}
		return seen[goType]
	case kind == reflect.Map:
		return &Shape{Type: TypeObject, Open: true, Elem: seen.of(goType.Elem())}
	case kind == reflect.String, goType == reflect.TypeFor[[]byte]():
		return &Shape{Type: TypeString}
	case kind == reflect.Slice:
		return &Shape{Type: TypeArray, Elem: seen.of(goType.Elem())}
	case kind == reflect.Bool:
		return &Shape{Type: TypeBoolean}
	case kind == reflect.Int32, kind == reflect.Int64:
		return &Shape{Type: TypeInteger}
	default:
		return nil
	}
}

func (seen typeShapes) addFields(shape *Shape, goType reflect.Type) {
	for field := range goType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			seen.addFields(shape, field.Type)
		case name != "" && name != "-":
			shape.Fields[name] = seen.of(field.Type)
		}
	}
}

// LowerCase is text that has no capital letter.
var LowerCase = cased("lower", strings.ToLower)

var upperCase = cased("upper", strings.ToUpper)

func cased(name string, convert func(string) string) *Shape {
	return &Shape{Type: TypeString, Vet: func(text string) string {
		// CEL's lowerAscii and upperAscii leave other letters alone.
		converted := strings.Map(func(r rune) rune {
			if r > '~' {
				return r
			}
			return rune(convert(string(r))[0])
		}, text)
		if converted == text {
			return ""
		}
		return fmt.Sprintf("it is in %s case; did you mean %q?", name, converted)
	}}
}

func (s *Shape) is(wanted string) bool { return s != nil && s.Type == wanted }

func (s *Shape) numeric() bool { return s.is(TypeInteger) || s.is(TypeNumber) }

func (s *Shape) anyNumber() bool { return s != nil && s.AnyNumber }

func (s *Shape) double() bool { return s.is(TypeNumber) && !s.AnyNumber }

// elem is an item, or the value under a key that is not constant.
func (s *Shape) elem() *Shape {
	switch {
	case s == nil, len(s.Fields) > 0:
		return nil
	case s.Type == "":
		return s
	default:
		return s.Elem
	}
}
