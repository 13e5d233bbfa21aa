PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder
# Their tests need a browser, server processes, the compiled search or a database of their own.
SLOW_FOLDERS := browser dominoes_site/deployment drills games/bots released

.PHONY: run quick test test-tools smoke check messages pins

run: .venv/site-installed
	$(BIN)/dominoes serve

quick: test-tools
	$(PYTEST) -m "not slow" $(SLOW_FOLDERS:%=--ignore tests/%)

test: test-tools
	$(PYTEST) || { echo "The tests did NOT run on PostgreSQL, as they failed on SQLite."; exit 1; }
	TEST_DATABASE=postgres $(PYTEST) -m both_databases

test-tools: .venv/tools-installed
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules/installed; fi

smoke: .venv/tools-installed
	$(PYTEST) --dist load tests/smoke

check: .venv/tools-installed node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/dominoes makemigrations --check --dry-run
	$(BIN)/python -m tests.tools.catalogs check
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc --project tsconfig.worker.json

messages: .venv/tools-installed
	$(BIN)/python -m tests.tools.catalogs update

pins:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate --strip-extras pyproject.toml -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11+ is needed.")'
	$(PYTHON) -m venv .venv

.venv/site-installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv, which takes a minute the first time."
	$(INSTALL) -e .
	@touch $@

.venv/tools-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/site-installed

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund
	@touch $@
