PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint

run: .venv/run
	$(BIN)/divozviri serve --demo $(ARGS)

test: .venv/dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --data-dir .venv/data
	$(BIN)/python -m tools.messages --check

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Installing compiles the translations, so a changed catalogue installs again.
.venv/run: pyproject.toml $(wildcard */locale/*/*/*.po lessons/*/locale/*/*/*.po) | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,postgres]'
	touch $@
