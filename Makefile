# Each target installs what it needs into .venv, once. ARGS is passed on: make run ARGS="--port 8001"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# pip compiles what it installs, but not an editable checkout.
COMPILE := $(BIN)/python -m compileall -q rules records quiz

.PHONY: run test lint

run: .venv/installed
	@$(BIN)/fizzle serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@home=$$(mktemp -d) && trap 'rm -r "$$home"' EXIT && export FIZZLE_HOME="$$home" && \
	    $(BIN)/fizzle check --fail-level WARNING && $(BIN)/fizzle makemigrations --check --dry-run

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[dev]"
	@$(COMPILE)
	@touch .venv/installed $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	    "Fizzle needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
