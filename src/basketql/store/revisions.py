"""Which revisions of the store this release knows, without loading Alembic."""

from basketql.db import templates

VERSION_TABLE = "alembic_version"
# For a revision, the latest one that has the same tables.
_SAME_TABLES = {"0002": "0003"}


def known_revisions() -> list[str]:
    """From the oldest. A migration's file name starts with its revision."""
    return sorted(file.name.split("_")[0] for file in (templates.MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_readable(revision: str) -> bool:
    """Whether the listings work on it without an upgrade."""
    return known_revisions()[-1] in (revision, _SAME_TABLES.get(revision))
