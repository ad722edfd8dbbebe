package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
)

// showAndChoose takes two answers, as the inbox takes two acts: which rows, and then yes.
func (b *batchDecision) showAndChoose(ctx context.Context, batch *approver.Batch) ([]approver.Row, error) {
	screen := b.pageOn(b.screen())
	screen.Batch(batch, b.verb)
	fmt.Fprintln(screen)
	screen.Headline(`Answer "all", "1-4 7" or "all but 3". An empty line decides nothing.`, screen.Dim)
	for {
		answer, err := b.ask(ctx, fmt.Sprintf("Rows to %s: ", b.verb))
		if err != nil {
			fmt.Fprintln(screen)
		}
		if err != nil && !errors.Is(err, io.EOF) && ctx.Err() == nil {
			b.warn("%v", err)
		}
		answer = strings.ToLower(strings.TrimSpace(answer))
		if err != nil || slices.Contains([]string{"", "n", "no", "none", "q"}, answer) {
			fmt.Fprintln(screen, "Nothing was decided.")
			return nil, ExitAborted
		}
		chosen, err := chooseRows(batch.Rows, answer)
		if err != nil {
			screen.Headline(err.Error(), screen.Yellow)
			continue
		}
		screen.BatchBrief(batch, chosen)
		fmt.Fprintln(screen)
		return chosen, b.confirm(ctx, fmt.Sprintf("%s %s?", b.choice.Verdict, render.Reviews(len(chosen))))
	}
}

var rowRange = regexp.MustCompile(`^(\d{1,4})(?:-(\d{1,4}))?$`)

// chooseRows reads "all", numbers and ranges, or "all but" those. A slip is an error, never a wider choice.
func chooseRows(rows []approver.Row, answer string) ([]approver.Row, error) {
	words := strings.Fields(strings.ReplaceAll(answer, ",", " "))
	if slices.Equal(words, []string{"all"}) {
		return rows, nil
	}
	except := len(words) > 2 && words[0] == "all" && words[1] == "but"
	if except {
		words = words[2:]
	}
	listed := map[int]bool{}
	for _, word := range words {
		first, last := 0, 0
		if match := rowRange.FindStringSubmatch(word); match != nil {
			first, _ = strconv.Atoi(match[1]) // The pattern has checked both.
			last = first
			if match[2] != "" {
				last, _ = strconv.Atoi(match[2])
			}
		}
		if first < 1 || last < first || last > len(rows) {
			return nil, fmt.Errorf("%q is not a row or a range of rows from 1 to %d", word, len(rows))
		}
		for number := first; number <= last; number++ {
			listed[number] = true
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(rows), func(row approver.Row) bool { return listed[row.Number] == except })
	if len(chosen) == 0 {
		return nil, errors.New("that leaves no row")
	}
	return chosen, nil
}
