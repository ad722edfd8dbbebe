package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// authorizeAsCloud is an authorization webhook. Like GKE's and Azure's, it goes by an extra and not by the name.
func authorizeAsCloud(w http.ResponseWriter, r *http.Request) {
	var review authorizationv1.SubjectAccessReview
	if json.NewDecoder(r.Body).Decode(&review) == nil {
		review.Status.Allowed = slices.Contains(review.Spec.Extra["cloud.example/assertion"], "valid")
		_ = json.NewEncoder(w).Encode(review)
	}
}

var _ = Describe("On a cluster with a cloud's own authorizer and single sign-on", func() {
	It("rechecks rights with the caller's extras, and tells apart the people of a shared UID", func(ctx context.Context) {
		env := idleCluster()
		env.StartOperator("--shared-uids=sso-role")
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
