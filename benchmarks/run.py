"""Times basketql beside its peers, and each command beside its Python twin. Prints Markdown tables.

pip install '.[bench]'
python benchmarks/run.py race [--data FOLDER] [--only sparse dense]
python benchmarks/run.py commands
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import datasets
import duckdb

import basketql

COMMAND = str(Path(sys.executable).with_name("basketql"))
PEER = [sys.executable, str(Path(__file__).with_name("peers.py"))]
# Beyond these, mlxtend takes minutes and many gigabytes.
MOST_LINES_FOR_MLXTEND = 200_000
MOST_RULES_FOR_MLXTEND = 3_000_000
MORE_OPTIONS: list[dict[str, Any]] = [
    {},
    {"statistics": True},
    {"significant": True, "min_confidence": 0.5},
    {"holdout": 0.3},
    {"folds": 5},
    {"exclusions": True},
    {"by": "basket_id % 20"},
    {"customer": "basket_id // 30"},
    {"value": "1 + 0.5"},
]


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def median_seconds(job: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command: object) -> None:
    done = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")


def as_flags(options: dict[str, Any]) -> list[object]:
    flags = [("--" + name.strip("_").replace("_", "-"), value) for name, value in options.items()]
    return [word for flag in flags for word in flag if word is not True]


def select(db: Path, sql: str) -> list[Any]:
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(sql).fetchall()


def whole_job(results: Path, runs: int, *command: object) -> tuple[float, int]:
    """From a table of lines to a table of rules that has been read once. Returns the seconds and the rules."""
    answers = []

    def job() -> None:
        results.unlink(missing_ok=True)
        run(*command)
        answers.extend(
            select(results, "SELECT count(*), sum(lift), sum(length(antecedent || consequent)) FROM mining.rules")
        )

    return median_seconds(job, runs), answers[0][0]


def race(chosen: dict[str, datasets.Dataset], folder: Path, runs: int) -> None:
    header(
        "data",
        "lines",
        "rules",
        "pyfim s",
        "basketql s",
        "speed-up",
        "any consequent: rules",
        "basketql s",
        "mlxtend s",
    )
    results = folder / "results.duckdb"
    for name, dataset in chosen.items():
        source = folder / f"{name}.duckdb"
        lines, baskets = datasets.write(dataset, source)
        count, confidence = math.ceil(dataset.min_support * baskets), dataset.min_confidence
        mine = [
            COMMAND,
            "mine",
            source,
            "--table",
            "lines",
            "--db",
            results,
            "--min-count",
            count,
            "--min-confidence",
            confidence,
        ]
        ours, rules = whole_job(results, runs, *mine, "--max-consequent", 1)
        ours_any, rules_any = whole_job(results, runs, *mine)
        peers = {"pyfim-eclat": rules, "pyfim-fpgrowth": rules}
        if lines <= MOST_LINES_FOR_MLXTEND and rules_any <= MOST_RULES_FOR_MLXTEND and find_spec("mlxtend"):
            peers["mlxtend-fpgrowth"] = rules_any
        theirs = {}
        for peer, expected in peers.items():
            theirs[peer], found = whole_job(results, runs, *PEER, peer, source, results, count, confidence)
            # The peers divide rounded supports, and so lose some rules that are exactly at the minimum confidence.
            if abs(found - expected) > 0.02 * expected:
                sys.exit(f"{name}: {peer} found {found} rules, and basketql {expected}.")
        best = min(theirs["pyfim-eclat"], theirs["pyfim-fpgrowth"])
        row(
            name,
            f"{lines:,}",
            f"{rules:,}",
            best,
            ours,
            best / ours,
            f"{rules_any:,}",
            ours_any,
            theirs.get("mlxtend-fpgrowth", ""),
        )
        source.unlink()


def commands(chosen: dict[str, datasets.Dataset], folder: Path, runs: int) -> None:
    """On a store of 20 runs. The Python twins run in this process, so they pay for no start-up."""
    for name, dataset in chosen.items():
        source, db = folder / f"{name}.duckdb", folder / f"{name}-results.duckdb"
        lines, _ = datasets.write(dataset, source)
        thresholds = {"min_support": dataset.min_support, "min_confidence": dataset.min_confidence}
        mine = partial(basketql.mine, source, table="lines", db=db, **thresholds)
        times = [median_seconds(mine, 1) for _ in range(20)]
        [(rules,)] = select(db, "SELECT sum(rule_count) FROM mining.runs")
        item = basketql.rules(db=db, limit=1).to_list()[0]["antecedent"][0]
        pair = basketql.itemsets(db=db, where="size = 2", limit=1).to_list()[0]["items"]
        print(f"\n{name}: {lines:,} lines, 20 runs, {rules:,} rules.")
        print(f"Run 2 took {times[1]:.2f} s, run 20 {times[-1]:.2f} s.")

        header("command", "CLI s", "Python s")
        row("--help", median_seconds(partial(run, COMMAND, "--help"), runs), "")
        cases: list[tuple[str, list[object], dict[str, Any]]] = [
            ("rules", [], {"run": 7, "limit": 20}),
            ("rules", [], {"run": 7, "if_": item, "limit": 20}),
            ("rules", [], {"run": 7, "then": item, "output": folder / "rules.csv"}),
            *(("rules", [], {"output": folder / f"rules.{format}"}) for format in ("csv", "json", "parquet")),
            ("itemsets", [], {"with_": item, "limit": 20}),
            ("itemsets", [], {"kind": "closed", "limit": 20}),
            ("explain", [], {"if_": pair[0], "then": pair[1]}),
            ("recommend", [item], {"limit": 20}),
            ("diff", [], {"limit": 20}),
            ("report", [], {"output": folder / "report.html"}),
            ("runs", [], {}),
            ("upgrade", [], {}),
            ("profile", [source], {"table": "lines"}),
            ("load", [source], {"table": "lines", "into": "copy", "replace": True}),
            ("recommend", [source], {"table": "lines", "limit": 3}),
            *(("mine", [source], {"table": "lines", **thresholds, **more}) for more in MORE_OPTIONS),
        ]
        for command, arguments, options in cases:
            by_cli = partial(run, COMMAND, command, *arguments, *as_flags(options), "--db", db)
            by_python = partial(call_twin, command, *arguments, **options, db=db)
            label = " ".join(map(str, [command, *as_flags(options)])).replace(f"{folder}{os.sep}", "")
            row(label, median_seconds(by_cli, runs), median_seconds(by_python, runs))
        queries = {
            "top 20 of a run": "SELECT * FROM mining.rules WHERE run_id = 7 ORDER BY lift DESC LIMIT 20",
            "rules for one item": "SELECT * FROM mining.rules JOIN mining.rule_items USING (run_id, rule_id) "
            f"WHERE run_id = 7 AND item = '{item}' ORDER BY lift DESC LIMIT 1000",
        }
        for label, sql in queries.items():
            row(f"plain SQL: {label}", "", median_seconds(partial(select, db, sql), runs))


def call_twin(command: str, *arguments: object, **options: object) -> None:
    result = getattr(basketql, command)(*arguments, **options)
    if isinstance(result, basketql.Rows) and "output" not in options:
        result.head(1_000).to_list()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["race", "commands"])
    parser.add_argument("--data", type=Path, help="a folder of public files, in place of generated data")
    parser.add_argument("--only", nargs="+", help="the data sets to use")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of generated baskets")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    known = datasets.public(options.data) if options.data else datasets.generated(options.seed, options.scale)
    names = options.only or (["small", "sparse"] if options.benchmark == "commands" and not options.data else known)
    if not known or set(names) - set(known):
        parser.error(f"the data sets are: {', '.join(known) or 'none in that folder'}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        # Once off the clock, so that Python's and Jinja's bytecode is there.
        run(COMMAND, "mine", Path(__file__).parent.parent / "examples/shop.csv", "--db", f"{folder}/warm.duckdb")
        benchmark = race if options.benchmark == "race" else commands
        benchmark({name: known[name] for name in names}, Path(folder), options.runs)


if __name__ == "__main__":
    main()
