PYTHON ?= python3
BIN := .venv/bin
# The tests start hundreds of processes, and each would compile the package again if bytecode were not kept.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

.PHONY: demo test test-all test-lowest test-dbt lint generate

demo: .venv/installed
	$(BIN)/basketql mine examples/shop.csv --basket order_id --item product
	$(BIN)/basketql rules --limit 10

test: .venv/installed-for-tests
	$(PYTEST) -m "not slow"

test-all: .venv/installed-for-tests
	$(PYTEST)

# A quick part of the tests, on the lowest version of each dependency that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) tests/support/lowest_versions.py > .venv-lowest/constraints.txt
	.venv-lowest/bin/pip install --quiet --no-compile --constraint .venv-lowest/constraints.txt --editable '.[postgres,report]' \
		hypothesis openpyxl pandas polars pyarrow pytest pytest-xdist
	PYTHONDONTWRITEBYTECODE= .venv-lowest/bin/pytest --numprocesses 2 -W default tests/cli/test_cli.py tests/store/test_store.py tests/read/test_warehouses.py \
		tests/read/test_files.py -k "not spark and not retail and (not test_files or merged or formula or nested)"

# Builds the example project twice, in an environment of its own: dbt's pins conflict with those of the tests.
# The mashumaro that dbt 1.11 asks for does not import on Python 3.15.
test-dbt:
	$(PYTHON) -m venv --clear .venv-dbt
	.venv-dbt/bin/pip install --quiet --no-compile --editable . pyarrow dbt-duckdb==1.12.0 dbt-core==1.11.17
	.venv-dbt/bin/pip install --quiet --no-compile --no-deps mashumaro==3.17
	cp -r examples .venv-dbt/examples
	cd .venv-dbt/examples/dbt && for run in 1 2; do PYTHONDONTWRITEBYTECODE= ../../bin/dbt --no-version-check build || exit; done

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Rewrites sql/store/create.sql and the generated parts of docs/reference. A test fails when one is out of date.
generate: .venv/installed
	$(BIN)/python tests/support/generated.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[test,lint]'
	touch $@
