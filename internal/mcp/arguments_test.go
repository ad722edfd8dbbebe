package mcp

import (
	"encoding/json"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestAgentsSeeAJSONSchemaWithItsNulls(t *testing.T) {
	stored := &runtime.RawExtension{Raw: []byte(`{"$schema":"s","default":"${null}","title":"$${null}"}`)}
	schema, err := argumentsSchema(v1alpha1.ActionDefinitionSpec{Arguments: stored})
	got, _ := json.Marshal(schema)
	if want := `{"$schema":"s","default":null,"title":"${null}","type":"object"}`; string(got) != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}
