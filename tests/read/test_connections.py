"""A SQLAlchemy engine or connection as the source, which its owner goes on to use."""

import adbc_driver_sqlite.dbapi
import pytest
import sqlalchemy as sa
from helpers import ask, engine_of, mine_source, refusal
from naive import naive_mine
from sqlalchemy.engine.default import DefaultDialect

ROWS = "(1, 'a', '2026-01-01'), (1, 'b', '2026-01-01'), (2, 'a', '2026-01-02')"
TABLE = ("CREATE TABLE sales (tid INT, sku TEXT, sold DATE)", f"INSERT INTO sales VALUES {ROWS}")
ZONES = {"postgresql": "SHOW TimeZone", "mariadb": "SELECT @@time_zone", "sqlite": "SELECT 1"}


@pytest.fixture(params=["postgres", "postgresql", "mariadb", "sqlite"])
def url(request):
    """The second is PostgreSQL through a driver that has no COPY of ours."""
    if request.param == "sqlite":
        url = "sqlite:///shop.sqlite"
    elif request.param == "mariadb":
        url = request.getfixturevalue("mariadb")
    else:
        url = request.getfixturevalue("postgres")
        ask(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET TimeZone = 'Asia/Tokyo'")
    ask(url, *TABLE)
    return url.replace("postgresql:", "postgresql+pg8000:") if request.param == "postgresql" else url


@pytest.mark.parametrize("options", [{}, {"isolation_level": "AUTOCOMMIT"}])
def test_engines_one_connection_is_left_as_it_was(url, options):
    engine = sa.create_engine(engine_of(url).url, poolclass=sa.StaticPool, **options)

    def zone():
        with engine.connect() as connection:
            return connection.exec_driver_sql(ZONES[engine.dialect.name]).scalar()

    before = zone()
    result = mine_source(engine, table="sales", time="sold", last="1d")
    assert (result.found, "hunter2" in result.summary.source, zone()) == (naive_mine([["a"]]), False, before)
    with engine.begin() as connection:
        assert connection.exec_driver_sql("DELETE FROM sales").rowcount == 3
    engine.dispose()


def test_callers_transaction_is_read_and_survives_a_failure(url):
    with engine_of(url).connect() as connection:
        connection.exec_driver_sql("INSERT INTO sales VALUES (3, 'c', '2026-01-03')")
        assert mine_source(connection, table="sales").found == naive_mine([["a", "b"], ["a"], ["c"]])
        connection.exec_driver_sql("CREATE TEMPORARY TABLE own AS SELECT * FROM sales WHERE tid = 3")
        assert mine_source(connection, table="own").found == naive_mine([["c"]])
        assert "nothing" in refusal(mine_source, connection, table="sales", where="nothing = 1")
        if connection.dialect.name == "postgresql":
            assert "division by zero" in refusal(mine_source, connection, table="sales", where="1 / (tid - 2) = 1")
        connection.exec_driver_sql("INSERT INTO sales VALUES (4, 'd', '2026-01-04')")
        assert ask(url, "SELECT count(*) FROM sales") == [(3,)]
        connection.commit()
    assert ask(url, "SELECT count(*) FROM sales") == [(5,)]


def test_table_name_may_have_three_parts(postgres):
    ask(postgres, *TABLE)
    database = postgres.rpartition("/")[2]
    for name in (f"{database}.public.sales", f'"{database}"."public"."sales"'):
        assert mine_source(postgres, table=name).summary.basket_count == 2
    assert "cross-database" in refusal(mine_source, postgres, table="other.public.sales")


class ArrowDialect(DefaultDialect):
    """ADBC's driver for SQLite stands for those whose cursors give Arrow."""

    name = "arrow"
    driver = "adbc"
    supports_statement_cache = True

    @classmethod
    def import_dbapi(cls):
        return adbc_driver_sqlite.dbapi


def test_arrow_results_of_a_driver_are_used():
    sa.dialects.registry.register("arrow", __name__, "ArrowDialect")
    ask("sqlite:///shop.sqlite", *TABLE)
    statements = []
    engine = sa.create_engine("arrow://", creator=lambda: adbc_driver_sqlite.dbapi.connect("shop.sqlite"))
    result = mine_source(
        engine, query="SELECT * FROM sales", time="sold", until="2026-01-01", show_sql=statements.append
    )
    assert result.found == naive_mine([["a", "b"]])
    assert [any(reader in sql for sql in statements) for reader in ("read_parquet", "read_json")] == [True, False]
    assert "no rows" in refusal(mine_source, engine, query="SELECT * FROM sales WHERE 0")
    engine.dispose()
