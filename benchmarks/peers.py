"""A peer doing basketql's job: `peers.py PEER LINES RESULTS MIN_COUNT MIN_CONFIDENCE`."""

import gc
import sys
from typing import Any

import duckdb

Baskets = list[list[Any]]


def pyfim(algorithm: str, baskets: Baskets, min_count: int, min_confidence: float) -> list[Any]:
    """One item on the right: pyfim makes no other rules."""
    import fim

    options = {"supp": -min_count, "conf": 100 * min_confidence, "zmin": 2, "mode": "o", "report": "scl"}
    rules = getattr(fim, algorithm)(baskets, target="r", **options)
    return [
        [rule[1] for rule in rules],
        [(rule[0],) for rule in rules],
        *([rule[i] for rule in rules] for i in (2, 3, 4)),
    ]


def mlxtend(algorithm: str, baskets: Baskets, min_count: int, min_confidence: float) -> list[Any]:
    """Consequents of any size."""
    import pandas
    from mlxtend import frequent_patterns, preprocessing

    encoder = preprocessing.TransactionEncoder()
    matrix = pandas.DataFrame(encoder.fit_transform(baskets), columns=list(map(str, encoder.columns_)))
    itemsets = getattr(frequent_patterns, algorithm)(matrix, (min_count - 0.5) / len(baskets), use_colnames=True)
    rules = frequent_patterns.association_rules(itemsets, len(baskets), min_threshold=min_confidence)
    sides = ([list(side) for side in rules[name]] for name in ("antecedents", "consequents"))
    return [*sides, *(rules[name].to_numpy() for name in ("support", "confidence", "lift"))]


class HidePandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def main(peer: str, lines: str, results: str, min_count: str, min_confidence: str) -> None:
    gc.disable()
    library, algorithm = peer.split("-")
    if library == "pyfim":
        # pyarrow would load pandas if it could, and that is not the peer's time.
        sys.meta_path.insert(0, HidePandas())
    import pyarrow

    with duckdb.connect(lines, read_only=True) as source:
        baskets = [items for (items,) in source.execute("SELECT list(item) FROM lines GROUP BY basket_id").fetchall()]
    columns = {"pyfim": pyfim, "mlxtend": mlxtend}[library](algorithm, baskets, int(min_count), float(min_confidence))
    with duckdb.connect(results) as db:
        db.register("rules", pyarrow.table(columns, names=["a", "c", "support", "confidence", "lift"]))
        db.execute("""
            CREATE SCHEMA mining;
            CREATE TABLE mining.rules AS
            SELECT array_to_string(list_sort(a), ', ') AS antecedent, array_to_string(list_sort(c), ', ') AS consequent,
                   support, confidence, lift
            FROM temp.rules""")


if __name__ == "__main__":
    main(*sys.argv[1:])
