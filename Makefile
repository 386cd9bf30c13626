PYTHON ?= python3
NEWEST_PYTHON ?= python3.14
OLDEST_PYTHON ?= python3.11
BIN := .venv/bin

.PHONY: run classroom test lint versions bench recording

run: .venv/run-ready
	$(BIN)/streamlit run app.py

classroom: .venv/run-ready
	$(BIN)/python -m evalcore --classroom

test: lint
	$(BIN)/pytest -q -rs -n 2 --dist loadfile

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@if [ -n "$$CI" ] || command -v npm >/dev/null; then \
	npm install --no-package-lock --no-audit --no-fund --silent && npx biome check; \
	else echo "JavaScript lint skipped: it needs Node.js."; fi

# The core's tests, where a warning is an error, at both ends of what requirements.txt allows.
versions:
	$(OLDEST_PYTHON) -m venv --clear build/oldest
	sed 's/>=/==/; s/,.*//' requirements.txt > build/oldest/requirements.txt
	$(NEWEST_PYTHON) -m venv --clear build/newest
	cp requirements.txt build/newest/
	set -e; for env in build/oldest build/newest; do \
	$$env/bin/pip install --quiet --upgrade "pip>=25.1"; \
	$$env/bin/pip install --quiet -r $$env/requirements.txt --group dev; \
	$$env/bin/pytest -q tests/evalcore evalcore docs/api.md; done

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks.evaluation
	$(BIN)/python -m benchmarks.own_data
	$(BIN)/python -m benchmarks.every_page
	$(BIN)/python -m benchmarks.slider
	$(BIN)/python -m benchmarks.classroom

recording: .venv/dev-ready
	$(BIN)/python -m benchmarks.recording

.venv/run-ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev-ready: .venv/run-ready pyproject.toml
	$(BIN)/pip install --quiet --group dev
	touch $@
