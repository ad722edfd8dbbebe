package lifecycle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/connector/kube"
	"actiongate.dev/actiongate/internal/connector/smtp"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// checkAllowance is the part of an attempt's time that is meant for its check and its records.
const checkAllowance = 5 * time.Second

// window is the time from the start of an attempt's check to its deadline.
func window(provider *v1alpha1.Provider) time.Duration {
	return policy.Timeout(provider) + checkAllowance
}

// sender makes one try at one part, with its credentials in hand.
type sender struct {
	part     int
	provider *v1alpha1.Provider
	// began is when its check began. Nothing may leave from leaveBy on, but the reply is awaited until the deadline.
	began, leaveBy time.Time
	try            func(context.Context) ledger.Answer
}

func (s *sender) deadline() time.Time { return s.began.Add(window(s.provider)) }

// hasTime wants half the timeout left, since a call that the gate cuts short leaves an unknown outcome.
// It goes by the wall clock too, which is what others judge the deadline by, and which a suspended machine doesn't stop.
func (s *sender) hasTime() bool {
	left := min(time.Until(s.deadline()), time.Until(s.deadline().Round(0)))
	return left > policy.Timeout(s.provider)/2 && time.Now().Before(s.leaveBy)
}

// send tries once, and only in time.
func (s *sender) send(ctx context.Context) ledger.Answer {
	if !s.hasTime() {
		return notSent("The attempt's time ran out before it could leave.")
	}
	ctx, cancel := context.WithTimeout(ctx, min(policy.Timeout(s.provider), time.Until(s.deadline())))
	defer cancel()
	fairshare.Yield(ctx)
	return s.try(connector.WithLeaveBy(ctx, s.leaveBy))
}

func notSent(message string) ledger.Answer {
	return ledger.Answer{Result: v1alpha1.ResultNotApplied, Message: message}
}

func (p *pass) newSender(ctx context.Context, plan *policy.Plan, index int, provider *v1alpha1.Provider, key string) (*sender, error) {
	part, made := plan.Parts[index], &sender{part: index, provider: provider}
	ctx, cancel := context.WithTimeout(ctx, policy.Timeout(provider))
	defer cancel()
	var err error
	switch {
	case part.Mail != nil:
		var relay *smtp.Client
		relay, err = smtp.New(ctx, provider, p.Credentials)
		made.try = func(ctx context.Context) ledger.Answer { return sendMail(ctx, relay, plan, part, key) }
	case part.HTTP() != nil:
		var caller *http.Client
		caller, err = http.New(ctx, provider, p.Credentials)
		// The key belongs to the call. A provider would refuse it on another request, or replay the call's answer.
		if index > 0 || part.ReadOnly || policy.Idempotency(provider) == nil {
			key = ""
		}
		made.try = func(ctx context.Context) ledger.Answer { return sendHTTP(ctx, caller, plan, part, key) }
	default:
		change := p.change(part, key)
		change.InDoubt = p.operation != nil && (len(ledger.Unresolved(&p.operation.Status.Ledger)) > 0 || p.mayHaveUnrecordedTry(index))
		made.try = func(ctx context.Context) ledger.Answer { return answerOf(p.Kube.Apply(ctx, change), plan, nil) }
	}
	if err != nil {
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s can't be used: %v.", provider.Name, err),
			"Tell the platform team; the request goes on once it is put right.")
	}
	return made, nil
}

func answerOf(answer connector.Answer, plan *policy.Plan, credentials []string) ledger.Answer {
	return ledger.Answer{Result: answer.Result, Message: plan.Scrub(answer.Message, credentials), RetryAfter: answer.RetryAfter}
}

func sendMail(ctx context.Context, relay *smtp.Client, plan *policy.Plan, part policy.PlannedPart, key string) ledger.Answer {
	said, receipt := relay.Send(ctx, part.Mail, key)
	answer := answerOf(said, plan, relay.Secrets())
	receipt.MessageID, receipt.Response = plan.Scrub(receipt.MessageID, nil), status.Text(plan.Scrub(receipt.Response, relay.Secrets()))
	// It holds only strings, so it encodes.
	raw, _ := json.Marshal(receipt)
	answer.Evidence.Receipt = &runtime.RawExtension{Raw: raw}
	return answer
}

func sendHTTP(ctx context.Context, caller *http.Client, plan *policy.Plan, part policy.PlannedPart, key string) ledger.Answer {
	reply, err := caller.Do(ctx, part.HTTP(), key)
	switch {
	case errors.Is(err, connector.ErrNotSent):
		return notSent(plan.Scrub("Provider "+part.Provider.Name+" was not reached: "+err.Error()+".", caller.Secrets()))
	case err != nil:
		return ledger.Answer{Result: v1alpha1.ResultUnknown, Message: plan.Scrub("Provider "+part.Provider.Name+" gave no answer: "+err.Error()+".", caller.Secrets())}
	}
	finding := plan.Judge(part, snapshot.ReplyOf(reply), key != "", caller.Secrets())
	return ledger.Answer{Result: finding.Result, Message: finding.Message, Evidence: finding.Evidence, RetryAfter: reply.RetryAfter}
}

func (p *pass) change(part policy.PlannedPart, key string) kube.Change {
	return kube.Change{
		RenderedChange: *part.Change, Namespace: p.key.Namespace, UID: part.Bound.UID, Version: part.Bound.Version, Key: key, VersionOf: part.VersionOf,
	}
}

// dryRun asks the API server about every change before anything is sent, so that an effect isn't begun that can't be finished.
func (p *pass) dryRun(ctx context.Context, plan *policy.Plan, key string) error {
	answers := make([]connector.Answer, len(plan.Parts))
	var group errgroup.Group
	group.SetLimit(parallelDryRuns)
	for i, part := range plan.Parts {
		if part.Provider == nil {
			group.Go(func() error {
				answers[i] = p.Kube.DryRun(ctx, p.change(part, key))
				return nil
			})
		}
	}
	_ = group.Wait() // The answers hold the failures.
	for _, answer := range answers {
		switch message := plan.Scrub(answer.Message, nil); answer.Result {
		case "", v1alpha1.ResultApplied:
		case v1alpha1.ResultRejected:
			return &status.Stop{State: ledger.Failed(v1alpha1.ReasonChangeRefused, "A dry run failed. "+message)}
		default:
			return status.Wait(v1alpha1.ReasonReadFailed,
				fmt.Sprintf("A dry run could not be made. %s", message),
				"Wait: the gate keeps trying. If this lasts, tell the platform team.")
		}
	}
	return nil
}

const parallelDryRuns = 8
