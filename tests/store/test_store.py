import json
import shutil
from functools import partial

import duckdb
import psycopg
import pytest
import sqlalchemy as sa
from helpers import baskets_of, cli, first_revision, mine, query, write_csv, write_database
from postgres_server import run_sql
from sqlalchemy.dialects.postgresql.base import PGDialect

import basketql
from basketql.db import templates
from basketql.store import tables
from basketql.store.schema import DETAILS, known_revisions

DB = "basketql.duckdb"
CONTRACT = {
    "runs": "run_id run_uuid name finished_at basket_count min_count min_confidence itemset_count rule_count settings",
    "itemsets": "run_id itemset_id items size support_count support",
    "itemset_items": "run_id itemset_id item_key item",
    "rules": "run_id rule_id rule_key antecedent consequent antecedent_size consequent_size support_count "
    "antecedent_count consequent_count support confidence lift",
    "rule_items": "run_id rule_id side item_key item",
    "latest_rules": "name run_id rule_id rule_key antecedent consequent support confidence lift",
    "latest_itemsets": "name run_id itemset_id items size support_count support",
}


def run(baskets="abc*3 ab a", **options):
    return basketql.mine(write_csv("orders.csv", baskets_of(baskets)), min_count=1, **options)


def test_relations_have_the_documented_columns_with_plain_types_and_comments():
    run()
    columns = query(
        DB, "SELECT table_name, column_name, data_type, comment FROM duckdb_columns() WHERE schema_name = 'mining'"
    )
    for relation, names in CONTRACT.items():
        assert set(names.split()) <= {name for table, name, *_ in columns if table == relation}
    assert {kind for *_, kind, _ in columns} == {
        "INTEGER",
        "BIGINT",
        "DOUBLE",
        "VARCHAR",
        "TIMESTAMP",
        "DATE",
        "BOOLEAN",
    }
    assert [row for row in columns if not row[3]] == []


@pytest.mark.parametrize("made_by", ["the script", "the migrations", "PostgreSQL"])
def test_migrations_make_the_tables_that_the_code_declares(request, made_by):
    if made_by == "the migrations":
        first_revision(DB)
    run(**{"publish": (url := request.getfixturevalue("postgres"))} if made_by == "PostgreSQL" else {})
    ask = partial(run_sql, url) if made_by == "PostgreSQL" else partial(query, DB)
    # The database itself makes each declared table, and spells its types and defaults.
    with psycopg.connect(url, autocommit=True) if made_by == "PostgreSQL" else duckdb.connect(DB) as db:
        db.execute("CREATE SCHEMA declared")
        for table in tables.metadata.sorted_tables:
            declared = table.to_metadata(sa.MetaData(), "declared")
            db.execute(str(sa.schema.CreateTable(declared).compile(dialect=PGDialect())))
    made, declared = (
        ask(f"""
            SELECT table_name, column_name, data_type, is_nullable, column_default
            FROM information_schema.columns
            JOIN information_schema.tables USING (table_catalog, table_schema, table_name)
            WHERE table_schema = '{schema}' AND table_type = 'BASE TABLE' AND table_name <> 'alembic_version'
            ORDER BY table_name, ordinal_position""")
        for schema in ("mining", "declared")
    )
    if made_by == "PostgreSQL":
        # There, each rule also has what its itemsets say of it, and some tables a key of their own.
        joined = {"rule_id", "rule_key", "segment", "basket_count"}
        joined |= {side + part for side in ("antecedent", "consequent") for part in ("", "_size", "_count")}
        made = [row for row in made if row[1] != "row_no" and not (row[0].endswith("_rules") and row[1] in joined)]
    assert made == declared != []
    assert ask("SELECT * FROM mining.alembic_version") == [(known_revisions()[-1],)]


def test_every_detail_of_a_rule_has_the_options_that_make_it():
    assert [*tables.stored_rules.c.keys(), *(name for name in DETAILS if name != "adjusted_lift")] == list(
        tables.stored_detailed_rules.c.keys()
    )


def test_labels_are_in_code_point_order_and_agree_with_the_items():
    result = mine([["é", "Z", "a", "牛奶", "B"]] * 2 + [["é", "a"], ["é"], ["B"]])
    rows = result.db.execute("""
        SELECT any_value(items), list(item) FROM mining.itemsets JOIN mining.itemset_items USING (run_id, itemset_id)
        GROUP BY itemset_id
        UNION ALL
        SELECT any_value(if(side = 'antecedent', antecedent, consequent)), list(item)
        FROM mining.rules JOIN mining.rule_items USING (run_id, rule_id) GROUP BY rule_id, side""").fetchall()
    assert len(rows) == 31 + 2 * 180
    assert all(label == ", ".join(sorted(items)) for label, items in rows)


def test_rule_key_follows_a_rule_from_run_to_run_and_tells_like_labels_apart():
    def keys(baskets):
        listed = basketql.rules(db=mine(baskets).db)
        return {(*rule["antecedent"], "=>", *rule["consequent"]): rule["rule_key"] for rule in listed}

    first = keys([["a", "b", "a, b", "c"]])
    second = keys([["c", "b", "a"], ["z", "a"], ["a"], ["b"]])
    assert len(set(first.values())) == len(first) == 50
    assert {rule: first[rule] for rule in second if "z" not in rule} == {
        rule: second[rule] for rule in second if "z" not in rule
    }


