TEST_DEPS += browser

.PHONY: browser
browser:
	@command -v chromium >/dev/null || echo 'chromium is not on the PATH, so the specs "inbox in a browser" (test/e2e/inbox_browser_test.go) $(if $(CI),will FAIL,are SKIPPED).'

INBOX_ENDED ?= 20000
INBOX_ARCHIVED ?= 1000000

.PHONY: bench-inbox
bench-inbox: build control-plane ## Measure the hosted inbox: 50 people, 22,000 requests, 1,000,000 more archived.
	ACTIONGATE_INBOX_ENDED=$(INBOX_ENDED) ACTIONGATE_INBOX_ARCHIVED=$(INBOX_ARCHIVED) \
		go test ./test/e2e -count=1 -timeout=30m -v -ginkgo.focus='inbox at scale'
