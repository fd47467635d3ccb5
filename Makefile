PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet --disable-pip-version-check --editable

.PHONY: demo test bench lint smoke

demo: .venv/has-package
	$(BIN)/gridwright demo

test: .venv/has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(PYTEST_FLAGS)

bench: .venv/has-package
	$(BIN)/python benchmarks/headline.py $(BENCH_FLAGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

smoke:
	PYTHON=$(PYTHON) sh .ci/smoke oldest
	sh .ci/smoke newest

# Each environment holds the one before, and takes a single call of pip.
.venv/has-package: pyproject.toml
	$(INSTALL) .
	touch $@

.venv/has-test: pyproject.toml
	$(INSTALL) '.[test]'
	touch $@ .venv/has-package

.venv/has-lint: pyproject.toml
	$(INSTALL) '.[test,lint]'
	touch $@ .venv/has-test .venv/has-package
