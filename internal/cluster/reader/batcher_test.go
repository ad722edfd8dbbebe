package reader

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	. "github.com/onsi/gomega"
	"k8s.io/utils/clock"
)

func TestNobodyGetsAReadThatBeganBeforeTheyAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		shared := NewBatcher[int32](clock.RealClock{})
		var reads atomic.Int32
		finish, results := make(chan struct{}), make(chan int32)
		ask := func() {
			go func() {
				number, _ := shared.Do(t.Context(), "key", func(context.Context) (int32, error) {
					number := reads.Add(1)
					<-finish
					return number, nil
				})
				results <- number
			}()
			synctest.Wait()
		}
		ask()
		ask()
		ask()
		finish <- struct{}{}
		g.Expect(<-results).To(BeEquivalentTo(1))
		finish <- struct{}{}
		g.Expect([]int32{<-results, <-results}).To(Equal([]int32{2, 2}))
	})
}
