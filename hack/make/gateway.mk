TEST_DEPS += gateway-clients

GATEWAY_CLIENTS := test/gatewayclients/node_modules/.package-lock.json
CONDA_NODE_VERSION := 22.12.0
CONDA_NODE := $(CACHE)/nodejs-$(CONDA_NODE_VERSION)/bin/node

# The conformance suite and oidc-provider need Node.js 22: the machine's own, or else conda-forge's.
NEW_NODE := $(shell node -e 'parseInt(process.versions.node) >= 22 && console.log(process.execPath)' 2>/dev/null)
NEW_NODE := $(or $(NEW_NODE),$(if $(shell command -v micromamba),$(CONDA_NODE)))

.PHONY: gateway-clients
ifneq ($(and $(NEW_NODE),$(shell command -v npm)),)
gateway-clients: $(GATEWAY_CLIENTS) $(NEW_NODE) ## Install the MCP conformance suite and an OIDC issuer, for the gateway's specs.
	@mkdir -p bin && ln -sf $(NEW_NODE) bin/node-22-or-later
else
gateway-clients:
	@echo "The gateway's specs with outside clients need npm, and Node.js 22 or micromamba. They are skipped, or under CI fail."
endif

.PHONY: interop
interop: ## Import the official MCP servers, call them through the gateway with the official client, and run the conformance suite.
	$(MAKE) --no-print-directory test-cluster SUITES=./test/integration SPEC_LABELS=interop TEST_PROCS=2

$(GATEWAY_CLIENTS): test/gatewayclients/package-lock.json
	cd test/gatewayclients && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

$(CONDA_NODE):
	micromamba create --quiet --yes --prefix $(@:/bin/node=) --channel conda-forge nodejs=$(CONDA_NODE_VERSION)
