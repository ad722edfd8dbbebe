package decisionfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime"
	kyaml "sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/manifest"
)

// errNotAManifest marks valid YAML that is anything but one Approval.
var errNotAManifest = errors.New("it does not hold exactly one Approval")

// newManifest holds nothing of the view, since nothing can be removed from Git's history.
// Every string is quoted, since kubectl's YAML would read a user named NO or 0123 as another type.
const newManifest = `# Read what this decides with:
#   kubectl actiongate show %[2]s -n %[3]s
apiVersion: %[1]s
kind: Approval
metadata:
  name: %[2]q
  namespace: %[3]q
spec:
  decisions: []
`

// decisionManifest is a file of decisions. The tree keeps what people added by hand, comments included.
type decisionManifest struct {
	Metadata struct{ Name, Namespace string }
	Spec     struct{ Decisions []entry }
	tree     *yaml.Node
}

type entry struct {
	Approver string
	Verdict  v1alpha1.Verdict
}

func (e entry) refuses() bool { return e.Verdict.Refuses() }

func parseManifest(file []byte) (*decisionManifest, error) {
	text, err := manifest.Text("the file", bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	// The parser doubles the lines of a comment that ends in CRLF.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
	var documents []*yaml.Node
	for {
		parsed := &yaml.Node{}
		if err := decoder.Decode(parsed); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if parsed.Content[0].Tag != "!!null" {
			documents = append(documents, parsed)
		}
	}
	if len(documents) != 1 {
		return nil, errNotAManifest
	}
	root := documents[0].Content[0]
	if field(root, "apiVersion").Value != v1alpha1.GroupVersion.String() || field(root, "kind").Value != "Approval" {
		return nil, errNotAManifest
	}
	m := &decisionManifest{tree: documents[0]}
	return m, root.Decode(m)
}

// field is the value of a mapping's key, or an empty node.
func field(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return &yaml.Node{}
}

// Record writes a signed decision into the Approval's manifest in dir, beside those that are there.
// It returns the file's path and everyone who has decided in it. On an error the file is as it was.
func Record(dir string, approval *v1alpha1.Approval, decision v1alpha1.Decision) (string, []string, error) {
	var deciders []string
	path := filepath.Join(dir, approval.Name+".yaml")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = fmt.Appendf(nil, newManifest, v1alpha1.GroupVersion, approval.Name, approval.Namespace)
	} else if err != nil {
		return "", nil, err
	}
	m, err := parseManifest(text)
	if err == nil {
		deciders, err = m.put(approval, decision)
	}
	if err == nil {
		err = m.protect()
	}
	if err != nil {
		return "", nil, fmt.Errorf("can't add to %s: %w", path, err)
	}
	return path, deciders, m.save(path)
}

func (m *decisionManifest) put(approval *v1alpha1.Approval, decision v1alpha1.Decision) (deciders []string, err error) {
	if m.Metadata.Name != approval.Name || m.Metadata.Namespace != approval.Namespace {
		return nil, fmt.Errorf("it is for the Approval %q in namespace %q", m.Metadata.Name, m.Metadata.Namespace)
	}
	list := field(field(m.tree.Content[0], "spec"), "decisions")
	if list.Kind != yaml.SequenceNode || len(list.Content) != len(m.Spec.Decisions) {
		return nil, errors.New("its spec.decisions is not a list of decisions")
	}
	list.Style = 0
	node, err := entryNode(decision)
	if err != nil {
		return nil, err
	}
	for _, earlier := range m.Spec.Decisions {
		deciders = append(deciders, earlier.Approver)
	}
	at := slices.Index(deciders, decision.Approver)
	if at < 0 {
		list.Content = append(list.Content, node)
		return append(deciders, decision.Approver), nil
	}
	if earlier := m.Spec.Decisions[at].Verdict; earlier.Refuses() && !decision.Verdict.Refuses() {
		return nil, fmt.Errorf("it holds your %s, and a refusal can't become an approval", earlier)
	}
	list.Content[at] = node
	return deciders, nil
}

func entryNode(decision v1alpha1.Decision) (*yaml.Node, error) {
	node := &yaml.Node{Kind: yaml.MappingNode}
	add := func(key, value string, style yaml.Style) {
		if value != "" {
			*ensureField(node, key) = yaml.Node{Kind: yaml.ScalarNode, Value: value, Style: style}
		}
	}
	add("approver", decision.Approver, yaml.DoubleQuotedStyle)
	add("verdict", string(decision.Verdict), yaml.DoubleQuotedStyle)
	add("digest", decision.Digest, yaml.DoubleQuotedStyle)
	if decision.Acknowledged {
		add("acknowledged", "true", 0)
	}
	add("comment", decision.Comment, yaml.DoubleQuotedStyle)
	if decision.Suggestion != nil {
		values, err := redact.Decode(decision.Suggestion)
		if err := cmp.Or(err, checkSurvivesApply(decision.Suggestion)); err != nil {
			return nil, err
		}
		*ensureField(node, "suggestion") = *valueNode(values)
	}
	add("signature", decision.Signature, yaml.LiteralStyle)
	return node, nil
}

// checkSurvivesApply refuses a suggestion that would lose its signature on the way. The API server reads the JSON of a
// server-side apply as YAML, which changes or refuses a few control characters.
func checkSurvivesApply(suggestion *runtime.RawExtension) error {
	applied, err := kyaml.YAMLToJSON(suggestion.Raw)
	if err != nil || binding.SuggestionHash(&runtime.RawExtension{Raw: applied}) != binding.SuggestionHash(suggestion) {
		return errors.New("the suggestion holds a control character that can't be delivered; remove it")
	}
	return nil
}

// valueNode quotes every string of a JSON value, so that any YAML parser reads back what was signed.
func valueNode(value any) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, valueNode(key), valueNode(value[key]))
		}
	case []any:
		node.Kind = yaml.SequenceNode
		for _, item := range value {
			node.Content = append(node.Content, valueNode(item))
		}
	case string:
		node.Value, node.Style = value, yaml.DoubleQuotedStyle
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(value)
	}
	return node
}

// save replaces the file in one step, so that a failure can't lose other people's signatures.
func (m *decisionManifest) save(path string) error {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := encoder.Encode(m.tree); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%s.tmp", path, rand.Text())
	defer os.Remove(draft)
	if err := os.WriteFile(draft, text.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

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
