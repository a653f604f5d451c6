PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmarks

demo: .venv/installed  ## set up, split Wine and evaluate an SVM
	$(BIN)/arffkit split
	$(BIN)/arffkit eval --classifier svm --test wine_test.arff

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: .venv/installed-dev  ## needs both Wekas and Chromium: run .ci/install-tools first
	$(BIN)/python -m benchmarks $(GROUPS)

.venv/installed: setup.cfg
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("arffkit needs Python 3.11 or later, and this is %d.%d. Install a newer one and name it, as in: make demo PYTHON=python3.13" % sys.version_info[:2])'
	test -f $@ || $(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 1; }
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
