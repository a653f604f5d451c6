PYTHON ?= python3
BIN := .venv/bin
CHECK_VERSION := import sys; sys.version_info >= (3, 11) or \
	sys.exit("arffkit needs Python 3.11 or later, and this is %d.%d. " % sys.version_info[:2] + sys.argv[1])

.PHONY: demo test lint generated benchmarks

demo: .venv/installed  ## set up, split Wine and evaluate an SVM
	$(BIN)/arffkit split
	$(BIN)/arffkit eval --classifier svm --test wine_test.arff

# Many tests start Python, which needs its cache of bytecode. Idle BLAS threads would take time from the other workers.
test: .venv/installed-dev
	PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

generated: .venv/installed-dev  ## write the estimators, the manual's tables and the API reference from the code
	$(BIN)/python -m tools.generate

benchmarks: .venv/installed-dev  ## needs both Wekas and Chromium: run .ci/install-tools first
	$(BIN)/python -m benchmarks $(GROUPS)

.venv/created:
	@$(PYTHON) -c '$(CHECK_VERSION)' 'Install a newer one and name it, as in: make demo PYTHON=python3.13'
	$(PYTHON) -m venv .venv
	@$(BIN)/python -c '$(CHECK_VERSION)' 'It is the one in .venv: remove that folder, and run make again.'
	touch $@

.venv/installed: setup.cfg | .venv/created
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: setup.cfg | .venv/created
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch .venv/installed $@