def test_latest_views_hold_the_newest_run_of_each_name():
    ids = [run(name=name).run_id for name in ("north", "south", "north")]
    assert ids == [1, 2, 3]
    for view in ("latest_rules", "latest_itemsets"):
        assert query(DB, f"SELECT DISTINCT name, run_id FROM mining.{view} ORDER BY name") == [
            ("north", 3),
            ("south", 2),
        ]


def test_run_records_its_settings():
    run(max_length=2, where="item <> 'c'")
    settings = json.loads(query(DB, "SELECT settings FROM mining.runs")[0][0])
    assert (settings["max_length"], settings["where"], settings["item"]) == (2, "item <> 'c'", "item")


def test_run_id_is_not_reused():
    run()
    with duckdb.connect(DB) as db:
        db.execute("DELETE FROM mining.stored_runs")
    assert run().run_id == 2


@pytest.mark.parametrize(
    ("db", "schema"), [("mining.duckdb", "mining"), ("it's [1].db", 'my "results"; %s'), ("memory.duckdb", "main")]
)
def test_any_file_and_schema_name_works(db, schema):
    write_database(db, baskets_of("ab*2"))
    basketql.mine(table="lines", db=db, schema=schema)
    assert len(basketql.rules(db=db, schema=schema).to_list()) == 2
    with duckdb.connect(db) as connection:
        basketql.mine(table="lines", db=connection, schema=schema)
        assert len(basketql.rules(db=connection, schema=schema).to_list()) == 2


@pytest.mark.parametrize("command", ["mine orders.csv", "rules", "runs", "upgrade"])
def test_file_from_a_newer_release_is_refused(tmp_path, command):
    run()
    with duckdb.connect(DB) as db:
        db.execute("UPDATE mining.alembic_version SET version_num = '9999'")
    before = (tmp_path / DB).read_bytes()
    assert "newer basketql" in cli(*command.split(), status=2).stderr
    assert (tmp_path / DB).read_bytes() == before


@pytest.mark.parametrize("theirs", ["TABLE mining.rules", "VIEW mining.Runs", "TABLE mining.alembic_version"])
def test_someone_elses_tables_are_left_untouched(tmp_path, theirs):
    with duckdb.connect(DB) as db:
        db.execute(f"CREATE SCHEMA mining; CREATE {theirs} AS SELECT 'abc' AS version_num")
    before = (tmp_path / DB).read_bytes()
    for attempt in (run, basketql.upgrade):
        with pytest.raises(basketql.InputError, match="did not make"):
            attempt()
    assert (tmp_path / DB).read_bytes() == before
    assert run(schema="other").run_id == 1


def test_file_that_is_no_database_is_left_untouched(tmp_path):
    (tmp_path / DB).write_text("my notes")
    with pytest.raises(basketql.InputError, match="not a DuckDB database"):
        run()
    assert (tmp_path / DB).read_text() == "my notes"


def test_empty_file_is_taken_as_a_new_store(tmp_path):
    (tmp_path / DB).touch()
    assert run().run_id == 1


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(statements):
        folder = shutil.copytree(templates.MIGRATIONS, tmp_path / "migrations")
        newest = known_revisions()[-1]
        (folder / "versions/9000_later.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9000', '{newest}'\ndef upgrade(schema):\n    {statements}\n"
        )
        monkeypatch.setattr(templates, "MIGRATIONS", folder)

    return add


ADD_COLUMN = "op.add_column('stored_rules', sa.Column('later', sa.Integer), schema=schema)"


@pytest.mark.parametrize("upgrade", [basketql.upgrade, run])
def test_older_store_is_upgraded_with_its_rows(add_migration, upgrade):
    run()
    before = basketql.rules().to_list()
    add_migration(ADD_COLUMN)
    with pytest.raises(basketql.InputError, match="basketql upgrade"):
        basketql.rules()
    upgrade()
    assert basketql.rules(run=1).to_list() == before
    assert query(DB, "SELECT count(later) FROM mining.stored_rules") == [(0,)]


def test_failed_migration_changes_nothing(add_migration):
    run()
    before = query(DB, "SELECT * FROM mining.rules, mining.alembic_version ORDER BY ALL")
    add_migration(f"{ADD_COLUMN}; op.drop_table('missing', schema=schema)")
    with pytest.raises(basketql.UnavailableError):
        basketql.upgrade()
    assert query(DB, "SELECT * FROM mining.rules, mining.alembic_version ORDER BY ALL") == before


def test_reading_creates_no_file_and_shares_it_with_other_readers(tmp_path):
    assert "no results file" in cli("rules", status=2).stderr
    assert list(tmp_path.iterdir()) == []
    run()
    with duckdb.connect(DB, read_only=True):
        for command in ("rules", "itemsets", "runs"):
            assert cli(command).stdout


def test_locked_file_is_exit_4():
    run()
    with duckdb.connect(DB):
        assert "locked" in cli("mine", "orders.csv", "--wait", 0, status=4).stderr


@pytest.mark.parametrize("upgrade", [basketql.upgrade, run])
def test_file_of_the_first_revision_upgrades_with_every_row(upgrade):
    first_revision(DB)
    columns = query(
        DB, "SELECT table_name, list(column_name) FROM duckdb_columns() WHERE schema_name = 'mining' GROUP BY 1"
    )

    def rows():
        return {
            table: query(DB, f"SELECT COLUMNS({names}) FROM mining.{table} WHERE run_id = 1 ORDER BY ALL")
            for table, names in columns
            if "run_id" in names and "latest" not in table
        }

    before = rows()
    upgrade()
    assert rows() == before
    assert all(before.values())
    assert [row["items"] for row in basketql.itemsets(run=1, kind="closed")] == [["a"], ["a", "b"]]
