package requester

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/internal/integrity/binding"
)

const (
	maxNameLength   = validation.DNS1123LabelMaxLength
	keyHashDigits   = 24
	agentHashDigits = 12
)

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// NameFor maps an idempotency key to a request's name. A key that is a name already stays as it is,
// so a request can be found by either. Changing the mapping would turn retries into new requests.
func NameFor(key string) string {
	if isName(key) {
		return key
	}
	hash := binding.Short(binding.HashOf("request key", key), keyHashDigits)
	readable := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(key), "-"), "-")
	readable = readable[:min(len(readable), maxNameLength-keyHashDigits-1)]
	return strings.TrimPrefix(strings.TrimSuffix(readable, "-")+"-"+hash, "-")
}

func isName(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }

// NameFor maps one of the client's keys to a name. An agent's names end in a hash of its user name, so that no two
// agents share a key. Such a name maps to itself, so a retry may give it as its key.
func (c Client) NameFor(key string) string {
	name := NameFor(key)
	if c.Agent == "" {
		return name
	}
	suffix := "-" + binding.Short(binding.HashOf("agent's keys", c.Agent), agentHashDigits)
	switch {
	case strings.HasSuffix(name, suffix):
		return name
	case !isName(name + suffix):
		// A key that is no name is shortened.
		return NameFor(key+suffix) + suffix
	default:
		return name + suffix
	}
}

// Find reads where a request stands, by its key or its name.
func (c Client) Find(ctx context.Context, keyOrName string) (Report, error) {
	name := c.NameFor(keyOrName)
	report, err := c.Get(ctx, name)
	if errors.Is(err, errNoRequest) && name != keyOrName && isName(keyOrName) {
		return c.Get(ctx, keyOrName)
	}
	return report, err
}

// RepeatOf is the name that a key or a name stands for in spec.repeatOf. It may be another agent's request.
func (c Client) RepeatOf(ctx context.Context, keyOrName string) (string, error) {
	name := c.NameFor(keyOrName)
	if name == keyOrName || !isName(keyOrName) {
		return name, nil
	}
	_, err := c.Get(ctx, name)
	if errors.Is(err, errNoRequest) {
		return keyOrName, nil
	}
	return name, err
}
