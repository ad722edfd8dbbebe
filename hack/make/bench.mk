BENCH_FLAGS ?=

.PHONY: bench
bench: build control-plane ## Measure what an action costs. BENCH_FLAGS=-help lists the options.
	go build -o bin/ ./test/bench
	@exec bin/bench $(BENCH_FLAGS)
