package check

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"
)

// Log is what the run saw from outside the cluster's store.
type Log struct {
	// Calls and Effects are those of first parts.
	Calls   []Call
	Effects []Effect
	// Changes are the tries of later parts.
	Changes []Change
	// Senders maps an attempt's token to the process that recorded it.
	Senders map[string]string
	// Kills says when each process that got SIGKILL did.
	Kills   map[string]time.Time
	Outages []Outage
	// Quiet is when everything had ended. Requests made after it meet no fault and no rival.
	Quiet time.Time
	// Archive is nil in a run that has no database.
	Archive *Archive
}

// Call is a send as it reached a provider. A mail has its relay's URL.
type Call struct {
	Arrived time.Time
	URL     string
	Body    []byte
	// Status is the HTTP status of its reply, or 0 if it had none.
	Status int
}

// Effect is a Call that was applied.
type Effect struct {
	Call
	ID      string
	Applied time.Time
}

// Change is a try of a later part, as it reached a provider or the API server.
type Change struct {
	Call
	// Key is the Operation's.
	Key  string
	Role Role
	// Applied is known only of a record. The history shows what became of a quote.
	Applied bool
}

// Outage is a time of many seconds in which an operator may be unable to store an answer.
type Outage struct{ From, To time.Time }

func (c Call) payload() (payload Payload, err error) {
	decoder := json.NewDecoder(bytes.NewReader(c.Body))
	decoder.DisallowUnknownFields()
	if !strings.HasPrefix(c.URL, "smtp:") {
		err = decoder.Decode(&payload)
		return payload, err
	}
	var mail struct{ Reference, To, Subject, Text string }
	err = decoder.Decode(&mail)
	return mailPayload(mail.Reference, mail.To, mail.Subject, mail.Text), err
}

// proves is what the call's reply says, for the statuses that the run uses.
func (c Call) proves() string {
	switch {
	case c.Status/100 == 2:
		return Applied
	case c.Status == 429:
		return NotApplied
	case c.Status/100 == 4:
		return Rejected
	default:
		return ResultUnknown
	}
}
