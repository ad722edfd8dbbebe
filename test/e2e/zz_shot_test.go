package e2e

import (
	"fmt"
	"os"

	"github.com/chromedp/chromedp"
)

var shots int

func (t *inboxTab) shot() {
	shots++
	b, _ := chromedp.Run(t.ctx, chromedp.FullScreenshot(100))
	_ = os.WriteFile(fmt.Sprintf("/tmp/shots/refusals-%d.png", shots), b, 0o644)
}
