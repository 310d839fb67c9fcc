"""Turns the templates in sql/ into statements."""

from importlib import import_module
from pathlib import Path
from threading import Thread


def render(template: str, /, **values: object) -> str:
    """The statement that sql/`template`.sql makes of `values`."""
    from basketql.db.jinja import environment

    return environment.get_template(f"{template}.sql").render(values).strip()


def relation(template: str, /, **values: object) -> str:
    """The same, in brackets, to select from."""
    return f"(\n{render(template, **values)}\n)"


def has_template(template: str) -> bool:
    return (Path(__file__).parent.parent / "sql" / f"{template}.sql").exists()


def load_in_background() -> None:
    """Jinja takes about as long to import as DuckDB takes to start, and DuckDB lets other threads run meanwhile."""
    Thread(target=import_module, args=["basketql.db.jinja"]).start()
