PYTHON ?= python3
BIN := .venv/bin

.PHONY: run classroom test lint bench recording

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

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks.evaluation
	$(BIN)/python -m benchmarks.own_data
	$(BIN)/python -m benchmarks.every_page
	$(BIN)/python -m benchmarks.slider
	$(BIN)/python -m benchmarks.first_visit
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
