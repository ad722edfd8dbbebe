package gateway

import (
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

const metadataPath = "/.well-known/oauth-protected-resource"

var plainPath = regexp.MustCompile(`^(/[A-Za-z0-9._~-]+)*$`)

// address is where agents find the gateway.
type address struct {
	// url is as it was given, less a final slash, since an audience is compared as text.
	url          string
	origin, path string
}

func parseAddress(text string) (address, error) {
	trimmed := strings.TrimSuffix(text, "/")
	parsed, err := parseWebURL(trimmed)
	switch {
	case err != nil:
		return address{}, err
	case !plainPath.MatchString(parsed.EscapedPath()) || parsed.Path != "" && path.Clean(parsed.Path) != parsed.Path:
		return address{}, fmt.Errorf("the path of %q may have only letters, digits and - . _ ~ between slashes", text)
	case parsed.Scheme == "http" && !isNearby(parsed.Hostname()):
		return address{}, fmt.Errorf("tokens would cross the network to %q in the clear: use https://, "+
			"or a name on loopback or ending in .svc or .cluster.local", text)
	}
	return address{url: trimmed, origin: originOf(parsed), path: parsed.Path}, nil
}

func parseWebURL(text string) (*url.URL, error) {
	parsed, err := url.Parse(text)
	valid := err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Hostname() != "" &&
		parsed.User == nil && !strings.ContainsAny(text, `?#"*`)
	if !valid {
		return nil, fmt.Errorf("%q must be like https://gate.example.com, with no user, query or wildcard", text)
	}
	return parsed, nil
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || host == "localhost"
}

func isNearby(host string) bool {
	return isLoopback(host) || strings.HasSuffix(host, ".svc") || strings.HasSuffix(host, ".cluster.local")
}

// originOf is the origin as a browser writes it.
func originOf(parsed *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)
}

func parseOrigins(texts []string) (map[string]bool, error) {
	origins := map[string]bool{}
	for _, text := range texts {
		parsed, err := parseWebURL(strings.TrimSuffix(strings.TrimSpace(text), "/"))
		if err != nil {
			return nil, err
		}
		if parsed.Path != "" {
			return nil, fmt.Errorf("%q has a path: give only the scheme and the host", text)
		}
		origins[originOf(parsed)] = true
	}
	return origins, nil
}

func (a address) endpoint(tenant string) string { return a.url + "/mcp/" + tenant }

// audiences are those of the tokens that a tenant takes. MCP clients ask an issuer for the endpoint's.
func (a address) audiences(tenant string) []string {
	return []string{a.url, a.url + "/", a.endpoint(tenant)}
}

// metadataURL is below the gateway's own path, since a proxy may send it nothing else.
func (a address) metadataURL(tenant string) string { return a.url + metadataPath + "/mcp/" + tenant }

// endpointPatterns have the URL's path and lack it, since a proxy may strip it.
func (a address) endpointPatterns() (patterns []string) {
	for _, root := range slices.Compact([]string{"", a.path}) {
		patterns = append(patterns, root+"/mcp/{tenant}", root+"/mcp/{tenant}/{$}")
	}
	return patterns
}

// metadataPatterns add the place where RFC 9728 tells a client to look.
func (a address) metadataPatterns() (patterns []string) {
	for _, root := range slices.Compact([]string{metadataPath, a.path + metadataPath, metadataPath + a.path}) {
		patterns = append(patterns, root, root+"/mcp/{tenant}")
	}
	return patterns
}
