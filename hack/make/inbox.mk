TEST_DEPS += browser

.PHONY: browser
browser:
	@command -v chromium >/dev/null || echo 'chromium is not on the PATH, so the specs "inbox in a browser" (test/e2e/inbox_browser_test.go) $(if $(CI),will FAIL,are SKIPPED).'

.PHONY: bench-inbox
bench-inbox: build control-plane ## Measure the inbox's lists with 10,000 records.
	ACTIONGATE_INBOX_RECORDS=10000 go test ./test/e2e -count=1 -timeout=30m -v -ginkgo.focus='inbox at scale'
