package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	strictjson "sigs.k8s.io/json"
)

// SlipKind is a way in which valid YAML or JSON can mean something else than it seems to.
type SlipKind int

const (
	// Tag is a value that begins with !, which YAML takes for a type and drops.
	Tag SlipKind = iota + 1
	// RepeatedKey is a key that a JSON object has twice. In YAML that is a syntax error.
	RepeatedKey
	// Blank is a key or list item with nothing after it, which is null.
	Blank
	// BooleanWord is an unquoted yes, no, on, off, y or n.
	BooleanWord
	// BooleanKey is such a word as a key, which becomes "true" or "false".
	BooleanKey
	// CutShort is unquoted text that seems to go on after a #, which starts a comment.
	CutShort
	// Number is a number with a leading zero, or with more digits than a double holds.
	Number
)

// Slip is a place where a document may not mean what its writer intended. The API server gets JSON, so can't see one.
// Whether it is a mistake depends on the field, so the caller decides.
type Slip struct {
	Kind SlipKind
	// Path holds the keys and list indexes that lead to the value.
	Path    []string
	message string
}

func (s Slip) Error() string { return s.message }

// Part returns a value within the document as a document of its own, with the slips that are in it.
func (d Document) Part(source string, value []byte, path ...string) Document {
	part := Document{Source: source, JSON: value}
	for _, slip := range d.Slips {
		if len(slip.Path) >= len(path) && slices.Equal(slip.Path[:len(path)], path) {
			slip.Path = slip.Path[len(path):]
			part.Slips = append(part.Slips, slip)
		}
	}
	return part
}

