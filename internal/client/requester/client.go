// Package requester is the requester's side of the gate, shared by the MCP server and the plugin's commands.
// It has only the authority of the client that it is given.
package requester

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/integrity/binding"
)

// Client makes and follows one caller's requests in one tenant.
type Client struct {
	Kube   client.WithWatch
	Tenant string
}

const (
	maxNameLength = validation.DNS1123LabelMaxLength
	keyHashDigits = 24
)

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// NameFor maps an idempotency key to a request's name. A key that is a name already stays as it is,
// so a request can be found by either. Changing the mapping would turn retries into new requests.
func NameFor(key string) string {
	if len(validation.IsDNS1123Subdomain(key)) == 0 {
		return key
	}
	hash := binding.Short(binding.HashOf("request key", key), keyHashDigits)
	readable := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(key), "-"), "-")
	readable = readable[:min(len(readable), maxNameLength-keyHashDigits-1)]
	return strings.TrimPrefix(strings.TrimSuffix(readable, "-")+"-"+hash, "-")
}
