BIN := .venv/bin
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder -ra
# Twice the cores of a small machine, since many tests wait for a clock or for another process.
WORKERS ?= 4

# Tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help run test test-fast lint soak bench arena openapi screenshots runtime dev tools

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

run: runtime ## Start the server; pass flags with ARGS="--port 9000"
ifeq ($(TAPETE_DATABASE_URL)$(findstring --database-url,$(ARGS)),)
	@sh scripts/system-packages.sh postgresql
endif
	@exec $(BIN)/tapete serve $(ARGS)

test: lint ## Run every check and every test
	$(PYTEST) -n $(WORKERS) $(ARGS)

test-fast: tools ## Run the tests that are not marked slow
	$(PYTEST) -n 2 -m "not slow" $(ARGS)

lint: tools ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy & mypy=$$!; \
	$(BIN)/lint-imports --no-logo && sh scripts/node-tools.sh lint typecheck; others=$$?; \
	wait $$mypy && exit $$others

soak: tools ## Run the fault test and the fuzzers at length
	TAPETE_SOAK=1 $(BIN)/pytest -s tests/faults/test_fault_run.py tests/openapi/test_fuzzing.py \
		tests/record/test_archive.py $(ARGS)

bench: tools ## Measure the server; ARGS=--help lists the options
	$(BIN)/python -m benchmarks $(ARGS)

arena: dev ## Play the hard bot against the easy one
	$(BIN)/tapete arena plaga hard easy $(ARGS)
	$(BIN)/tapete arena cazador hard easy $(ARGS)

openapi: dev ## Renew openapi/openapi.json, and the pages and types that follow from it
	$(BIN)/python -m scripts.renew_openapi
	sh scripts/node-tools.sh types

screenshots: tools ## Renew the pictures of the web client
	$(BIN)/python -m scripts.screenshots

runtime dev:
	@sh scripts/python-env.sh $@

# A tool that cannot be installed stops only the tests that need it.
tools: dev
	@sh scripts/system-packages.sh postgresql node nginx caddy pgbouncer promtool jq curl \
		chromium chromium-headless-shell firefox-esr || true
	@sh scripts/node-tools.sh
