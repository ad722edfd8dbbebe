# The real servers that the samples are tested against. Specs look for them in bin/.
STRIPE_MOCK_VERSION := v0.203.0
STRIPE_MOCK := $(CACHE)/stripe-mock-$(STRIPE_MOCK_VERSION)/stripe-mock

# conda-forge has Mailpit built. Elsewhere it is compiled, at a version that the Go module proxy serves.
ifneq ($(shell command -v micromamba),)
MAILPIT_VERSION := 1.30.1
install_mailpit = micromamba create --quiet --yes --prefix $(@:/bin/mailpit=) --channel conda-forge mailpit=$(MAILPIT_VERSION)
else
MAILPIT_VERSION := 1.27.11
install_mailpit = GOBIN=$(@D) go install github.com/axllent/mailpit@v$(MAILPIT_VERSION)
endif
MAILPIT := $(CACHE)/mailpit-$(MAILPIT_VERSION)/bin/mailpit

TEST_DEPS += sample-servers

.PHONY: sample-servers
sample-servers: $(STRIPE_MOCK) $(MAILPIT) ## Put stripe-mock and Mailpit into bin/.
	@mkdir -p bin && ln -sf $^ bin/

$(STRIPE_MOCK):
	GOBIN=$(@D) go install github.com/stripe/stripe-mock@$(STRIPE_MOCK_VERSION)

$(MAILPIT):
	$(install_mailpit)
