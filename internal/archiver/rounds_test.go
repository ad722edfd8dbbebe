package archiver

import (
	"context"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
)

func TestAnIncompleteRecordNeverJoinsARound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	record := &audit.Record{EndedAt: &metav1.MicroTime{}}
	record.Phase = v1alpha1.PhasePartial
	if err := New(Options{}).Append(ctx, record); err == nil || !strings.Contains(err.Error(), "not complete") {
		t.Errorf("the error is %v", err)
	}
}
