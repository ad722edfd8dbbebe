package inbox

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'"

	// pollHeader marks the script's requests, which can't follow a redirect to a login page.
	pollHeader = "Inbox-Poll"

	maxFormBytes = 64 << 10
)

// guarded sets the headers that every reply has, and makes the checks that come before any session.
func guarded(hosts []string, mux http.Handler) http.Handler {
	next := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		// Other names are refused, so that a page whose own name is pointed at this address can't read the inbox.
		if !slices.Contains(hosts, strings.ToLower(r.Host)) {
			http.Error(w, "This inbox answers only at "+hosts[0]+".", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// readForm parses a posted form and checks that it came from one of the session's own pages.
func readForm(w http.ResponseWriter, r *http.Request, s *session) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	err := r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return newProblem(http.StatusRequestEntityTooLarge, "That form is too large",
			"A form may hold 64 KiB. Nothing was changed.")
	}
	if err != nil {
		return newProblem(http.StatusBadRequest, "That form can't be read", err.Error())
	}
	if !sameSecret(r.PostForm.Get("csrf"), s.csrf) {
		return &problem{
			Status: http.StatusForbidden, Title: "That form is not from this session",
			Message: "Nothing was changed.", Remedy: "Open the page again and repeat your answer.",
		}
	}
	return nil
}

// typed returns what a person wrote in a text area, whose line ends browsers send as CRLF.
func typed(r *http.Request, field string) string {
	return strings.TrimSpace(strings.ReplaceAll(r.PostForm.Get(field), "\r\n", "\n"))
}

func sameSecret(given, wanted string) bool {
	return wanted != "" && subtle.ConstantTimeCompare([]byte(given), []byte(wanted)) == 1
}

// localPath keeps a redirect on this site.
func localPath(target string) string {
	parsed, err := url.ParseRequestURI(target)
	if err != nil || parsed.IsAbs() || strings.HasPrefix(parsed.RequestURI(), "//") {
		return "/"
	}
	return parsed.RequestURI()
}

// navigating reports whether a request can be answered with a redirect to another site.
func navigating(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get(pollHeader) == ""
}

// newCookie is Lax, not Strict, so that a link in a mail or a chat arrives signed in.
func newCookie(name, value string, secure bool) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode,
	}
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}
