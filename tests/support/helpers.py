"""Ways to make baskets, mine them and read the results."""

import csv
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import duckdb
import hints
import pytest
from blank_store import blank_store

import basketql
from basketql.store.schema import RULE_ID_FACTOR

ROOT = Path(__file__).parent.parent.parent
SHOP = ROOT / "examples" / "shop.csv"
COMMAND = [sys.executable, "-m", "basketql"]
RULE_VALUES = ("support_count", "antecedent_count", "consequent_count", "support", "confidence", "lift")


def baskets_of(spelled):
    """`ab*2 c` is two baskets {a, b} and one {c}."""
    words = [word.partition("*") for word in spelled.split()]
    return [list(items) for items, _, times in words for _ in range(int(times or 1))]


def random_baskets(count, seed, items="abcdefgh", share=0.5):
    chance = random.Random(seed)
    return [[item for item in items if chance.random() < share] for _ in range(count)]


def lines_of(baskets):
    """An empty basket is one line without an item."""
    return [(number, item) for number, basket in enumerate(baskets) for item in basket or [None]]


def fill(connection, baskets):
    numbers, items = zip(*lines_of(baskets), strict=True)
    connection.execute(
        "CREATE OR REPLACE TABLE lines AS SELECT unnest(?::BIGINT[]) AS basket_id, unnest(?::VARCHAR[]) AS item",
        [list(numbers), list(items)],
    )
    return connection


def write_database(path, baskets):
    with duckdb.connect(path) as connection:
        fill(connection, baskets)
    return path


def write_csv(path, baskets):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("basket_id", "item"), *lines_of(baskets)])
    return path


class Result:
    """A run's summary, and its stored itemsets and rules in the naive miner's form."""

    def __init__(self, summary, db, schema="mining"):
        self.summary = summary
        self.db = db

        def rows(columns, view):
            # The views take a quarter of the time of the listings, and thousands of runs are read.
            sql = f'SELECT {columns} FROM "{schema}".{view} WHERE run_id = {summary.run_id}'
            return db.execute(sql).fetchall() if isinstance(db, duckdb.DuckDBPyConnection) else query(db, sql)

        members = defaultdict(list)
        for itemset_id, item in rows("itemset_id, item", "itemset_items"):
            members[itemset_id].append(item)
        sides = {itemset_id: frozenset(items) for itemset_id, items in members.items()}
        itemsets = rows("itemset_id, support_count", "itemsets")
        rules = rows(f"rule_id, {', '.join(RULE_VALUES)}", "rules")
        self.itemsets = {sides[itemset_id]: count for itemset_id, count in itemsets}
        self.rules = {tuple(sides[side] for side in divmod(row[0], RULE_ID_FACTOR)): row[1:] for row in rules}
        assert len(itemsets) == len(self.itemsets) == summary.itemset_count
        assert len(rules) == len(self.rules) == summary.rule_count

    def rule(self, antecedent, consequent):
        return dict(zip(RULE_VALUES, self.rules[frozenset(antecedent), frozenset(consequent)], strict=True))

    @property
    def found(self):
        return self.itemsets, self.rules


def everything(options):
    """Where a test gives no threshold, it wants every itemset and rule."""
    return {"min_confidence": 0, **({} if "min_support" in options else {"min_count": 1}), **options}


def mine(baskets, **options):
    connection = fill(blank_store(), baskets_of(baskets) if isinstance(baskets, str) else baskets)
    return Result(basketql.mine(table="lines", db=connection, **everything(options)), connection)


def mine_source(source, **options):
    db = blank_store()
    return Result(basketql.mine(source, db=db, **everything(options)), db)


def cli(*arguments, status=0, **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    if not options:
        hints.check_command(arguments, done)
    return done


def query(db, sql):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(sql).fetchall()


def engine_of(url, **options):
    import sqlalchemy as sa

    return sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool, **options)


def ask(url, *statements):
    """The rows of the last statement, in any database."""
    with engine_of(url).begin() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
        return list(map(tuple, result)) if result.returns_rows else None


def s3_files():
    import s3fs

    return s3fs.S3FileSystem(
        endpoint_url=os.environ["AWS_ENDPOINT_URL"], skip_instance_cache=True, use_listings_cache=False
    )


def first_revision(db):
    """A results file as revision 0001 wrote it, with one run of the baskets {a, b}, {a, b} and {a}."""
    with duckdb.connect(db) as connection:
        connection.execute((ROOT / "tests/store/revisions/0001.sql").read_text(encoding="utf-8"))


def write(name, content):
    """` / ` separates the lines."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content.replace(" / ", "\n") + "\n", encoding="utf-8")
    return name


def refusal(call, *arguments, kind=basketql.InputError, **options):
    with pytest.raises(kind) as raised:
        call(*arguments, **options)
    return str(raised.value)


def require(is_there, missing):
    """CI must run every test. Elsewhere, one that lacks its program or its data is skipped."""
    if not is_there:
        (pytest.fail if os.environ.get("BASKETQL_TEST_EVERYTHING") else pytest.skip)(missing)


def read_back(source, **options):
    db = duckdb.connect()
    basketql.load(source, into="lines", db=db, **options)
    found = db.execute(
        "SELECT list(item::VARCHAR) FROM lines WHERE basket_id IS NOT NULL GROUP BY basket_id"
    ).fetchall()
    return counted(filter(None, items) for (items,) in found)


def counted(baskets):
    return Counter(map(frozenset, baskets))
