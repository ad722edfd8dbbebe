package gateway

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"golang.org/x/sync/singleflight"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/gateway/enrol"
)

const (
	// trustFor is how long a token, an enrolment or a right is relied on before it is checked again.
	trustFor = 10 * time.Second
	// A refusal is remembered only briefly, so that a remedy works at once.
	refuseFor    = time.Second
	checkTimeout = 5 * time.Second
	maxTokens    = 4096

	// A new token's check takes a slot, and keeps it for failedCheckPause if it fails. So forged tokens cost the API
	// server and the issuer at most 32 calls a second.
	checkSlots       = 8
	failedCheckPause = 250 * time.Millisecond
)

// algorithms are those with a public key.
var algorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512, jose.ES256, jose.ES384, jose.ES512,
	jose.EdDSA,
}

var errNotValid = refusef(http.StatusUnauthorized, "The token is not valid.")

// account is a ServiceAccount.
type account struct{ tenant, name string }

func (a account) username() string { return serviceaccount.MakeUsername(a.tenant, a.name) }

type acceptedToken struct {
	account   account
	checkedAt time.Time
}

// authenticator finds the ServiceAccount that a token stands for in a tenant. It keeps only hashes of tokens.
type authenticator struct {
	address address
	cluster client.Client
	// issuer is nil if there is none.
	issuer *issuer

	// These are two caches so that junk can't push a good token out.
	accepted, refused *cache.LRUExpireCache
	checks            singleflight.Group
	slots             chan struct{}
}

func newAuthenticator(address address, cluster client.Client, issuer *issuer) *authenticator {
	return &authenticator{
		address: address, cluster: cluster, issuer: issuer, slots: make(chan struct{}, checkSlots),
		accepted: cache.NewLRUExpireCache(maxTokens), refused: cache.NewLRUExpireCache(maxTokens),
	}
}

func (a *authenticator) authenticate(ctx context.Context, tenant, token string) (account, error) {
	key := fmt.Sprintf("%s %x", tenant, sha256.Sum256([]byte(token)))
	// An entry ends when its token expires.
	found, known := a.accepted.Get(key)
	if known && time.Since(found.(acceptedToken).checkedAt) < trustFor {
		return found.(acceptedToken).account, nil
	}
	if err, found := a.refused.Get(key); found {
		return account{}, err.(error)
	}
	claims, err := a.screen(tenant, token)
	if err != nil {
		return account{}, err
	}
	who, err, _ := a.checks.Do(key, func() (any, error) {
		// Other callers may be waiting for this check.
		ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), checkTimeout)
		defer stop()
		check := func() (account, error) { return a.check(ctx, tenant, token, claims) }
		// A token that has been good doesn't queue, so a flood of junk can't shut out the agents that are at work.
		who, err := a.inSlot(ctx, !known, check)
		if _, isRefusal := errors.AsType[*refusal](err); isRefusal {
			a.accepted.Remove(key)
			a.refused.Add(key, err, refuseFor)
		} else if err == nil {
			a.accepted.Add(key, acceptedToken{who, time.Now()}, time.Until(claims.Expiry.Time()))
		}
		return who, err
	})
	return who.(account), err
}

func (a *authenticator) inSlot(ctx context.Context, needed bool, check func() (account, error)) (account, error) {
	if !needed {
		return check()
	}
	select {
	case a.slots <- struct{}{}:
	case <-ctx.Done():
		return account{}, refusef(http.StatusServiceUnavailable, "Too many new tokens are being checked. Try again.")
	}
	who, err := check()
	if release := func() { <-a.slots }; err == nil {
		release()
	} else {
		time.AfterFunc(failedCheckPause, release)
	}
	return who, err
}

// screen refuses, with no call to anyone, what can't be a good token. The claims that it returns are unverified.
func (a *authenticator) screen(tenant, token string) (claims jwt.Claims, err error) {
	parsed, err := jwt.ParseSigned(token, algorithms)
	if err != nil || parsed.UnsafeClaimsWithoutVerification(&claims) != nil {
		return claims, refusef(http.StatusUnauthorized, "The token is not a JWT that is signed with a private key.")
	}
	_, _, notAnAccount := serviceaccount.SplitUsername(claims.Subject)
	switch {
	case !a.isAudience(tenant, claims.Audience):
		return claims, refusef(http.StatusUnauthorized, "The token's audience is not %s.", a.address.url)
	case claims.Expiry == nil || !time.Now().Before(claims.Expiry.Time()):
		return claims, refusef(http.StatusUnauthorized, "The token has expired, or has no expiry.")
	case notAnAccount != nil && !a.issuer.issued(claims):
		return claims, refusef(http.StatusUnauthorized,
			"The token is neither a ServiceAccount's nor from the issuer that --oidc-issuer-url names.")
	}
	return claims, nil
}

func (a *authenticator) isAudience(tenant string, audiences []string) bool {
	return slices.ContainsFunc(a.address.audiences(tenant), func(ours string) bool {
		return slices.Contains(audiences, ours)
	})
}

func (a *authenticator) check(ctx context.Context, tenant, token string, claims jwt.Claims) (account, error) {
	if !a.issuer.issued(claims) {
		return a.review(ctx, tenant, token)
	}
	verified, err := a.issuer.verify(ctx, token)
	if err != nil {
		return account{}, err
	}
	if verified.Subject == "" || !a.isAudience(tenant, verified.Audience) {
		return account{}, errNotValid
	}
	return a.accountOfSubject(ctx, tenant, verified.Subject)
}

func (a *authenticator) review(ctx context.Context, tenant, token string) (account, error) {
	review := &authenticationv1.TokenReview{
		Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: a.address.audiences(tenant)},
	}
	if err := a.cluster.Create(ctx, review); err != nil {
		return account{}, fmt.Errorf("asking for a TokenReview: %w", err)
	}
	namespace, name, notAnAccount := serviceaccount.SplitUsername(review.Status.User.Username)
	// An authenticator that knows nothing of audiences accepts a token for any, and returns none of ours.
	if !review.Status.Authenticated || !a.isAudience(tenant, review.Status.Audiences) || notAnAccount != nil {
		return account{}, errNotValid
	}
	if namespace != tenant {
		return account{}, refusef(http.StatusForbidden, "The token is for another tenant. Its endpoint is %s.",
			a.address.endpoint(namespace))
	}
	return account{tenant, name}, nil
}

func (a *authenticator) accountOfSubject(ctx context.Context, tenant, subject string) (account, error) {
	var accounts metav1.PartialObjectMetadataList
	accounts.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ServiceAccountList"))
	if err := a.cluster.List(ctx, &accounts, client.InNamespace(tenant)); err != nil {
		return account{}, fmt.Errorf("listing ServiceAccounts: %w", err)
	}
	naming := slices.DeleteFunc(accounts.Items, func(item metav1.PartialObjectMetadata) bool {
		return item.Annotations[enrol.SubjectAnnotation] != subject
	})
	switch len(naming) {
	case 1:
		return account{tenant, naming[0].Name}, nil
	case 0:
		return account{}, refusef(http.StatusForbidden, "No agent of %s has the OIDC subject %q. An administrator can "+
			"enrol one: kubectl actiongate enrol AGENT -n %[1]s --oidc-subject SUBJECT", tenant, subject)
	default:
		return account{}, refusef(http.StatusForbidden, "More than one ServiceAccount of %s has the OIDC subject %q. "+
			"Remove the annotation %s from all but one.", tenant, subject, enrol.SubjectAnnotation)
	}
}
