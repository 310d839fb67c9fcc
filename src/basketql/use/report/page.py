"""Puts the page together: its text, its data, its script and the chart library, in one file."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from basketql.common.errors import InputError
from basketql.common.results import LEFT_OUT, NOTHING_STANDS_OUT
from basketql.common.wording import counted, percent, plain
from basketql.options.values import option
from basketql.store.stored_run import shareable
from basketql.use.report.content import content
from basketql.use.report.data import ReportData

_ASSETS = Path(__file__).parent / "assets"
_MOST_RULES = 6_000
# The chart library takes half of 10 MB.
_MOST_DATA_BYTES = 4_000_000
_OTHER_OPTIONS = (
    *("min_lift", "max_length", "max_antecedent", "max_consequent", "max_basket_size", "top", "if_", "then"),
    *("significant", "non_redundant", "min_customers", "folds", "by", "category", "where"),
)


def chart_library() -> str:
    """Read without importing Plotly, which is needed for this one file."""
    found = find_spec("plotly")
    if not found or not found.origin:
        raise InputError("A report needs the chart library Plotly. Install 'basketql[report]' with pip.")
    return (Path(found.origin).parent / "package_data" / "plotly.min.js").read_text(encoding="utf-8")


def page(data: ReportData, library: str) -> tuple[str, int]:
    """The HTML, and how many pooled rules it holds."""
    most = _MOST_RULES
    rules = data.rules(most)
    changes = data.changes(rules)
    while True:
        shown = content(data, rules, changes)
        # No text of a user's can end the script element.
        packed = json.dumps(shown, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        if (size := len(packed.encode())) <= _MOST_DATA_BYTES or most <= 10:
            break
        most = max(int(min(most, len(rules)) * 0.8 * _MOST_DATA_BYTES / size), 10)
        rules = data.rules(most)
    environment = Environment(loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined)
    environment.globals.update(counted=counted, percent=percent, nothing_stands_out=NOTHING_STANDS_OUT)
    own = {name: Markup((_ASSETS / name).read_text(encoding="utf-8")) for name in ("page.css", "charts.js", "page.js")}
    html = environment.get_template("page.html").render(
        data=data,
        run=data.facts,
        facts=_facts(data),
        shown=shown,
        changes=changes,
        own=own,
        packed=Markup(packed),
        library=Markup(library),
    )
    return html, len(shown["segments"][0]["rules"])


def _facts(data: ReportData) -> dict[str, tuple[str, str]]:
    """For each card of the first screen, its figure and its small print."""
    run, settings = data.facts, shareable(data.run.settings)
    lines: dict[str, Any] = json.loads(run["line_counts"])
    left_out = [f"{lines[name]:,} {reason}" for name, reason in LEFT_OUT.items() if lines.get(name)]
    held_out = f", and {run['holdout_basket_count']:,} held out" if run["holdout_basket_count"] else ""
    others = [_as_option(name, settings[name]) for name in _OTHER_OPTIONS if settings.get(name)]
    least = f"{counted(run['min_count'], 'basket')} ({percent(min(run['min_count'] / run['basket_count'], 1))})"
    facts = {
        "Baskets": (f"{run['basket_count']:,}", f"with {counted(run['item_count'], 'distinct item')}{held_out}"),
        "Lines": (f"{lines['read']:,}", f"left out: {', '.join(left_out)}" if left_out else "none left out"),
        "Rules": (
            f"{run['rule_count']:,}",
            "; ".join([f"at least {least} and confidence {plain(run['min_confidence'])}", *others]),
        ),
    }
    if run["first_time"]:
        days = (run["last_time"].date() - run["first_time"].date()).days + 1
        facts["Dates"] = (counted(days, "day"), f"{run['first_time']:%Y-%m-%d} to {run['last_time']:%Y-%m-%d}")
    return facts


def _as_option(name: str, value: object) -> str:
    text = ", ".join(value) if isinstance(value, list) else "" if value is True else str(value)
    return f"{option(name)[2:].replace('-', ' ')} {text}".strip()
