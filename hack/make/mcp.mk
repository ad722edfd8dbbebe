TEST_DEPS += mcp-client

MCP_CLIENT := test/mcpclient/node_modules/.package-lock.json

.PHONY: mcp-client
ifneq ($(or $(CI),$(shell command -v npm)),)
mcp-client: $(MCP_CLIENT) ## Install the official TypeScript MCP client, and the MCP servers and bridge that specs call.
else
mcp-client:
	@echo "Node.js and npm are not installed, so the specs with the official MCP client and servers will be skipped."
endif

$(MCP_CLIENT): test/mcpclient/package-lock.json
	cd test/mcpclient && npm ci --ignore-scripts --no-audit --no-fund
