package localcluster

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// install applies config/default as shipped, except that the webhooks are called on loopback.
// With no controller manager or kubelet, its Deployment is only stored.
func (c *Cluster) install(ctx context.Context) error {
	manifests, err := c.Kubectl(ctx, "kustomize", "config/default")
	if err != nil {
		return err
	}
	admin, err := client.New(c.Config, client.Options{})
	if err != nil {
		return err
	}
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(manifests)); ; {
		object := &unstructured.Unstructured{}
		if err := decoder.Decode(object); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if strings.HasSuffix(object.GetKind(), "WebhookConfiguration") {
			if err := c.pointAtLoopback(object); err != nil {
				return err
			}
		}
		if err := admin.Create(ctx, object, client.FieldValidation("Strict")); err != nil {
			return fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	_, err = c.Kubectl(ctx, "wait", "--for=condition=Established", "--timeout=1m", "customresourcedefinitions", "--all")
	return err
}

func (c *Cluster) pointAtLoopback(configuration *unstructured.Unstructured) error {
	webhooks, _ := configuration.Object["webhooks"].([]any)
	for i, item := range webhooks {
		webhook, _ := item.(map[string]any)
		path, found, _ := unstructured.NestedString(webhook, "clientConfig", "service", "path")
		if !found {
			return fmt.Errorf("%s %s: webhooks[%d] has no clientConfig.service.path", configuration.GetKind(), configuration.GetName(), i)
		}
		webhook["clientConfig"] = map[string]any{
			"url":      "https://" + c.webhooks.address() + path,
			"caBundle": base64.StdEncoding.EncodeToString(c.plane.WebhookInstallOptions.LocalServingCAData),
		}
	}
	return nil
}
