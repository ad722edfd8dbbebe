package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("On a cluster with a cloud's own authorizer and single sign-on", func() {
	It("rechecks rights with the caller's extras, and tells apart the people of a shared UID", func(ctx context.Context) {
		// Like GKE's and Azure's, it goes by an extra and not by the name.
		authorizer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var review authorizationv1.SubjectAccessReview
			if json.NewDecoder(r.Body).Decode(&review) == nil {
				review.Status.Allowed = slices.Contains(review.Spec.Extra["cloud.example/assertion"], "valid")
				_ = json.NewEncoder(w).Encode(review)
			}
		}))
		DeferCleanup(authorizer.Close)
		config := filepath.Join(GinkgoT().TempDir(), "authorizer")
		Expect(localcluster.WriteKubeconfig(config, &rest.Config{Host: authorizer.URL}, "")).To(Succeed())
		env := testenv.Start(testenv.Options{
			APIServerFlags: []string{
				"--authorization-mode=RBAC,Webhook", "--authorization-webhook-version=v1", "--authorization-webhook-config-file=" + config,
			},
			OperatorFlags: []string{"--shared-uids=sso-role"},
		})
		user := func(name string) *testenv.Identity {
			return env.Impersonating(rest.ImpersonationConfig{
				UserName: name, UID: "sso-role", Extra: map[string][]string{"cloud.example/assertion": {"valid"}},
			})
		}
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
		Expect(user("ann").Create(ctx, t.NewRequest("send"))).To(Succeed())
		t.Approve("send", user("bo"), user("cy"))
		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Spec.Origin.Principal.Extra).To(BeEmpty())
	})
})
