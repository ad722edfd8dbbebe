package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/spelling"
)

// AccountPrefix begins the user name of every ServiceAccount.
const AccountPrefix = "system:serviceaccount:"

// FreezeSurroundings are what a freeze's names are checked against.
type FreezeSurroundings struct {
	Actions []string
	// Requesters have an open request in a tenant that the freeze covers.
	Requesters []string
	// Accounts are the user names of the ServiceAccounts that may be meant. It is nil if they can't be read.
	Accounts []string
}

// Freeze finds the names that match nothing, and so leave running what they were meant to stop.
// It skips those that the freeze already had, so that one which outlived its action can still be changed.
func Freeze(freeze *v1alpha1.ActionFreeze, had v1alpha1.FreezeMatch, around FreezeSurroundings) (p Problems) {
	for i, name := range freeze.Spec.Match.Actions {
		if !slices.Contains(around.Actions, name) && !slices.Contains(had.Actions, name) {
			p.conflict(freeze, field.Invalid(matchPath.Child("actions").Index(i), name,
				"there is no such action; "+spelling.Hint(strings.TrimSpace(name), around.Actions)), "it is created")
		}
	}
	for i, name := range freeze.Spec.Match.Requesters {
		if slices.Contains(around.Requesters, name) || slices.Contains(had.Requesters, name) {
			continue
		}
		err := field.Invalid(matchPath.Child("requesters").Index(i), name, around.mistypedRequester(name))
		switch {
		case err.Detail != "":
			p.conflict(freeze, err, "it makes requests")
		case !slices.Contains(around.Accounts, name):
			err.Detail = fmt.Sprintf("%q has no open request here, so its spelling could not be checked", name)
			p.Misfits = append(p.Misfits, err)
		}
	}
	return p
}

// accountForm matches a ServiceAccount's user name, and the ways in which people shorten it.
var accountForm = regexp.MustCompile(`^(?i:(?:system[:/])?(?:service-?accounts?|sa)[:/])?` +
	`(?:([a-zA-Z0-9-]+)[:/])?([a-zA-Z0-9._-]+)$`)

// AccountMeant splits what may stand for a ServiceAccount. The name is empty if it can't, and the namespace if it
// gives none.
func AccountMeant(requester string) (namespace, name string) {
	if parts := accountForm.FindStringSubmatch(requester); parts != nil {
		return strings.ToLower(parts[1]), parts[2]
	}
	return "", ""
}

// mistypedRequester says why a name that has no open request is nobody's. It is empty if it may be somebody's.
func (around FreezeSurroundings) mistypedRequester(requester string) string {
	didYouMean := func(problem, meant string) string { return fmt.Sprintf("%s; did you mean %q?", problem, meant) }
	trimmed := strings.TrimFunc(requester, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	namespace, name := AccountMeant(requester)
	account := AccountPrefix + namespace + ":" + name
	switch {
	case trimmed == "":
		return "is blank; give a user name, or remove it"
	case trimmed != requester:
		return didYouMean("has white space around it", trimmed)
	case strings.Contains(requester, ",system:") || strings.Contains(requester, ", "):
		return "is several names in one; give each by itself"
	case strings.Contains(requester, "*"):
		return "is no user name, and there are no wildcards; leave requesters out to freeze all"
	case slices.Contains(around.Accounts, requester):
		return ""
	case slices.Contains(around.Accounts, account):
		return didYouMean("is not how a ServiceAccount's user name is written", account)
	}
	for _, known := range around.Accounts {
		if _, short := AccountMeant(known); namespace == "" && (name == short || spelling.Typo(name, short)) {
			return didYouMean("is only a part of a ServiceAccount's user name", known)
		}
	}
	known := slices.Concat(around.Requesters, around.Accounts)
	inFull := strings.HasPrefix(requester, AccountPrefix)
	switch {
	case inFull && namespace != "" && around.Accounts == nil:
	case namespace != "" && (inFull || strings.Contains(requester, "/")):
		return "there is no such ServiceAccount; " + spelling.Hint(account, known)
	case strings.HasPrefix(strings.ToLower(requester), "system:service"):
		return "is no user name; write " + AccountPrefix + "NAMESPACE:NAME, or leave requesters out to freeze all"
	}
	if meant := spelling.Mistyped(requester, known); meant != "" {
		return didYouMean("has no open request", meant)
	}
	return ""
}
