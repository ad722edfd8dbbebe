package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubeyaml "sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

// Document writes one of the gate's objects as YAML that kubectl reads back unchanged, and that is inert on a terminal.
func Document(kind string, metadata metav1.ObjectMeta, spec any) (string, error) {
	raw, err := json.Marshal(struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Metadata   metav1.ObjectMeta `json:"metadata"`
		Spec       any               `json:"spec"`
	}{v1alpha1.GroupVersion.String(), kind, metadata, spec})
	if err != nil {
		return "", err
	}
	root, err := nextNode(jsontext.NewDecoder(bytes.NewReader(raw)))
	if err != nil {
		return "", err
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := errors.Join(encoder.Encode(root), encoder.Close()); err != nil {
		return "", err
	}
	// Hidden characters are all within double quotes, where YAML reads these escapes.
	text := safetext.InertLines(out.String())
	var written, read any
	if err := errors.Join(json.Unmarshal(raw, &written), kubeyaml.Unmarshal([]byte(text), &read)); err != nil {
		return "", err
	}
	if !reflect.DeepEqual(written, read) {
		return "", errors.New("kubectl would read its YAML differently than it is meant")
	}
	return text, nil
}

// nextNode keeps the order of the fields, which converting through a map would lose.
func nextNode(decoder *jsontext.Decoder) (*yaml.Node, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.SequenceNode}
	switch token.Kind() {
	case '"':
		text := token.String()
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text, Style: styleOf(text)}, nil
	case '{':
		node.Kind = yaml.MappingNode
	case '[':
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token.String()}, nil
	}
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		child, err := nextNode(decoder)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
	}
	_, err = decoder.ReadToken()
	return node, err
}

var (
	startsAsWord = regexp.MustCompile(`^\$?[A-Za-z]`)
	// booleanWord matches what is a boolean in YAML 1.1, which kubectl reads and the encoder doesn't write.
	booleanWord = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off)$`)
)

// styleOf leaves only ordinary text to the encoder, which quotes it if need be, and keeps its lines as lines.
func styleOf(text string) yaml.Style {
	hidden := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && safetext.Hidden(r) })
	if hidden || !startsAsWord.MatchString(text) || booleanWord.MatchString(text) || strings.HasSuffix(text, "\n\n") {
		return yaml.DoubleQuotedStyle
	}
	return 0
}
