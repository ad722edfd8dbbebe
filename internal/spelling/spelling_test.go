package spelling

import "testing"

func TestNearAndTypo(t *testing.T) {
	for _, c := range []struct {
		name, existing string
		near, typo     bool
	}{
		{"pya", "pay", true, true}, {"pa", "pay", true, true}, {"payy", "pay", true, true}, {"bay", "pay", true, true},
		{"Pay", "pay", true, true}, {"send_quote", "send-quote", true, true}, {"sendQuote", "send-quote", true, true},
		{"post-ot-slack", "post-to-slack", true, true}, {"EU", "eu", true, true},
		{"pay", "pay", true, false}, {"pay-v2", "pay-v1", true, false}, {"team-b", "team-a", true, false},
		{"ship-uk", "ship-us", true, false}, {"prod2", "prod", true, false},
		{"eu", "ru", false, false}, {"unlock", "lock", false, false}, {"yap", "pay", false, false}, {"", "pay", false, false},
	} {
		if near, typo := Near(c.name, c.existing), Typo(c.name, c.existing); near != c.near || typo != c.typo {
			t.Errorf("%q beside %q: near is %v and typo %v, want %v and %v", c.name, c.existing, near, typo, c.near, c.typo)
		}
	}
}
