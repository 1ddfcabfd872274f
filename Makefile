PYTHON ?= python3
BIN := .venv/bin

# A uv of our own is installed only where there is none, so `make run` needs nothing but Python.
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)

.PHONY: run test bench train lint translations schema programs environment

run: $(filter .tools/%,$(UV))
	@$(UV) sync --quiet --inexact --no-dev
	@$(BIN)/ono serve $(ARGS)

test: programs lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: environment
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx biome ci --colors=off
	npx tsc

translations: environment
	$(BIN)/python scripts/update_translations.py $(ARGS)

schema: environment
	$(BIN)/python -m scripts.protocol_schema

environment: $(filter .tools/%,$(UV)) node_modules
	$(UV) sync --quiet

programs:
	.ci/install-programs

node_modules: package-lock.json
	npm ci --silent
	@touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv

bench: environment
	$(BIN)/python -m benchmarks.compare $(ARGS)

train: environment
	$(BIN)/python -m training $(ARGS)
