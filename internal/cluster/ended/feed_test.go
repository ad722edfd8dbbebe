package ended

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const pageTime = 100 * time.Millisecond

// pages serves one Operation to a page, and nothing of the other kinds.
type pages struct {
	client.Reader
	// failures are returned once each, by the token of their page.
	failures map[string]error
}

func (p pages) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	stored := []*v1alpha1.Operation{
		operation("first", v1alpha1.PhaseConfirmed, 1), operation("open", v1alpha1.PhaseDispatched, 2),
		operation("last", v1alpha1.PhaseDenied, 3),
	}
	operations, isOperations := list.(*v1alpha1.OperationList)
	token := (&client.ListOptions{}).ApplyOptions(options).Continue
	if err := p.failures[token]; err != nil || !isOperations {
		delete(p.failures, token)
		return err
	}
	time.Sleep(pageTime)
	at, _ := strconv.Atoi(token)
	operations.Items = []v1alpha1.Operation{*stored[at]}
	if at+1 < len(stored) {
		operations.Continue = strconv.Itoa(at + 1)
	}
	return nil
}

// listen adds a listener. Its result lets a minute pass, and returns what that has heard since the last call.
func listen(feed *Feed) func() []string {
	var mutex sync.Mutex
	var heard []string
	hear := func(what string) {
		mutex.Lock()
		defer mutex.Unlock()
		heard = append(heard, what)
	}
	feed.Listen(Listener{
		ScanBegan: func() { hear("began") }, ScanEnded: func() { hear("ended") },
		Found: func(record client.Object) { hear(record.GetName()) },
	})
	return func() []string {
		time.Sleep(time.Minute)
		mutex.Lock()
		defer mutex.Unlock()
		defer func() { heard = nil }()
		return slices.Clone(heard)
	}
}

func startFeed(t *testing.T, failures map[string]error) *Feed {
	feed := NewFeed()
	// It returns only nil.
	go func() { _ = feed.Run(t.Context(), pages{failures: failures}) }()
	return feed
}

func TestListenersShareOneScanOfTheFinalRecords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		feed := startFeed(t, nil)
		one := listen(feed)
		time.Sleep(scanDelay / 2)
		other := listen(feed)
		expectEqual(t, "one", one(), "began", "first", "last", "ended")
		expectEqual(t, "the other", other(), "began", "first", "last", "ended")
	})
}

func TestAScanThatIsAskedForDuringAnotherFollowsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		feed := startFeed(t, nil)
		heard := listen(feed)
		time.Sleep(scanDelay + pageTime/2)
		feed.Rescan()
		expectEqual(t, "heard", heard(), "began", "first", "last", "ended", "began", "first", "last", "ended")
	})
}

func TestAScanThatFailsBeginsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		heard := listen(startFeed(t, map[string]error{"2": errors.New("the API server is down")}))
		expectEqual(t, "heard", heard(), "began", "first", "began", "first", "last", "ended")
	})
}

func TestAScanOutlivesItsSnapshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		expired := apierrors.NewResourceExpired("the token is too old")
		expired.ErrStatus.Continue = "02"
		heard := listen(startFeed(t, map[string]error{"2": expired}))
		expectEqual(t, "heard", heard(), "began", "first", "last", "ended")
	})
}

func TestAScanRestsBetweenPages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		err := EachFinal(t.Context(), pages{}, &v1alpha1.OperationList{}, func(client.Object) error { return nil })
		if took := time.Since(began); err != nil || took != 5*pageTime {
			t.Errorf("three pages and two rests took %s of virtual time: %v", took, err)
		}
	})
}
