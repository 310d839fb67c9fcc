"""The tables and views of a copy in any SQL database. Each relation that readers know is stored as they see it."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import mssql, mysql

from basketql.publishing.target import RELATIONS, WITH_LATEST
from basketql.store import views

# Of the tables' layout. A release that changes it must bring older copies up to date.
FORMAT = 1
MYSQL = ("mysql", "mariadb")
# By default, MySQL may hold only Latin-1, and takes "Gin" for "gin".
_OPTIONS: dict[str, Any] = {
    f"{name}_{option}": value
    for name in MYSQL
    for option, value in {"engine": "InnoDB", "charset": "utf8mb4", "collate": "utf8mb4_bin"}.items()
} | {"mariadb_collate": "utf8mb4_nopad_bin"}
_TEXT = sa.Text().with_variant(mysql.LONGTEXT(), *MYSQL).with_variant(mssql.NVARCHAR(), "mssql")
_TIME = sa.DateTime().with_variant(mysql.DATETIME(fsp=6), *MYSQL).with_variant(mssql.DATETIME2, "mssql")
ROW_NO = "row_no"
# What follows run_id in a table's primary key. Elsewhere that is ROW_NO, since text may be too long for a key.
_KEYS = {
    "runs": (),
    **dict.fromkeys(("rules", "segment_rules"), ("rule_id",)),
    **dict.fromkeys(("itemsets", "segment_itemsets"), ("itemset_id",)),
    "rule_items": ("rule_id", ROW_NO),
    "itemset_items": ("itemset_id", ROW_NO),
}


class Tables:
    def __init__(self, schema: str | None) -> None:
        self.schema = schema
        self.metadata = sa.MetaData(schema=schema)
        # It is made first, and so tells that the rest is ours.
        self.state = self._table("basketql_state", ["format"], *map(_number, ("format", "last_run_id")))
        self.latest = self._table("basketql_latest", ["run_id"], _number("run_id"))
        self.stored = {name: self._stored(name) for name in RELATIONS}
        sa.Index("stored_rules_by_key", *self.stored["rules"].c["run_id", "rule_key"])
        self.views = {name: sa.schema.CreateView(query, name, schema=schema) for name, query in self._queries().items()}

    @property
    def names(self) -> set[str]:
        return {*self.views, *(table.name for table in self.metadata.tables.values())}

    def _table(self, name: str, key: list[str], *columns: sa.Column[Any]) -> sa.Table:
        return sa.Table(name, self.metadata, *columns, sa.PrimaryKeyConstraint(*key), **_OPTIONS)

    def _stored(self, name: str) -> sa.Table:
        key = ["run_id", *_KEYS.get(name, [ROW_NO])]
        columns = [sa.Column(each.name, _type(each), autoincrement=False) for each in views.metadata.tables[name].c]
        return self._table(f"stored_{name}", key, *columns, *[_number(ROW_NO)] * (ROW_NO in key))

    def _queries(self) -> dict[str, sa.Select[*tuple[Any, ...]]]:
        runs, rules = self.stored["runs"], self.stored["rules"]
        public = {name: [c for c in table.c if c.name != ROW_NO] for name, table in self.stored.items()}
        latest = self.latest.join(runs, runs.c.run_id == self.latest.c.run_id)
        history = ((rules if column.name in rules.c else runs).c[column.name] for column in views.rule_history.c)
        return {
            **{name: sa.select(*columns) for name, columns in public.items()},
            **{
                f"latest_{name}": sa.select(runs.c.name, *public[name]).select_from(
                    latest.join(self.stored[name], self.stored[name].c.run_id == runs.c.run_id)
                )
                for name in WITH_LATEST
            },
            "rule_history": sa.select(*history).join_from(runs, rules, rules.c.run_id == runs.c.run_id),
        }


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, autoincrement=False)


def _type(column: sa.Column[Any]) -> sa.types.TypeEngine[Any]:
    if isinstance(column.type, sa.String):
        return sa.String(32) if column.name == "rule_key" else _TEXT
    return _TIME if isinstance(column.type, sa.DateTime) else column.type
