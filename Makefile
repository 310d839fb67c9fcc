PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint generate

demo: .venv/installed
	$(BIN)/basketql mine examples/shop.csv --basket order_id --item product
	$(BIN)/basketql rules --limit 10

test: .venv/installed-for-tests
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Rewrites sql/store/create.sql, docs/commands.md and docs/tables.md. A test fails when one is out of date.
generate: .venv/installed
	$(BIN)/python tests/generated.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[test,lint]'
	touch $@
