# Tests start a real PostgreSQL. Where the PATH and Debian have none, conda-forge's is linked into bin/.
POSTGRES_VERSION := 18.6
# Under root the server runs as nobody, who can't enter root's home.
POSTGRES := $(if $(filter 0,$(shell id -u)),/var/cache/actiongate,$(CACHE))/postgresql-$(POSTGRES_VERSION)/bin/initdb

TEST_DEPS += postgres-server

.PHONY: postgres-server
ifneq ($(or $(shell command -v initdb),$(wildcard /usr/lib/postgresql/*/bin/initdb)),)
postgres-server:
else ifneq ($(shell command -v micromamba),)
postgres-server: $(POSTGRES) ## Install PostgreSQL for the tests, unless there is one.
	@mkdir -p bin && ln -sf $< bin/
else
postgres-server:
	@echo "Neither PostgreSQL nor micromamba is installed, so the tests with a database will be skipped."
endif

$(POSTGRES):
	micromamba create --quiet --yes --prefix $(@:/bin/initdb=) --channel conda-forge postgresql=$(POSTGRES_VERSION)
