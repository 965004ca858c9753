PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint bench screenshots reference

run: .venv/app-installed
	$(BIN)/fudgetui

test: .venv/dev-installed
	$(BIN)/python -m pytest -q -n auto

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-installed
	$(BIN)/python -m tools.bench

screenshots: .venv/dev-installed
	$(BIN)/python -m tools.screenshots
	$(BIN)/python -m tools.recap_picture

reference: .venv/dev-installed
	$(BIN)/python -m tools.reference

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@echo installed > $@

.venv/dev-installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	@echo installed > $@
