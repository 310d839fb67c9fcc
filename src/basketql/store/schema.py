"""What this release knows of a store's tables and revisions, without loading SQLAlchemy or Alembic."""

import re
from collections.abc import Callable

from basketql.common.errors import InputError
from basketql.db import templates
from basketql.db.session import Row

RunSql = Callable[[str], list[Row]]
VERSION_TABLE = "alembic_version"
# With these two, a version table is ours and not that of another program that uses Alembic.
_OUR_TABLES = {"stored_rules", "stored_itemsets"}
# For a revision, the earlier ones that lack only what its commands can read without.
_ALSO_READABLE = {"0006": ("0002", "0003", "0004", "0005")}
_VIEWS_ADDED_IN = {
    "0004": ("findings", "latest_findings", "segment_findings", "latest_segment_findings"),
    "0005": ("companions", "latest_companions", "contrasts", "latest_contrasts"),
}
# A rule's id is made of its sides' ids, so it takes no room and is the same whenever the run is repeated.
RULE_ID_FACTOR = 100_000_000
# One conversion to text: a query for the top rules makes every rule's key.
RULE_KEY = "to_hex((CAST({} | (1::BIGINT << 62) AS HUGEINT) << 64) | {})"
_WITH_STATISTICS = ("statistics", "significant", "non_redundant")
# The columns that a rule has only with one of these options.
DETAILS = {
    **dict.fromkeys(("p_value", "improvement"), _WITH_STATISTICS),
    **dict.fromkeys(("customer_count", "top_customer_baskets"), ("customer",)),
    **dict.fromkeys(("holdout_count", "holdout_confidence", "holdout_lift", "holds"), ("holdout", "holdout_from")),
    **dict.fromkeys(("folds_found", "folds_held"), ("folds",)),
    **dict.fromkeys(("revenue", "opportunity"), ("value",)),
    **dict.fromkeys(("expected_count", "adjusted_lift"), (*_WITH_STATISTICS, "value", "folds")),
    "adjusted_p_value": _WITH_STATISTICS,
    "holdout_adjusted_lift": ("holdout", "holdout_from"),
}


def our_names(kind: str = "TABLE|VIEW") -> list[str]:
    script = (templates.SQL / "store/create.sql").read_text(encoding="utf-8")
    return re.findall(rf"CREATE (?:{kind}) \S+\.(\w+)", script)


def stored_tables() -> list[str]:
    """Those that hold the rows of runs."""
    return [name for name in our_names("TABLE") if name.startswith("stored_")]


def known_revisions() -> list[str]:
    """From the oldest. A migration's file name starts with its revision."""
    return sorted(file.name.split("_")[0] for file in (templates.MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_readable(revision: str | None) -> bool:
    """Whether the listings work on it without an upgrade."""
    newest = known_revisions()[-1]
    return revision in (newest, *_ALSO_READABLE.get(newest, ()))


def check_upgrade(revision: str | None, present: set[str], description: str) -> None:
    """An upgrade must not replace what users made under a name that was free."""
    added = [name for later, names in _VIEWS_ADDED_IN.items() if revision and revision < later for name in names]
    if taken := sorted(present.intersection(added)):
        raise InputError(
            f"The {description} cannot be upgraded, because this release needs the name {', '.join(taken)}. "
            "Nothing was changed. Rename what has that name."
        )


def read_revision(run_sql: RunSql, schema: str, present: set[str], description: str) -> str | None:
    """None where there is no store yet and one can be made. Raises where the schema is not ours to change."""
    if present >= {VERSION_TABLE, *_OUR_TABLES}:
        revision: str | None = max(run_sql(f"SELECT * FROM {schema}.{VERSION_TABLE}"), default=[None])[0]
        if revision not in known_revisions():
            raise InputError(
                f"The {description} was written by a newer basketql (revision {revision}; this release knows up to "
                f"{known_revisions()[-1]}). Upgrade basketql, or store the run elsewhere."
            )
        return revision
    if present and (taken := sorted(present.intersection(our_names()))):
        raise InputError(
            f"The {description} holds tables that basketql did not make: {', '.join(taken)}. "
            "They were left as they are. Use another --schema or database."
        )
    return None
