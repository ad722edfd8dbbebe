package expr

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Segment is literal text, or the source of an expression.
type Segment struct {
	Text         string
	IsExpression bool
}

// Parse splits a template at each ${…}. A literal "${" is written ${"${"}.
func Parse(template string) ([]Segment, error) {
	var segments []Segment
	for template != "" {
		literal, rest, found := strings.Cut(template, "${")
		if literal != "" {
			segments = append(segments, Segment{Text: literal})
		}
		if !found {
			break
		}
		end := closing(rest, '{', '}')
		if end < 0 {
			return nil, fmt.Errorf("${%.30s has no closing brace", rest)
		}
		if strings.TrimSpace(rest[:end]) == "" {
			return nil, errors.New("${} holds no expression")
		}
		segments = append(segments, Segment{Text: rest[:end], IsExpression: true})
		template = rest[end+1:]
	}
	return segments, nil
}

// closing finds the bracket that ends an expression, past the pairs and strings inside it.
func closing(source string, left, right byte) int {
	depth := 0
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case left:
			depth++
		case right:
			if depth == 0 {
				return i
			}
			depth--
		case '"', '\'':
			i = endOfString(source, i)
		}
	}
	return -1
}

// Bracketed reports whether one pair of round brackets holds a whole expression.
func Bracketed(source string) bool {
	inside, opens := strings.CutPrefix(strings.TrimSpace(source), "(")
	return opens && inside != "" && closing(inside, '(', ')') == len(inside)-1
}

// endOfString returns the index of the last byte of the string literal that opens at start.
func endOfString(source string, start int) int {
	quote := source[start : start+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(source[start:], triple) {
		quote = triple
	}
	raw := start > 0 && (source[start-1] == 'r' || source[start-1] == 'R')
	for i := start + len(quote); i < len(source); i++ {
		switch {
		case source[i] == '\\' && !raw:
			i++
		case strings.HasPrefix(source[i:], quote):
			return i + len(quote) - 1
		}
	}
	return len(source)
}

// Sources returns the expressions in a template.
func Sources(template string) ([]string, error) {
	segments, err := Parse(template)
	var sources []string
	for _, segment := range segments {
		if segment.IsExpression {
			sources = append(sources, segment.Text)
		}
	}
	return sources, err
}

// ReadsOf returns what a template's expressions read. It leaves out those that don't compile.
func ReadsOf(template string) (reads []Read) {
	sources, _ := Sources(template)
	for _, source := range sources {
		if expression, err := Compile(source); err == nil {
			reads = append(reads, expression.Reads...)
		}
	}
	return reads
}

// TemplateReads reports whether a template reads the value at a path, a part of it, or something that holds it.
func TemplateReads(template string, path Path) bool {
	return slices.ContainsFunc(ReadsOf(template), func(read Read) bool { return read.Path.Overlaps(path) })
}

// Text fills in a template.
func (s Scope) Text(template string) (string, error) {
	return s.Escaped(template, func(text string) (string, error) { return text, nil })
}

// Escaped fills in a template, passing each value, but not the text around it, through escape.
func (s Scope) Escaped(template string, escape func(string) (string, error)) (string, error) {
	segments, err := Parse(template)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, segment := range segments {
		text := segment.Text
		if segment.IsExpression {
			value, err := s.Eval(segment.Text)
			if err != nil {
				return "", err
			}
			if text, err = Text(value); err == nil {
				text, err = escape(text)
			}
			if err != nil {
				return "", fmt.Errorf("%.200s: %w", segment.Text, err)
			}
		}
		out.WriteString(text)
	}
	return out.String(), nil
}

// Value fills in a template. One that is a single expression keeps that value's type.
func (s Scope) Value(template string) (any, error) {
	if segments, err := Parse(template); err == nil && len(segments) == 1 && segments[0].IsExpression {
		return s.Eval(segments[0].Text)
	}
	return s.Text(template)
}

// Tree fills in every string and key of a JSON tree. What is put in is never looked at again.
func (s Scope) Tree(template any) (any, error) {
	switch template := template.(type) {
	case string:
		return s.Value(template)
	case []any:
		list := []any{}
		for _, item := range template {
			value, err := s.Tree(item)
			if err != nil {
				return nil, err
			}
			if value != (Absent{}) {
				list = append(list, value)
			}
		}
		return list, nil
	case map[string]any:
		return s.object(template)
	default:
		return template, nil
	}
}

func (s Scope) object(template map[string]any) (any, error) {
	object := make(map[string]any, len(template))
	for _, keyTemplate := range slices.Sorted(maps.Keys(template)) {
		key, err := s.Text(keyTemplate)
		if err != nil {
			return nil, err
		}
		if _, taken := object[key]; taken {
			return nil, fmt.Errorf("the key %.200s gives the same name as another", keyTemplate)
		}
		value, err := s.Tree(template[keyTemplate])
		if err != nil {
			return nil, err
		}
		if value != (Absent{}) {
			object[key] = value
		}
	}
	return object, nil
}
