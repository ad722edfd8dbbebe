package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/client/decisionfile"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// signingFlags send a decision through Git instead of straight to the cluster.
type signingFlags struct{ key, dir, approver string }

func (f *signingFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.key, "sign", "",
		"Sign with this SSH `KEY` file, or with the key in ssh-agent that a .pub file names")
	flags.StringVar(&f.dir, "to", "",
		"Write the signed decision into `DIR`, for Git to deliver; the cluster is only read")
	flags.StringVar(&f.approver, "approver", "",
		"Sign as this `USER` of an Approver (default: who the cluster says you are)")
	command.MarkFlagsRequiredTogether("sign", "to")
	cobra.CheckErr(command.MarkFlagDirname("to"))
}

// signedDecision is what -o prints.
type signedDecision struct {
	File     string           `json:"file"`
	Approval string           `json:"approval"`
	Approver string           `json:"approver"`
	Verdict  v1alpha1.Verdict `json:"verdict"`
	Digest   string           `json:"digest"`
	Key      string           `json:"key"`
	// Deciders are all who have an entry in the file.
	Deciders []string `json:"deciders"`
}

func (d *decision) sign(ctx context.Context, r *approver.Review) error {
	entry := r.Decision(d.signing.approver, d.choice)
	if entry.Approver == "" {
		me, err := caller.WhoAmI(ctx, d.client)
		if err != nil {
			return err
		}
		entry.Approver = me.Username
	}
	if obstacle := r.Obstacle(d.choice); obstacle != nil {
		// The review may have ended because this person has made the same choice already.
		return d.reportResult(ctx, r, *cmp.Or(r.Repeated(entry.Approver, d.choice), obstacle))
	}
	switch subject := r.Approval.Spec.Subject; {
	case subject == nil:
		return failWith(ExitUnverifiable, "there is nothing to sign: %s", r.Problem)
	case entry.Approver == subject.Requester:
		return failWith(ExitDenied, "%s made this request, so their decision would not count", entry.Approver)
	case strings.HasPrefix(entry.Approver, "system:"):
		return failWith(ExitDenied,
			"%s is not a person, so their decision would not count; name yourself with --approver", entry.Approver)
	}
	key, err := decisionfile.OpenKey(d.signing.key, d.Getenv("SSH_AUTH_SOCK"), func() ([]byte, error) {
		return d.askPassphrase(ctx, d.signing.key)
	})
	if err != nil {
		return err
	}
	defer key.Close()
	if key.Hardware() {
		fmt.Fprintln(d.Stderr, "Touch your key.")
	}
	if err := key.SignDecision(&entry); err != nil {
		return err
	}
	path, deciders, err := decisionfile.Record(d.signing.dir, r.Approval, entry)
	if err != nil {
		return err
	}
	d.warnIfUnregistered(ctx, entry.Approver, key.PublicKey())
	d.warnIfUnlisted(path)
	fingerprint := ssh.FingerprintSHA256(key.PublicKey())
	signed := signedDecision{path, r.Approval.Name, entry.Approver, entry.Verdict, entry.Digest, fingerprint, deciders}
	return d.finish(ExitOK, signed, func(p render.Page) {
		const headline = "Signed %s as %s. It counts once it is committed and delivered."
		p.Headline(fmt.Sprintf(headline, entry.Verdict, entry.Approver), p.Green)
		p.Row("File", path)
		p.Row("Signed by", strings.Join(deciders, ", "))
	})
}

// warnIfUnregistered warns of a key that no Approver has, if the caller may read Approvers.
func (s *session) warnIfUnregistered(ctx context.Context, username string, key ssh.PublicKey) {
	var approvers v1alpha1.ApproverList
	if s.client.List(ctx, &approvers, client.MatchingFields{"spec.username": username}) != nil {
		return
	}
	for _, approver := range approvers.Items {
		if binding.HasKey(approver, binding.FormatKey(key), time.Now()) {
			return
		}
	}
	s.warn("no Approver has %s as a current key of %s, so this decision won't count until one does",
		ssh.FingerprintSHA256(key), username)
}

// warnIfUnlisted catches a directory whose kustomization would leave the new file out.
func (s *session) warnIfUnlisted(path string) {
	kustomization := filepath.Join(filepath.Dir(path), "kustomization.yaml")
	if text, err := os.ReadFile(kustomization); err == nil && !strings.Contains(string(text), filepath.Base(path)) {
		s.warn("%s does not list this file, so it won't be delivered; Flux and Argo CD need no kustomization there",
			kustomization)
	}
}

func tidyCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "tidy DIR",
		Short: "Remove the decision files of Approvals that have ended",
		Long: `Remove the decision files below DIR whose Approvals have ended. Commit the result yourself.

A file stays if it holds anything but one Approval, or a refusal that could still end its
request. So does one whose Approval is missing, since that is what the wrong cluster looks like.`,
		Example:           `  kubectl actiongate tidy decisions/`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	var options decisionfile.TidyOptions
	flags := command.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "Say what would be removed, and remove nothing")
	flags.BoolVar(&options.Missing, "missing", false, "Also remove files whose Approval this cluster doesn't have")
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		options.Namespace = s.namespace
		files, err := decisionfile.Tidy(ctx, s.client, args[0], options)
		if err != nil {
			return err
		}
		var end error
		fine := func(file decisionfile.File) bool { return file.State != decisionfile.FileUnreadable }
		if unreadable := slices.DeleteFunc(slices.Clone(files), fine); len(unreadable) > 0 {
			end = fmt.Errorf("%d of %d files could not be tidied", len(unreadable), len(files))
		}
		if len(files) == 0 && s.output == "" {
			fmt.Fprintln(s.Stderr, "There are no decision files.")
		}
		report := map[string][]decisionfile.File{"files": files}
		return s.finish(end, report, func(p render.Page) { p.Tidied(files, options.DryRun) })
	})
	return s.withOutput(command)
}
