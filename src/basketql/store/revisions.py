"""Which revisions of the store this release knows, without loading Alembic."""

from pathlib import Path

MIGRATIONS = Path(__file__).parent.parent / "migrations"
VERSION_TABLE = "alembic_version"


def known_revisions() -> list[str]:
    """From the oldest. A migration's file name starts with its revision."""
    return sorted(file.name.split("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
