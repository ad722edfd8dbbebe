package integration

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// mutant is a sample's manifest with one slip in its text.
type mutant struct {
	// file is below config/samples, and original one of its documents.
	file, original, text string
	slip                 string
}

func (m mutant) String() string { return m.file + ": " + m.slip }

// slips each change what their pattern's first group matches, in one line.
var slips = []struct {
	name    string
	pattern *regexp.Regexp
	change  func(string) string
}{
	{"blank", regexp.MustCompile(`^ *(?:- )?[\w./-]+:( [^>].*)$`), drop},
	{"blank", regexp.MustCompile(`[{,] ?[\w./-]+: ("[^"]*"|\[[^\]]*\]|[^,{}"\[]+)`), drop},
	{"misspelt", regexp.MustCompile(`([A-Za-z]{3,})`), swapLetters},
	{"other case", regexp.MustCompile(`([A-Za-z]{2,})`), otherCase},
	{"unquoted", regexp.MustCompile(`("[^"]*"|'[^']*')`), func(quoted string) string {
		return quoted[1 : len(quoted)-1]
	}},
	{"one quote dropped", regexp.MustCompile(`(["'])`), drop},
	{"no dollar", regexp.MustCompile(`(\$)\{`), drop},
}

func otherCase(word string) string {
	if upper := strings.ToUpper(word[:1]); upper != word[:1] {
		return upper + word[1:]
	}
	return strings.ToLower(word[:1]) + word[1:]
}

func swapLetters(word string) string { return word[:1] + word[2:3] + word[1:2] + word[3:] }

func drop(string) string { return "" }

var (
	gateDocument = regexp.MustCompile(`(?m)^kind: (ActionDefinition|ActionPolicy|Provider)$`)
	lineComment  = regexp.MustCompile(`(^ *|  +)# .*$`)
)

// mutate makes every slip that it knows in the spec of each definition, policy and Provider in a file.
func mutate(file, text string) (mutants []mutant) {
	for document := range strings.SplitSeq(text, "---\n") {
		if !gateDocument.MatchString(document) {
			continue
		}
		lines := strings.Split(document, "\n")
		add := func(name string, from, to int, line string) {
			mutated := strings.Join(slices.Concat(lines[:from], []string{line}, lines[to:]), "\n")
			mutants = append(mutants,
				mutant{file, document, mutated, fmt.Sprintf("%s: %q", name, strings.TrimSpace(line))})
		}
		for i := slices.Index(lines, "spec:") + 1; i < len(lines); i++ {
			line := lineComment.ReplaceAllString(lines[i], "")
			for _, slip := range slips {
				for _, at := range slip.pattern.FindAllStringSubmatchIndex(line, -1) {
					if changed := line[:at[2]] + slip.change(line[at[2]:at[3]]) + line[at[3]:]; changed != line {
						add(slip.name, i, i+1, changed)
					}
				}
			}
			if strings.HasSuffix(line, ":") {
				add("emptied", i, endOfBlock(lines, i), line)
			}
		}
	}
	return mutants
}

// endOfBlock returns the first line after those that belong to the key in line start.
func endOfBlock(lines []string, start int) int {
	depth := func(line string) int { return len(line) - len(strings.TrimLeft(line, " -")) }
	end := start + 1
	for end < len(lines) && (depth(lines[end]) > depth(lines[start]) ||
		strings.HasPrefix(strings.TrimSpace(lines[end]), "#")) {
		end++
	}
	return end
}
