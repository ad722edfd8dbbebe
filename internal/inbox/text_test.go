package inbox

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestOnlyARealHiddenCharacterIsMarked(t *testing.T) {
	NewWithT(t).Expect(markHidden("<title>\u202e</title><p title=\"\u202e\">\u202e \\u202e \u2764\ufe0f\r\n</p>")).
		To(Equal(
			`<title>\u202e</title><p title="\u202e">` +
				`<mark title="A hidden character: it changes the direction of the text around it">\u202e</mark> \u202e ` +
				"\u2764\ufe0f\r\n</p>"))
}

func TestAMessageKeepsItsTextAndGivesItsTimesAZone(t *testing.T) {
	NewWithT(t).Expect(string(prose("<b> at 2027-01-05T18:00:00Z."))).To(Equal(
		`&lt;b&gt; at <time class="absolute" datetime="2027-01-05T18:00:00Z">5 Jan 2027, 18:00:00 UTC</time>.`))
}
