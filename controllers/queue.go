package controllers

import (
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
)

type requestQueue = workqueue.TypedRateLimitingInterface[ctrl.Request]

// Waker puts requests on the reconciler's queue. Until that runs, there is nobody to wake.
type Waker struct{ queue atomic.Pointer[requestQueue] }

// Wake asks for a pass over a request.
func (w *Waker) Wake(request types.NamespacedName) {
	if queue := w.queue.Load(); queue != nil {
		(*queue).Add(ctrl.Request{NamespacedName: request})
	}
}
