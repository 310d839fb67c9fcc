"""Measures how far rules can be believed and acted on.

python benchmarks/belief.py chance
python benchmarks/belief.py later --data FOLDER
python benchmarks/belief.py hits --data FOLDER
"""

import argparse
import random
from pathlib import Path
from typing import Any

import duckdb
from run import header, row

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


def journey(data: Path) -> dict[str, dict[str, Any]]:
    catalog = {"catalog": data / "real/completejourney_products.parquet", "item": "product_category"}
    return {"products": {"item": "product_id", "min_count": 10}, "categories": {**catalog, "min_count": 200}}


def later(data: Path) -> None:
    header("items", "rules", "stored", "hold", "lift above 1 again")
    split = {"time": "transaction_timestamp", "holdout_from": SPLIT, "max_consequent": 1, "min_confidence": 0.5}
    kinds = {"all": {}, "significant": {"significant": True}}
    kinds["significant, 5 customers"] = {"significant": True, "customer": "household_id", "min_customers": 5}  # type: ignore[dict-item]
    for items, options in journey(data).items():
        for kind, more in kinds.items():
            db = duckdb.connect()
            run = basketql.mine(data / "real/completejourney_transactions.parquet", db=db, **split, **options, **more)
            again = len(basketql.rules(db=db, where="holdout_lift > 1"))
            row(
                items,
                kind,
                f"{run.rule_count:,}",
                *(f"{n / run.rule_count:.1%}" for n in (run.holding_count or 0, again)),
            )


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
    parser.add_argument("benchmark", choices=["chance", "later", "hits"])
    parser.add_argument("--data", type=Path, help="the folder of public files")
    chosen = parser.parse_args()
    if chosen.benchmark == "chance":
        chance()
    elif chosen.data:
        {"later": later, "hits": hits}[chosen.benchmark](chosen.data)
    else:
        parser.error("this benchmark needs --data")
