# Every target does its own set-up, in .venv, from the pinned versions in requirements/.
VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin
# The pins are complete, so pip has nothing to resolve. It would compile on one core, and the
# libraries' own tests too.
INSTALL := $(BIN)/python -m pip --disable-pip-version-check --quiet install --no-deps --no-compile
COMPILE := $(BIN)/python -m compileall -qq -j 0 -x '/tests?/'

.PHONY: demo install encoder llm test lint soak bench reference purposes pins

demo: install
	@$(BIN)/coursebot demo

install: .venv/.base

encoder: .venv/.base
	$(BIN)/python -m tests.real_encoder

llm: .venv/.base
	scripts/install-llm.sh $(BIN)/python

# Tests start many processes, which would each compile any file that has changed.
test: .venv/.dev
	@$(COMPILE) bot db handlers models
	$(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/.dev
	SOAK_KILLS=200 SOAK_OUTAGE=60 $(BIN)/pytest tests/faults/test_kills.py tests/faults/test_tagged_once.py

bench: .venv/.dev
	$(BIN)/python -u -m benchmarks

reference: .venv/.base
	$(BIN)/python scripts/reference.py > docs/commands.md

purposes: .venv/.base
	$(BIN)/python -m scripts.learn_purposes

# Needs uv. Keeps the present pins where it can.
PIN := uv pip compile --quiet --universal --python-version $(VERSION) --no-header --no-annotate
pins:
	$(PIN) pyproject.toml -o requirements/base.txt
	$(PIN) pyproject.toml --group dev -c requirements/base.txt -o requirements/dev.txt

.venv/.base: requirements/base.txt pyproject.toml
	@command -v $(PYTHON) >/dev/null || { echo "coursebot needs Python $(VERSION). Install it, or give its path: make PYTHON=..."; exit 1; }
	@echo "Installing coursebot's libraries into .venv. The first time takes under a minute."
	@test -x $(BIN)/python$(VERSION) || $(PYTHON) -m venv --clear .venv
	@$(INSTALL) -r requirements/base.txt
	@$(INSTALL) --editable .
	@$(COMPILE) .venv/lib bot db handlers models
	@touch $@

.venv/.dev: .venv/.base requirements/dev.txt
	@echo "Installing the test tools."
	@$(INSTALL) -r requirements/dev.txt
	@$(COMPILE) .venv/lib
	@touch $@
