"""Puts the page together: its text, its data, its script and the chart library, in one file."""

import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from basketql.common.errors import InputError
from basketql.common.results import LEFT_OUT, NOTHING_STANDS_OUT
from basketql.common.wording import counted
from basketql.options.values import option
from basketql.store.stored_run import shareable
from basketql.use import diff
from basketql.use.report.content import Content
from basketql.use.report.packing import compressed

_ASSETS = Path(__file__).parent / "assets"
# In the order in which they need each other.
_SCRIPTS = (
    *("format", "unpack", "rules", "chance", "reading", "search", "labels", "missing", "tables", "charts", "network"),
    *("panels", "main"),
)
_OTHER_OPTIONS = (
    *("min_lift", "max_length", "max_antecedent", "max_consequent", "max_basket_size", "top", "if_", "then"),
    *("significant", "non_redundant", "min_customers", "folds", "by", "category", "where"),
)


def chart_library() -> bytes:
    """Read without importing Plotly, which is needed for this one file."""
    found = find_spec("plotly")
    if not found or not found.origin:
        raise InputError("A report needs the chart library Plotly. Install 'basketql[report]' with pip.")
    return (Path(found.origin).parent / "package_data" / "plotly.min.js").read_bytes()


def page(content: Content, library: bytes) -> tuple[str, list[dict[str, Any]]]:
    """The HTML, and what it says of each segment."""
    with ThreadPoolExecutor(1) as beside:
        packed_library = beside.submit(compressed, library)
        shown, packed = content.fitted()
    scope, previous = content.scope, content.previous
    environment = Environment(loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined)
    environment.globals.update(counted=counted, nothing_stands_out=NOTHING_STANDS_OUT)
    settings = shareable(scope.run.settings)
    html = environment.get_template("page.html").render(
        scope=scope,
        content=content,
        run=scope.facts,
        shown=shown,
        facts=_facts_of_all_baskets(scope.facts),
        options=[_as_option(name, settings[name]) for name in _OTHER_OPTIONS if settings.get(name)],
        differing=list(diff.differing_settings(previous, scope.run)) if previous else [],
        diff_command=previous
        and shlex.join(map(str, ["basketql", "diff", previous.run_id, scope.run.run_id, *scope.options])),
        style=Markup(_asset("page.css")),
        script=Markup("\n".join(_asset(f"{name}.js") for name in _SCRIPTS)),
        packed=Markup(packed),
        library=Markup(packed_library.result()),
    )
    return html, shown["segments"]


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _facts_of_all_baskets(run: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """For each card that does not follow the segment, its figure and its small print."""
    lines: dict[str, Any] = json.loads(run["line_counts"])
    left_out = [f"{lines[name]:,} {reason}" for name, reason in LEFT_OUT.items() if lines.get(name)]
    facts = {"Lines": (f"{lines['read']:,}", f"left out: {', '.join(left_out)}" if left_out else "none left out")}
    if run["first_time"]:
        days = (run["last_time"].date() - run["first_time"].date()).days + 1
        facts["Dates"] = (counted(days, "day"), f"{run['first_time']:%Y-%m-%d} to {run['last_time']:%Y-%m-%d}")
    return facts


def _as_option(name: str, value: object) -> str:
    text = ", ".join(value) if isinstance(value, list) else "" if value is True else str(value)
    return f"{option(name)[2:].replace('-', ' ')} {text}".strip()
