PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench baselines

run: .venv/.base
	$(BIN)/tgbench run $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses=auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# The scores that ship with the suite core. Stored jobs that are still valid are reused.
baselines: .venv/.dev
	$(BIN)/tgbench run core --out results/baselines
	$(BIN)/tgbench run core --out results/baselines -m tau-net -m oscillator-net -m log-time -m tempo-net
	$(BIN)/tgbench report results/baselines --save-scores tasks/tgbench_tasks/suites/core.jsonl

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
