PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN := $(VENV)/bin

.PHONY: demo demo-services test lint messages

demo: $(VENV)/.with-demo
	$(BIN)/python manage.py migrate --verbosity 0
	$(BIN)/python manage.py seed_demo
	$(BIN)/python manage.py runserver 127.0.0.1:$(PORT)

demo-services: $(VENV)/.with-services
	demo_site/serve-with-services $(BIN) $(PORT)

test: $(VENV)/.with-test
	$(BIN)/pytest $(PYTEST_ARGS)

lint: $(VENV)/.with-lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run check

messages: $(VENV)/.with-demo
	cd formfill && $(abspath $(BIN))/django-admin makemessages --all --no-location --no-obsolete --no-wrap
	cd formfill && $(abspath $(BIN))/django-admin compilemessages

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"Python 3.11 or later is needed. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)")'
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra in pyproject.toml, so that a target installs only what it needs.
$(VENV)/.with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
