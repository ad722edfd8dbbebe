package fairshare

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/utils/clock"
)

func TestASlotIsFreedOnceAndNobodyKeepsOneForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		semaphore := NewSemaphore(clock.RealClock{})
		leave := semaphore.Enter()
		var entered atomic.Int32
		for range 2 * semaphoreSize {
			go func() {
				semaphore.Enter()
				entered.Add(1)
			}()
		}
		synctest.Wait()
		g.Expect(entered.Load()).To(BeEquivalentTo(semaphoreSize - 1))
		leave()
		leave()
		synctest.Wait()
		g.Expect(entered.Load()).To(BeEquivalentTo(semaphoreSize))
		time.Sleep(semaphoreTimeout)
		synctest.Wait()
		g.Expect(entered.Load()).To(BeEquivalentTo(2 * semaphoreSize))
	})
}
