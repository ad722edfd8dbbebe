package status

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Health is how kstatus should read an object.
type Health int

// The readings.
const (
	// Reconciling is still under way.
	Reconciling Health = iota
	// Ready is done, or fit for use.
	Ready
	// Stalled won't get better by itself.
	Stalled
)

// HealthOf reads a request's or an Operation's phase.
func HealthOf(phase v1alpha1.Phase) Health {
	switch {
	case phase == v1alpha1.PhaseConfirmed:
		return Ready
	case phase.Final():
		return Stalled
	default:
		return Reconciling
	}
}

// Observe sets Ready, and Reconciling or Stalled while they hold. Setting the same again changes nothing.
func Observe(
	status *v1alpha1.Observed, generation int64, health Health, reason v1alpha1.Reason, message string, now time.Time,
) {
	status.ObservedGeneration = generation
	set := func(conditionType string, value metav1.ConditionStatus) {
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type: conditionType, Status: value, ObservedGeneration: generation, LastTransitionTime: metav1.NewTime(now),
			Reason: cmp.Or(string(reason), "Pending"), Message: Text(message),
		})
	}
	if health == Ready {
		set(v1alpha1.ConditionReady, metav1.ConditionTrue)
	} else {
		set(v1alpha1.ConditionReady, metav1.ConditionFalse)
	}
	for conditionType, holds := range map[string]bool{
		v1alpha1.ConditionReconciling: health == Reconciling,
		v1alpha1.ConditionStalled:     health == Stalled,
	} {
		if holds {
			set(conditionType, metav1.ConditionTrue)
		} else {
			meta.RemoveStatusCondition(&status.Conditions, conditionType)
		}
	}
}
