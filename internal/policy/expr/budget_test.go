package expr

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
)

// longArguments fit within the limit on a request's arguments, one field at a time.
func longArguments(items int) map[string]any {
	numbers, words, table := make([]any, items), make([]any, items), map[string]any{}
	for i := range numbers {
		numbers[i], words[i], table[fmt.Sprint("k", i)] = int64(i%100), fmt.Sprint("w", i), int64(i)
	}
	return map[string]any{Args: map[string]any{
		"xs": numbers, "words": words, "table": table, "text": strings.Repeat("a", items), "huge": "1e999999999",
		"pattern": strings.Repeat("a{1000}", 10) + "b",
	}}
}

func stepsOf(t testing.TB, source string, variables map[string]any) (int64, error) {
	t.Helper()
	scope := NewScope(variables, nil)
	_, err := scope.Eval(source)
	return scope.Budget().steps, err
}

var passes = []string{
	`args.xs.exists(x, x > 100)`,
	`args.xs.all(i, x, x < 100 && i >= 0)`,
	`args.xs.exists_one(x, x == 100)`,
	`args.xs.map(x, x * 2)`,
	`args.xs.filter(x, x % 2 == 0).size()`,
	`args.xs.map(x, {"n": x})`,
	`args.xs.map(x, string(x)).join(",")`,
	`args.xs.all(x, !(x in [100, 101, 102]))`,
	`args.words.all(w, w.matches("^w[0-9]+$"))`,
	`args.words.all(w, !(w in args.table) && w != args.text)`,
	`args.words.transformMapEntry(i, w, {w: i}).size()`,
	`args.table.all(k, args.table[k] >= 0)`,
	`sets.intersects(args.xs, [100, 101])`,
	`100 in args.xs || args.xs.sum() < 0 || args.xs != args.xs`,
	`args.words.sort().size()`,
	`args.text.replace("a", "bb").split("").size()`,
}

func TestAPassOverAListTakesStepsInProportion(t *testing.T) {
	short, long := longArguments(4_000), longArguments(40_000)
	for _, source := range passes {
		few, shortErr := stepsOf(t, source, short)
		many, longErr := stepsOf(t, source, long)
		// Sorting adds a logarithm.
		if err := errors.Join(shortErr, longErr); err != nil || many < 9*few || many > 14*few || many < 40_000 {
			t.Errorf("%s: %d steps for 4,000 items and %d for 40,000: %v", source, few, many, err)
		}
	}
}

var products = []string{
	`args.xs.all(x, args.xs.all(y, x + y >= 0))`,
	`args.xs.all(x, args.xs.all(y, x + y >= 0)) || true`,
	`args.words.all(w, w in args.words)`,
	`args.words.all(w, args.words.indexOf(w) >= 0)`,
	`args.xs.all(x, args.xs == args.xs)`,
	`args.xs.all(x, args.table.exists(k, true))`,
	`args.xs.all(x, size(args.text) > 0)`,
	`args.xs.all(x, args.text + args.text != "")`,
	`args.xs.all(x, lists.range(100000).size() > 0)`,
	`args.xs.all(x, timestamp(0).getHours("Europe/Berlin") == 1)`,
	`args.xs.map(x, args.xs)`,
	`args.xs.map(x, args.text)`,
	`args.xs.map(x, args.xs).flatten().size()`,
	`"%s".format([args.xs.map(x, args.xs)])`,
	`args.words.distinct()`,
	`sets.contains(args.words, args.words)`,
	`sets.equivalent(args.words, args.words)`,
	`args.text.replace("a", args.text)`,
	`args.words.join(args.text)`,
	`args.text.indexOf(args.text + "b")`,
	`args.text.matches(args.pattern)`,
	`quantity(args.huge).isGreaterThan(quantity("1"))`,
}

func TestWorkThatMultipliesIsRefusedAtTheLimit(t *testing.T) {
	variables := longArguments(40_000)
	for _, source := range products {
		if steps, err := stepsOf(t, source, variables); !errors.Is(err, ErrTooCostly) {
			t.Errorf("%s: %d steps: %v", source, steps, err)
		}
	}
}

