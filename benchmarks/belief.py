"""Measures how far rules can be believed and acted on.

python benchmarks/belief.py chance
python benchmarks/belief.py shuffles --data FOLDER
python benchmarks/belief.py plants --data FOLDER
python benchmarks/belief.py later --data FOLDER
python benchmarks/belief.py hits --data FOLDER
"""

import argparse
import random
from itertools import combinations
from pathlib import Path
from typing import Any

import duckdb
from run import header, row
from shuffling import Baskets, planted, shuffled

import basketql

SPLIT = "2017-10-01"


def independent_baskets(seed: int, planted: int = 0) -> list[list[str]]:
    """2,000 baskets of 20 independent items. A planted x is in 5% of them, and brings its y 8 times in 10."""
    chance = random.Random(seed)
    shares = {f"i{n}": chance.uniform(0.05, 0.5) for n in range(20)}
    baskets = [[item for item, share in shares.items() if chance.random() < share] for _ in range(2_000)]
    for basket in baskets:
        for n in range(planted):
            if chance.random() < 0.05:
                basket += [f"x{n}", *[f"y{n}"] * (chance.random() < 0.8)]
            basket += [f"y{n}"] * (chance.random() < 0.02)
    return baskets


def chance() -> None:
    db = duckdb.connect()

    def mine(baskets: list[list[str]], **options: Any) -> int:
        return basketql.mine(baskets, db=db, keep=1, **options).rule_count

    plain = sorted(mine(independent_baskets(seed)) for seed in range(100))
    silent = sum(not mine(independent_baskets(seed), significant=True) for seed in range(100))
    print(f"Plain rules: {plain[0]:,} to {plain[-1]:,}. --significant finds none in {silent} of 100.")
    planted = {frozenset([f"x{n}", f"y{n}"]) for n in range(20)}
    found = []
    for seed in range(20):
        mine(independent_baskets(seed, planted=20), significant=True)
        found.append({frozenset(rule["antecedent"] + rule["consequent"]) for rule in basketql.rules(db=db)})
    fewest, others = (
        min(len(itemsets & planted) for itemsets in found),
        sum(len(itemsets - planted) for itemsets in found),
    )
    print(
        f"Of 20 planted pairs it finds at least {fewest} in each of 20 data sets, and {others} other itemsets in all."
    )


def real_baskets(data: Path) -> dict[str, tuple[Baskets, int, int]]:
    """Each with a minimum count, and how many times to shuffle it."""
    real = data / "real"
    sales, products = (f"'{real}/completejourney_{name}.parquet'" for name in ("transactions", "products"))
    categories, invoices = (
        [
            items
            for (items,) in duckdb.sql(
                f"SELECT list({item}) FROM {lines} GROUP BY {basket} ORDER BY {basket}"
            ).fetchall()
        ]
        for basket, item, lines in (
            (
                "basket_id",
                "product_category",
                f"{sales} JOIN {products} USING (product_id) WHERE product_category IS NOT NULL",
            ),
            ("InvoiceNo", "StockCode", f"'{real}/online_retail.parquet' WHERE Quantity > 0"),
        )
    )
    groceries = [line.split(",") for line in (real / "groceries.csv").read_text().splitlines()]
    return {"groceries": (groceries, 10, 20), "categories": (categories, 200, 5), "invoices": (invoices, 60, 5)}


def shuffles(data: Path) -> None:
    header(
        "data",
        "shuffles",
        "plain rules",
        "runs with a significant rule",
        "an exclusion",
        "a finding",
        "a rule that holds",
    )
    for name, (real, min_count, times) in real_baskets(data).items():
        found = []
        for seed in range(times):
            baskets, options = shuffled(real, seed), {"db": duckdb.connect(), "min_count": min_count}
            tested = basketql.mine(baskets, significant=True, exclusions=True, **options)
            plain = basketql.mine(baskets, min_confidence=0.3, max_length=4, **options)
            held = basketql.mine(baskets, min_confidence=0.3, max_length=4, holdout=0.3, **options)
            found.append((tested.rule_count, tested.exclusion_count, plain.finding_count, held.holding_count))
        row(
            name, str(times), f"{plain.rule_count:,}", *(str(sum(map(bool, runs))) for runs in zip(*found, strict=True))
        )


