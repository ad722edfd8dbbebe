package webhook

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

func TestAFloodWaitsOrIsTurnedAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var evaluating atomic.Int32
		queue := fairly(admission.HandlerFunc(func(ctx context.Context, _ admission.Request) admission.Response {
			evaluating.Add(1)
			_ = expr.NewBudget(ctx).Run(func(ctx context.Context) { <-ctx.Done() })
			return admission.Allowed("")
		}))
		const fitting, extra = queuedBytesPerRequester / minQueuedBytes, 5
		responses := make(chan admission.Response, fitting+extra+1)
		send := func(tenant string) {
			var request admission.Request
			request.Namespace, request.UserInfo.Username = tenant, "agent"
			go func() { responses <- queue.Handle(t.Context(), request) }()
		}
		for range fitting + extra {
			send("loud")
		}
		send("quiet")
		synctest.Wait()
		if evaluating.Load() != admissionsPerRequester+1 || len(responses) != extra {
			t.Fatalf("%d writes are being evaluated, and %d were answered at once", evaluating.Load(), len(responses))
		}
		refusal := &apierrors.StatusError{ErrStatus: *(<-responses).Result}
		state, final := status.FromAdmission(refusal)
		_, retried := apierrors.SuggestsClientDelay(refusal)
		if refusal.ErrStatus.Code != http.StatusTooManyRequests || state.Reason != v1alpha1.ReasonTooManyRequests ||
			final || !retried {
			t.Errorf("the refusal is %+v", refusal.ErrStatus)
		}
		time.Sleep(queueTimeout + expr.Deadline)
		synctest.Wait()
		if left := queue.(*fairQueue).queued; len(responses) != fitting+extra || len(left) > 0 {
			t.Errorf("%d writes were answered in time, and the queue still counts %v", len(responses)+1, left)
		}
	})
}
