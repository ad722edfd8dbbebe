package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/demoprovider"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/hack/localpostgres"
	"actiongate.dev/actiongate/internal/inbox"
	"actiongate.dev/actiongate/internal/store/archive"
)

//go:embed inbox.yaml
var shopManifests string

// startInbox fills the tenant shop through the real gate, and serves the founder's inbox until ctx ends.
// The database may be nil.
func startInbox(
	ctx context.Context, cluster *localcluster.Cluster, database *localpostgres.Archive,
) (link string, err error) {
	outbox, err := demoprovider.Start("127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = outbox.Close() })
	s := &shop{ctx: ctx, cluster: cluster}
	s.fill(outbox)
	if s.err != nil {
		return "", s.err
	}
	founder, err := cluster.UserConfig("founder")
	if err != nil {
		return "", err
	}
	scope := inbox.Scope{Namespaces: []string{"shop", "studio"}}
	if database != nil {
		if err := os.Setenv("PGPASSWORD", database.ReaderPassword); err != nil {
			return "", err
		}
		if scope.Archive, err = archive.Open(ctx, database.ReaderURL); err != nil {
			return "", err
		}
		context.AfterFunc(ctx, scope.Archive.Close)
	}
	local, err := inbox.ListenLocal(ctx, founder, 0, scope)
	if err != nil {
		return "", err
	}
	go func() {
		if err := local.Serve(ctx); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
	}()
	return local.Link, nil
}

// shop runs kubectl in that tenant. After a failure it does nothing more.
type shop struct {
	ctx     context.Context
	cluster *localcluster.Cluster
	err     error
}

func (s *shop) fill(outbox *demoprovider.Outbox) {
	s.kubectl(strings.ReplaceAll(shopManifests, "$OUTBOX", outbox.URL), "create", "-f", "-")

	s.refund("1031", 24, "The shipping fee was charged twice.", v1alpha1.PhaseConfirmed)
	s.refund("1035", 7800, "The customer wants the whole order refunded.", v1alpha1.PhaseDenied)
	s.refund("1038", 180, "One chair arrived with a cracked base.", v1alpha1.PhaseAwaitingApproval)
	s.approve("refund-1038", "founder", "The photo shows the crack.")
	s.await("refund-1038", "phase", string(v1alpha1.PhaseConfirmed))
	outbox.LoseAcknowledgement(time.Second)
	s.refund("1040", 45, "The discount code was not applied.", v1alpha1.PhaseOutcomeUnknown)
	s.refund("1042", 420, "The desk top is the wrong size, and was sent back.", v1alpha1.PhaseAwaitingApproval)

	s.quote("office-fitout", "The buyer confirmed 24 seats on today's call.",
		"Hello,\n\nHere is the quote for the second floor: 24 desks and chairs, delivered and assembled. It holds for 30 days.\n\nThe Shop")
	s.approve("quote-office-fitout", "accountant", "The margin is fine.")

	s.quote("standing-desks", "They asked for a price for six desks.",
		"Hello,\n\nHere is the price of the six standing desks.\n\nThe Shop")
	s.kubectl("", "patch", "quote", "standing-desks", "-n", "shop",
		"--type=merge", "-p", `{"spec":{"amountCents":390000}}`)
	s.await("quote-standing-desks", "revisions[1].number", "2")
}

func (s *shop) refund(order string, dollars int, why string, phase v1alpha1.Phase) {
	arguments := fmt.Sprintf(
		`{"order":%q,"to":"customer-%[1]s@example.com","dollars":%d,"note":"We are sorry for the trouble. Your refund is on its way."}`, order, dollars)
	s.propose("refund-"+order, v1alpha1.ActionRequestSpec{Action: "shop-refund"}, arguments, why, phase)
}

func (s *shop) quote(name, why, note string) {
	spec := v1alpha1.ActionRequestSpec{Action: "shop-quote", Targets: []v1alpha1.TargetReference{{Name: name}}}
	s.propose("quote-"+name, spec, fmt.Sprintf(`{"note":%q}`, note), why, v1alpha1.PhaseAwaitingApproval)
}

func (s *shop) propose(name string, spec v1alpha1.ActionRequestSpec, arguments, why string, phase v1alpha1.Phase) {
	spec.Arguments = &runtime.RawExtension{Raw: []byte(arguments)}
	spec.Provenance = &v1alpha1.Provenance{Agent: "shop-assistant", RunID: "run-" + name, Reason: why}
	request := v1alpha1.ActionRequest{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "ActionRequest"},
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name}, Spec: spec,
	}
	s.kubectl(s.encode(request), "create", "-f", "-", "--as", "system:serviceaccount:shop:assistant")
	s.await(name, "phase", string(phase))
}

func (s *shop) await(request, field, value string) {
	s.kubectl("", "wait", "-n", "shop", "actionrequest/"+request,
		"--timeout=2m", "--for=jsonpath={.status."+field+"}="+value)
}

func (s *shop) approve(request, person, comment string) {
	found := s.kubectl("", "get", "approvals", "-n", "shop", "--field-selector=spec.subject.request="+request,
		"-o", "jsonpath={.items[0].metadata.name} {.items[0].spec.subject.digest}")
	approval, digest, _ := strings.Cut(found, " ")
	spec := v1alpha1.ApprovalSpec{
		Decisions: []v1alpha1.Decision{
			{Approver: person, Verdict: v1alpha1.VerdictApprove, Digest: digest, Comment: comment},
		},
	}
	args := []string{
		"patch", "approval", approval, "-n", "shop", "--type=merge",
		"-p", `{"spec":` + s.encode(spec) + `}`, "--as", person,
	}
	if person == "accountant" {
		args = append(args, "--as-group", "finance")
	}
	s.kubectl("", args...)
}

func (s *shop) encode(value any) string {
	encoded, err := json.Marshal(value)
	if s.err == nil {
		s.err = err
	}
	return string(encoded)
}

func (s *shop) kubectl(input string, args ...string) string {
	if s.err != nil {
		return ""
	}
	var stderr strings.Builder
	command := s.cluster.Command(s.ctx, s.cluster.AdminKubeconfig(), s.cluster.ControlPlaneProgram("kubectl"), args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		s.err = fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, stderr.String())
	}
	return string(output)
}
