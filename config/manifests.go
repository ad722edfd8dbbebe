// Package config embeds the manifests of config/default, and of the component gateway.
package config

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// What the manifests hold unless told otherwise.
const (
	DefaultNamespace = "actiongate-system"
	DefaultImage     = "actiongate:latest"
)

//go:embed crd/bases manager rbac webhook components/gateway/gateway.yaml
var files embed.FS

// applyOrder puts each object after what it needs.
var applyOrder = []string{
	"manager/namespace.yaml", "crd/bases/*.yaml", "rbac/operator.yaml", "rbac/gateway.yaml", "rbac/roles.yaml",
	"manager/operator.yaml", "webhook/webhooks.yaml",
}

// The chart's schema has the same patterns.
var (
	imageReference = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._:/@-]*$`)
	issuerURL      = regexp.MustCompile(`^https://[A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]+)?(/[A-Za-z0-9._~%/-]*)?$`)
	// Plain HTTP is only for agents inside the cluster.
	gatewayURL = regexp.MustCompile(`^(https://[A-Za-z0-9][A-Za-z0-9.-]*|http://[a-z0-9.-]+[.](svc|cluster[.]local))` +
		`(:[0-9]+)?(/[A-Za-z0-9._~-]+)*$`)
)

// gatewayURLArgument is the line that the component gateway is generated with.
const gatewayURLArgument = `        - "--url=https://gateway.example.com"` + "\n"

// Manifests returns the objects of config/default as YAML documents.
func Manifests(namespace, image string) (string, error) { return render(applyOrder, namespace, image) }

// GatewayManifests returns the objects that run the gateway. The issuer may be empty.
func GatewayManifests(namespace, image, url, issuer string) (string, error) {
	if !gatewayURL.MatchString(url) {
		return "", fmt.Errorf("%q is not an https address with no slash at the end, "+
			"such as https://agents.example.com", url)
	}
	arguments := fmt.Sprintf("        - %q\n", "--url="+url)
	if issuer != "" {
		if !issuerURL.MatchString(issuer) {
			return "", fmt.Errorf("%q is not an issuer's https address, such as https://id.example.com", issuer)
		}
		arguments += fmt.Sprintf("        - %q\n", "--oidc-issuer-url="+issuer)
	}
	manifests, err := render([]string{"components/gateway/gateway.yaml"}, namespace, image)
	return strings.Replace(manifests, gatewayURLArgument, arguments, 1), err
}

func render(patterns []string, namespace, image string) (string, error) {
	if problems := validation.IsDNS1123Label(namespace); len(problems) > 0 {
		return "", fmt.Errorf("%q is not a namespace's name: %s", namespace, problems[0])
	}
	if !imageReference.MatchString(image) {
		return "", fmt.Errorf("%q is not an image reference, such as registry.example.com/actiongate:v0.1.0", image)
	}
	var out strings.Builder
	for _, pattern := range patterns {
		paths, err := fs.Glob(files, pattern)
		if err != nil {
			return "", err
		}
		for _, path := range paths {
			text, err := files.ReadFile(path)
			if err != nil {
				return "", err
			}
			_, documents, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), "---\n")
			out.WriteString("---\n" + documents)
		}
	}
	// As text, because the namespace also appears in the webhooks' CEL conditions.
	settings := strings.NewReplacer(DefaultNamespace, namespace, strconv.Quote(DefaultImage), strconv.Quote(image))
	return settings.Replace(out.String()), nil
}
