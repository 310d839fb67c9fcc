"""The queries behind the listings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from basketql.errors import InputError, did_you_mean
from basketql.quoting import fragment
from basketql.store import views
from basketql.store.compiler import qualified, to_sql
from basketql.store.revisions import known_revisions
from basketql.store.store import Store
from basketql.store.tables import stored_items, stored_itemset_items
from basketql.store.views import runs

Query = sa.Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Run:
    run_id: int
    min_count: int


@dataclass(frozen=True)
class Listing:
    """SQL for the same rows in three forms: as the views have them, with items as lists, and counted."""

    rows: str
    rows_with_lists: str
    count: str


class Reader:
    def __init__(self, store: Store) -> None:
        self.store = store
        revision = store.revision()
        if revision is None:
            raise InputError(f"There are no runs in {store}. Run `basketql mine` first, or check --db and --schema.")
        if revision != known_revisions()[-1]:
            raise InputError(f"The {store} was written by an older basketql. Run `basketql upgrade` on it.")

    def sql(self, query: Query) -> str:
        return to_sql(query, qualified(self.store.database.catalog, self.store.schema_name))

    def find_run(self, wanted: int | str | None) -> Run:
        """The run with this id, else the newest with this name or UUID. By default, the newest of all."""
        query = sa.select(*runs.c["run_id", "min_count", "name", "run_uuid"]).order_by(runs.c.run_id.desc())
        rows = self.store.session.run(self.sql(query))
        if not rows:
            raise InputError(f"There are no runs in {self.store}. Run `basketql mine` first.")
        by_id = [row for row in rows if wanted is None or str(row[0]) == str(wanted)]
        if found := by_id or [row for row in rows if wanted in row[2:]]:
            return Run(*found[0][:2])
        advice = did_you_mean(str(wanted), {row[2] for row in rows}) or " `basketql runs` lists them."
        raise InputError(f'There is no run "{wanted}" in {self.store}.{advice}')

    def find_items(self, run: Run, names: Sequence[str]) -> list[int]:
        if not names:
            return []
        query = sa.select(*stored_items.c["item_id", "item_key", "item"]).where(stored_items.c.run_id == run.run_id)
        items = self.store.session.run(self.sql(query))
        found = []
        for name in names:
            matches = [row for row in items if row[1] == name] or [row for row in items if row[2] == name]
            if not matches:
                raise InputError(
                    f'Run {run.run_id} has no item "{name}". It is in fewer than {run.min_count:,} baskets, '
                    f"or is spelled another way.{did_you_mean(name, (row[2] for row in items))}"
                )
            if len(matches) > 1:
                raise InputError(
                    f'Several items are called "{name}". Use a key: {", ".join(row[1] for row in matches)}.'
                )
            found.append(matches[0][0])
        return found

    def runs(self) -> Listing:
        rows = self.sql(sa.select(runs).order_by(runs.c.run_id.asc()))
        return Listing(rows, rows, self.sql(sa.select(sa.func.count()).select_from(runs)))

    def rules(
        self,
        run: Run,
        if_items: Sequence[str],
        then_items: Sequence[str],
        where: str | None,
        sort: str,
        limit: int | None,
    ) -> Listing:
        rules, member = views.rules, stored_itemset_items.c
        conditions = []
        if if_items:
            conditions.append(_antecedent_id(rules).in_(self._holding_any(run, if_items)))
        if then_items:
            within = self._holding_any(run, then_items).add_columns(sa.func.count()).group_by(member.itemset_id)
            conditions.append(sa.tuple_(_consequent_id(rules), rules.c.consequent_size).in_(within))
        order = ["lift", "support_count", "antecedent", "consequent", "rule_key"]
        sides = {"antecedent": _antecedent_id, "consequent": _consequent_id}
        return self._listing(rules, run, conditions, where, [sort, *order], limit, sides)

    def itemsets(self, run: Run, with_items: Sequence[str], where: str | None, sort: str, limit: int | None) -> Listing:
        itemsets = views.itemsets
        conditions = [itemsets.c.itemset_id.in_(self._holding_any(run, [name])) for name in with_items]
        return self._listing(
            itemsets, run, conditions, where, [sort, "support_count", "items"], limit, {"items": _itemset_id}
        )

    def _holding_any(self, run: Run, names: Sequence[str]) -> Query:
        member = stored_itemset_items.c
        return sa.select(member.itemset_id).where(
            member.run_id == run.run_id, member.item_id.in_(self.find_items(run, names))
        )

    def _listing(
        self,
        view: sa.Table,
        run: Run,
        conditions: list[Any],
        where: str | None,
        order: list[str],
        limit: int | None,
        lists: Mapping[str, Callable[[sa.FromClause], views.Column]],
    ) -> Listing:
        order = list(dict.fromkeys([_sort_column(view, order[0]), *order[1:]]))

        def in_order(rows: sa.FromClause) -> list[Any]:
            return [
                rows.c[name].asc() if isinstance(view.c[name].type, sa.String) else rows.c[name].desc()
                for name in order
            ]

        if where:
            conditions = [*conditions, sa.literal_column(fragment(where))]
        chosen = sa.select(view).where(view.c.run_id == run.run_id, *conditions)
        rows = chosen.order_by(*in_order(view)).limit(limit)

        listed = (chosen if limit is None else rows).cte("listed")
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
        if not conditions:
            count = sa.select(runs.c[f"{view.name.removesuffix('s')}_count"]).where(runs.c.run_id == run.run_id)
        return Listing(self.sql(rows), self.sql(with_lists), self.sql(count))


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
