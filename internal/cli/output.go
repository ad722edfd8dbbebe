package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"
	exactjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/internal/safetext"
)

// outputFormat is the value of -o. It is empty for text.
type outputFormat string

const (
	formatJSON outputFormat = "json"
	formatYAML outputFormat = "yaml"
)

// outputFlag gives a command -o json|yaml.
func outputFlag(command *cobra.Command) *outputFormat {
	format := new(outputFormat)
	command.Flags().VarP(format, "output", "o", "Output format: json or yaml")
	completeWith(command, "output", cobra.FixedCompletions([]string{string(formatJSON), string(formatYAML)}, cobra.ShellCompDirectiveNoFileComp))
	return format
}

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "format" }

func (f *outputFormat) Set(value string) error {
	if *f = outputFormat(value); *f != formatJSON && *f != formatYAML {
		return errors.New("must be json or yaml")
	}
	return nil
}

// structured reports whether -o was given.
func (f *outputFormat) structured() bool { return *f != "" }

// print writes value by its json tags. Characters that could act on a terminal are
// written as the format's own escapes, so a parser reads the value unchanged.
func (f *outputFormat) print(out io.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	if *f != formatYAML {
		_, err := io.WriteString(out, inertJSON(encoded.String()))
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

// inertJSON escapes the hidden characters that an encoder leaves in JSON's strings.
func inertJSON(encoded string) string {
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
