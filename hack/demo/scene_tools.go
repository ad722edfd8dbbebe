package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/demoprovider"
	"actiongate.dev/actiongate/hack/localcluster"
)

const (
	assistant actor = "assistant"

	readPrices  = `{"path": "prices.txt"}`
	writePrices = `{"path": "prices.txt", "content": "Day rate: 950"}`

	bindToFile = `kubectl patch provider files --type merge -p '
  spec: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: studio}}}'
kubectl patch actiondefinition files-write-file --type merge -p '
  spec:
    targets:
    - role: file
      name: ${args.path}
      version: target.body
      mcp: {provider: files, kind: File, tool: read_text_file, arguments: {path: "${target.name}"}, pollInterval: 1s}'`
)

func gatedTools(s *stage) {
	s.quietly(admin, "mkdir $DEMO/files; printf 'Day rate: 900' > $DEMO/files/prices.txt")
	files, err := demoprovider.StartFiles(filepath.Join(s.cluster.Dir, "files"))
	if s.expect(err == nil, "%v", err); err != nil {
		return
	}
	defer files.Close()
	s.importTools(files.URL)
	gateway, err := s.cluster.StartGateway(s.ctx, localcluster.GatewayOptions{})
	if s.expect(err == nil, "%v", err); err != nil {
		return
	}
	defer func() { s.expect(gateway.Stop() == nil, "the gateway did not stop cleanly") }()
	client := s.connectAssistant(gateway)
	if s.err != nil {
		return
	}
	defer client.Close()

	s.say("A read returns at once. A write waits for a person.")
	s.expectText(s.call(client, "read_text_file", readPrices, "confirmed").Text, "Day rate: 900")
	request := s.call(client, "write_file", writePrices, "requires_review").Request
	seen := s.awaitReview(request)

	s.say("Someone edits the file on disk. The approval was for the old contents, so it goes stale.")
	s.show(admin, "printf 'Day rate: 925' > $DEMO/files/prices.txt")
	s.awaitField("approval/"+seen.approval, ".status.phase", string(v1alpha1.ApprovalStale))
	s.awaitField("actionrequest/"+request, ".status.revisions[1].number", "2")
	approve := "kubectl actiongate approve " + request + " \\\n  --digest "
	s.expectText(s.showRefused(founder, approve+seen.digest), "it is stale")
	s.expect(files.Writes() == 0, "the file was written with no approval")

	s.say("The founder approves the new review. The agent calls again, and gets the server's own answer.")
	s.expectText(s.show(founder, approve+s.awaitReview(request).digest), "Approved")
	s.await(request, v1alpha1.PhaseConfirmed)
	const wrote = "Wrote 13 bytes to prices.txt."
	s.expectText(s.call(client, "write_file", writePrices, "confirmed").Text, wrote)

	s.say("The same call once more gets that answer again, and writes nothing.")
	s.expectText(s.call(client, "write_file", writePrices, "duplicate").Text, wrote, "sent nothing")
	s.expectText(s.show(admin, "cat $DEMO/files/prices.txt"), "Day rate: 950")
	s.expect(files.Writes() == 1, "the server had %d writes, not 1", files.Writes())
	s.say(fmt.Sprintf("Writes in this scene, by the file server's own count: %d", files.Writes()))
}

func (s *stage) importTools(url string) {
	s.say("The studio has an MCP file server that knows nothing of the gate. One command imports its tools.")
	s.show(admin, "kubectl actiongate import mcp --provider files --url "+url+" \\\n"+
		"  --with-provider --trust-read-only | kubectl apply -f -")
	s.say("The team gives the server to one tenant, and ties each approval of a write to the file as it was read.")
	s.show(admin, bindToFile)
	s.quietly(admin, "kubectl create rolebinding file-approver --clusterrole actiongate-approver --user founder")
	s.awaitField("actiondefinition/files-write-file", ".status.observedGeneration", "2")
	const imported = "actiondefinitions -l actiongate.dev/imported-from=files"
	s.quietly(admin, "kubectl wait --for=condition=Ready --timeout=2m "+imported)
	s.expectText(s.show(admin, "kubectl get "+imported), "Autonomous", "Review")
}

// connectAssistant enrols an agent that has no kubeconfig. The client is nil if a step has failed.
func (s *stage) connectAssistant(gateway *localcluster.Gateway) *localcluster.ToolClient {
	s.say("It enrols an agent, and makes a token that only the gateway accepts.")
	s.show(admin, "kubectl actiongate enrol assistant -n studio --actions files-read-text-file,files-write-file \\\n"+
		"  2>/dev/null | kubectl apply -f -\n"+
		"kubectl create token assistant --audience "+gateway.URL+" > $DEMO/assistant.token")
	token, err := os.ReadFile(filepath.Join(s.cluster.Dir, "assistant.token"))
	if s.expect(err == nil, "%v", err); s.err != nil {
		return nil
	}
	s.say("The agent is an ordinary MCP client. It has that token and " + gateway.Endpoint(tenant) + ", no more.")
	client, err := localcluster.ConnectTools(s.ctx, gateway.Endpoint(tenant), strings.TrimSpace(string(token)))
	s.expect(err == nil, "%v", err)
	return client
}

// call shows the assistant calling a tool, and the text of the answer, which must have that outcome.
func (s *stage) call(client *localcluster.ToolClient, tool, arguments, outcome string) localcluster.ToolAnswer {
	if s.err != nil {
		return localcluster.ToolAnswer{}
	}
	fmt.Printf("\n%s\n", bold(indent(fmt.Sprintf("%s> %s %s", assistant, tool, arguments))))
	answer, err := client.Call(s.ctx, tool, arguments)
	fmt.Println(indent(answer.Text))
	s.expect(err == nil, "%v", err)
	s.expect(answer.Outcome == outcome, "the outcome of %s is %q, not %q", tool, answer.Outcome, outcome)
	return answer
}