// FieldPath writes keys and indexes as spec.rules[0].when.
func FieldPath(path []string) string {
	var text strings.Builder
	for _, key := range path {
		if _, err := strconv.ParseUint(key, 10, 32); err == nil {
			text.WriteString("[" + key + "]")
		} else {
			text.WriteString("." + key)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

func repeatedKeys(file string, text []byte) (slips []Slip) {
	var value any
	// The only other failure is a number out of range, which whoever decodes the value reports.
	repeated, _ := strictjson.UnmarshalStrict(text, &value, strictjson.DisallowDuplicateFields)
	for _, err := range repeated {
		slips = append(slips, Slip{Kind: RepeatedKey, message: fmt.Sprintf("%s: %v; keep one", file, err)})
	}
	return slips
}

var (
	// Kubernetes reads YAML 1.1, in which these words are booleans.
	trueWords   = regexp.MustCompile(`^(y|Y|yes|Yes|YES|on|On|ON)$`)
	falseWords  = regexp.MustCompile(`^(n|N|no|No|NO|off|Off|OFF)$`)
	leadingZero = regexp.MustCompile(`^[-+]?0[0-9_]+$`)
	lineBreak   = regexp.MustCompile("\r\n|[\n\r\u0085\u2028\u2029]")
	// A real comment has a space and then words. These continue a text or a condition:
	// #general, # 12, # ${args.id}, # && x.
	continuation = regexp.MustCompile(`^#([^\s#]|\s+(\d+\b|\$\{|&&|\|\|))`)
)

// yamlFile gives the scalars of one file the meaning that they have for kubectl, and finds their slips.
type yamlFile struct {
	name  string
	lines []string
	// runes holds the lines that a column was looked up in.
	runes map[int][]rune
	found map[*yaml.Node]finding
}

// finding is a slip whose path is not known yet: through aliases, a node may have several.
type finding struct {
	kind    SlipKind
	problem string
}

func (f *yamlFile) retag(node *yaml.Node, isKey bool) {
	for i, child := range node.Content {
		f.retag(child, node.Kind == yaml.MappingNode && i%2 == 0)
	}
	if found := f.inspect(node, isKey); found.kind != 0 {
		f.found[node] = found
	}
	if node.Kind != yaml.ScalarNode {
		return
	}
	switch plain := node.Style == 0; {
	case plain && trueWords.MatchString(node.Value):
		node.Tag, node.Value = "!!bool", "true"
	case plain && falseWords.MatchString(node.Value):
		node.Tag, node.Value = "!!bool", "false"
	case plain && node.Tag == "!!timestamp":
		node.Tag = "!!str"
	}
	if isKey && node.Tag != "!!merge" {
		node.Tag = "!!str"
	}
}

func (f *yamlFile) inspect(node *yaml.Node, isKey bool) finding {
	isBoolean := trueWords.MatchString(node.Value) || falseWords.MatchString(node.Value)
	switch {
	case node.Style&yaml.TaggedStyle != 0, f.hasBareTag(node):
		return finding{Tag, "begins with !, which YAML takes for a tag and drops; put the whole value in quotes"}
	case node.Kind != yaml.ScalarNode || node.Style != 0:
		return finding{}
	case isBoolean && isKey:
		return finding{BooleanKey,
			fmt.Sprintf("is written %s, which YAML takes for a boolean; put it in quotes", node.Value)}
	case isBoolean:
		return finding{BooleanWord, fmt.Sprintf("is %s, which YAML takes for a boolean; "+
			"put it in quotes, or write true or false", node.Value)}
	case isKey && node.Tag == "!!null":
		return finding{Blank, "has a key that is missing or null; give it a name, in quotes if it is null"}
	case node.Value == "":
		return finding{Blank, "is blank; give it a value, or remove it"}
	case leadingZero.MatchString(node.Value):
		return finding{Number, node.Value + " could be octal, decimal or text; drop the zero or quote it"}
	case node.Tag == "!!float" && !exact(strings.ReplaceAll(node.Value, "_", "")):
		return finding{Number,
			fmt.Sprintf("%.40s has more digits than a number can hold; round it or quote it", node.Value)}
	case !isKey && node.Tag == "!!str" && continuation.MatchString(node.LineComment):
		return finding{CutShort, fmt.Sprintf("ends before %.40q, since # starts a comment; "+
			"put the whole value in quotes, or the comment on a line of its own", node.LineComment)}
	default:
		return finding{}
	}
}

// hasBareTag finds the ! of `! (a > 1)`, which the parser keeps no trace of but the node's position.
func (f *yamlFile) hasBareTag(node *yaml.Node) bool {
	if node.Line > len(f.lines) {
		return false
	}
	if f.runes[node.Line] == nil {
		f.runes[node.Line] = []rune(f.lines[node.Line-1])
	}
	line, at := f.runes[node.Line], node.Column-1
	if at < len(line) && line[at] == '&' {
		at += len("&") + len(node.Anchor)
		for at < len(line) && (line[at] == ' ' || line[at] == '\t') {
			at++
		}
	}
	return at < len(line) && line[at] == '!'
}

// slips follows aliases, so it must come after a decoding, which refuses cycles and excessive aliasing.
func (f *yamlFile) slips(node *yaml.Node, path []string) (slips []Slip) {
	if found, ok := f.found[node]; ok {
		slips = append(slips, f.slip(node, found, path))
	}
	switch node.Kind {
	case yaml.AliasNode:
		return f.slips(node.Alias, path)
	case yaml.SequenceNode:
		for i, item := range node.Content {
			slips = append(slips, f.slips(item, append(path, strconv.Itoa(i)))...)
		}
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			slips = append(slips, f.entrySlips(pair[0], pair[1], path)...)
		}
	}
	return slips
}

func (f *yamlFile) entrySlips(key, value *yaml.Node, path []string) (slips []Slip) {
	if key.Tag != "!!merge" {
		path = append(path, key.Value)
		return append(f.slips(key, path), f.slips(value, path)...)
	}
	merged := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		merged = value.Content
	}
	for _, mapping := range merged {
		slips = append(slips, f.slips(mapping, path)...)
	}
	return slips
}

func (f *yamlFile) slip(node *yaml.Node, found finding, path []string) Slip {
	problem := fmt.Sprintf("%.200s %s", FieldPath(path), found.problem)
	switch {
	case found.kind == Number:
		problem = found.problem
	case found.kind == Blank && len(path) > 0 && strings.Contains(path[len(path)-1], ":"):
		problem = fmt.Sprintf("%.200s is one key with no value; put a space after the colon", FieldPath(path))
	}
	message := fmt.Sprintf("%s:%d: %s", f.name, node.Line, strings.TrimSpace(problem))
	return Slip{Kind: found.kind, Path: slices.Clone(path), message: message}
}
