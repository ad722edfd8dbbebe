package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/client/decisionfile"
	"actiongate.dev/actiongate/internal/safetext"
)

// batchFlags are the flags that mean something for several reviews at once.
var batchFlags = []string{
	"action", "requester", "output", "comment", "digest", "yes", "wait", "sign", "to", "approver",
}

// takeBatch lets a command of one review take several names, or --action, and run another way with those.
func (s *session) takeBatch(
	command *cobra.Command, filter *approver.Filter,
	check func(*cobra.Command, []string) error, run func(context.Context, []string) error,
) {
	s.filterFlags(command, filter)
	command.Use += "..."
	command.Long = cmp.Or(command.Long, command.Short+".") + fmt.Sprintf(`

Several names, or --action, give one table of up to %d reviews of one action: what they
share, and in full what differs.`, approver.MaxBatch)
	command.Example += fmt.Sprintf("\n  kubectl actiongate %s --action send-quote -n studio", command.Name())
	completeOne := command.ValidArgsFunction
	command.ValidArgsFunction = func(
		c *cobra.Command, args []string, word string,
	) ([]string, cobra.ShellCompDirective) {
		names, directive := completeOne(c, nil, word)
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) }), directive
	}
	command.Args = func(_ *cobra.Command, args []string) error { return checkSelection(command, *filter, args) }
	checkOne, runOne := command.PreRunE, command.RunE
	command.PreRunE = nil
	command.RunE = func(_ *cobra.Command, args []string) error {
		check, run := check, s.connected(run)
		if len(args) == 1 {
			check, run = checkOne, runOne
		}
		if check != nil {
			if err := check(command, args); err != nil {
				return err
			}
		}
		return run(command, args)
	}
}

func checkSelection(command *cobra.Command, filter approver.Filter, names []string) (err error) {
	switch err := checkFilter(command); {
	case err != nil:
		return err
	case len(names) > 0 && filter != approver.Filter{}:
		return usageError("give names, or --action and --requester, but not both")
	case len(names) == 0 && filter.Action == "", slices.Contains(names, ""):
		return usageError("%s takes a name, such as send-17, or several, or --action", command.Name())
	case len(names) > approver.MaxBatch:
		return approver.ErrBatchTooLarge
	case len(names) == 1:
		return nil
	}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains(batchFlags, flag.Name) {
			err = usageError("--%s is about one review; name that one alone", flag.Name)
		}
	})
	return err
}

// loadBatch reads the named reviews, or else those that match. It is nil where nothing waits, and has said so.
func (s *session) loadBatch(
	ctx context.Context, wanted []approver.Shown, filter approver.Filter, by approver.Decider,
) (*approver.Batch, error) {
	more := 0
	if len(wanted) == 0 {
		waiting, _, err := approver.Waiting(ctx, s.client, s.namespace)
		if err != nil {
			return nil, err
		}
		if wanted, more = approver.FirstBatch(filter.Apply(waiting), by.Username); len(wanted) == 0 {
			return nil, s.explainNoBatch(ctx, filter, waiting)
		}
	}
	batch, err := approver.LoadBatch(ctx, s.client, s.namespace, wanted, by)
	if err != nil {
		return nil, err
	}
	batch.More = more
	return batch, nil
}

func (s *session) explainNoBatch(ctx context.Context, filter approver.Filter, waiting []approver.Item) error {
	if !s.namespaceGiven() {
		everywhere, _, _ := approver.Waiting(ctx, s.client, "") // Only for a hint.
		if found := filter.Apply(everywhere); len(found) > 0 {
			return fmt.Errorf("none waits in namespace %s, but some do in %s, so add -n %[2]s",
				s.namespace, found[0].Namespace)
		}
	}
	note, err := filter.WhyNone(ctx, s.client, waiting)
	if err == nil {
		fmt.Fprintln(s.Stderr, safetext.Inert(note))
	}
	return err
}

func named(names []string) (wanted []approver.Shown) {
	for _, name := range names {
		wanted = append(wanted, approver.Shown{Name: name})
	}
	return wanted
}

// showBatches lets show take several reviews.
func (s *session) showBatches(command *cobra.Command) {
	var filter approver.Filter
	s.takeBatch(command, &filter, nil, func(ctx context.Context, names []string) error {
		batch, err := s.loadBatch(ctx, named(names), filter, approver.Decider{})
		if err != nil {
			return err
		}
		if batch == nil {
			empty := approver.Table{Shared: []approver.Fact{}, Columns: []approver.Column{}, Rows: []approver.Row{}}
			return s.finish(ExitOK, approver.Batch{Namespace: s.namespace, Action: filter.Action, Table: empty},
				func(render.Page) {})
		}
		code := ExitOK
		if len(batch.LeftOut) > 0 {
			code = exitForRow(batch.LeftOut[0])
		}
		return s.finish(code, batch, func(p render.Page) {
			p.Batch(batch, "show")
			p.BatchDigests(batch)
		})
	})
}

// batchDecision is one run of approve, reject or decline on several reviews.
type batchDecision struct {
	*decision
	verb   string
	filter approver.Filter
	wanted []approver.Shown
}

// decideBatches lets approve, reject or decline take several reviews.
func (d *decision) decideBatches(command *cobra.Command) {
	b := &batchDecision{decision: d, verb: command.Name()}
	d.takeBatch(command, &b.filter, b.checkFlags, b.run)
	command.Long += ` You then choose rows, and confirm. With --yes, or
no terminal, name each review; --digest takes their digests in that order, joined by commas.`
}

