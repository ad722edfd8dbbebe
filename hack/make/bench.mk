BENCH_FLAGS ?=

.PHONY: bench
bench: build control-plane postgres-server ## Measure speed, memory and fairness. BENCH_FLAGS=-help lists the options.
	go build -o bin/ ./test/bench
	@exec bin/bench $(BENCH_FLAGS)
