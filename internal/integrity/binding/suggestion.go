package binding

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// droppedKey is the only field of what is stored in place of a delivered suggestion that can't be passed on. It holds
// that suggestion's hash, so that the signature can still be checked.
const droppedKey = v1alpha1.Group + "/dropped"

// DropSuggestion returns what is stored in place of a suggestion.
func DropSuggestion(suggestion *runtime.RawExtension) *runtime.RawExtension {
	// A map of strings always encodes.
	raw, _ := json.Marshal(map[string]string{droppedKey: SuggestionHash(suggestion)})
	return &runtime.RawExtension{Raw: raw}
}

func droppedHash(suggestion *runtime.RawExtension) (hash v1alpha1.Hash, dropped bool) {
	var fields map[string]string
	if json.Unmarshal(suggestion.Raw, &fields) != nil || len(fields) != 1 {
		return "", false
	}
	hash, dropped = fields[droppedKey]
	return hash, dropped
}

// SuggestionHash is what a signature covers of a suggestion. It is empty if there is none.
func SuggestionHash(suggestion *runtime.RawExtension) v1alpha1.Hash {
	if suggestion == nil {
		return ""
	}
	if hash, dropped := droppedHash(suggestion); dropped && len(hash) == len(HashOf("")) {
		return hash
	}
	hash, err := Hash(suggestion)
	if err != nil {
		// Such a suggestion never fits, and is dropped.
		return HashOf("suggestion with no canonical form")
	}
	return hash
}

// PassedOn is the suggestion that a decision's requester is given, or nil.
func PassedOn(verdict v1alpha1.Verdict, suggestion *runtime.RawExtension) *runtime.RawExtension {
	if verdict != v1alpha1.VerdictDecline || suggestion == nil {
		return nil
	}
	if _, dropped := droppedHash(suggestion); dropped {
		return nil
	}
	return suggestion
}
