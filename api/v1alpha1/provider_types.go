package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Provider is an endpoint, its credential, and the tenants that it serves.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=actiongate
// +kubebuilder:printcolumn:name="Endpoint",type=string,JSONPath=`.status.endpoint`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Provider struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the endpoint.
	Spec ProviderSpec `json:"spec"`
	// Status says whether the gate is sending to it.
	// +kubebuilder:default={observedGeneration:-1}
	// +optional
	Status ProviderStatus `json:"status,omitzero"`
}

// Defaults of a Provider's limits.
const (
	DefaultMaxInFlight       = 10
	DefaultPauseAfterUnknown = 5
)

// ProviderSpec is an endpoint. Exactly one of http, smtp, mcp and postgres is set.
type ProviderSpec struct {
	// HTTP is a web API.
	// +optional
	HTTP *HTTPProvider `json:"http,omitempty"`
	// SMTP is a mail relay.
	// +optional
	SMTP *SMTPProvider `json:"smtp,omitempty"`
	// MCP is an MCP server.
	// +optional
	MCP *MCPProvider `json:"mcp,omitempty"`
	// Postgres is a PostgreSQL database.
	// +optional
	Postgres *PostgresProvider `json:"postgres,omitempty"`
	// NamespaceSelector selects the tenants that may use the Provider. If unset, all may. One that picks a single
	// kubernetes.io/metadata.name makes the Provider that tenant's own.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// MaxInFlight is the most concurrent calls from one operator replica. Further requests wait in a queue. The default
	// is 10.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=256
	// +optional
	MaxInFlight int32 `json:"maxInFlight,omitempty"`
	// PauseAfterUnknown is how many unknown outcomes in a row pause sending. The default is 5. After a pause of 30s the
	// gate sends one request, and doubles the pause, up to 30m, if that outcome is unknown too. Editing the Provider
	// ends the pause.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	// +optional
	PauseAfterUnknown int32 `json:"pauseAfterUnknown,omitempty"`
	// Suspend stops all sending. Requests wait, and lookups go on.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// HTTPProvider is a web API.
type HTTPProvider struct {
	// URL is the base that every path is put below. It has no user, query or fragment.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	URL string `json:"url"`
	// AllowInsecure permits plain http outside loopback and cluster-local names.
	// +optional
	AllowInsecure bool `json:"allowInsecure,omitempty"`
	// Headers are sent with every call, and no action can replace them. Approvers see them, so one that holds a
	// credential is refused: use auth.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Headers map[string]string `json:"headers,omitempty"`
	// Auth says how calls are authenticated. If unset, they carry no credential.
	// +optional
	Auth *HTTPAuth `json:"auth,omitempty"`
	// TLS sets a custom CA or a client certificate.
	// +optional
	TLS *TLS `json:"tls,omitempty"`
	// Timeout is the time limit for one call. The default is 30s, and the maximum is 10m.
	// +optional
	Timeout Duration `json:"timeout,omitempty"`
	// Idempotency lets the gate resend an attempt whose outcome is unknown. Set it only where the provider documents
	// it.
	// +optional
	Idempotency *Idempotency `json:"idempotency,omitempty"`
}

// HTTPAuth says how calls are authenticated. Exactly one field is set.
type HTTPAuth struct {
	// Bearer is a token for the Authorization header.
	// +optional
	Bearer *SecretKey `json:"bearer,omitempty"`
	// Header is a value for a header of your choice.
	// +optional
	Header *HeaderAuth `json:"header,omitempty"`
	// Basic is a user name and password.
	// +optional
	Basic *PasswordAuth `json:"basic,omitempty"`
	// OAuth2 gets tokens with the client credentials grant.
	// +optional
	OAuth2 *OAuth2Auth `json:"oauth2,omitempty"`
}

// HeaderAuth sends a credential in a header.
type HeaderAuth struct {
	// Name is the header's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=128
	Name string `json:"name"`

	SecretKey `json:",inline"`
}

// PasswordAuth is a user name and password.
type PasswordAuth struct {
	// SecretName names a credential with the entries username and password.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	SecretName string `json:"secretName"`
}

// OAuth2Auth is the client credentials grant.
type OAuth2Auth struct {
	// TokenURL is the token endpoint.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	TokenURL string `json:"tokenURL"`
	// SecretName names a credential with the entries clientID and clientSecret.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	SecretName string `json:"secretName"`
	// Scopes are the scopes to ask for.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Scopes []string `json:"scopes,omitempty"`
	// Parameters are added to the token request, such as audience. One that holds a credential is refused.
	// +kubebuilder:validation:MaxProperties=16
	// +optional
	Parameters map[string]string `json:"parameters,omitempty"`
}

// TLS says which servers to trust and which client certificate to present.
type TLS struct {
	// CA holds PEM certificates that are trusted in place of the system's.
	// +optional
	CA *SecretKey `json:"ca,omitempty"`
	// ClientCertificate is for mutual TLS.
	// +optional
	ClientCertificate *ClientCertificate `json:"clientCertificate,omitempty"`
}

// ClientCertificate is a certificate with its key.
type ClientCertificate struct {
	// SecretName names a credential with the entries tls.crt and tls.key.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	SecretName string `json:"secretName"`
}

// Idempotency is a provider's promise to apply a key once.
type Idempotency struct {
	// Header names the header that carries operation.key, such as Idempotency-Key.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=128
	Header string `json:"header"`
	// Retention is how long the provider remembers a key, such as 24h. The gate resends only within that time.
	Retention Duration `json:"retention"`
	// Quoted puts the key in double quotes, as the IETF draft asks.
	// +optional
	Quoted bool `json:"quoted,omitempty"`
}

// SMTPSecurity says how a connection to a relay is protected.
// +kubebuilder:validation:Enum=StartTLS;TLS;None
type SMTPSecurity string

// The kinds of protection.
const (
	SMTPStartTLS SMTPSecurity = "StartTLS"
	SMTPTLS      SMTPSecurity = "TLS"
	SMTPNone     SMTPSecurity = "None"
)

// SMTPProvider is a mail relay.
type SMTPProvider struct {
	// Host is the relay's name or address.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Host string `json:"host"`
	// Port is 587 by default, and 465 with security TLS.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`
	// Security is StartTLS, which fails if the relay doesn't offer it; TLS, from the first byte; or None. The default
	// is StartTLS.
	// +optional
	Security SMTPSecurity `json:"security,omitempty"`
	// AllowInsecure permits security None outside loopback and cluster-local names.
	// +optional
	AllowInsecure bool `json:"allowInsecure,omitempty"`
	// EHLOName is the fully qualified name that the gate greets the relay with. The default is the address of
	// the gate's end of the connection, such as [10.0.3.7].
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	EHLOName string `json:"ehloName,omitempty"`
	// Auth is a login with a password. At most one of auth and oauth2 is set.
	// +optional
	Auth *PasswordAuth `json:"auth,omitempty"`
	// OAuth2 is a login with XOAUTH2, as Exchange Online needs.
	// +optional
	OAuth2 *SMTPOAuth2 `json:"oauth2,omitempty"`
	// TLS sets a custom CA or a client certificate.
	// +optional
	TLS *TLS `json:"tls,omitempty"`
	// Timeout is the time limit for sending one mail. The default is 30s, and the maximum is 10m.
	// +optional
	Timeout Duration `json:"timeout,omitempty"`
}

// SMTPOAuth2 logs in to a mailbox with a token from the client credentials grant.
type SMTPOAuth2 struct {
	// Username is the address of the mailbox.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=320
	Username string `json:"username"`

	OAuth2Auth `json:",inline"`
}

// ProviderStatus says whether the gate is sending to a Provider.
type ProviderStatus struct {
	Observed `json:",inline"`

	// Endpoint is the URL that calls go to.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Endpoint string `json:"endpoint,omitempty"`
	// ConsecutiveUnknown is how many attempts in a row had an unknown outcome, once that has paused sending.
	// +optional
	ConsecutiveUnknown int32 `json:"consecutiveUnknown,omitempty"`
	// PausedUntil is when the current pause ends.
	// +optional
	PausedUntil *metav1.Time `json:"pausedUntil,omitempty"`
}

// ProviderList is a list of Providers.
// +kubebuilder:object:root=true
type ProviderList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Provider `json:"items"`
}
