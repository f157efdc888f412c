PYTHON ?= python3
BIN = .venv/bin
CATALOGUE = divozviri_site/locale/uk/LC_MESSAGES/django.po
TEXTS = .venv/texts
LOWEST = .venv/lowest

# Tests that drive a browser or a server spend much time waiting, so two cores feed three workers.
WORKERS ?= 3
PYTEST = $(BIN)/pytest --numprocesses $(WORKERS) --maxschedchunk 1

# Tests start Python many times, and without bytecode each start compiles the site again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-postgres test-install test-kills test-long test-lowest test-wine windows-zip lint texts messages check-messages

run: .venv/run
	$(BIN)/divozviri serve --demo $(ARGS)

test: .venv/dev
	$(PYTEST) $(ARGS)

test-postgres: .venv/dev
	$(BIN)/python -m tests.support.postgres $(PYTEST) -m 'both_databases and not long' $(ARGS)

test-install: .venv/dev
	$(BIN)/pytest -m install $(ARGS)

test-kills: .venv/dev
	$(BIN)/python -m benchmarks.faults --kills 5 --pupils 24
	$(BIN)/python -m benchmarks.faults --kills 3 --pupils 24 --postgres

# What CI leaves out: the long tests, every test on PostgreSQL, and 50 kills on each database.
test-long: .venv/dev
	$(PYTEST) -m long
	$(BIN)/python -m tests.support.postgres $(PYTEST)
	$(BIN)/python -m benchmarks.faults
	$(BIN)/python -m benchmarks.faults --postgres

# Only the site's own dependencies are lowered: the tools that test it are the newest.
test-lowest: .venv/release
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct --no-deps \
		--extra postgres pyproject.toml > $(LOWEST)/lowest.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraints $(LOWEST)/lowest.txt \
		--editable '.[dev,postgres]'
	$(LOWEST)/bin/pytest --numprocesses $(WORKERS) --maxschedchunk 1 $(ARGS)

windows-zip: .venv/release
	$(BIN)/python -m tools.windows_zip

test-wine: .venv/dev windows-zip
	$(BIN)/pytest -m wine tests/laptop $(ARGS)

lint: .venv/dev check-messages
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates
	$(BIN)/python -m tools.check_scripts divozviri_site/static/*.js divozviri_site/static/*/*.js
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --data-dir .venv/data

# Extract from a copy, so that a check changes nothing. Before 0.23, xgettext skips f-strings.
texts: .venv/dev
	rm -rf $(TEXTS) && mkdir -p $(TEXTS)/locale && cp -R divozviri_site lessons templates $(TEXTS)
	grep -rhoE --include='*.py' "\{(_|\w*gettext)\('[^}]*\}" divozviri_site lessons | sort > $(TEXTS)/f_strings.py
	cd $(TEXTS) && ../bin/django-admin makemessages --locale uk --ignore locale --no-location --keep-pot

messages: texts
	msgmerge --quiet --no-fuzzy-matching $(CATALOGUE) $(TEXTS)/locale/django.pot -o $(TEXTS)/merged.po
	msgattrib --no-obsolete --no-wrap --sort-output $(TEXTS)/merged.po | grep -v '^"POT-Creation-Date' > $(CATALOGUE)
	msgattrib --untranslated --no-wrap $(CATALOGUE)

# In turn: untranslated texts, unused texts, placeholders and plural forms. msgfmt skips a text whose
# English has no placeholder, so the greps look there for an empty form or a stray placeholder.
check-messages: texts
	msgcmp --no-fuzzy-matching $(CATALOGUE) $(TEXTS)/locale/django.pot
	msgcmp --no-fuzzy-matching --use-untranslated $(TEXTS)/locale/django.pot $(CATALOGUE)
	msgmerge --quiet $(CATALOGUE) $(TEXTS)/locale/django.pot | msgfmt --check -o /dev/null -
	! grep -n '^msgstr\[.\] ""$$' $(CATALOGUE)
	! grep -A1 '^msgid "[^%{]*"$$' $(CATALOGUE) | grep '^msgstr .*[%{]'

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Installing compiles the translations, so a changed catalogue installs again.
.venv/run: pyproject.toml $(CATALOGUE) | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/release: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[release]'
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,postgres]'
	touch $@
