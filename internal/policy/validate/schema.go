package validate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

// validateSchema applies the API server's own rules for a CRD's schema, and refuses keywords that those would ignore.
func validateSchema(path *field.Path, definition *v1alpha1.ActionDefinition) (errs field.ErrorList) {
	if definition.Spec.Arguments == nil {
		return nil
	}
	parsed, err := arguments.SchemaOf(definition)
	if err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	if subschemas := parsed.Subschemas(); subschemas != nil {
		return validateJSONSchema(path, definition.Spec, subschemas)
	}
	if parsed.Props.Type != "object" {
		return field.ErrorList{field.NotSupported(path.Child("type"), parsed.Props.Type, []string{"object"})}
	}
	var tree any
	_ = json.Unmarshal(definition.Spec.Arguments.Raw, &tree) // It has been parsed once.
	arguments.WalkSchema(tree, path, func(node map[string]any, path *field.Path) {
		errs = slices.Concat(errs, checkKeywords(node, path), checkFormat(node, path), checkEnum(node, path),
			checkRequired(node, path), checkValidations(node, path))
	})
	// One level down, an argument may be called metadata or kind.
	const wrapped = "spec.validation.openAPIV3Schema.properties[arguments]"
	crd := &apiextensions.CustomResourceDefinition{Spec: apiextensions.CustomResourceDefinitionSpec{
		PreserveUnknownFields: new(false),
		Validation: &apiextensions.CustomResourceValidation{OpenAPIV3Schema: &apiextensions.JSONSchemaProps{
			Type: "object", Properties: map[string]apiextensions.JSONSchemaProps{"arguments": *parsed.Props},
		}},
	}}
	for _, err := range crdvalidation.ValidateCustomResourceDefinition(context.Background(), crd) {
		if below, inSchema := strings.CutPrefix(err.Field, wrapped); inSchema {
			err.Field = path.String() + below
			errs = append(errs, err)
		}
	}
	return errs
}

func fieldNames[T any]() []string {
	return slices.Sorted(maps.Keys(expr.ShapeOfType(reflect.TypeFor[T]()).Fields))
}

var (
	schemaKeywords = fieldNames[apiextensionsv1.JSONSchemaProps]()
	validationKeys = fieldNames[apiextensionsv1.ValidationRule]()

	numberTypes = []string{expr.TypeInteger, expr.TypeNumber}
	// keywordTypes lists the types on which each limit has an effect. On any other it is ignored.
	keywordTypes = map[string][]string{
		"maximum": numberTypes, "minimum": numberTypes, "multipleOf": numberTypes,
		"maxLength": {expr.TypeString}, "minLength": {expr.TypeString}, "pattern": {expr.TypeString},
		"maxItems": {expr.TypeArray}, "minItems": {expr.TypeArray}, "items": {expr.TypeArray},
		"maxProperties": {expr.TypeObject}, "minProperties": {expr.TypeObject},
		"properties": {expr.TypeObject}, "required": {expr.TypeObject},
	}
	exclusiveOf = map[string]string{"exclusiveMaximum": "maximum", "exclusiveMinimum": "minimum"}
)

func checkKeywords(node map[string]any, path *field.Path) (errs field.ErrorList) {
	nodeType, _ := node["type"].(string)
	for _, keyword := range slices.Sorted(maps.Keys(node)) {
		var problem string
		switch types, limit := keywordTypes[keyword], exclusiveOf[keyword]; {
		case !slices.Contains(schemaKeywords, keyword):
			problem = "is not a schema keyword"
			if meant := spelling.Meant(keyword, schemaKeywords); meant != "" {
				problem += fmt.Sprintf("; did you mean %q?", meant)
			}
		case types != nil && nodeType != "" && !slices.Contains(types, nodeType):
			problem = fmt.Sprintf("has no effect on type %s; it is for %s", nodeType, strings.Join(types, " and "))
		case limit != "" && node[keyword] == true && node[limit] == nil:
			problem = "has no effect without " + limit
		default:
			continue
		}
		errs = append(errs, field.Forbidden(path.Child(keyword), problem))
	}
	return errs
}

