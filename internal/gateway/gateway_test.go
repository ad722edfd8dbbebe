package gateway

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/internal/metrics"
)

const (
	testURL   = "https://gate.example.com/ai"
	testAgent = "system:serviceaccount:studio:agent"
)

// startWithReviewer runs a gateway whose API server answers every TokenReview with a status, and has no actions.
// A real one can't be made to give these answers.
func startWithReviewer(t *testing.T, status string, options Options) (g *Gateway, url string, reviews *atomic.Int32) {
	reviews = &atomic.Int32{}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch resource := path.Base(r.URL.Path); {
		case resource == "tokenreviews":
			reviews.Add(1)
			fmt.Fprintf(w, `{"apiVersion": "authentication.k8s.io/v1", "kind": "TokenReview", "status": %s}`, status)
		case resource == "selfsubjectaccessreviews":
			fmt.Fprint(w, `{"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview"}`)
		case resource == "actiondefinitions" && !r.URL.Query().Has("watch"):
			fmt.Fprint(w, `{"apiVersion": "actiongate.dev/v1alpha1", "kind": "ActionDefinitionList"}`)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(api.Close)
	must := NewWithT(t)
	var err error
	options.URL, options.Cluster, options.Log = testURL, &rest.Config{Host: api.URL}, slog.New(slog.DiscardHandler)
	options.Metrics, err = metrics.NewGateway(prometheus.NewRegistry())
	must.Expect(err).NotTo(HaveOccurred())
	g, err = New(options)
	must.Expect(err).NotTo(HaveOccurred())
	g.readTimeout = 500 * time.Millisecond
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Expect(err).NotTo(HaveOccurred())
	go func() { _ = g.Serve(t.Context(), listener) }()
	must.Eventually(g.cluster.definitions.HasSynced, time.Minute).Should(BeTrue())
	return g, "http://" + listener.Addr().String(), reviews
}

func accepting(username, audience string) string {
	return fmt.Sprintf(`{"authenticated": true, "user": {"username": %q}, "audiences": [%q]}`, username, audience)
}

// signedToken is a good token for testAgent, but for the edit and its key.
func signedToken(t *testing.T, edit func(*jwt.Claims)) string {
	claims := jwt.Claims{
		Subject: testAgent, Audience: jwt.Audience{testURL}, Expiry: jwt.NewNumericDate(time.Now().Add(time.Hour)),
	}
	if edit != nil {
		edit(&claims)
	}
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.EdDSA, Key: key}, nil)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	token, err := jwt.Signed(signer).Claims(claims).Serialize()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return token
}

func codeOf(t *testing.T, url, token string) int {
	request := httptest.NewRequest(http.MethodPost, url+"/ai/mcp/studio", nil)
	request.RequestURI, request.Header = "", http.Header{"Authorization": {"Bearer " + token}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestJunkTokensAreRefusedWithoutACall(t *testing.T) {
	g := NewWithT(t)
	_, url, reviews := startWithReviewer(t, accepting(testAgent, testURL), Options{})
	for name, token := range map[string]string{
		"no JWT":         "junk",
		"unsigned":       "eyJhbGciOiJub25lIn0.e30.",
		"other audience": signedToken(t, func(c *jwt.Claims) { c.Audience = jwt.Audience{testURL + "/mcp/shop"} }),
		"expired":        signedToken(t, func(c *jwt.Claims) { c.Expiry = jwt.NewNumericDate(time.Now()) }),
		"endless":        signedToken(t, func(c *jwt.Claims) { c.Expiry = nil }),
		"a person's":     signedToken(t, func(c *jwt.Claims) { c.Subject = "founder" }),
	} {
		g.Expect(codeOf(t, url, token)).To(Equal(http.StatusUnauthorized), name)
	}
	g.Expect(reviews.Load()).To(BeZero())
}

func TestAReviewMustNameOurAudienceAndAServiceAccount(t *testing.T) {
	for _, status := range []string{
		accepting(testAgent, "https://kubernetes.default.svc"), accepting("founder", testURL), `{}`,
	} {
		_, url, reviews := startWithReviewer(t, status, Options{})
		g := NewWithT(t)
		g.Expect(codeOf(t, url, signedToken(t, nil))).To(Equal(http.StatusUnauthorized), status)
		g.Expect(reviews.Load()).To(BeEquivalentTo(1))
	}
}

func TestAnAcceptedTokenStillExpires(t *testing.T) {
	g := NewWithT(t)
	gateway, _, reviews := startWithReviewer(t, accepting(testAgent, testURL), Options{})
	token := signedToken(t, func(c *jwt.Claims) { c.Expiry = jwt.NewNumericDate(time.Now().Add(2 * time.Second)) })
	authenticate := func() error {
		_, err := gateway.tokens.authenticate(t.Context(), "studio", token)
		return err
	}
	g.Expect(authenticate()).To(Succeed())
	g.Eventually(authenticate, trustFor/2).Should(MatchError(ContainSubstring("expired")))
	g.Expect(reviews.Load()).To(BeEquivalentTo(1))
}

func TestForgedTokensAreReviewedAtABoundedRate(t *testing.T) {
	g := NewWithT(t)
	_, url, reviews := startWithReviewer(t, `{}`, Options{})
	const rounds = 3
	started := time.Now()
	var callers sync.WaitGroup
	for i := range rounds * checkSlots {
		token := signedToken(t, func(c *jwt.Claims) { c.ID = fmt.Sprint(i) })
		callers.Go(func() { codeOf(t, url, token) })
	}
	callers.Wait()
	// A slow machine only makes this more true.
	g.Expect(time.Since(started)).To(BeNumerically(">=", (rounds-1)*failedCheckPause))
	g.Expect(reviews.Load()).To(BeEquivalentTo(rounds * checkSlots))
}

func TestAnIssuerThatIsDownStopsOnlyItsOwnTokens(t *testing.T) {
	g := NewWithT(t)
	var configured atomic.Bool
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/keys" || !configured.Load() {
			http.Error(w, "down", http.StatusBadGateway)
			return
		}
		_ = json.NewEncoder(w).
			Encode(map[string]string{"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys"})
	}))
	defer issuer.Close()
	gateway, url, reviews := startWithReviewer(t, accepting(testAgent, testURL), Options{IssuerURL: issuer.URL})
	theirs := signedToken(t, func(c *jwt.Claims) { c.Issuer = issuer.URL })
	g.Expect(codeOf(t, url, theirs)).To(Equal(http.StatusServiceUnavailable))
	configured.Store(true)
	g.Expect(codeOf(t, url, theirs)).To(Equal(http.StatusServiceUnavailable))
	g.Expect(gateway.tokens.issuer.verifier.Load()).NotTo(BeNil())
	g.Expect(reviews.Load()).To(BeZero(), "the issuer's tokens don't go to the API server")
	g.Expect(gateway.tokens.authenticate(t.Context(), "studio", signedToken(t, nil))).
		To(Equal(account{"studio", "agent"}))
}

