import inspect
import subprocess
import sys
from dataclasses import fields
from functools import wraps
from pathlib import Path
from unittest.mock import Mock

import duckdb
import pytest
import typer
from helpers import baskets_of, fill, mine, write_csv, write_database

import basketql
from basketql.cli.app import make_app
from basketql.cli.commands import COMMANDS
from basketql.options.commands import options_of
from basketql.options.declaration import SOURCE_COMMANDS
from basketql.options.settings import Resources, Settings
from basketql.options.source import SourceOptions
from basketql.options.values import names_of

# The command line writes the rows of these itself.
LISTINGS = ("findings", "rules", "itemsets", "exclusions", "companions", "contrasts", "segments", "runs", "diff")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_a_twin_with_the_declared_names_and_defaults(command):
    parameters = inspect.signature(getattr(basketql, command)).parameters
    declared = {name: each for name, each in options_of(command).items() if name != "json"}
    assert {name: p.default for name, p in parameters.items() if name != "progress"} == {
        name: inspect.Parameter.empty if each.is_required else each.default for name, each in declared.items()
    }
    assert [name for name, p in parameters.items() if p.kind is not p.KEYWORD_ONLY] == [
        name for name, each in declared.items() if each.is_argument
    ]


@pytest.mark.parametrize("command", SOURCE_COMMANDS)
def test_keywords_have_the_types_of_their_fields(command):
    parameters = inspect.signature(getattr(basketql, command)).parameters
    types = {field.name: field.type for part in (SourceOptions, Settings, Resources) for field in fields(part)}
    shared = parameters.keys() & types.keys()
    assert {name: parameters[name].annotation for name in shared} == {name: types[name] for name in shared}


def test_keyword_of_another_function_is_not_ignored():
    with pytest.raises(TypeError, match="'by'"):
        basketql.profile([["a"]], by="store")


class CalledError(Exception):
    pass


def typed(parameter, takes):
    """Words that give an option a value that it does not have by default."""
    if parameter.param_type_name == "argument":
        return [f"{parameter.name}.csv"]
    if parameter.is_flag:
        return parameter.opts[:1]
    return [parameter.opts[0], "csv" if takes.choices else parameter.name if takes.parsed_as is str else "7"]


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "measures"])
def test_each_command_passes_every_option_on_to_its_twin(monkeypatch, name):
    command = typer.main.get_command(make_app([name])).commands[name]
    signature, received = inspect.signature(getattr(basketql, name)), {}

    def twin(*arguments, **options):
        received.update(signature.bind(*arguments, **options).arguments)
        if name not in LISTINGS:
            raise CalledError
        return Mock(notes=[], write=lambda output, format, raw: twin_of_write(output=output, format=format, raw=raw))

    def twin_of_write(**options):
        received.update(options)
        raise CalledError

    Path("config").touch()
    monkeypatch.setattr(basketql, name, wraps(getattr(basketql, name))(twin))
    context = command.make_context(
        name, [word for each in command.params for word in typed(each, command.declared[each.name].takes)]
    )
    with pytest.raises(CalledError):
        command.invoke(context)
    expected = {option: value for option, value in context.params.items() if option not in ("json", "show_sql")}
    assert {option: names_of(received.get(option)) for option in expected} == {
        option: names_of(value) for option, value in expected.items()
    }
    assert "show_sql" not in context.params or callable(received["show_sql"])


def test_rows_convert_to_arrow_pandas_and_polars():
    rows = basketql.rules(db=mine("ab*2 a").db)
    for convert in (rows.to_arrow, rows.to_pandas, rows.to_polars):
        assert [float(str(value)) for value in convert()["confidence"]] == [2 / 3, 1]
    assert rows.to_arrow()["antecedent"].to_pylist() == [["a"], ["b"]]
    assert list(rows.to_pandas(lists=False)["antecedent"]) == ["a", "b"]
    assert (len(rows), rows.total()) == (2, 2)


def test_mining_and_listing_load_neither_frames_nor_sqlalchemy():
    write_csv("orders.csv", ["ab"])
    script = """
import sys, basketql
loaded = lambda: sorted({'alembic', 'numpy', 'pandas', 'polars', 'pyarrow', 'sqlalchemy'} & set(sys.modules))
basketql.mine('orders.csv'); print(loaded()); print(len(basketql.rules().to_list()), loaded())"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n2 []\n"


def test_callers_connection_is_left_as_it_was():
    db = fill(duckdb.connect("shop.duckdb"), baskets_of("ab*2"))
    db.execute("CREATE SCHEMA other; USE other; SET threads = 1; CREATE TEMPORARY TABLE runs AS SELECT 1")

    def state():
        return db.execute("""
            SELECT name, value FROM duckdb_settings() UNION ALL SELECT database_name, path FROM duckdb_databases()
            UNION ALL SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema <> 'mining'
            ORDER BY ALL""").fetchall()

    before = state()
    basketql.mine(db, table="lines", db=db, threads=2, memory_limit="1GB")
    assert len(basketql.rules(db=db).to_list()) == 2
    assert state() == before


def test_run_joins_the_callers_open_transaction():
    db = duckdb.connect()
    db.begin()
    fill(db, baskets_of("ab*2"))
    with pytest.raises(basketql.InputError):
        basketql.mine(table="lines", db=db, where="typo = 1")
    assert basketql.mine(table="lines", db=db).rule_count == len(basketql.rules(db=db)) == 2
    db.rollback()
    assert db.execute("SELECT count(*) FROM duckdb_tables()").fetchall() == [(0,)]


def test_callers_default_order_changes_no_listing():
    db = mine("abc*2 ab").db
    before = basketql.rules(db=db).to_list()
    db.execute("SET default_order = 'desc'")
    assert basketql.rules(db=db).to_list() == before


def test_path_of_a_file_that_the_caller_has_open():
    with duckdb.connect(write_database("shop.duckdb", baskets_of("ab*2"))) as db:
        basketql.mine("shop.duckdb", table="lines", db="shop.duckdb")
        assert len(basketql.rules(db="shop.duckdb")) == 2
        assert db.execute("SELECT count(*) FROM mining.rules").fetchall() == [(2,)]


def test_read_only_connection_is_a_source_but_no_store():
    with duckdb.connect(write_database("shop.duckdb", baskets_of("ab*2")), read_only=True) as db:
        assert basketql.mine(db, table="lines").rule_count == 2
        with pytest.raises(basketql.UnavailableError, match="read-only"):
            basketql.mine(table="lines", db=db)


def test_profile_counts_baskets_items_and_pairs():
    profile = basketql.profile(fill(duckdb.connect(), baskets_of("abc*10 ab*20 a*69 abcdd")), table="lines")
    assert (profile.basket_count, profile.item_count, profile.lines.repeated) == (100, 4, 1)
    assert tuple(vars(profile.basket_sizes).values()) == (1.43, 1, 3, 3, 4, "99", 69)
    assert [(item.item, item.support_count) for item in profile.top_items] == [
        ("a", 100),
        ("b", 31),
        ("c", 11),
        ("d", 1),
    ]
    assert [tuple(vars(row).values()) for row in profile.supports] == [
        (0.5, 50, 1, 0),
        (0.2, 20, 2, 1),
        (0.1, 10, 3, 3),
        (0.05, 5, 3, 3),
    ]