// formats are those that the validator knows, by type. It ignores any other.
var formats = map[string][]string{
	expr.TypeString: {
		"password", "email", "uri", "hostname", "date", "date-time", "datetime", "duration",
		"uuid", "uuid3", "uuid4", "uuid5", "ipv4", "ipv6", "cidr", "mac", "byte", "creditcard", "ssn",
		"isbn", "isbn10", "isbn13", "hexcolor", "rgbcolor", "bsonobjectid", "k8s-short-name", "k8s-long-name",
	},
	expr.TypeInteger: {"password", "int32", "int64"},
	expr.TypeNumber:  {"password", "float", "double"},
	expr.TypeArray:   {"password"},
	expr.TypeObject:  {"password"},
}

func checkFormat(node map[string]any, path *field.Path) field.ErrorList {
	format, _ := node["format"].(string)
	nodeType, _ := node["type"].(string)
	known := formats[cmp.Or(nodeType, expr.TypeString)]
	if format == "" || slices.Contains(known, format) {
		return nil
	}
	problem := "is not a format of this type; " + spelling.Hint(format, known)
	return field.ErrorList{field.Invalid(path.Child("format"), format, problem)}
}

func checkEnum(node map[string]any, path *field.Path) (errs field.ErrorList) {
	values, _ := node["enum"].([]any)
	if isEmptyList(values) {
		return field.ErrorList{field.Required(path.Child("enum"), "is empty, so it would allow any value")}
	}
	for i, value := range values {
		_, isText := value.(string)
		var problem string
		switch nodeType := node["type"]; {
		case value == nil && node["nullable"] != true:
			problem = "is blank; give a value, or set nullable"
		case value == nil:
			continue
		case nodeType == expr.TypeString && !isText:
			problem = "is not a string; put it in quotes, since YAML reads NO, on and y as booleans and 007 as a number"
		case isText && nodeType != nil && nodeType != expr.TypeString:
			problem = fmt.Sprintf("is not of type %s; remove its quotes", nodeType)
		default:
			continue
		}
		// The value that was meant is refused, which is the stricter.
		errs = append(errs, failsClosed(field.Invalid(path.Child("enum").Index(i), value, problem)))
	}
	return errs
}

func checkRequired(node map[string]any, path *field.Path) (errs field.ErrorList) {
	required, _ := node["required"].([]any)
	properties, closed := node["properties"].(map[string]any)
	if !closed || node["type"] == nil || node["x-kubernetes-preserve-unknown-fields"] == true {
		return nil
	}
	for i, name := range required {
		if text, _ := name.(string); properties[text] == nil {
			hint := spelling.Hint(text, slices.Sorted(maps.Keys(properties)))
			at := path.Child("required").Index(i)
			errs = append(errs, field.Invalid(at, name, "is not among the properties; "+hint))
		}
	}
	return errs
}

func checkValidations(node map[string]any, path *field.Path) (errs field.ErrorList) {
	validations, _ := node["x-kubernetes-validations"].([]any)
	for i, item := range validations {
		at := path.Child("x-kubernetes-validations").Index(i)
		validation, _ := item.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(validation)) {
			if !slices.Contains(validationKeys, key) {
				hint := spelling.Hint(key, validationKeys)
				errs = append(errs, field.Forbidden(at.Child(key), "unknown field; "+hint))
			}
		}
		switch rule, _ := validation["rule"].(string); {
		case expr.Bracketed(rule):
			errs = append(errs, field.Invalid(at.Child("rule"), rule, lostNegation))
		case strings.Contains(rule, "oldSelf") && validation["optionalOldSelf"] != true:
			errs = append(errs, field.Invalid(at.Child("rule"), rule,
				"would never run, since arguments have no oldSelf"))
		}
	}
	return errs
}
