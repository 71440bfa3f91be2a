PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --dist=worksteal

.PHONY: run test test-all explore lint bench baselines

run: .venv/.base
	$(BIN)/tgbench run $(ARGS)

test: .venv/.dev
	$(PYTEST) -m "not slow" $(ARGS)

# Also the tests that take long, or need Chromium and its driver. .ci/run installs those.
test-all: .venv/.dev
	$(PYTEST) $(ARGS)

# The property tests, with new seeds and more examples.
explore: .venv/.dev
	HYPOTHESIS_PROFILE=explore $(PYTEST) -m "hypothesis and not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# The scores that ship with the suite core. ARGS="-m NAME" refits one model's.
baselines: .venv/.dev
	$(BIN)/tgbench run core --out results/baselines $(ARGS)
ifndef ARGS
	$(BIN)/tgbench run core --out results/baselines -m tau-net -m oscillator-net -m log-time -m tempo-net
endif
	$(BIN)/tgbench report results/baselines --save-scores leaderboard/tgbench_leaderboard/core

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "tgbench needs Python 3.11 or later, but $(PYTHON) is: $$($(PYTHON) --version 2>&1)."; \
		echo "Name a newer one, as in: make PYTHON=python3.12"; exit 1; } >&2
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