def plants(data: Path) -> None:
    """Ten pairs and ten triples of the data's own items are each added to one shuffled basket in a hundred."""
    header("data", "pairs found", "triples found", "rules with a bystander")
    for name, (real, min_count, _) in real_baskets(data).items():
        items = iter(random.Random(0).sample(sorted({item for basket in real for item in basket}), 50))
        groups = [frozenset(next(items) for _ in range(size)) for size in [2] * 10 + [3] * 10]
        baskets, db = planted(shuffled(real, 0), list(map(sorted, groups)), len(real) // 100, 0), duckdb.connect()
        basketql.mine(baskets, db=db, min_count=min_count, significant=True)
        found = [frozenset(map(str.strip, rule["antecedent"] + rule["consequent"])) for rule in basketql.rules(db=db)]
        groups = [frozenset(map(str.strip, group)) for group in groups]
        # A triple of rare items adds nothing to its pairs, which are then all that is significant.
        whole = [all(frozenset(pair) in found for pair in combinations(group, 2)) for group in groups]
        others = sum(not any(itemset <= group for group in groups) for itemset in found)
        row(name, f"{sum(whole[:10])} of 10", f"{sum(whole[10:])} of 10", str(others))


def journey(data: Path) -> dict[str, dict[str, Any]]:
    catalog = {"catalog": data / "real/completejourney_products.parquet", "item": "product_category"}
    return {"products": {"item": "product_id", "min_count": 10}, "categories": {**catalog, "min_count": 200}}


def later(data: Path) -> None:
    """A rule is still sold if each of its items is in five of the later baskets."""
    header("items", "options", "rules", "`holds`", "still sold", "of those, above their expected count again")
    file, clock = data / "real/completejourney_transactions.parquet", {"time": "transaction_timestamp"}
    kinds: dict[str, dict[str, Any]] = {"`--significant`": {}, "and `--customer`": {"customer": "household_id"}}
    for items, options in journey(data).items():
        source = {name: value for name, value in options.items() if name != "min_count"}
        db = duckdb.connect()
        basketql.mine(file, db=db, since=SPLIT, min_count=5, max_length=1, **clock, **source)
        sold = {row["items"][0] for row in basketql.itemsets(db=db)}
        for kind, more in kinds.items():
            run = basketql.mine(file, db=db, holdout_from=SPLIT, significant=True, **clock, **options, **more)
            rules = [rule for rule in basketql.rules(db=db) if sold.issuperset(rule["antecedent"] + rule["consequent"])]
            again = sum((rule["holdout_adjusted_lift"] or 0) > 1 for rule in rules)
            holding = f"{(run.holding_count or 0) / run.rule_count:.1%}"
            row(items, kind, f"{run.rule_count:,}", holding, f"{len(rules):,}", f"{again / len(rules):.1%}")


def hits(data: Path) -> None:
    """One item of each later basket of two or more is hidden. A hit is finding it among five suggestions."""
    header("items", "baskets", "best sellers", "rules", "baskets with a rule", "rules, then best sellers")
    for items, options in journey(data).items():
        db = duckdb.connect()
        db.execute(f"""
            CREATE TABLE lines AS
            SELECT DISTINCT basket_id, {options["item"]}::VARCHAR AS item,
                transaction_timestamp >= '{SPLIT}' AS is_later
            FROM '{data}/real/completejourney_transactions.parquet'
            JOIN '{data}/real/completejourney_products.parquet' USING (product_id) WHERE item IS NOT NULL;
            CREATE TABLE hidden AS SELECT basket_id, arg_min(item, md5(basket_id || item)) AS item
            FROM lines WHERE is_later GROUP BY ALL HAVING count(*) > 1;
            CREATE TABLE seen AS FROM lines SEMI JOIN hidden USING (basket_id) ANTI JOIN hidden USING (basket_id, item);
            CREATE TABLE best AS SELECT item, count(*) AS score FROM lines WHERE NOT is_later
            GROUP BY ALL ORDER BY score DESC LIMIT 200""")
        thresholds = {"min_count": options["min_count"], "min_confidence": 0.02, "max_consequent": 1, "max_length": 3}
        basketql.mine(table="lines", where="NOT is_later", db=db, **thresholds)
        basketql.recommend(table="seen", db=db)
        popular = """SELECT basket_id::VARCHAR, item, score
            FROM (SELECT basket_id FROM hidden) CROSS JOIN best ANTI JOIN seen USING (basket_id, item)"""
        ruled = "SELECT basket_id, item, 1e9 - rank AS score FROM mining.recommendations"
        rates = []
        for offers in (popular, ruled, f"{popular} UNION ALL {ruled}"):
            [(rate, baskets)] = db.execute(f"""
                SELECT count(offer.item) / count(*), count(*) FROM hidden LEFT JOIN (
                    SELECT id, item FROM ({offers}) AS offers (id, item, score) GROUP BY id, item
                    QUALIFY row_number() OVER (PARTITION BY id ORDER BY max(score) DESC, item) <= 5
                ) AS offer ON id = basket_id::VARCHAR AND offer.item = hidden.item""").fetchall()
            rates.append(f"{rate:.1%}")
        [(served,)] = db.execute("SELECT count(DISTINCT basket_id) FROM mining.recommendations").fetchall()
        row(items, f"{baskets:,}", *rates[:2], f"{served / baskets:.0%}", rates[2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["chance", "shuffles", "plants", "later", "hits"])
    parser.add_argument("--data", type=Path, help="the folder of public files")
    chosen = parser.parse_args()
    if chosen.benchmark == "chance":
        chance()
    elif chosen.data:
        {"shuffles": shuffles, "plants": plants, "later": later, "hits": hits}[chosen.benchmark](chosen.data)
    else:
        parser.error("this benchmark needs --data")