func TestSlowAndLargeRequestsAreCutOff(t *testing.T) {
	g := NewWithT(t)
	_, url, _ := startWithReviewer(t, accepting(testAgent, testURL), Options{})
	head := "POST /mcp/studio HTTP/1.1\r\nHost: gate\r\nAuthorization: Bearer " + signedToken(t, nil) + "\r\n"
	tooMuch := strings.Repeat("x", maxBodyBytes+1)
	for _, c := range []struct{ sent, answer string }{
		{head, ""},
		{head + "Content-Length: 10\r\n\r\n{", "HTTP/1.1 408"},
		{head + fmt.Sprintf("Content-Length: %d\r\n\r\n", len(tooMuch)), "HTTP/1.1 413"},
		{head + fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s", len(tooMuch), tooMuch), "HTTP/1.1 413"},
		{head + "Content-Length: 3\r\n\r\n []", "HTTP/1.1 400"},
	} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(conn.SetDeadline(time.Now().Add(time.Minute))).To(Succeed())
		g.Expect(io.WriteString(conn, c.sent)).Error().NotTo(HaveOccurred())
		// This returns only once the gateway has hung up.
		g.Expect(io.ReadAll(conn)).To(HavePrefix(c.answer))
		g.Expect(conn.Close()).To(Succeed())
	}
}

func TestOneAgentOrTenantCannotTakeEverySlot(t *testing.T) {
	g, s := NewWithT(t), newSlots()
	var releases []func()
	fill := func(who account, length int64) (taken, code int) {
		for ; ; taken++ {
			release, err := s.take(who, length)
			if err != nil {
				return taken, err.(*refusal).code //nolint:errorlint // It is never wrapped.
			}
			releases = append(releases, release)
		}
	}
	expect := func(who account, length int64, wantTaken, wantCode int) {
		taken, code := fill(who, length)
		g.Expect([]int{taken, code}).To(Equal([]int{wantTaken, wantCode}), "%v", who)
	}
	expect(account{"a", "one"}, 100, 256, 429)
	expect(account{"a", "two"}, 100, 256, 429)
	expect(account{"a", "three"}, 100, 0, 429)
	expect(account{"b", "large"}, -1, 15, 429)
	expect(account{"c", "one"}, 100, 256, 429)
	expect(account{"d", "one"}, 100, 1, 503)
	for _, release := range releases {
		release()
	}
	g.Expect(s.taken).To(BeEmpty())
}

func TestMistakenAddressesAreRefused(t *testing.T) {
	g := NewWithT(t)
	for _, url := range []string{
		"", "gate.example.com", "http://gate.example.com", "https://u:p@gate.example.com", "https://gate.example.com?x",
		"https://gate.example.com/{a}", "https://gate.example.com/a/../b", "https://gate.example.com//", "https:///a",
	} {
		g.Expect(parseAddress(url)).Error().To(HaveOccurred(), url)
	}
	for _, origin := range []string{"", "*", "null", "https://*.example.com", "https://app.example.com/page"} {
		g.Expect(parseOrigins([]string{origin})).Error().To(HaveOccurred(), origin)
	}
	g.Expect(parseAddress("https://Gate.example.com:443/ai/")).
		To(Equal(address{"https://Gate.example.com:443/ai", "https://gate.example.com", "/ai"}))
	g.Expect(parseAddress("http://actiongate-gateway.actiongate-system.svc:8080")).Error().NotTo(HaveOccurred())
}
