package render

import "strings"

// paint colours text, and makes nothing inert.
func (p Page) paint(code, text string) string {
	if !p.colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (p Page) Bold(text string) string   { return p.paint("1", text) }
func (p Page) Dim(text string) string    { return p.paint("2", text) }
func (p Page) Red(text string) string    { return p.paint("31", text) }
func (p Page) Green(text string) string  { return p.paint("32", text) }
func (p Page) Yellow(text string) string { return p.paint("33", text) }
func (p Page) cyan(text string) string   { return p.paint("36", text) }

// Phase colours the phase of a request or an Approval.
func (p Page) Phase(phase string) string {
	switch phase {
	case "CONFIRMED", "CONSUMED":
		return p.Green(phase)
	case "PENDING", "AWAITING_APPROVAL", "DISPATCHED":
		return p.cyan(phase)
	case "STALE", "EXPIRED", "CANCELLED", "ORPHANED":
		return p.Yellow(phase)
	default:
		return p.Red(phase)
	}
}

// phaseColour colours the phase where it stands in a line.
func (p Page) phaseColour(phase string) func(string) string {
	return func(line string) string { return strings.Replace(line, phase, p.Phase(phase), 1) }
}
