PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test bench lint smoke

demo: .venv/has-package
	$(BIN)/gridwright demo

test: .venv/has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(PYTEST_FLAGS)

bench: .venv/has-package
	$(BIN)/python benchmarks/headline.py $(BENCH_FLAGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

smoke:
	PYTHON=$(PYTHON) sh .ci/smoke oldest
	sh .ci/smoke newest

.venv/has-package: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/has-%: .venv/has-package
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
