"""Turns the templates in sql/ into statements."""

from importlib import import_module
from pathlib import Path
from threading import Thread

lazy from basketql.db.jinja import environment

_PACKAGE = Path(__file__).parent.parent
# sql/ and migrations/ are at the top of a checkout, and inside the package in a wheel.
IS_CHECKOUT = not (_PACKAGE / "sql").is_dir()
SQL, MIGRATIONS = ((_PACKAGE.parent.parent if IS_CHECKOUT else _PACKAGE) / name for name in ("sql", "migrations"))


def render(template: str, /, **values: object) -> str:
    """The statement that sql/`template`.sql makes of `values`."""
    return environment.get_template(f"{template}.sql").render(values).strip()


def relation(template: str, /, **values: object) -> str:
    """The same, in brackets, to select from."""
    return f"(\n{render(template, **values)}\n)"


def has_template(template: str) -> bool:
    return (SQL / f"{template}.sql").exists()


def load_in_background() -> None:
    """Jinja takes about as long to import as DuckDB takes to start, and DuckDB lets other threads run meanwhile."""
    Thread(target=import_module, args=["basketql.db.jinja"]).start()
