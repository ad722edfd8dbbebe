package notify

import "testing"

func TestPlainBreaksLinksThatOverlap(t *testing.T) {
	for text, want := range map[string]string{
		"0.0.0.5.6.7.8/login": "0.0.0[.]5.6.7[.]8/login",
		"sms:sms:+15550100":   "sms[:]sms[:]+15550100",
		"@@here":              "[@][@]here",
		"1.50 to a@b":         "1.50 to a@b",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}