func TestExpressionsShareTheirSteps(t *testing.T) {
	scope := NewScope(longArguments(40_000), nil)
	const source = `sets.intersects(args.words, lists.range(50).map(i, string(i)))`
	for i, fits := range []bool{true, true, false} {
		if _, err := scope.With(Action, "a").Eval(source); (err == nil) != fits {
			t.Fatalf("evaluation %d, after %d steps: %v", i, scope.Budget().steps, err)
		}
	}
}

func TestALoopStopsAtTheDeadline(t *testing.T) {
	var limits []time.Duration
	budget := NewBudget(WithTimer(t.Context(), func(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
		limits = append(limits, limit)
		work(&endingContext{Context: ctx, checks: 3})
		return time.Second
	}))
	scope := NewScope(longArguments(40_000), nil).Within(budget)
	if _, err := scope.Eval(`args.xs[0]`); err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{`args.xs.exists(x, x > 100) || true`, `true`} {
		if _, err := scope.Eval(source); !errors.Is(err, ErrTimedOut) || budget.steps > 3*stepsBetweenChecks {
			t.Errorf("%s: %d steps: %v", source, budget.steps, err)
		}
	}
	if want := []time.Duration{Deadline, Deadline - time.Second}; !reflect.DeepEqual(limits, want) {
		t.Errorf("the limits were %v, not %v", limits, want)
	}
}

// endingContext ends after it has been asked so many times.
type endingContext struct {
	context.Context
	checks int
}

func (c *endingContext) Err() error {
	if c.checks--; c.checks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestMeteringChangesNoResult(t *testing.T) {
	env, err := baseEnv()
	if err != nil {
		t.Fatal(err)
	}
	variables := longArguments(5)
	for _, source := range append([]string{
		`args.?missing.orValue(args.xs[1]) + args.xs[args.xs[2]]`,
		`args.?missing.or(args.?text).optMap(text, text.size())`,
		`has(args.missing) ? args.missing.size() : args.table["k" + string(1)]`,
		`args.missing > 1 || args.xs.size() == 5`,
		`args.missing > 1`,
		`args.xs.exists(x, 1 / x > 0)`,
		`args.words.sortBy(w, -int(w.substring(1))).slice(1, 3).reverse()`,
		`[args.xs.first(), args.xs.last(), optional.none()].unwrapOpt()`,
		`args.table.transformMap(k, v, v > 1, [v].map(n, n + 1))`,
		`args.text.findAll("a", 2) + [args.text.find("a+"), "abc".find("b")]`,
		`timestamp("2026-01-01T23:30:00+01:00").getHours() + timestamp(0).getHours("Asia/Tokyo")`,
		`url("https://a.example/b").getHost() + string(cidr("10.0.0.0/8").containsIP(ip("10.1.1.1")))`,
		`quantity("1Gi").isGreaterThan(quantity("1e3")) && semver("1.2.3").major() == 1`,
		`format.dns1123Label().validate(args.text).hasValue()`,
		`type(args.xs[0]) == int && args.xs[1] < 1.5 && args.xs[1] in [1.0]`,
	}, passes...) {
		checked, err := env.compile(source)
		if err != nil {
			t.Fatal(source, err)
		}
		reference, err := env.mixed.Program(checked)
		if err != nil {
			t.Fatal(source, err)
		}
		var want any
		value, _, wantErr := reference.Eval(map[string]any{Args: adapter{}.NativeToValue(variables[Args])})
		if wantErr == nil {
			want, wantErr = native(value)
		}
		got, err := NewScope(variables, nil).Eval(source)
		if !reflect.DeepEqual(got, want) || fmt.Sprint(errors.Unwrap(err)) != fmt.Sprint(wantErr) {
			t.Errorf("%s gives %v, %v; in Kubernetes it gives %v, %v", source, got, err, want, wantErr)
		}
	}
}

// BenchmarkSteps shows what a step costs in each kind of work.
func BenchmarkSteps(b *testing.B) {
	variables := longArguments(40_000)
	for _, source := range append(passes[:len(passes):len(passes)], products...) {
		b.Run(source, func(b *testing.B) {
			var steps int64
			for b.Loop() {
				steps, _ = stepsOf(b, source, variables)
			}
			b.ReportMetric(float64(steps), "steps")
		})
	}
}
