package policytest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/client-go/kubernetes/scheme"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// schemas stand in for the API server, which defaults and checks an object before the gate sees it.
type schemas map[schema.GroupVersionKind]kindSchema

type kindSchema struct {
	structural    *structuralschema.Structural
	validator     validation.SchemaValidator
	rules         *schemacel.Validator
	clusterScoped bool
}

var gateSchemas = sync.OnceValues(func() (schemas, error) {
	text, err := config.Manifests(config.DefaultNamespace, config.DefaultImage)
	if err != nil {
		return nil, err
	}
	documents, err := manifest.Parse("the installation", []byte(text))
	if err != nil {
		return nil, err
	}
	objects, err := manifests{}.with(documents...)
	if err != nil {
		return nil, err
	}
	return schemas{}.with(objects)
})

// with adds the kinds of the CRDs among the objects.
func (s schemas) with(objects manifests) (schemas, error) {
	s = maps.Clone(s)
	for _, object := range objects {
		if object.GroupVersionKind() == crdKind {
			if err := s.add(object.JSON); err != nil {
				return nil, fmt.Errorf("%s: %w", object.Source, err)
			}
		}
	}
	return s, nil
}

func (s schemas) add(raw []byte) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(raw, &crd); err != nil {
		return err
	}
	for i, version := range crd.Spec.Versions {
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			return fmt.Errorf("spec.versions[%d].schema.openAPIV3Schema is required", i)
		}
		var props apiextensions.JSONSchemaProps
		convert := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps
		if err := convert(version.Schema.OpenAPIV3Schema, &props, nil); err != nil {
			return err
		}
		structural, structuralErr := structuralschema.NewStructural(&props)
		validator, _, validatorErr := validation.NewSchemaValidator(&props)
		if err := errors.Join(structuralErr, validatorErr); err != nil {
			return fmt.Errorf("spec.versions[%d].schema: %w", i, err)
		}
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
		var rules *schemacel.Validator
		// Other people's rules may be about how an object changes, which a test doesn't show.
		if kind.Group == v1alpha1.Group {
			rules = schemacel.NewValidator(structural, true, celconfig.PerCallLimit)
		}
		s[kind] = kindSchema{structural, validator, rules, crd.Spec.Scope == apiextensionsv1.ClusterScoped}
	}
	return nil
}

// store returns an object as the API server would keep it. A kind with no known schema stays as it is.
func (s schemas) store(raw []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(raw); err != nil {
		return nil, err
	}
	kind, known := s[object.GroupVersionKind()]
	if !known && strings.Split(object.GetAPIVersion(), "/")[0] == v1alpha1.Group {
		return nil, fmt.Errorf("%s has no kind %s", object.GetAPIVersion(), object.GetKind())
	}
	if !known {
		return object, nil
	}
	tracked := structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	if unknown := pruning.PruneWithOptions(object.Object, kind.structural, true, tracked); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown field %s", strings.Join(unknown, ", "))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, kind.structural)
	defaulting.Default(object.Object, kind.structural)
	mistakes := validation.ValidateCustomResource(nil, object.Object, kind.validator)
	mistakes = append(mistakes, listtype.ValidateListSetsAndMaps(nil, kind.structural, object.Object)...)
	if len(mistakes) == 0 {
		mistakes, _ = kind.rules.Validate(context.Background(), nil, kind.structural, object.Object, nil,
			celconfig.RuntimeCELCostBudget)
	}
	return object, mistakes.ToAggregate()
}

// shape comes from an included CRD, or from the Go type of a built-in kind.
func (s schemas) shape(kind schema.GroupVersionKind) *expr.Shape {
	if known, included := s[kind]; included {
		return expr.ShapeOfKind(known.structural.ToKubeOpenAPI())
	}
	if goType, builtIn := scheme.Scheme.AllKnownTypes()[kind]; builtIn {
		return expr.ShapeOfType(goType)
	}
	return nil
}
