package auditor

import (
	"encoding/json"
	"fmt"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/manifest"
)

// approverManifest is one document: an object, or a list such as kubectl prints.
type approverManifest struct {
	Kind  string             `json:"kind"`
	Spec  json.RawMessage    `json:"spec"`
	Items []approverManifest `json:"items"`
}

// ReadApprovers reads the Approvers in a file of manifests, and skips other kinds.
// Finding none is an error, since verification would then go on without the check that was asked for.
func ReadApprovers(path string) ([]v1alpha1.Approver, error) {
	documents, err := manifest.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var approvers []v1alpha1.Approver
	for _, source := range documents {
		var top approverManifest
		if json.Unmarshal(source.JSON, &top) != nil {
			return nil, fmt.Errorf("%s is not a Kubernetes manifest", source.Source)
		}
		for _, item := range append(top.Items, top) {
			if item.Kind != "Approver" {
				continue
			}
			approver, err := item.approver()
			if err != nil {
				return nil, fmt.Errorf("%s: the spec of an Approver: %w", source.Source, err)
			}
			approvers = append(approvers, approver)
		}
	}
	if len(approvers) == 0 {
		return nil, fmt.Errorf("%s holds no Approver; leave it out if nobody signs decisions", path)
	}
	return approvers, nil
}

// approver refuses an unknown field, since a misspelt notAfter would keep a key trusted for ever.
func (m approverManifest) approver() (approver v1alpha1.Approver, err error) {
	if err := manifest.Unmarshal(m.Spec, &approver.Spec); err != nil {
		return approver, err
	}
	for _, key := range approver.Spec.SSHKeys {
		if _, err := binding.ParseKey(key.Key); err != nil {
			return approver, fmt.Errorf("a key of %q: %w", approver.Spec.Username, err)
		}
	}
	return approver, nil
}
