package policytest

import (
	"iter"
	"slices"

	"actiongate.dev/actiongate/internal/spelling"
)

// resembles is true of a name and of a typo of it.
func resembles(name, known string) bool { return name == known || spelling.Typo(name, known) }

// meantBy returns the first, in sorted order, of the known names that an unknown one is a typo of, or "".
func meantBy(name string, known iter.Seq[string]) string {
	return spelling.Mistyped(name, slices.Sorted(known))
}
