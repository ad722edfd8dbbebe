package throttle

import (
	"slices"
	"strconv"
	"testing"

	"k8s.io/apimachinery/pkg/types"
)

func TestTenantsTakeTurnsInAQueue(t *testing.T) {
	var first types.NamespacedName
	queues := NewWaitQueues(func(request types.NamespacedName) { first = request }, realTime)
	for _, request := range []types.NamespacedName{requestOf("a", 1), requestOf("a", 2), requestOf("a", 3), requestOf("b", 1), requestOf("b", 2), requestOf("c", 1)} {
		ahead := queues.Ahead("queue", request)
		if queues.Join("queue", request); queues.Ahead("queue", request) != ahead {
			t.Errorf("%s did not get the place that it was told", request)
		}
	}
	var order []string
	for queues.WakeFirst("queue"); queues.Has(first); queues.Leave(first) {
		order = append(order, first.String())
	}
	if want := []string{"a/1", "b/1", "c/1", "a/2", "b/2", "a/3"}; !slices.Equal(order, want) {
		t.Errorf("the order is %v, not %v", order, want)
	}
}

func requestOf(tenant string, number int) types.NamespacedName {
	return types.NamespacedName{Namespace: tenant, Name: strconv.Itoa(number)}
}
