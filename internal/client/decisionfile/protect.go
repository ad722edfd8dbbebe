package decisionfile

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// protections keep Flux and Argo CD from deleting or rewriting an Approval, which would void its signatures.
// Argo CD's annotations hold lists, to which a person may have added options.
var protections = []struct {
	annotation string
	options    []string
}{
	{"kustomize.toolkit.fluxcd.io/prune", []string{"disabled"}},
	{"kustomize.toolkit.fluxcd.io/substitute", []string{"disabled"}},
	{"argocd.argoproj.io/sync-options", []string{"ServerSideApply=true", "Prune=false", "Delete=false"}},
	{"argocd.argoproj.io/compare-options", []string{"IgnoreExtraneous"}},
}

// protect adds the protections that the manifest lacks, as one that was begun by hand does.
func (m *decisionManifest) protect() error {
	metadata := field(m.tree.Content[0], "metadata")
	annotations := ensureField(metadata, "annotations")
	if annotations.Kind == 0 || annotations.Tag == "!!null" {
		*annotations = yaml.Node{Kind: yaml.MappingNode}
	}
	if metadata.Kind != yaml.MappingNode || annotations.Kind != yaml.MappingNode {
		return errors.New("its metadata.annotations is not a map")
	}
	for _, protection := range protections {
		value, options := ensureField(annotations, protection.annotation), slices.Clone(protection.options)
		for option := range strings.SplitSeq(value.Value, ",") {
			option = strings.TrimSpace(option)
			name, _, named := strings.Cut(option, "=")
			isOurs := func(ours string) bool { return strings.HasPrefix(ours, name+"=") }
			if named && !slices.ContainsFunc(protection.options, isOurs) {
				options = append(options, option)
			}
		}
		value.SetString(strings.Join(options, ","))
		value.Style = yaml.DoubleQuotedStyle
	}
	return nil
}

// ensureField is field, but adds the key if the mapping lacks it.
func ensureField(mapping *yaml.Node, key string) *yaml.Node {
	value := field(mapping, key)
	if value.Kind == 0 {
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	}
	return value
}
