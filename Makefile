# The first of these that is new enough makes .venv. `make PYTHON=/path/to/python` names another.
PYTHON ?= python3 python python3.14 python3.13 python3.12 python3.11
IS_FIT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint bench bench-quick screenshots reference snapshots

run: .venv/app-installed
	$(BIN)/fudgetui

test: .venv/dev-installed
	$(BIN)/python -m pytest -q -rfEs -n auto

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-installed
	$(BIN)/python -m tools.bench $(KEPT)

bench-quick: .venv/dev-installed
	$(BIN)/python -m tools.bench --quick $(KEPT)

screenshots: .venv/dev-installed
	$(BIN)/python -m tools.screenshots
	$(BIN)/python -m tools.recap_picture
	$(BIN)/python -m tools.phones_picture

snapshots: .venv/dev-installed
	RETAKE_SNAPSHOTS=1 $(BIN)/python -m pytest -q -n 4 tests/ui/test_snapshots.py

reference: .venv/dev-installed
	$(BIN)/python -m tools.reference

# Written last, so that a .venv left half made, or made by too old a Python, is made again.
.venv/made:
	@for python in $(PYTHON); do \
	  if "$$python" $(IS_FIT); then exec "$$python" -m venv --clear .venv; fi; \
	done; \
	echo "fudgetui needs Python 3.11 or later, and found none among: $(PYTHON)." >&2; \
	echo "Install one, or name it: make PYTHON=/path/to/python $(MAKECMDGOALS)" >&2; \
	exit 1
	@echo made > $@

.venv/app-installed: pyproject.toml .venv/made
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@echo installed > $@

.venv/dev-installed: pyproject.toml .venv/made
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	@echo installed > $@
