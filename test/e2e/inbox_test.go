package e2e

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/oauth2-proxy/mockoidc"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/testenv"
)

const inboxLink = `http://\S+\?token=\w{26}`

// inboxStage is a cluster whose API server trusts a local OIDC provider.
type inboxStage struct {
	env      *testenv.Env
	operator *localcluster.Operator
	issuer   *mockoidc.MockOIDC
	// issuerCA is a file, and transport trusts it.
	issuerCA  string
	transport http.RoundTripper
	// hostedURL is where the operator's notifications link to.
	hostedURL string
	browser   inboxBrowser
}

// These specs share an operator and a browser, and run one after another for over a minute.
var _ = Describe("inbox", Ordered, ContinueOnFailure, longSpecs+1, long, func() {
	stage := &inboxStage{}
	BeforeAll(stage.start)

	Context("on loopback", func() { inboxLocalSpecs(stage) })
	Context("resolving", func() { inboxResolveSpecs(stage) })
	Context("hosted", func() { inboxHostedSpecs(stage) })
	Context("in a browser", func() { inboxBrowserSpecs(stage) })
	Context("refusing", func() { inboxRefusalSpecs(stage) })
	Context("freezing", func() { inboxFreezeSpecs(stage) })
	Context("read by a newcomer", func() { inboxReadingSpecs(stage) })
	Context("the overview", func() { inboxOverviewSpecs(stage) })
	Context("against slips", func() { inboxSlipSpecs(stage) })
	Context("in a batch", func() { inboxBatchSpecs(stage) })
	Context("with grants", func() { inboxGrantSpecs(stage) })
	Context("beside other servers", func() { inboxNeighbourSpecs(stage) })
})

func (s *inboxStage) start() {
	s.env = idleCluster()
	issuer := processCluster.issuer
	s.issuer, s.transport, s.issuerCA = issuer.MockOIDC, issuer.transport, issuer.writeCA(GinkgoT().TempDir())
	s.moveHosted()
	s.operator = s.env.StartOperator("--inbox-url=" + s.hostedURL)
	DeferCleanup(s.browser.close)
}

// moveHosted picks a free address for the next hosted inbox.
func (s *inboxStage) moveHosted() {
	address, err := localcluster.FreeAddress()
	Expect(err).NotTo(HaveOccurred())
	s.hostedURL = "http://" + address
}

// inboxProcess runs a server until the spec ends, and returns the first match in what it prints.
func inboxProcess(command *exec.Cmd, ready string) string {
	GinkgoHelper()
	output := gbytes.NewBuffer()
	command.Stdout, command.Stderr = output, output
	Expect(command.Start()).To(Succeed())
	DeferCleanup(func() {
		Expect(command.Process.Signal(syscall.SIGTERM)).To(Succeed())
		Expect(command.Wait()).To(Succeed(), "%s", output.Contents())
	})
	return inboxAwaitOutput(output, ready)
}

func inboxAwaitOutput(output *gbytes.Buffer, pattern string) string {
	GinkgoHelper()
	Eventually(func() string { return string(output.Contents()) }).
		WithPolling(20 * time.Millisecond).Should(MatchRegexp(pattern))
	return string(regexp.MustCompile(pattern).Find(output.Contents()))
}

// inboxUI runs `kubectl actiongate ui` as a person, and returns the link that it prints.
func inboxUI(person *testenv.Identity, flags ...string) string {
	GinkgoHelper()
	output := gbytes.NewBuffer()
	person.StartPlugin(output, append([]string{"ui", "--port=0"}, flags...)...)
	return inboxAwaitOutput(output, inboxLink)
}

// inboxVisitor is a browser that runs no script.
type inboxVisitor struct {
	*http.Client
	base string
	// under is the random path that a local inbox's link leads to. Replies are given without it.
	under string
}

var inboxRandomPath = regexp.MustCompile(`/s/\w{26}`)

type inboxReply struct {
	Status int
	Header http.Header
	Body   string
	// URL is where the redirects ended.
	URL string
}

func (s *inboxStage) visitor(link string) *inboxVisitor {
	jar, err := cookiejar.New(nil)
	Expect(err).NotTo(HaveOccurred())
	base, _, _ := strings.Cut(link, "/?")
	return &inboxVisitor{Client: &http.Client{Jar: jar, Transport: s.transport, Timeout: time.Minute}, base: base}
}

// enter starts a person's local inbox and opens its link.
func (s *inboxStage) enter(person *testenv.Identity, flags ...string) *inboxVisitor {
	GinkgoHelper()
	link := inboxUI(person, flags...)
	v := s.visitor(link)
	Expect(v.get(strings.TrimPrefix(link, v.base)).Status).To(Equal(http.StatusOK))
	return v
}

// send takes headers as name, value, name, value.
func (v *inboxVisitor) send(method, path string, form url.Values, headers ...string) inboxReply {
	GinkgoHelper()
	request, err := http.NewRequest(method, v.base+v.under+path, strings.NewReader(form.Encode()))
	Expect(err).NotTo(HaveOccurred())
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := v.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	Expect(err).NotTo(HaveOccurred())
	// The icons would fill a failure's message.
	text := regexp.MustCompile(`(?s)<svg.*?</svg>`).ReplaceAllString(string(body), "")
	if v.under == "" {
		v.under = inboxRandomPath.FindString(response.Request.URL.Path)
	}
	plain := strings.NewReplacer(v.under, "").Replace
	return inboxReply{response.StatusCode, response.Header, plain(text), plain(response.Request.URL.String())}
}

func (v *inboxVisitor) get(path string, headers ...string) inboxReply {
	GinkgoHelper()
	return v.send(http.MethodGet, path, nil, headers...)
}

func (v *inboxVisitor) post(path string, form url.Values, headers ...string) inboxReply {
	GinkgoHelper()
	return v.send(http.MethodPost, path, form, headers...)
}

// page returns a function for Eventually.
func (v *inboxVisitor) page(path string) func() string {
	return func() string { return v.get(path).Body }
}

// form returns a page's hidden fields with more added, as name, value, name, value.
func (v *inboxVisitor) form(path string, fields ...string) url.Values {
	GinkgoHelper()
	form := url.Values{}
	for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="(.*?)"`).
		FindAllStringSubmatch(v.get(path).Body, -1) {
		form.Set(field[1], field[2])
	}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return form
}
