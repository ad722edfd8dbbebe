package mcp

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Strict clients drop every tool if one name doesn't match ^[a-zA-Z0-9_-]{1,64}$.
const (
	maxToolName    = 64
	nameHashLength = 16
)

var endsInHash = regexp.MustCompile(fmt.Sprintf(`__[0-9a-f]{%d}$`, nameHashLength))

func isBuiltIn(name string) bool {
	return name == waitTool.Name || name == cancelTool.Name || name == repeatTool.Name
}

// toolName is the action's name with underscores for dots. One that is too long, or is a built-in tool's, ends in a
// hash. No two actions share one: an action's name has no underscore, and never two dots in a row.
func toolName(action string) string {
	if name := strings.ReplaceAll(action, ".", "_"); len(name) <= maxToolName && !isBuiltIn(name) {
		return name
	}
	return hashedName(action)
}

// hashedName is a name that no other action can have or choose.
func hashedName(action string) string {
	hash := sha256.Sum256([]byte(action))
	readable := strings.ReplaceAll(action, ".", "_")
	return fmt.Sprintf("%.*s__%x", maxToolName-nameHashLength-len("__"), readable, hash[:nameHashLength/2])
}

// claimedNames are the names that an action would like for its tool, best first. The last is never listed.
func claimedNames(definition *v1alpha1.ActionDefinition) []string {
	names := []string{toolName(definition.Name), definition.Name}
	tool := definition.Spec.Tool
	if tool == nil || tool.Name == "" || isBuiltIn(tool.Name) || endsInHash.MatchString(tool.Name) {
		return names
	}
	return append([]string{tool.Name}, names...)
}

// answersTo picks the actions that a call may mean. A caller may also name a tool as its action, which is the name
// that reports and other clients use.
func answersTo(name string) Filter {
	hashed := endsInHash.MatchString(name)
	return func(definition *v1alpha1.ActionDefinition) bool {
		return slices.Contains(claimedNames(definition), name) || hashed && name == hashedName(definition.Name)
	}
}

// listedNames gives each action the best name that no other claims. A name that two claim goes to neither: whichever
// lost it would have its callers sent to the other.
func listedNames(actions []v1alpha1.ActionDefinition) []string {
	claimants := map[string]int{}
	for i := range actions {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(claimedNames(&actions[i])))) {
			claimants[name]++
		}
	}
	listed := make([]string, len(actions))
	for i := range actions {
		claimed := claimedNames(&actions[i])
		free := slices.DeleteFunc(claimed[:len(claimed)-1], func(name string) bool { return claimants[name] > 1 })
		listed[i] = append(free, hashedName(actions[i].Name))[0]
	}
	return listed
}
