// Package config embeds the manifests of config/default.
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

//go:embed crd/bases manager rbac webhook
var files embed.FS

// applyOrder puts each object after what it needs.
var applyOrder = []string{
	"manager/namespace.yaml", "crd/bases/*.yaml", "rbac/operator.yaml", "rbac/gateway.yaml", "rbac/roles.yaml",
	"manager/operator.yaml", "webhook/webhooks.yaml",
}

var imageReference = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._:/@-]*$`)

// Manifests returns the whole installation as YAML documents.
func Manifests(namespace, image string) (string, error) {
	if problems := validation.IsDNS1123Label(namespace); len(problems) > 0 {
		return "", fmt.Errorf("%q is not a namespace's name: %s", namespace, problems[0])
	}
	if !imageReference.MatchString(image) {
		return "", fmt.Errorf("%q is not an image reference, such as registry.example.com/actiongate:v0.1.0", image)
	}
	var out strings.Builder
	for _, pattern := range applyOrder {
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
