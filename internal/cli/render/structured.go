package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v3"
	exactjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/internal/safetext"
)

// Format is the value of -o. It is empty for text.
type Format string

const (
	JSON Format = "json"
	YAML Format = "yaml"
)

func (f *Format) String() string { return string(*f) }
func (f *Format) Type() string   { return "format" }

func (f *Format) Set(value string) error {
	*f = Format(value)
	if *f != JSON && *f != YAML {
		return errors.New("must be json or yaml")
	}
	return nil
}

// Print writes value by its json tags. Characters that could act on a terminal are
// written as the format's own escapes, so a parser reads the value unchanged.
func (f *Format) Print(out io.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	if *f != YAML {
		_, err := io.WriteString(out, InertJSON(encoded.String()))
		return err
	}
	var tree any
	if err := exactjson.Unmarshal(encoded.Bytes(), &tree); err != nil {
		return err
	}
	var document strings.Builder
	yamlEncoder := yaml.NewEncoder(&document)
	yamlEncoder.SetIndent(2)
	yamlEncoder.CompactSeqIndent()
	if err := yamlEncoder.Encode(quoteHidden(tree)); err != nil {
		return err
	}
	// Our escapes are YAML's too, inside double quotes.
	_, err := io.WriteString(out, safetext.InertLines(document.String()))
	return err
}

// InertJSON escapes the hidden characters that an encoder leaves in JSON's strings.
func InertJSON(encoded string) string {
	if !strings.ContainsFunc(encoded, safetext.Hidden) {
		return encoded
	}
	var out strings.Builder
	for _, r := range encoded {
		if r == '\n' || !safetext.Hidden(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

type doubleQuoted string

func (q doubleQuoted) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(q)}, nil
}

func quoteHidden(tree any) any {
	switch tree := tree.(type) {
	case string:
		if strings.ContainsFunc(tree, safetext.Hidden) || tree == "<<" {
			return doubleQuoted(tree)
		}
	case []any:
		for i, item := range tree {
			tree[i] = quoteHidden(item)
		}
	case map[string]any:
		quoted := make(map[any]any, len(tree))
		for key, value := range tree {
			quoted[quoteHidden(key)] = quoteHidden(value)
		}
		return quoted
	}
	return tree
}
