package v1alpha1

// PostgresProvider is a PostgreSQL database.
type PostgresProvider struct {
	// Host is the server's name or address.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Host string `json:"host"`
	// Port is 5432 by default.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`
	// Database is the database's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Database string `json:"database"`
	// Auth is the role to log in as.
	Auth PasswordAuth `json:"auth"`
	// TLS sets a custom CA or a client certificate. Connections are encrypted and the server's certificate is verified,
	// unless this is unset and the host is loopback or cluster-local.
	// +optional
	TLS *TLS `json:"tls,omitempty"`
	// AllowInsecure permits a connection with no verified TLS outside loopback and cluster-local names.
	// +optional
	AllowInsecure bool `json:"allowInsecure,omitempty"`
	// Timeout is the time limit for one transaction. The default is 30s, and the maximum is 10m.
	// +optional
	Timeout Duration `json:"timeout,omitempty"`
}

// SQLEffect is one transaction, which is applied exactly once. For impact Read it is read-only.
type SQLEffect struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`
	// Statements run in order. If one fails, none is applied.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	Statements []Statement `json:"statements"`
	// Receipt holds a template over `response` for each field of status.receipt. Requesters see it.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Receipt map[string]string `json:"receipt,omitempty"`
	// Result is a template over `response` for status.result, at most 64 KiB. For impact Read the default is the rows
	// of the last statement.
	// +optional
	Result *JSON `json:"result,omitempty"`
}

// Statement is one SQL statement.
type Statement struct {
	// SQL is the statement, with $1, $2 and so on for its parameters. It is not a template.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=16384
	SQL string `json:"sql"`
	// Parameters holds a template for each parameter. Their values are bound, and never become part of the SQL.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Parameters []JSON `json:"parameters,omitempty"`
	// Rows is how many rows the statement must touch. With any other number, the transaction is rolled back and the
	// request ends FAILED. If unset, any number will do.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Rows *int32 `json:"rows,omitempty"`
}

// SQLSource is a row that is read in a read-only transaction. If the query gives no row, it is missing.
type SQLSource struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`
	// Query is a SELECT that gives at most one row, with $1, $2 and so on for its parameters. It is not a template.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=16384
	Query string `json:"query"`
	// Parameters holds a template for each parameter. `target.name` is the name asked for.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Parameters []JSON `json:"parameters,omitempty"`
	// Kind is what requests and messages call the row. The default is Record.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Kind string `json:"kind,omitempty"`
	// PollInterval is how often the row is read while a review is open. The default is 1m.
	// +optional
	PollInterval Duration `json:"pollInterval,omitempty"`
}

// RenderedSQL is a transaction. Its size is bounded with the whole effect's.
type RenderedSQL struct {
	// Provider is the Provider's name.
	Provider string `json:"provider"`
	// Database is the URL of the database.
	Database string `json:"database"`
	// Statements run in order.
	// +listType=atomic
	Statements []RenderedStatement `json:"statements"`
}

// RenderedStatement is a statement with the values of its parameters.
type RenderedStatement struct {
	// SQL is the statement.
	SQL string `json:"sql"`
	// Parameters is the list of values.
	// +optional
	Parameters *JSON `json:"parameters,omitempty"`
	// Rows is how many rows it must touch.
	// +optional
	Rows *int32 `json:"rows,omitempty"`
}
