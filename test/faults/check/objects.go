// Package check judges a fault run from two records alone: the provider's log, and the history of
// every write that the cluster stored. It shares no code with the product, not even the API types,
// so that a mistake there can't excuse itself here.
package check

import (
	"slices"
	"time"
)

// Name is an object's namespace and name.
type Name struct{ Namespace, Name string }

func (n Name) String() string { return n.Namespace + "/" + n.Name }

// Metadata identifies one life of an object.
type Metadata struct {
	UID        string
	Generation int64
}

// Status is where a request, an Approval or an Operation stands.
type Status struct {
	Phase, Reason, Message string
	Receipt                struct{ ID string }
}

// Request is an ActionRequest.
type Request struct {
	Spec struct {
		Action    string
		Targets   []struct{ Name, Version string }
		Arguments struct{ Message string }
		Principal struct{ Username string }
		Cancel    bool
	}
	Status struct {
		Status
		Approval   string
		WaitingFor struct {
			Name       string
			SameEffect bool
		}
	}
}

func (r Request) quote() string { return r.Spec.Targets[0].Name }

// asksTheSame reports whether a request that was created again is a retry of the other.
func (r Request) asksTheSame(other Request) bool {
	a, b := r.Spec, other.Spec
	return a.Action == b.Action && slices.Equal(a.Targets, b.Targets) && a.Arguments == b.Arguments && a.Principal == b.Principal
}

// Subject is a binding.
type Subject struct {
	Request, RequestUID, Digest string
	Revision                    int
	Targets                     []struct{ Name, UID, Version string }
	ExpiresAt                   time.Time
}

// Payload is the body of a call.
type Payload struct {
	Reference, To, Text string
	AmountCents         int64
}

// Approval is a binding, what people were shown of it, and their decisions.
type Approval struct {
	Spec struct {
		Subject Subject
		View    struct {
			Effect struct {
				HTTP struct {
					URL  string
					JSON Payload
				}
			}
		}
		Authority struct {
			Approvals int
			Policies  []struct{ Version string }
			Rules     []struct{ Source, Owner, Level string }
		}
		Decisions []struct{ Approver, Verdict, Digest string }
	}
	Status Status
}

// Attempt is one try at a part of an effect. Part 0 is the call.
type Attempt struct {
	Token, Result       string
	Part                int
	StartedAt, Deadline time.Time
}

// Operation is the record of a request.
type Operation struct {
	Spec struct {
		Key        string
		Origin     struct{ UID, Action string }
		Subject    Subject
		Resolution *struct{ Outcome string }
	}
	Status struct {
		Status
		Attempts     []Attempt
		AttemptCount int
	}
}

// holds reports whether the Operation may still send, or has left its target half changed.
func (o Operation) holds() bool {
	return !Final(o.Status.Phase) || o.Status.Phase == Partial && o.Spec.Resolution == nil
}

// Quote is the target.
type Quote struct {
	Spec struct {
		Customer, State string
		AmountCents     int64
	}
}

// Customer is the fact.
type Customer struct {
	Spec struct {
		Email       string
		EmailOptOut bool
	}
}

// Policy is the one ActionPolicy.
type Policy struct {
	Spec struct {
		Version string
		Rules   []struct{ When, Level string }
	}
}

// The phases that the checker tells apart.
const (
	Pending   = "PENDING"
	Awaiting  = "AWAITING_APPROVAL"
	Unknown   = "OUTCOME_UNKNOWN"
	Confirmed = "CONFIRMED"
	Partial   = "PARTIAL"
	Consumed  = "CONSUMED"
)

// Final reports whether a phase, of any kind, may never change again.
func Final(phase string) bool {
	return !slices.Contains([]string{"", Pending, Awaiting, "DISPATCHED", Unknown}, phase)
}

func saysSent(phase string) bool { return phase == Confirmed || phase == Partial }

func saysUnsent(phase string) bool { return Final(phase) && !saysSent(phase) }

// Call is a send as it reached a provider.
type Call struct {
	Arrived time.Time
	URL     string
	Body    []byte
}

// Effect is a Call that was applied.
type Effect struct {
	Call
	ID      string
	Applied time.Time
}

// Log is what the providers saw.
type Log struct {
	Calls   []Call
	Effects []Effect
}
