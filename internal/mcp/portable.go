package mcp

import (
	"regexp"
	"slices"
)

// portablePattern matches the RE2 patterns that JavaScript, with or without the u flag, and Python read alike.
// It leaves out flags, named groups, POSIX and Unicode classes, \A, \z, \Q and brackets that stand for themselves.
var portablePattern = func() *regexp.Regexp {
	const (
		// Without the u flag, a character past U+FFFF is two characters.
		astral    = `\x{10000}-\x{10FFFF}`
		escaped   = `\\[tnrfv^$\\.*+?()\[\]{}|/]|\\x[0-9A-Fa-f]{2}`
		shorthand = `\\[dDwWsS]`
		member    = `(?:[^\\\[\]^\-` + astral + `]|\\-|` + escaped + `)`
		class     = `\[\^?-?(?:` + member + `(?:-` + member + `)?|` + shorthand + `)+-?\]`
		atom      = `(?:[^\\\[\]{}(*+?^$|` + astral + `]|` + escaped + `|` + shorthand + `|` + class + `)`
		repeat    = `(?:[*+?]|\{\d+(?:,\d*)?\})\??`
	)
	return regexp.MustCompile(`^(?:` + atom + `(?:` + repeat + `)?|\((?:\?:)?|[\^$|]|\\[bB])*$`)
}()

// portableFormats are those that JSON Schema validators know, with the meaning that Kubernetes gives them.
// A "duration", for one, is 90m in Kubernetes and PT90M in JSON Schema.
var portableFormats = []string{
	"", "byte", "date", "date-time", "double", "email", "float", "hostname", "int32", "int64", "ipv4", "ipv6",
	"password", "uri", "uuid",
}

// portable reports whether a schema, and every schema within it, can be given to a client in full.
func portable(schema openAPISchema) bool {
	inner := slices.Concat(schema.AllOf, schema.AnyOf, schema.OneOf)
	for _, field := range schema.Properties {
		inner = append(inner, field)
	}
	if schema.Not != nil {
		inner = append(inner, *schema.Not)
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		inner = append(inner, *schema.Items.Schema)
	}
	return portablePattern.MatchString(schema.Pattern) && slices.Contains(portableFormats, schema.Format) &&
		allPortable(inner)
}

func allPortable(schemas []openAPISchema) bool {
	return !slices.ContainsFunc(schemas, func(schema openAPISchema) bool { return !portable(schema) })
}
