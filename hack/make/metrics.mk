GENERATE_DEPS += generate-metrics

.PHONY: generate-metrics
generate-metrics:
	go run ./hack/metricsref > docs/reference/metrics.md
