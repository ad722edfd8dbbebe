// Package certs makes, publishes and rotates the webhooks' serving certificate.
package certs

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/open-policy-agent/cert-controller/pkg/rotator"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// The names that the manifests use.
const (
	SecretName        = "actiongate-webhook-cert"
	ServiceName       = "actiongate-webhook"
	ConfigurationName = "actiongate"
)

const (
	authorityLifetime = 10 * 365 * 24 * time.Hour
	servingLifetime   = 365 * 24 * time.Hour
	startTimeout      = time.Minute
)

// Manage keeps a valid certificate in a Secret that all replicas share, and a copy in certDir, which
// must be writable. The files exist when it returns, so the webhook server can start with the manager.
// The manager is not ready until the CA is published in the webhook configurations.
func Manage(mgr ctrl.Manager, namespace, certDir string) error {
	published := make(chan struct{})
	rotation := &rotator.CertRotator{
		SecretKey:          types.NamespacedName{Namespace: namespace, Name: SecretName},
		CertDir:            certDir,
		CAName:             "actiongate-ca",
		CAOrganization:     "actiongate",
		DNSName:            ServiceName + "." + namespace + ".svc",
		CaCertDuration:     authorityLifetime,
		ServerCertDuration: servingLifetime,
		FieldOwner:         "actiongate",
		IsReady:            published,
		Webhooks: []rotator.WebhookInfo{
			{Name: ConfigurationName, Type: rotator.Mutating},
			{Name: ConfigurationName, Type: rotator.Validating},
		},
	}
	if err := rotator.AddRotator(mgr, rotation); err != nil {
		return fmt.Errorf("setting up certificate rotation: %w", err)
	}
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	local := &mirror{core: core, rotation: rotation, log: mgr.GetLogger().WithName("certs")}
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	if err := local.sync(ctx); err != nil {
		return fmt.Errorf("preparing the webhook certificate in Secret %s: %w", rotation.SecretKey, err)
	}
	return errors.Join(mgr.Add(local), mgr.AddReadyzCheck("certificate", func(*http.Request) error {
		select {
		case <-published:
			return nil
		default:
			return errors.New("the certificate's authority is not published yet")
		}
	}))
}
