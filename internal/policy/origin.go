package policy

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
)

// Origin is what records keep of a request.
func Origin(request *v1alpha1.ActionRequest) v1alpha1.Origin {
	origin := v1alpha1.Origin{
		UID: request.UID, Action: request.Spec.Action, Principal: request.Spec.Principal, Provenance: request.Spec.Provenance,
		RepeatOf: request.Spec.RepeatOf, CreatedAt: metav1.NewMicroTime(request.CreationTimestamp.Time), Fingerprint: fingerprint(request),
	}
	// Only a recheck needs the extras, and records travel to other systems.
	origin.Principal.Extra = nil
	if request.Spec.Seal != nil {
		origin.CreatedAt = request.Spec.Seal.Time
		if Withholds(request) {
			origin.KeyID = seal.KeyOf(request.Spec.Seal.KeyID)
		}
	}
	return origin
}

// FingerprintUnder is the fingerprint that a request would have with its secrets in another vault, as after a key's rotation.
func FingerprintUnder(request *v1alpha1.ActionRequest, own, other *seal.Vault) (v1alpha1.Hash, error) {
	stored, err := redact.Decode(request.Spec.Arguments)
	if err != nil {
		return "", err
	}
	plain, hidden, err := decrypt(stored, own)
	if err != nil {
		return "", err
	}
	moved := request.DeepCopy()
	moved.Spec.Arguments, err = rawObject(hidden.encrypt(plain, other))
	return fingerprint(moved), err
}

// fingerprint leaves out what may be left out of a request without changing it.
// It covers secrets as ciphertext, or a request with another password would be told that it had been applied.
func fingerprint(request *v1alpha1.ActionRequest) v1alpha1.Hash {
	// Arguments that don't decode or hash were never admitted, and such a request has no result worth matching.
	stored, _ := redact.Decode(request.Spec.Arguments)
	arguments, _ := binding.Hash(stored)
	parts := []string{request.Spec.Principal.Username, request.Spec.Action, arguments}
	for _, target := range request.Spec.Targets {
		if len(request.Spec.Targets) > 1 {
			parts = append(parts, target.Role)
		}
		parts = append(parts, target.Name, target.Version)
	}
	if request.Spec.RepeatOf != "" {
		return binding.HashOf("fingerprint of a repeat", append(parts, request.Spec.RepeatOf)...)
	}
	return binding.HashOf("fingerprint", parts...)
}
