package inbox

import (
	"io"
	"net/http"
	"regexp"

	"actiongate.dev/actiongate/internal/effect"
)

const (
	mailPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
		"form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
	mailPrefix = `<!doctype html><style>body{font:15px/1.5 system-ui,sans-serif;margin:16px;overflow-wrap:anywhere}` +
		`a{color:#1a56c4;text-decoration:underline}</style>`
)

// A browser opens connections ahead of time for <link> hints and for links under the pointer, and no policy stops that.
// HTML has no way to escape a tag's or an attribute's name, so these two patterns find every one.
var (
	connectingTags = regexp.MustCompile(`(?i)<(link|meta|base|iframe|frame|object|embed|form)`)
	linkTargets    = regexp.MustCompile(`(?i)href(\s*=)`)
)

// showMail serves the agent's HTML for the review's sandboxed frame, where it can run nothing and load nothing.
func showMail(w http.ResponseWriter, r *http.Request, s *session) error {
	loaded, err := loadReview(r, s)
	if err != nil {
		return err
	}
	markup := effect.HTMLOf(loaded.Approval.Spec.View.Effect)
	// As a page of its own it could pass for a page of the inbox.
	if markup == "" || r.Header.Get("Sec-Fetch-Dest") != "iframe" {
		return errNoPage
	}
	header := w.Header()
	header.Set("Content-Security-Policy", mailPolicy)
	header.Set("X-Frame-Options", "SAMEORIGIN")
	header.Set("X-DNS-Prefetch-Control", "off")
	header.Set("Content-Type", "text/html; charset=utf-8")
	preview := connectingTags.ReplaceAllString(markup, "<x-$1")
	_, _ = io.WriteString(w, mailPrefix+linkTargets.ReplaceAllString(preview, "title$1"))
	return nil
}
