package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/hack/demoprovider"
	"actiongate.dev/actiongate/hack/localcluster"
)

const tenant = "studio"

// actor is who types a command. Each has real credentials of their own.
type actor string

const (
	admin      actor = "admin"
	agent      actor = "sales-agent"
	gitops     actor = "gitops"
	founder    actor = "founder"
	accountant actor = "accountant"
)

// stage runs the steps of a scene. After the first failure every step does nothing, so scenes need no error handling.
type stage struct {
	ctx         context.Context
	cluster     *localcluster.Cluster
	outbox      *demoprovider.Outbox
	kubeconfigs map[actor]string
	sentBefore  int
	err         error
}

func (s *stage) begin(title string) {
	s.sentBefore = len(s.outbox.Sent())
	fmt.Printf("\n%s\n%s\n", bold(title), strings.Repeat("=", len(title)))
}

func bold(text string) string {
	if !term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[1m" + text + "\x1b[0m"
}

// say narrates.
func (s *stage) say(text string) {
	if s.err == nil {
		fmt.Printf("\n%s\n", text)
	}
}

// expect fails the demo unless ok.
func (s *stage) expect(ok bool, format string, args ...any) {
	if s.err == nil && !ok {
		s.err = fmt.Errorf(format, args...)
	}
}

// expectText fails the demo unless the output holds each phrase.
func (s *stage) expectText(output string, phrases ...string) {
	for _, phrase := range phrases {
		s.expect(strings.Contains(output, phrase), "expected %q in:\n%s", phrase, output)
	}
}

// expectEffects checks and tells the provider's own count for this scene, and returns the messages.
func (s *stage) expectEffects(count int) []demoprovider.Message {
	sent := s.outbox.Sent()[s.sentBefore:]
	s.expect(len(sent) == count, "the provider sent %d messages, not %d", len(sent), count)
	s.say(fmt.Sprintf("Messages sent in this scene, by the provider's own count: %d", len(sent)))
	return sent
}

// show prints a shell command, runs it, and prints and returns its output. It must succeed.
func (s *stage) show(who actor, command string) string {
	output, err := s.showResult(who, command)
	s.expect(err == nil, "%s: %v", command, err)
	return output
}

// showRefused is show for a command that must fail.
func (s *stage) showRefused(who actor, command string) string {
	output, err := s.showResult(who, command)
	s.expect(err != nil, "this should have been refused: %s", command)
	return output
}

// quietly runs a command that is no part of the story, and returns its output. It must succeed.
func (s *stage) quietly(who actor, command string) string {
	output, err := s.shell(who, command)
	s.expect(err == nil, "%s: %v\n%s", command, err, output)
	return output
}

func (s *stage) showResult(who actor, command string) (string, error) {
	if s.err != nil {
		return "", s.err
	}
	fmt.Printf("\n%s\n", bold(indent(fmt.Sprintf("%s$ %s", who, command))))
	output, err := s.shell(who, command)
	if output != "" {
		fmt.Println(indent(output))
	}
	return output, err
}

func indent(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }

// shell runs in the checkout. $DEMO is a directory for scratch files.
func (s *stage) shell(who actor, command string) (string, error) {
	if s.err != nil {
		return "", s.err
	}
	kubeconfig, err := s.kubeconfig(who)
	if err != nil {
		return "", err
	}
	cmd := s.cluster.Command(s.ctx, kubeconfig, "sh", "-ec", command)
	cmd.Env = append(cmd.Env, "DEMO="+s.cluster.Dir)
	output, err := cmd.CombinedOutput()
	return strings.TrimRight(string(output), "\n"), err
}

func (s *stage) kubeconfig(who actor) (path string, err error) {
	if path, ok := s.kubeconfigs[who]; ok {
		return path, nil
	}
	var config *rest.Config
	switch who {
	case admin:
		config = s.cluster.Config
	case agent, gitops:
		config, err = s.cluster.ServiceAccountConfig(s.ctx, tenant, string(who))
	case accountant:
		config, err = s.cluster.UserConfig(string(who), "finance")
	default:
		config, err = s.cluster.UserConfig(string(who))
	}
	if err != nil {
		return "", err
	}
	path = filepath.Join(s.cluster.Dir, "demo-"+string(who)+".kubeconfig")
	s.kubeconfigs[who] = path
	return path, localcluster.WriteKubeconfig(path, config, tenant)
}
