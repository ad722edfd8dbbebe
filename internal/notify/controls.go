package notify

import (
	"cmp"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// FreezeNews is what a message says of a freeze.
type FreezeNews struct {
	Name       string `json:"name"`
	AllTenants bool   `json:"allTenants,omitempty"`
	// Match is unset where the freeze was deleted before the operator last started.
	Match *v1alpha1.FreezeMatch `json:"match,omitempty"`
	Until *metav1.Time          `json:"until,omitempty"`
}

// GrantNews is what a message says of a grant: a new one, or the one that served a request.
type GrantNews struct {
	Name      string      `json:"name"`
	By        string      `json:"by"`
	When      string      `json:"when,omitempty"`
	Use       int32       `json:"use,omitempty"`
	MaxUses   int32       `json:"maxUses"`
	ExpiresAt metav1.Time `json:"expiresAt"`
}

func (s Subscription) ofGrant(grant *v1alpha1.ActionGrant) []Notice {
	stamp := grant.Spec.Stamp
	if stamp == nil || stamp.Seal.Restored {
		return nil
	}
	return s.ifRecent(Notice{
		Occurrence: Occurrence{Event: v1alpha1.EventGrantMade, Of: string(grant.UID)},
		Object:     grant, Action: grant.Spec.Action, Due: stamp.Seal.Time.Time,
	})
}

func (m *Message) describeFreeze(freeze *v1alpha1.ActionFreeze) {
	spec := freeze.Spec
	m.Request, m.Comment = "", spec.Message
	m.Freeze = &FreezeNews{Name: freeze.Name, AllTenants: m.AllTenants, Until: spec.Until}
	if freeze.Generation > 0 {
		m.Freeze.Match = &spec.Match
	}
	// Lifting one sets its until to that moment. A plain delete, or running out, leaves nobody's name.
	if stamp := spec.Stamp; stamp != nil {
		if m.Event == v1alpha1.EventFreezeBegan || !freeze.InForce(stamp.Seal.Time.Time) {
			m.By = stamp.By.Username
		}
	}
}

func (m *Message) describeGrant(grant *v1alpha1.ActionGrant) {
	spec := grant.Spec
	m.Request, m.Requester, m.By, m.Comment = "", spec.Requester, spec.Stamp.By.Username, spec.Comment
	m.Grant = &GrantNews{Name: grant.Name, By: m.By, When: spec.When, MaxUses: spec.MaxUses, ExpiresAt: spec.ExpiresAt}
}

func newsOfUse(grant *v1alpha1.SpentGrant) *GrantNews {
	if grant == nil {
		return nil
	}
	return &GrantNews{
		Name: grant.Name, By: grant.By, When: grant.When, Use: grant.Use, MaxUses: grant.MaxUses,
		ExpiresAt: grant.ExpiresAt,
	}
}

// addControlFacts adds the lines about a freeze, a grant or a lifted Reject.
func (m *Message) addControlFacts(add func(label, value string)) {
	switch freeze, grant := m.Freeze, m.Grant; {
	case freeze != nil:
		add("Freeze", freeze.Name)
		if freeze.Match != nil {
			add("Covers", policy.FreezeScope(*freeze.Match, m.place()))
		}
		if m.Event == v1alpha1.EventFreezeEnded {
			add("Lifted by", m.By)
			return
		}
		add("Frozen by", m.By)
		until := "it is lifted"
		if freeze.Until != nil {
			until = inUTC(freeze.Until)
		}
		add("Until", until)
	case m.Event == v1alpha1.EventGrantMade:
		add("Grant", grant.Name)
		add("Made by", grant.By)
		add("For", m.Requester)
		add("Covers", cmp.Or(grant.When, "any request for the action"))
		add("Limit", fmt.Sprintf("%d uses, until %s", grant.MaxUses, inUTC(&grant.ExpiresAt)))
	case grant != nil:
		add("Grant", fmt.Sprintf("%s, which %s made; use %d of %d", grant.Name, grant.By, grant.Use, grant.MaxUses))
	default:
		add("Lifted by", m.By)
		add("On hold", m.Frozen)
	}
	add("Comment", m.Comment)
}

func inUTC(at *metav1.Time) string { return at.UTC().Format(time.DateTime) + " UTC" }
