package integration

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("A Provider's credential", func() {
	var t *fixture.Tenant
	var secret *corev1.Secret
	// tenantWith merges YAML into the Provider's http, and gives it a Secret named $TENANT.
	tenantWith := func(entries map[string]string, fields string, options ...fixture.Option) {
		GinkgoHelper()
		t = fixture.NewTenant(env, append([]fixture.Option{fixture.Level(v1alpha1.LevelAutonomous),
			fixture.NoChanges, func(t *fixture.Tenant) {
				secret = createCredential(t, t.Name, entries)
				t.Provider.Spec.HTTP.Auth = nil
				Expect(json.Unmarshal(fixture.JSON(t.Expand(fields)).Raw, t.Provider.Spec.HTTP)).To(Succeed())
			}}, options...)...)
	}
	rotate := func(entries map[string]string) {
		GinkgoHelper()
		fixture.Update(t, secret, func(secret *corev1.Secret) { secret.StringData = entries })
	}
	send := func(name string) provider.Effect {
		GinkgoHelper()
		t.Await(t.Request(name, fixture.Arguments("message: "+name)).Name, v1alpha1.PhaseConfirmed)
		effects := t.Outbox.Effects()
		return effects[len(effects)-1]
	}

	DescribeTable("is sent as declared, and kept out of records even if the provider repeats it",
		func(auth string, entries map[string]string, header, want string) {
			tenantWith(entries, "auth: "+auth)
			t.Outbox.OnSend(func(call provider.Call) provider.Reply {
				return provider.Reply{Body: fmt.Sprintf(`{"id": "seen %s"}`, call.Header.Get(header))}
			})
			Expect(send("once").Header.Get(header)).To(Equal(want))
			records := env.Admin.Kubectl("get", "actionrequests,operations,events",
				"-n", t.Name, "-o", "json").Succeeds()
			Expect(records).To(ContainSubstring("seen "))
			Expect(records + env.OperatorLog()).NotTo(Or(ContainSubstring("hunter2"), ContainSubstring(want)))
		},
		Entry("bearer, from a file with a BOM and CRLF", "{bearer: {secretName: $TENANT, key: token}}",
			map[string]string{"token": "\ufeffhunter2\r\n"}, "Authorization", "Bearer hunter2"),
		Entry("header", "{header: {name: X-API-Key, secretName: $TENANT, key: token}}",
			map[string]string{"token": "Token hunter2"}, "X-API-Key", "Token hunter2"),
		Entry("basic", "{basic: {secretName: $TENANT}}",
			map[string]string{"username": "gate", "password": "hunter2\n"}, "Authorization",
			"Basic "+base64.StdEncoding.EncodeToString([]byte("gate:hunter2"))),
	)

	It("keeps an OAuth2 token until a 401, a new secret or its expiry, and waits while it can get none", func() {
		var issued, lifetime atomic.Int32
		lifetime.Store(3600)
		tokenURL := serveForSpec(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			id, password, _ := r.BasicAuth()
			if id != "gate" || password == "hunter2" {
				answerJSON(w, http.StatusUnauthorized,
					map[string]string{"error": "invalid_client", "error_description": "not " + password})
				return
			}
			token := fmt.Sprintf("%s.%s.%s.%d", r.PostFormValue("grant_type"),
				r.PostFormValue("scope"), r.PostFormValue("audience"), issued.Add(1))
			answerJSON(w, http.StatusOK, map[string]any{"access_token": token, "expires_in": lifetime.Load()})
		}))
		tenantWith(map[string]string{"clientID": "gate", "clientSecret": "hunter2"},
			"auth: {oauth2: {secretName: $TENANT, scopes: [send], parameters: {audience: outbox}, tokenURL: '"+
				tokenURL+"'}}")
		t.Request("waiting")
		Eventually(func() string { return t.Status("waiting").Message }).Should(ContainSubstring("401 invalid_client"))
		Expect(t.Status("waiting").Message).NotTo(ContainSubstring("hunter2"))
		rotate(map[string]string{"clientSecret": "second"})
		t.Await("waiting", v1alpha1.PhaseConfirmed)

		tokenOf := func(name string) string { return send(name).Header.Get("Authorization") }
		Expect(tokenOf("cached")).To(Equal("Bearer client_credentials.send.outbox.1"))
		t.Outbox.NextSends(provider.Refuse(http.StatusUnauthorized))
		Expect(tokenOf("revoked")).To(HaveSuffix(".2"))

		// A token is given up ten seconds early, so the next one serves for a second.
		lifetime.Store(11)
		rotate(map[string]string{"clientSecret": "third"})
		brief := tokenOf("rotated")
		Expect(brief).NotTo(HaveSuffix(".2"))
		time.Sleep(time.Second)
		Expect(tokenOf("expired")).NotTo(Equal(brief))
	})

	It("checks the server against a custom CA and shows a client certificate, and knows that a failed handshake sent nothing", func() {
		server, gate, stranger := newLoopbackCertificate(), newLoopbackCertificate(), newLoopbackCertificate()
		tenantWith(map[string]string{
			"ca.crt": stranger.certPEM, "tls.crt": stranger.certPEM, "tls.key": stranger.keyPEM,
		},
			"tls: {ca: {secretName: $TENANT, key: ca.crt}, clientCertificate: {secretName: $TENANT}}",
			fixture.NoLookup, func(t *fixture.Tenant) {
				outbox, err := url.Parse(t.Outbox.URL)
				Expect(err).NotTo(HaveOccurred())
				front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(outbox))
				front.TLS = &tls.Config{
					Certificates: []tls.Certificate{server.Certificate},
					ClientAuth:   tls.RequireAndVerifyClientCert, ClientCAs: x509.NewCertPool(),
				}
				front.TLS.ClientCAs.AddCert(gate.Leaf)
				front.Config.ErrorLog = log.New(GinkgoWriter, "", 0)
				front.StartTLS()
				DeferCleanup(front.Close)
				t.Provider.Spec.HTTP.URL = front.URL
				t.CountEffects(front.URL, fixture.NoEffects)
			})
		message := func() string { return t.Status("once").Message }
		t.Request("once")
		Eventually(message).Should(ContainSubstring("failed to verify certificate"))
		rotate(map[string]string{"ca.crt": server.certPEM})
		Eventually(message).Should(ContainSubstring("remote error"))
		Expect(t.Outbox.Sends()).To(BeEmpty())
		rotate(map[string]string{"tls.crt": gate.certPEM, "tls.key": gate.keyPEM})
		t.Await("once", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("can be rotated before and after an approval, with no new review", func() {
		tenantWith(map[string]string{"token": "first"},
			"auth: {bearer: {secretName: $TENANT, key: token}}", fixture.Level(v1alpha1.LevelReview))
		t.Outbox.OnSend(func(call provider.Call) provider.Reply {
			if call.Header.Get("Authorization") != "Bearer third" {
				return provider.Refuse(http.StatusUnauthorized)
			}
			return provider.Reply{}
		})
		review := t.Review(t.Request("once").Name)
		rotate(map[string]string{"token": "second"})
		t.Approve("once")
		t.AwaitReason("once", v1alpha1.ReasonRetrying)
		Expect(t.Outbox.Sends()[0].Header.Get("Authorization")).To(Equal("Bearer second"))
		rotate(map[string]string{"token": "third"})
		Expect(t.Await("once", v1alpha1.PhaseConfirmed).Status.Revisions).
			To(ConsistOf(HaveField("Approval", review.Name)))
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})

	It("must be a labelled Secret with the entry; until then the Provider says so and an approved request waits", func() {
		tenantWith(map[string]string{"other": "x"},
			"auth: {bearer: {secretName: $TENANT, key: token}}", fixture.Level(v1alpha1.LevelReview))
		Expect(awaitReadiness(t.Provider, v1alpha1.ReasonBadCredential)).To(ContainSubstring(`no entry "token"`))
		fixture.Update(t, secret, func(secret *corev1.Secret) {
			secret.Labels, secret.Data["token"] = nil, []byte("hunter2")
		})
		Eventually(func() string {
			return awaitReadiness(t.Provider, v1alpha1.ReasonBadCredential)
		}).Should(ContainSubstring(v1alpha1.LabelCredential))
		t.Approve(t.Request("once").Name)
		t.AwaitReason("once", v1alpha1.ReasonProviderUnavailable)
		Expect(t.Outbox.Sends()).To(BeEmpty())

		fixture.Update(t, secret, func(secret *corev1.Secret) {
			secret.Labels = map[string]string{v1alpha1.LabelCredential: "true"}
		})
		awaitReadiness(t.Provider, v1alpha1.ReasonReady)
		Expect(t.Await("once", v1alpha1.PhaseConfirmed).Status.Revisions).To(HaveLen(1))
		Expect(fixture.Get[v1alpha1.Provider](t, t.Provider.Name).Status.Endpoint).To(Equal(t.Outbox.URL))
	})

	It("comes with the Provider's headers and key, which no action can replace", func() {
		tenantWith(nil, "{headers: {X-Account: ours}, idempotency: {header: Idempotency-Key, retention: 24h, quoted: true}}", func(t *fixture.Tenant) {
			t.Definition.Spec.Effect.HTTP.Headers = map[string]string{
				"x-account": "theirs", "Idempotency-Key": "chosen",
			}
		})
		header := send("once").Header
		Expect(header.Values("X-Account")).To(ConsistOf("ours"))
		Expect(header.Values("Idempotency-Key")).To(ConsistOf(`"` + t.Operation("once").Spec.Key + `"`))
	})
})

