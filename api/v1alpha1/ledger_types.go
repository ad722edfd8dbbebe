package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Result is what is known of an attempt or a part.
// +kubebuilder:validation:Enum=Unknown;Applied;NotApplied;Rejected
type Result string

// The results.
const (
	ResultUnknown    Result = "Unknown"
	ResultApplied    Result = "Applied"
	ResultNotApplied Result = "NotApplied"
	ResultRejected   Result = "Rejected"
)

// Resolution is a person's finding. It needs the verb `resolve`, and can't come from the requester.
type Resolution struct {
	// Outcome is Applied or NotApplied. NotApplied is refused until settleAfter past the last deadline.
	// On a PARTIAL Operation either one frees its targets. It is required, unless abandon is set.
	// +kubebuilder:validation:Pattern=`^(Applied|NotApplied)$`
	// +optional
	Outcome Result `json:"outcome,omitempty"`
	// Evidence says what the person checked.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Evidence string `json:"evidence"`
	// Retry, with outcome NotApplied, has the request evaluated and sent again instead of ending it FAILED.
	// +optional
	Retry bool `json:"retry,omitempty"`
	// Abandon gives up the parts that remain after an applied one. Nothing more is tried, the Operation ends PARTIAL,
	// and its targets are freed. A part whose outcome is unknown stays so.
	// +optional
	Abandon bool `json:"abandon,omitempty"`
	// Attempt is the number of the last attempt that the finding covers. Admission refuses any but the latest. After
	// several attempts it is required, unless the finding is Applied on the effect's first part; otherwise admission
	// fills it in.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`
	// Stamp is who resolved, and when. Admission sets it.
	// +optional
	Stamp *Stamp `json:"stamp,omitempty"`
}

// Witness is where the evidence for a result came from.
// +kubebuilder:validation:Enum=Sender;Lookup;Person
type Witness string

// The witnesses.
const (
	WitnessSender Witness = "Sender"
	WitnessLookup Witness = "Lookup"
	WitnessPerson Witness = "Person"
)

// Attempt is one try at one part. It is stored with result Unknown before anything is sent, and updated once with the
// sender's answer. What a lookup or a person finds later is a Finding.
type Attempt struct {
	// Number counts the Operation's attempts from 1.
	Number int32 `json:"number"`
	// Part is the index of the part in the effect, from 0.
	// +optional
	Part int32 `json:"part,omitempty"`
	// Token identifies the worker that stored the attempt. Only that worker may send it, and only once.
	// +kubebuilder:validation:MaxLength=64
	Token string `json:"token"`
	// StartedAt is when the live evaluation for the attempt began.
	StartedAt metav1.MicroTime `json:"startedAt"`
	// Deadline is when the sender stops sending, and stops waiting for the reply.
	Deadline metav1.MicroTime `json:"deadline"`
	// Provider is the Provider as it was at this attempt.
	// +optional
	Provider *ProviderIdentity `json:"provider,omitempty"`
	// Result is the sender's answer, and Unknown until there is one.
	Result Result `json:"result"`
	// Witness is Sender once there is an answer. It is Lookup or Person only in attempts stored by the first release,
	// which had no findings.
	// +optional
	Witness Witness `json:"witness,omitempty"`
	// AnsweredAt is when the sender had its answer. It is unset if the sender crashed.
	// +optional
	AnsweredAt *metav1.MicroTime `json:"answeredAt,omitempty"`
	// AfterUnknown is true where the answer was stored only after the Operation had become OUTCOME_UNKNOWN.
	// +optional
	AfterUnknown bool `json:"afterUnknown,omitempty"`
	// Message describes the evidence.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
	// ResolvedBy is the person, where witness is Person.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	ResolvedBy string `json:"resolvedBy,omitempty"`
	// RetryAt is the earliest time for the next attempt.
	// +optional
	RetryAt *metav1.MicroTime `json:"retryAt,omitempty"`
}

// Finding is what a lookup or a person found out about a part. It never changes.
type Finding struct {
	// Witness is Lookup or Person.
	Witness Witness `json:"witness"`
	// Time is when the lookup was answered, or the person's resolution was admitted.
	Time metav1.MicroTime `json:"time"`
	// Part is the index of the part in the effect, from 0.
	// +optional
	Part int32 `json:"part,omitempty"`
	// Attempt is the number of the last attempt that the finding covers.
	Attempt int32 `json:"attempt"`
	// Result is Applied or NotApplied. It is empty where a person only abandoned the remaining parts.
	// +optional
	Result Result `json:"result,omitempty"`
	// Message is what the lookup showed, or the person's evidence.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
	// By is the person.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	By string `json:"by,omitempty"`
	// Retry is true where the person asked for the part to be sent again.
	// +optional
	Retry bool `json:"retry,omitempty"`
	// Abandon is true where the person gave up the remaining parts.
	// +optional
	Abandon bool `json:"abandon,omitempty"`
	// Discarded says why the finding did not count, if it didn't.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Discarded string `json:"discarded,omitempty"`
}

// Part is the outside call or one change.
type Part struct {
	// Name says what the part does, such as "the update of Quote quote-17".
	// +kubebuilder:validation:MaxLength=512
	Name string `json:"name"`
	// Result is empty until the part has been tried.
	// +optional
	Result Result `json:"result,omitempty"`
	// Message describes the evidence.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
}

// Evidence is what is known of an effect's result.
type Evidence struct {
	// Receipt is the definition's receipt, filled in from the provider's reply.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Receipt *runtime.RawExtension `json:"receipt,omitempty"`
	// Result is the data that the action returned, at most 64 KiB, or 256 KiB from a tool.
	// +optional
	Result *JSON `json:"result,omitempty"`
	// Parts are the call and each change, in order.
	// +kubebuilder:validation:MaxItems=117
	// +listType=atomic
	// +optional
	Parts []Part `json:"parts,omitempty"`
}

// Ledger is what happened. Its attempts and findings only grow.
type Ledger struct {
	State    `json:",inline"`
	Evidence `json:",inline"`

	// Attempts has every try at every part, oldest first.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Attempts []Attempt `json:"attempts,omitempty"`
	// Findings has what lookups and people found, oldest first. A lookup that proved nothing is left out.
	// +kubebuilder:validation:MaxItems=1024
	// +listType=atomic
	// +optional
	Findings []Finding `json:"findings,omitempty"`
	// Freezes are the first 8 freezes that held back a resend or a later part.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Freezes []FreezeReference `json:"freezes,omitempty"`
	// AttemptCount is how many attempts there have been.
	// +optional
	AttemptCount int32 `json:"attemptCount,omitempty"`
	// EndedAt is when the phase became final.
	// +optional
	EndedAt *metav1.MicroTime `json:"endedAt,omitempty"`
	// Seal covers a final ledger, so that it can be restored from a backup.
	// +optional
	Seal *Seal `json:"seal,omitempty"`
}
