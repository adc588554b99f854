PYTHON ?= python3
BIN = .venv/bin

.PHONY: run site gif test lint

run: .venv/runtime
	$(BIN)/python -m explorer.ui.launcher

# `make site LESSON=own.toml` takes a lecturer's own lesson.
site: .venv/runtime
	$(BIN)/python -m explorer.ui.launcher --export-lesson site/index.html $(if $(LESSON),--lesson "$(LESSON)")

# The README's picture.
gif: .venv/development
	PYTHONPATH=. $(BIN)/python docs/make_gif.py

test: .venv/development
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.venv/runtime: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/development: .venv/runtime tests/requirements.txt
	$(BIN)/pip install -r tests/requirements.txt
	touch $@
