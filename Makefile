PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run demo test browser picture bench lint format wheel

run: $(VENV)/.run
	$(BIN)/heropool

demo: $(VENV)/.run
	$(BIN)/heropool demo

# Where bytecode is not kept, each worker would compile pytest's plugins again.
test: $(VENV)/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --dist worksteal -m "not thorough"

# These two need chromium on PATH.
browser: $(VENV)/.test $(VENV)/.browser
	$(BIN)/python -m pytest tests/browser

picture: $(VENV)/.browser
	$(BIN)/python -m tests.browser.picture docs/fight.png

bench: $(VENV)/.test
	$(BIN)/python -m benchmarks

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.lint
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

wheel: $(VENV)/.lint
	rm -rf dist
	$(BIN)/python -m build --wheel

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Heropool needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[demo]'
	touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.browser: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[demo,$*]'
	touch $@
