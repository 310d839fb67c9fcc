"""The queries behind the listings."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb
import sqlalchemy as sa

from basketql.common.errors import InputError, did_you_mean
from basketql.db.quoting import fragment, literal
from basketql.db.session import cause
from basketql.db.templates import render
from basketql.options.settings import option
from basketql.store import views
from basketql.store.finder import Finder, Query, Run
from basketql.store.tables import DETAILS, stored_itemset_items
from basketql.store.views import runs

_FEW_ROWS = 1_000
KINDS = ("closed", "maximal", "generator")
_OPTIONS_OF_DETAIL = {
    **dict.fromkeys(("p_value", "improvement"), ("statistics", "significant", "non_redundant")),
    **dict.fromkeys(("customer_count", "top_customer_baskets"), ("customer",)),
    **dict.fromkeys(("holdout_count", "holdout_confidence", "holdout_lift", "holds"), ("holdout", "holdout_from")),
    **dict.fromkeys(("folds_found", "folds_held"), ("folds",)),
    **dict.fromkeys(("revenue", "opportunity"), ("value",)),
}


@dataclass(frozen=True)
class Listing:
    """SQL for the same rows in three forms: as the views have them, with items as lists, and counted."""

    rows: str
    rows_with_lists: str
    count: str


@dataclass(frozen=True)
class Choice:
    """Which rows to list, and in what order."""

    where: str | None
    sort: str
    limit: int | None
    segment: str | None = None


class Reader(Finder):
    def plain(self, query: Query, *order: Any, limit: int | None = None) -> Listing:
        """A listing without lists of items."""
        rows = self.sql(query.order_by(*order).limit(limit))
        return Listing(rows, rows, self.sql(sa.select(sa.func.count()).select_from(query.subquery())))

    def runs(self) -> Listing:
        return self.plain(sa.select(runs), runs.c.run_id.asc())

    def segments(self, run: Run) -> Listing:
        self.find_segment(run, "*")
        view = views.segments
        return self.plain(sa.select(view).where(view.c.run_id == run.run_id), view.c.segment.asc())

    def exclusions(self, run: Run, with_items: Sequence[str], choice: Choice) -> Listing:
        if not run.settings.get("exclusions"):
            raise InputError(f"Run {run.run_id} did not look for exclusions. Mine with --exclusions.")
        view = views.exclusions
        conditions = [view.c.run_id == run.run_id, *_users_condition(choice)]
        for name in with_items:
            keys = sa.literal_column(f"({', '.join(map(literal, self.find_keys(run, name)))})", sa.Text)
            conditions.append(view.c.item_a_key.op("IN")(keys) | view.c.item_b_key.op("IN")(keys))
        order = _order(view, [choice.sort, "lift", "expected_count", "item_a", "item_b"], ascending=("p_value", "lift"))
        return self.plain(sa.select(view).where(*conditions), *order(view), limit=choice.limit)

    def rules(self, run: Run, if_items: Sequence[str], then_items: Sequence[str], choice: Choice) -> Listing:
        rules, member = views.rules if choice.segment is None else views.segment_rules, stored_itemset_items.c
        conditions = []
        if if_items:
            conditions.append(_antecedent_id(rules).in_(self._holding_any(run, if_items)))
        if then_items:
            within = self._holding_any(run, then_items).add_columns(sa.func.count()).group_by(member.itemset_id)
            conditions.append(sa.tuple_(_consequent_id(rules), rules.c.consequent_size).in_(within))
        order = ["lift", "support_count", "antecedent", "consequent", "rule_id"]
        sides = {"antecedent": _antecedent_id, "consequent": _consequent_id}
        sort, unquoted = _sort_column(rules, choice.sort), re.sub("'[^']*'", "", choice.where or "")
        asked = [
            name for name in DETAILS if name == sort or re.search(rf"\b{name}\b(?! +is +null)", unquoted, re.IGNORECASE)
        ]
        for name in asked:
            if not any(map(run.settings.get, _OPTIONS_OF_DETAIL[name])):
                raise InputError(f"Run {run.run_id} has no {name}. Mine with {option(_OPTIONS_OF_DETAIL[name][0])}.")
        return self._listing(rules, run, conditions, choice, order, sides)

    def itemsets(self, run: Run, with_items: Sequence[str], kind: str | None, choice: Choice) -> Listing:
        itemsets = views.itemsets if choice.segment is None else views.segment_itemsets
        conditions = [itemsets.c.itemset_id.in_(self._holding_any(run, [name])) for name in with_items]
        if kind is not None:
            others = render("use/not_of_kind", schema=self.store.schema, run_id=run.run_id, kind=_known_kind(run, kind))
            conditions.append(itemsets.c.itemset_id.op("NOT IN")(sa.literal_column(f"(\n{others}\n)")))
        return self._listing(itemsets, run, conditions, choice, ["support_count", "items"], {"items": _itemset_id})

    def _holding_any(self, run: Run, names: Sequence[str]) -> Query:
        member = stored_itemset_items.c
        ids = [item_id for name in names for item_id in self.find_ids(run, name)]
        return sa.select(member.itemset_id).where(member.run_id == run.run_id, member.item_id.in_(ids))

    def _listing(
        self,
        view: sa.Table,
        run: Run,
        conditions: list[Any],
        choice: Choice,
        ties: list[str],
        lists: Mapping[str, Callable[[sa.FromClause], views.Column]],
    ) -> Listing:
        in_order = _order(view, [choice.sort, *ties, *(["segment"] if choice.segment else [])], ascending=["p_value"])
        if choice.segment is not None and self.find_segment(run, choice.segment) != "*":
            conditions = [*conditions, view.c.segment == sa.literal_column(literal(str(choice.segment)))]
        conditions = [*conditions, *_users_condition(choice)]
        chosen = sa.select(view).where(view.c.run_id == run.run_id, *conditions)
        rows = chosen.order_by(*in_order(view)).limit(choice.limit)
        if view.name.endswith("rules") and 0 < (choice.limit or 0) <= _FEW_ROWS:
            # Finding the first rules needs a few columns, and spares all the others their forty.
            with listing_errors():
                ids = [row[0] for row in self.store.session.run(self.sql(rows.with_only_columns(view.c.rule_id)))]
            first = sa.select(view).where(view.c.run_id == run.run_id, view.c.rule_id.in_(ids or [-1]))
            rows = first.order_by(*in_order(view))

        listed = (chosen if choice.limit is None else rows).cte("listed")
        member = views.itemset_items.c
        wanted = sa.union_all(*(sa.select(itemset_id(listed)) for itemset_id in lists.values()))
        labels = (
            sa.select(member.itemset_id, sa.func.list_sort(sa.func.list(member.item), "ASC").label("labels"))
            .where(member.run_id == run.run_id, member.itemset_id.in_(wanted))
            .group_by(member.itemset_id)
            .cte("labels")
        )
        columns: dict[str, Any] = dict(listed.c.items())
        joined: sa.FromClause = listed
        for name, itemset_id in lists.items():
            side = labels.alias(f"{name}_labels")
            joined = joined.join(side, side.c.itemset_id == itemset_id(listed))
            columns[name] = side.c.labels.label(name)
        with_lists = sa.select(*columns.values()).select_from(joined).order_by(*in_order(listed))
        count: Query = chosen.with_only_columns(sa.func.count(), maintain_column_froms=True)
        if not conditions and choice.segment is None:
            count = sa.select(runs.c[f"{view.name.removesuffix('s')}_count"]).where(runs.c.run_id == run.run_id)
        return Listing(self.sql(rows), self.sql(with_lists), self.sql(count))


def _users_condition(choice: Choice) -> list[Any]:
    return [sa.literal_column(fragment(choice.where))] if choice.where else []


def _order(view: sa.Table, names: Sequence[str], ascending: Sequence[str]) -> Callable[[sa.FromClause], list[Any]]:
    """Text goes from A, and numbers from the highest unless they are `ascending`."""
    names = list(dict.fromkeys([_sort_column(view, names[0]), *names[1:]]))
    rising = [name for name in names if name in ascending or isinstance(view.c[name].type, sa.String)]
    return lambda rows: [(sa.asc if name in rising else sa.desc)(rows.c[name]).nulls_last() for name in names]


def _known_kind(run: Run, kind: str) -> str:
    if kind not in KINDS:
        raise InputError(f"--kind is one of {', '.join(KINDS)}.{did_you_mean(str(kind), KINDS)}")
    if run.is_targeted:
        raise InputError(f"Run {run.run_id} is targeted, and lacks the itemsets that --kind compares with.")
    if run.is_cut_short and not run.settings.get("kinds"):
        raise InputError(
            f"--max-length cut run {run.run_id} short, so the kinds of its itemsets are unknown. Mine with --kinds."
        )
    return kind


def _antecedent_id(rules: sa.FromClause) -> views.Column:
    return rules.c.rule_id.op("//", precedence=8)(views.RULE_ID_FACTOR)


def _consequent_id(rules: sa.FromClause) -> views.Column:
    return rules.c.rule_id % views.RULE_ID_FACTOR


def _itemset_id(itemsets: sa.FromClause) -> views.Column:
    return itemsets.c.itemset_id


def _sort_column(view: sa.Table, typed: str) -> str:
    names = {name: name for name in view.c.keys() if not name.endswith(("_id", "_key"))} | {"count": "support_count"}  # noqa: SIM118
    if (name := names.get(str(typed).strip().lower())) is None:
        advice = did_you_mean(str(typed), names) or f" There are: {', '.join(names)}."
        raise InputError(f'There is no measure "{typed}" to sort {view.name} by.{advice}')
    return name


@contextmanager
def listing_errors() -> Iterator[None]:
    """The rest of a listing's SQL is ours, so what DuckDB cannot parse or evaluate is in --where."""
    try:
        yield
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
        raise InputError(f"--where cannot be evaluated: {cause(error)}") from error
