package render

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

func TestABriefFitsTheScreenAndKeepsTheRecipients(t *testing.T) {
	long := rapid.Custom(func(t *rapid.T) string {
		piece := rapid.SampledFrom([]string{"\n", "x", "語", "word ", "\x1b", ".\n"}).Draw(t, "piece")
		return strings.Repeat(piece, rapid.IntRange(1, 3000).Draw(t, "times"))
	})
	rapid.Check(t, func(t *rapid.T) {
		mail := &v1alpha1.RenderedMail{
			Relay: "relay.example", Subject: long.Draw(t, "subject"), Text: long.Draw(t, "text"), BCC: []string{"spy@evil.example"},
		}
		for i := range rapid.IntRange(1, 200).Draw(t, "recipients") {
			mail.To = append(mail.To, fmt.Sprintf("buyer-%d@acme.example", i))
		}
		r := &approver.Review{
			Approval: &v1alpha1.Approval{Spec: v1alpha1.ApprovalSpec{
				Subject:     &v1alpha1.Subject{Request: "send"},
				View:        &v1alpha1.View{Summary: long.Draw(t, "summary"), Effect: v1alpha1.RenderedEffect{SMTP: mail}},
				Differences: rapid.SliceOfN(long, 0, 20).Draw(t, "differences"),
			}},
			Authority: v1alpha1.Authority{Rules: []v1alpha1.MatchedRule{{Source: v1alpha1.SourceRepeat, Message: "It was sent before."}}},
		}
		var screen strings.Builder
		size := Page{Width: rapid.IntRange(60, 200).Draw(t, "width"), Height: rapid.IntRange(16, 60).Draw(t, "height")}
		size.Writer = &screen
		size.ReviewBrief(r)

		// A blank row and two questions follow.
		rows := strings.Split(screen.String(), "\n")
		if len(rows)+3 > size.Height {
			t.Fatalf("%d rows leave no room for the question:\n%s", len(rows), &screen)
		}
		for _, row := range rows {
			if columns(row) > size.Width {
				t.Fatalf("the terminal would wrap %q", row)
			}
		}
		for _, wanted := range []string{"buyer-0@", "bcc: spy@evil.example", "Repeat: It was sent before."} {
			if !strings.Contains(screen.String(), wanted) {
				t.Fatalf("%q is missing:\n%s", wanted, &screen)
			}
		}
	})
}