// These are dry runs: no Provider is stored, and no host is called.
var _ = DescribeTable("Admission of a Provider",
	func(spec, problem string) {
		manifest := "{apiVersion: actiongate.dev/v1alpha1, kind: Provider, metadata: {name: never-stored}, spec: {" +
			spec + "}}"
		err := env.Admin.Create(context.Background(), testenv.Objects(manifest)[0],
			client.DryRunAll, client.FieldValidation("Strict"))
		if problem == "" {
			Expect(err).NotTo(HaveOccurred())
			return
		}
		Expect(err).To(And(MatchError(apierrors.IsInvalid, "invalid"),
			MatchError(ContainSubstring(problem)), Not(MatchError(ContainSubstring("hunter2")))))
	},
	EntryDescription("%[1]s: %[2]q"),
	Entry(nil, `http: {url: "https://api.example/v1/"}`, ""),
	Entry(nil, `http: {url: "http://[::1]:8080"}`, ""),
	Entry(nil, `http: {url: "http://billing.shop.svc:8080"}`, ""),
	Entry(nil, `http: {url: "http://billing.shop.svc.cluster.local"}`, ""),
	Entry(nil, `http: {url: "http://api.example", allowInsecure: true}`, ""),
	Entry(nil, `http: {url: "http://api.example"}`, "spec.http.url: Forbidden: plain http"),
	Entry(nil, `http: {url: "HTTP://localhost.example"}`, "plain http"),
	Entry(nil, `http: {url: "http://shop.svc.example"}`, "plain http"),
	Entry(nil, `http: {url: "https://api.example", auth: {oauth2: {secretName: s, tokenURL: "http://login.example"}}}`,
		"tokenURL: Forbidden: plain http"),
	Entry(nil, `http: {url: "api.example"}`, "must be a URL"),
	Entry(nil, `http: {url: "https://gate:hunter2@api.example"}`, "no user or password"),
	Entry(nil, `http: {url: "https://api.example?key=hunter2"}`, "no query"),
	Entry(nil, `http: {url: "https://api.example/v1/%2e%2e"}`, `".."`),
	Entry(nil, `http: {url: "https://api.example", headers: {authorization: hunter2}}`, "approvers see headers"),
	Entry(nil, `http: {url: "https://api.example", headers: {X-Api-Key: hunter2}}`, "auth.header"),
	Entry(nil, `http: {url: "https://api.example", headers: {Ocp-Apim-Subscription-Key: hunter2}}`, "auth.header"),
	Entry(nil, `http: {url: "https://api.example", headers: {X-Account: sk_live_hunter2hunter2}}`, "auth.header"),
	Entry(nil, `http: {url: "https://api.example", headers: {X-Atlassian-Token: no-check, X-Project-Key: OPS}}`, ""),
	Entry(nil, `http: {url: "https://api.example/sk_live_hunter2hunter2"}`,
		"spec.http.url: Forbidden: holds a credential"),
	Entry(nil, `http: {url: "https://api.example", auth: {bearer: {secretName: s, key: sk_live_hunter2hunter2}}}`,
		"not its value"),
	Entry(nil, `http: {url: "https://api.example", auth: {basic: {secretName: "gate:hunter2"}}}`, "not its value"),
	Entry(nil, `http: {url: "https://api.example", auth: {oauth2: {secretName: s, tokenURL: "https://login.example",
		parameters: {client_secret: hunter2}}}}`, "parameters[client_secret]"),
	Entry(nil, `http: {url: "https://api.example", auth: {oauth2: {secretName: s,
		tokenURL: "https://login.example?client_secret=hunter2"}}}`, "tokenURL: Forbidden: holds a credential"),
	Entry(nil, `http: {url: "https://api.example", headers: {Host: other.example}}`, "set elsewhere"),
	Entry(nil, `http: {url: "https://api.example", headers: {Proxy-Authorization: hunter2}}`, "set elsewhere"),
	Entry(nil, `http: {url: "https://api.example", auth: {basic: {secretName: s}, bearer: {secretName: s, key: k}}}`,
		"exactly one of bearer"),
	Entry(nil, `http: {url: "https://api.example", timeout: 11m}`, "at most 10m"),
	Entry(nil, `http: {url: "https://api.example"}, smtp: {host: relay.example}`,
		"exactly one of http, smtp, mcp and postgres"),
	Entry(nil, `smtp: {host: relay.mail.svc, security: None}`, ""),
	Entry(nil, `smtp: {host: relay.example, security: None}`, "spec.smtp.security"),
	Entry(nil, `smtp: {host: "relay.example:587"}`, "no scheme or port"),
	Entry(nil, `smtp: {host: "gate:hunter2@relay.example"}`, "spec.smtp.host"),
	Entry(nil, `smtp: {host: relay.example, ehloName: gate}`, "fully qualified"),
	Entry(nil, `smtp: {host: relay.example, oauth2: {username: a, secretName: s, tokenURL: "http://login.example"}}`,
		"plain http"),
	Entry(nil, `smtp: {host: relay.example, auth: {secretName: s},
		oauth2: {username: a, secretName: s, tokenURL: "https://login.example"}}`, "at most one of auth and oauth2"),
)

var _ = It("Admission of an action refuses a credential in its query, and doesn't repeat it", func() {
	definition := testenv.Objects(`{apiVersion: actiongate.dev/v1alpha1, kind: ActionDefinition,
		metadata: {name: never-stored}, spec: {impact: Write, authority: {level: Review},
		effect: {http: {provider: api, path: /items, query: {api_key: hunter2}}}}}`)[0]
	Expect(env.Admin.Create(context.Background(), definition, client.DryRunAll)).To(And(
		MatchError(ContainSubstring("spec.effect.http.query[api_key]: Forbidden: holds a credential")),
		Not(MatchError(ContainSubstring("hunter2")))))
})
