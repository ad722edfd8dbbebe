// Package document reads the YAML and JSON that people write, as kubectl would, and refuses what kubectl would silently misread.
package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	strictjson "sigs.k8s.io/json"
)

// MaxBytes bounds one file.
const MaxBytes = 8 << 20

// syntaxHint lists the usual causes, which the parser's own words don't name.
const syntaxHint = "look for a tab, a no-break space, a Markdown fence, a // comment or a missing quote"

// Document is one YAML document or JSON value.
type Document struct {
	// Source is the file, and the line at which a YAML document begins.
	Source string
	JSON   json.RawMessage

	// doubt is a value that reads otherwise than it looks. It matters only to Decode,
	// since other people's kinds use octal numbers on purpose.
	doubt error
}

// Text reads UTF-8, or UTF-16 with a byte-order mark.
func Text(name string, input io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(input, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, MaxBytes>>20)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), text); err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	return text, nil
}

// TextFile is Text for a path.
func TextFile(path string) ([]byte, error) { return fromFile(path, Text) }

// ReadFile is Read for a path.
func ReadFile(path string) ([]Document, error) { return fromFile(path, Read) }

func fromFile[T any](path string, read func(name string, input io.Reader) ([]T, error)) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return read(path, file)
}

// Read returns the documents that are not empty.
func Read(name string, input io.Reader) ([]Document, error) {
	text, err := Text(name, input)
	if err != nil {
		return nil, err
	}
	// JSON has escapes that YAML lacks.
	if json.Valid(text) {
		return []Document{{Source: name, JSON: text}}, nil
	}
	var documents []Document
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w (%s)", name, err, syntaxHint)
		}
		document := Document{Source: fmt.Sprintf("%s:%d", name, root.Content[0].Line)}
		document.retag(name, &root)
		var value any
		if err := root.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if document.JSON, err = json.Marshal(value); err != nil {
			return nil, fmt.Errorf("%s: %w", document.Source, err)
		}
		if value != nil {
			documents = append(documents, document)
		}
	}
}

var (
	// Kubernetes reads YAML 1.1, in which these words are booleans.
	trueWords   = regexp.MustCompile(`^(y|Y|yes|Yes|YES|on|On|ON)$`)
	falseWords  = regexp.MustCompile(`^(n|N|no|No|NO|off|Off|OFF)$`)
	leadingZero = regexp.MustCompile(`^[-+]?0[0-9_]+$`)
)

// retag makes scalars mean what they mean to kubectl, and notes those that would surprise their writer.
func (d *Document) retag(file string, node *yaml.Node) {
	for i, child := range node.Content {
		d.retag(file, child)
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; isKey && child.Kind == yaml.ScalarNode && child.Tag != "!!merge" {
			child.Tag = "!!str"
		}
	}
	if node.Kind != yaml.ScalarNode || node.Style != 0 {
		return
	}
	switch {
	case trueWords.MatchString(node.Value):
		node.Tag, node.Value = "!!bool", "true"
	case falseWords.MatchString(node.Value):
		node.Tag, node.Value = "!!bool", "false"
	case node.Tag == "!!timestamp":
		node.Tag = "!!str"
	case leadingZero.MatchString(node.Value):
		d.doubt = fmt.Errorf("%s:%d: %s could be octal, decimal or text; drop the zero or quote it", file, node.Line, node.Value)
	case node.Tag == "!!float" && !exact(strings.ReplaceAll(node.Value, "_", "")):
		d.doubt = fmt.Errorf("%s:%d: %.40s has more digits than a number can hold; round it or quote it", file, node.Line, node.Value)
	}
}

// Decode fills a struct, and names any field that is unknown, repeated or of the wrong type.
func (d Document) Decode(into any) error {
	if d.doubt != nil {
		return d.doubt
	}
	if err := Unmarshal(d.JSON, into); err != nil {
		return fmt.Errorf("%s: %w", d.Source, err)
	}
	return nil
}

var typeMismatch = regexp.MustCompile(`^json: cannot unmarshal (.+) into Go (?:struct field \w*\.(\S+)|value) of type (\S+.*)$`)

// Unmarshal is Decode for JSON from elsewhere than a file.
func Unmarshal(raw []byte, into any) error {
	mistakes, err := strictjson.UnmarshalStrict(raw, into)
	if err == nil {
		return errors.Join(mistakes...)
	}
	parts := typeMismatch.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	// The library's path also has the names of embedded structs, which no file does.
	path := slices.DeleteFunc(strings.Split(parts[2], "."), func(name string) bool { return !bytes.Contains(raw, []byte(`"`+name+`"`)) })
	found, field, wanted := parts[1], cmp.Or(strings.Join(path, "."), "the top level"), parts[3]
	switch {
	case wanted == "string" && (found == "number" || found == "bool"):
		return fmt.Errorf("%s must be a string; put it in quotes", field)
	case strings.HasPrefix(wanted, "int"):
		return fmt.Errorf("%s must be a whole number, with no point or quotes", field)
	case strings.HasPrefix(wanted, "[]"):
		return fmt.Errorf("%s must be a list", field)
	default:
		return fmt.Errorf("%s can't be of type %s", field, found)
	}
}
