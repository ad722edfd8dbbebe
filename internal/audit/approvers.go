package audit

import (
	"errors"
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/util/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/binding"
)

// manifest is one document: an object, or a list such as kubectl prints.
type manifest struct {
	Kind  string                `json:"kind"`
	Spec  v1alpha1.ApproverSpec `json:"spec"`
	Items []manifest            `json:"items"`
}

// ReadApprovers reads the Approvers in YAML or JSON manifests, and skips other kinds.
// Finding none is an error, since verification would then go on without the check that was asked for.
func ReadApprovers(manifests io.Reader) ([]v1alpha1.Approver, error) {
	var approvers []v1alpha1.Approver
	for decoder := yaml.NewYAMLOrJSONDecoder(asUTF8(manifests), 4096); ; {
		var document manifest
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, item := range append(document.Items, document) {
			if item.Kind != "Approver" {
				continue
			}
			for _, key := range item.Spec.SSHKeys {
				if _, err := binding.ParseKey(key.Key); err != nil {
					return nil, fmt.Errorf("a key of %q: %w", item.Spec.Username, err)
				}
			}
			approvers = append(approvers, v1alpha1.Approver{Spec: item.Spec})
		}
	}
	if len(approvers) == 0 {
		return nil, errors.New("there is no Approver in it")
	}
	return approvers, nil
}