// checkFlags asks of a script all that deciding one at a time would: each name and, to approve, each digest.
func (b *batchDecision) checkFlags(command *cobra.Command, names []string) error {
	b.wanted = named(names)
	var digests []string
	if b.choice.Digest != "" {
		digests = strings.Split(b.choice.Digest, ",")
	}
	switch err := b.checkCommonFlags(command); {
	case err != nil:
		return err
	case len(names) == 0 && (!b.asks() || len(digests) > 0):
		return usageError("--action shows a table and asks, so it needs a terminal, and takes neither --yes nor " +
			"--digest; to go on unasked, name each review that you have read")
	case len(digests) == 0 && !b.asks() && !b.choice.Verdict.Refuses():
		return usageError("with --yes, or no terminal to ask on, approve needs --digest, with each review's digest " +
			"in the order of the names, joined by commas; \"kubectl actiongate show\" prints them")
	case len(digests) > 0 && len(digests) != len(names):
		return usageError("there are %d names, but --digest has %d; give one for each, in order, joined by commas",
			len(names), len(digests))
	case len(digests) == 0 && !b.yes:
		return b.checkCanAsk(b.verb)
	}
	for i, digest := range digests {
		b.wanted[i].Digest = typedDigest(digest)
		if !wholeDigest.MatchString(b.wanted[i].Digest) {
			return usageError("--digest takes whole digests, sha256: and 64 hex digits; that of %s is not", names[i])
		}
	}
	return nil
}

func (b *batchDecision) run(ctx context.Context, names []string) error {
	by, err := b.decider(ctx)
	if err != nil {
		return err
	}
	batch, err := b.loadBatch(ctx, b.wanted, b.filter, by)
	if err != nil {
		return err
	}
	if batch == nil {
		return b.report(nil)
	}
	if len(batch.Rows) == 0 {
		return b.report(batch.LeftOut)
	}
	rows := batch.Rows
	if b.asks() {
		if rows, err = b.showAndChoose(ctx, batch); err != nil {
			return err
		}
	}
	var chosen []approver.Shown
	for _, row := range rows {
		chosen = append(chosen, row.Shown())
	}
	var results []approver.Result
	if by.Signs {
		if results, err = b.signEach(ctx, chosen, by); err != nil {
			return err
		}
	} else {
		results = approver.DecideBatch(ctx, b.client, b.namespace, chosen, by, b.choice.Comment)
		approver.FollowBatch(ctx, b.client, results, b.wait)
	}
	// Whoever names a review expects an answer about it. What a filter left out was shown, and never chosen.
	if len(names) > 0 {
		results = append(results, batch.LeftOut...)
	}
	return b.report(results)
}

func (b *batchDecision) decider(ctx context.Context) (approver.Decider, error) {
	by := approver.Decider{Username: b.signing.approver, Verdict: b.choice.Verdict, Signs: b.signing.key != ""}
	if by.Username == "" {
		me, err := caller.WhoAmI(ctx, b.client)
		if err != nil {
			return by, err
		}
		by.Username = me.Username
	}
	if by.Signs && strings.HasPrefix(by.Username, "system:") {
		return by, failWith(ExitDenied,
			"%s is not a person, so their decision would not count; name yourself with --approver", by.Username)
	}
	return by, nil
}

// signEach opens the key once, and writes a file for each review that is still as it was shown.
func (b *batchDecision) signEach(
	ctx context.Context, chosen []approver.Shown, by approver.Decider,
) (results []approver.Result, err error) {
	key, err := decisionfile.OpenKey(b.signing.key, b.Getenv("SSH_AUTH_SOCK"), func() ([]byte, error) {
		return b.askPassphrase(ctx, b.signing.key)
	})
	if err != nil {
		return nil, err
	}
	defer key.Close()
	if key.Hardware() {
		fmt.Fprintln(b.Stderr, "Touch your key once for each review.")
	}
	for _, seen := range chosen {
		r, obstacle := approver.Recheck(ctx, b.client, b.namespace, seen, by)
		if obstacle != nil {
			results = append(results, *obstacle)
			continue
		}
		entry := r.Decision(by.Username, b.choice)
		result := r.Result(approver.Report{Standing: approver.Signed, Phase: r.Approval.Status.Phase})
		err := key.SignDecision(&entry)
		if err == nil {
			result.File, _, err = decisionfile.Record(b.signing.dir, r.Approval, entry)
		}
		if err != nil {
			result = r.Result(approver.Report{Standing: approver.Failed, Message: "Not signed: " + err.Error() + "."})
		} else {
			b.warnIfUnlisted(result.File)
		}
		results = append(results, result)
	}
	b.warnIfUnregistered(ctx, by.Username, key.PublicKey())
	return results, nil
}

func (b *batchDecision) report(results []approver.Result) error {
	value := map[string][]approver.Result{"results": append([]approver.Result{}, results...)}
	return b.finish(exitForBatch(results), value, func(p render.Page) {
		if len(results) > 0 {
			p.BatchResults(b.namespace, b.verb, results)
		}
	})
}

// exitForBatch is 0 only if every row is done. Where none is, it is what the first would have given alone.
func exitForBatch(results []approver.Result) ExitCode {
	rest := slices.DeleteFunc(slices.Clone(results), approver.Result.Done)
	unconfirmed := func(result approver.Result) bool { return result.Standing == approver.Unconfirmed }
	failed := slices.DeleteFunc(slices.Clone(rest), unconfirmed)
	switch {
	case len(rest) == 0:
		return ExitOK
	case len(failed) == 0:
		return ExitPending
	case len(failed) < len(results):
		return ExitPartial
	}
	return exitForRow(results[0])
}

func exitForRow(result approver.Result) ExitCode {
	return cmp.Or(endings[result.Standing].code, ExitError)
}
