// Package check judges a fault run from two records alone: the log of calls and faults, and the history of
// every write that the cluster stored. It shares no code with the product, not even the API types,
// so that a mistake there can't excuse itself here.
package check

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Name is an object's namespace and name.
type Name struct{ Namespace, Name string }

func (n Name) String() string { return n.Namespace + "/" + n.Name }

// Compare orders names as their Strings do.
func (n Name) Compare(other Name) int { return strings.Compare(n.String(), other.String()) }

// Metadata identifies one life of an object.
type Metadata struct {
	UID        string
	Generation int64
}

// Status is where a request, an Approval or an Operation stands.
type Status struct {
	Phase, Reason, Message string
	Receipt                Receipt
}

// Receipt names an effect: by its ID, or in a relay's response.
type Receipt struct{ ID, Response string }

func (r Receipt) effect() string {
	if _, id, found := strings.Cut(r.Response, "Queued as "); found {
		return id
	}
	return r.ID
}

// Request is an ActionRequest.
type Request struct {
	Spec struct {
		Action    string
		Targets   []struct{ Name, Version string }
		Arguments struct{ Message string }
		Principal struct{ Username string }
		Cancel    bool
		Seal      struct{ Time time.Time }
	}
	Status struct {
		Status
		Approval    string
		Authority   Authority
		Unrecorded  bool
		DuplicateOf string
		WaitingFor  struct {
			Name       string
			SameEffect bool
		}
	}
}

func (r Request) quote() string { return r.Spec.Targets[0].Name }

// asksTheSame reports whether a request that was created again is a retry of the other.
func (r Request) asksTheSame(other Request) bool {
	a, b := r.Spec, other.Spec
	return a.Action == b.Action && slices.Equal(a.Targets, b.Targets) &&
		a.Arguments == b.Arguments && a.Principal == b.Principal
}

// Subject is a binding.
type Subject struct {
	Request, RequestUID, Digest string
	Revision                    int
	Targets                     []Target
	ExpiresAt                   time.Time
}

// Target is an object at the version that was bound.
type Target struct {
	Role               Role
	Name, UID, Version string
}

func (s Subject) quote() Target {
	for _, target := range s.Targets {
		if target.Role == RoleQuote {
			return target
		}
	}
	return Target{}
}

// Payload is the body of a call.
type Payload struct {
	Reference, To, Text string
	AmountCents         int64
}

// mailPayload reads a mail as a call. Its subject is the amount.
func mailPayload(reference, to, subject, text string) Payload {
	cents, err := strconv.ParseInt(subject, 10, 64)
	if err != nil {
		cents = -1
	}
	return Payload{reference, to, text, cents}
}

// View is what people are shown.
type View struct {
	Effect struct {
		HTTP struct {
			URL  string
			JSON Payload
		}
		SMTP *Mail
	}
}

// Mail is a mail as people are shown it.
type Mail struct {
	Relay, Subject, Text string
	To                   []string
}

// call is where the view says that the first part goes, and with what.
func (v View) call() (url string, payload Payload) {
	if mail := v.Effect.SMTP; mail != nil {
		return mail.Relay, mailPayload("", strings.Join(mail.To, ","), mail.Subject, mail.Text)
	}
	return v.Effect.HTTP.URL, v.Effect.HTTP.JSON
}

func (v View) payload() Payload {
	_, payload := v.call()
	return payload
}

// Authority is what the gate says that a request needs, and why.
type Authority struct {
	Approvals int
	Policies  []struct{ Name, Version string }
	Rules     []struct{ Source, Owner, Level string }
}

// Approval is a binding, what people were shown of it, and their decisions.
type Approval struct {
	Spec struct {
		Subject   Subject
		View      View
		Authority Authority
		Decisions []struct{ Approver, Verdict, Digest, Signature string }
	}
	Status Status
}

// Quote is the target.
type Quote struct {
	Metadata struct{ Labels, Annotations map[string]string }
	Spec     struct {
		Customer, State string
		AmountCents     int64
	}
}

// A change gives a quote the state Sent, and leaves its Operation's key in MarkAnnotation.
const (
	Sent           = "Sent"
	MarkAnnotation = "actiongate.dev/operations"
)

// Customer is the fact.
type Customer struct {
	Spec struct {
		Email       string
		EmailOptOut bool
	}
}

// Lease may be a hold.
type Lease struct {
	Metadata struct{ Labels map[string]string }
	Spec     struct{ HolderIdentity string }
}

// Policy is an ActionPolicy.
type Policy struct {
	Spec struct {
		Version string
		Rules   []struct{ When, Level string }
	}
}

// The phases that the checker tells apart.
const (
	Pending    = "PENDING"
	Awaiting   = "AWAITING_APPROVAL"
	Dispatched = "DISPATCHED"
	Unknown    = "OUTCOME_UNKNOWN"
	Confirmed  = "CONFIRMED"
	Partial    = "PARTIAL"
	Denied     = "DENIED"
	Consumed   = "CONSUMED"
)

// StepFailed is the reason of a request that meets a lasting error.
const StepFailed = "StepFailed"

// Final reports whether a phase, of any kind, may never change again.
func Final(phase string) bool {
	return !slices.Contains([]string{"", Pending, Awaiting, Dispatched, Unknown}, phase)
}

func saysSent(phase string) bool { return phase == Confirmed || phase == Partial }

func saysUnsent(phase string) bool { return Final(phase) && !saysSent(phase) }
