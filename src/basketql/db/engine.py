"""What runs named SELECTs into scratch tables. Lines and baskets are in a run's engine, and all else in its DuckDB."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from basketql.db.dialects import Dialect
from basketql.db.session import Row
from basketql.db.templates import has_template, render
lazy from basketql.db.duckdb_engine import DuckDBEngine

Values = Mapping[str, object]


class Table(NamedTuple):
    """A scratch table. In a template it stands for itself, with its row numbers if it has been `numbered`."""

    name: str
    rows: int
    numbering: str = ""

    def numbered(self, column: str, start: int = 0, type_name: str = "INTEGER") -> Table:
        # Unlike row_number(), DuckDB's rowid leaves the statement that filled the table free to use all threads.
        return self._replace(numbering=f"(rowid + {start})::{type_name} AS {column}")

    def slice(self, start: int, rows: int) -> str:
        return f"(SELECT {self.numbering}, * FROM {self.name} WHERE rowid >= {start} AND rowid < {start + rows})"

    def __str__(self) -> str:
        return f"(SELECT {self.numbering}, * FROM {self.name})" if self.numbering else self.name


# SQL that can stand after FROM.
Rowset = Table | str


def where(rows: object, condition: str) -> str:
    return f"(SELECT * FROM {rows} WHERE {condition})" if condition else str(rows)


def numbered_batches(count: int) -> list[dict[str, object]]:
    return [{"batch": batch, "batches": count} for batch in range(count)]


class UniqueNames:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._lock = Lock()

    def next(self, name: str) -> str:
        with self._lock:
            self._uses[name] += 1
            return name if self._uses[name] == 1 else f"{name}_v{self._uses[name]}"


class Engine(ABC):
    """A statement reads only its own engine's tables. Rows cross by `send` and `gather`."""

    dialect: Dialect
    local: DuckDBEngine

    def __init__(self) -> None:
        self._names = UniqueNames()
        self._tables: list[str] = []

    @abstractmethod
    def run(self, sql: str) -> list[Row]: ...

    @abstractmethod
    def columns(self, relation: str) -> dict[str, str]:
        """The names of the columns, and their types as DuckDB calls them."""

    @abstractmethod
    def send(self, rows: Rowset) -> Rowset:
        """Rows of `local`, for a statement of this engine."""

    @abstractmethod
    def gather(self, template: str, /, **values: object) -> Rowset:
        """The rows of a template that runs in this engine, for one statement of `local`."""

    @abstractmethod
    def batches_for(self, size_in_bytes: int) -> int:
        """How many statements it takes to build lists of this size."""

    def has_group_too_large(self, rows: str, row_count: int, key: str) -> bool:
        """Whether one value of `key` has too many rows for a list."""
        return False

    @abstractmethod
    def _create(self, name: str, select: str) -> Table: ...

    @abstractmethod
    def _drop(self, names: list[str]) -> None: ...

    def render(self, template: str, /, **values: object) -> str:
        own = f"{template}.{self.dialect.name}"
        return render(own if has_template(own) else template, dialect=self.dialect, **values)

    def relation(self, template: str, /, **values: object) -> str:
        return f"(\n{self.render(template, **values)}\n)"

    def rows(self, template: str, /, **values: object) -> list[Row]:
        return self.run(self.render(template, **values))

    def row(self, template: str, /, **values: object) -> Row:
        [only] = self.rows(template, **values)
        return only

    def count(self, rows: object, condition: str = "", most: int = 0) -> int:
        return int(self.row("db/count", relation=rows, condition=condition, most=most)[0])

    def create(self, name: str, template: str, /, **values: object) -> Table:
        return self._new_table(name, self.render(template, **values))

    def copy(self, name: str, rows: object) -> Table:
        return self._new_table(name, f"SELECT * FROM {rows}")

    def _new_table(self, name: str, select: str) -> Table:
        table = self._create(self._names.next(name), select)
        self._tables.append(table.name)
        return table

    def create_in_batches(
        self, name: str, template: str, batches: Iterable[Values], /, **values: object
    ) -> Iterator[Table]:
        """Fill a table by running a template with each batch's own values, and show it after each batch."""
        table = None
        for batch in batches:
            select = self.render(template, **{**values, **batch})
            if table is None:
                table = self._new_table(name, select)
            else:
                [(added,)] = self.run(f"INSERT INTO {table.name}\n{select}")
                table = table._replace(rows=table.rows + added)
            yield table

    def drop(self, *tables: Table) -> None:
        self._drop([table.name for table in tables])

    @contextmanager
    def dropping_tables(self) -> Iterator[list[Rowset]]:
        """The tables that the block makes, here or in `local`, are dropped after it, but for those in the list."""
        starts = {engine: len(engine._tables) for engine in (self, self.local)}
        kept: list[Rowset] = []
        yield kept
        names = [table.name for table in kept if isinstance(table, Table)]
        for engine, start in starts.items():
            made = engine._tables[start:]
            if unwanted := [name for name in made if name not in names]:
                engine._drop(unwanted)
            engine._tables[start:] = [name for name in made if name in names]
