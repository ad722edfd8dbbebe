package approver

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// Point is one fact about an effect, on one line. Points are repeated beside the question, where long text can't push
// them off the screen.
type Point struct {
	// Label is a field's name. It is empty for the title of a step.
	Label, Text string
	// Destination is true for what says where the effect goes: the first call, and recipients.
	Destination bool
}

var (
	// topLevel is the first name in a Field's path.
	topLevel = regexp.MustCompile(`^[^.\[]*`)
	address  = regexp.MustCompile(`^(\S+@\S+|\w+://\S+)$`)
)

// Points gives each step's title and fields. The values of a list, or of a large object, share one point.
func Points(rendered v1alpha1.RenderedEffect) []Point {
	var points []Point
	for i, step := range effect.Steps(rendered) {
		points = append(points, Point{Text: step.Title, Destination: i == 0})
		for fields := step.Fields; len(fields) > 0; {
			name, count := topLevel.FindString(fields[0].Path), 1
			for count < len(fields) && topLevel.FindString(fields[count].Path) == name {
				count++
			}
			points, fields = append(points, pointsOf(name, fields[:count])...), fields[count:]
		}
	}
	return points
}

// pointsOf keeps a few fields under one name apart. Of many it makes two points: the addresses, and the rest.
func pointsOf(name string, fields []effect.Field) (points []Point) {
	const few = 4
	var addresses, others []string
	for _, field := range fields {
		point := Point{Label: cmp.Or(field.Path, "body"), Text: OneLine(field.Text), Destination: isDestination(field)}
		if lines := strings.Count(field.Text, "\n") + 1; lines > 1 {
			point.Label += fmt.Sprintf(" (%d lines)", lines)
		}
		points = append(points, point)
		if point.Destination {
			addresses = append(addresses, point.Text)
		} else {
			others = append(others, point.Text)
		}
	}
	if len(fields) <= few {
		return points
	}
	points = nil
	for i, values := range [][]string{addresses, others} {
		if len(values) > 0 {
			label := fmt.Sprintf("%s (%d values)", cmp.Or(name, "body"), len(values))
			points = append(points, Point{Label: label, Text: strings.Join(values, ", "), Destination: i == 0})
		}
	}
	return points
}

func isDestination(field effect.Field) bool {
	switch strings.TrimPrefix(field.Path, "form ") {
	case "to", "cc", "bcc":
		return true
	case "from":
		return false
	}
	return address.MatchString(field.Text)
}

// OneLine makes each run of white space one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Repeats says why the effect may have happened already. It is empty for most reviews.
func (r *Review) Repeats() (messages []string) {
	for _, rule := range r.Authority.Rules {
		if rule.Source == v1alpha1.SourceRepeat {
			messages = append(messages, cmp.Or(rule.Message, "It may repeat request "+rule.Owner+"."))
		}
	}
	return messages
}
