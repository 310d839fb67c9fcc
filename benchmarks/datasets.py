"""Tables of order lines to time: generated from a seed, or read from a folder of public files."""

from pathlib import Path
from typing import NamedTuple

import duckdb


class Dataset(NamedTuple):
    select: str
    min_support: float
    min_confidence: float = 0.5


def uniform(*keys: str) -> str:
    """SQL for a number from 0 to 1 that depends on its keys alone."""
    mixed = " + ".join(f"hash({key}, {place}) // 8" for place, key in enumerate(keys))
    return f"(hash({mixed}) / 18446744073709551616.0)"


def shop(baskets: int, items: int, seed: int, size: int = 7) -> str:
    """Skewed basket sizes and item popularity, and in every third basket most of one of 500 recipes."""
    return f"""
        SELECT basket_id, floor(pow({items}, {uniform("basket_id", "line", str(seed))} * 0.6 + 0.4))::INTEGER AS item
        FROM (SELECT range AS basket_id,
                     unnest(range(1 + (-{size} * ln({uniform("range", str(seed))}))::INTEGER)) AS line
              FROM range({baskets}))
        UNION ALL
        SELECT basket_id, floor(pow({items}, {uniform("recipe", "line", str(seed + 1))} * 0.6 + 0.4))::INTEGER
        FROM (SELECT range AS basket_id, hash(range) % 500 AS recipe, unnest(range(3 + recipe::INTEGER % 6)) AS line
              FROM range(0, {baskets}, 3))
        WHERE {uniform("basket_id", "line", str(seed + 2))} < 0.8
        ORDER BY basket_id"""


def survey(people: int, seed: int) -> str:
    """Dense data: everyone answers 24 questions, and most give the usual answer."""
    return f"""
        SELECT person AS basket_id,
               'q' || question || '=' || ({uniform("person", "question", str(seed))} < 0.55 + question / 60) AS item
        FROM range({people}) AS p(person), range(24) AS q(question)
        ORDER BY basket_id"""


def generated(seed: int, scale: float) -> dict[str, Dataset]:
    def scaled(baskets: int) -> int:
        return round(baskets * scale)

    sparse = shop(scaled(500_000), 20_000, seed)
    long_ids = "md5(basket_id::VARCHAR) || '-till-receipt' AS basket_id, 'SKU-' || md5(item::VARCHAR) AS item"
    return {
        "small": Dataset(shop(10_000, 200, seed), 0.002),
        "sparse": Dataset(sparse, 0.0001),
        "shuffled": Dataset(f"SELECT * FROM ({sparse}) ORDER BY hash(basket_id * 100003 + item)", 0.0001),
        "long-ids": Dataset(f"SELECT {long_ids} FROM ({sparse})", 0.0001),
        "few-items": Dataset(shop(scaled(500_000), 300, seed), 0.0003),
        "dense": Dataset(survey(scaled(50_000), seed), 0.2, 0.9),
        "menu": Dataset(shop(scaled(2_000_000), 50, seed, size=1), 0.0001),
        "wholesale": Dataset(shop(scaled(20_000), 2_000, seed, size=300), 0.35),
        "long-baskets": Dataset(shop(scaled(100_000), 3_000, seed, size=50), 0.01),
        "marketplace": Dataset(shop(scaled(2_000_000), 100_000, seed, size=2), 0.00002),
    }


def public(folder: Path) -> dict[str, Dataset]:
    """The files that are there of arules' groceries and adult, the FIMI collection and UCI's Online Retail."""

    def basket_per_row(separator: str) -> str:
        return f"""
            SELECT basket_id, unnest(string_split(trim(row), '{separator}')) AS item
            FROM (SELECT row_number() OVER () AS basket_id, row
                  FROM read_csv(FILE, columns = {{row: TEXT}}, header = false, delim = '\\t', quote = ''))"""

    known = {
        "groceries.csv": Dataset(basket_per_row(","), 0.0005),
        "adult.csv.gz": Dataset(basket_per_row(","), 0.005, 0.6),
        "retail.dat.gz": Dataset(basket_per_row(" "), 0.00015),
        "T10I4D100K.dat.gz": Dataset(basket_per_row(" "), 0.00015),
        "chess.dat.gz": Dataset(basket_per_row(" "), 0.7, 0.9),
        "mushroom.dat.gz": Dataset(basket_per_row(" "), 0.15, 0.9),
        "online_retail.parquet": Dataset("SELECT InvoiceNo AS basket_id, StockCode AS item FROM FILE", 0.003),
    }
    return {
        name.split(".")[0]: dataset._replace(select=dataset.select.replace("FILE", f"'{quoted}'"))
        for name, dataset in known.items()
        for quoted in (str(file).replace("'", "''") for file in folder.rglob(name))
    }


def write(dataset: Dataset, file: Path) -> tuple[int, int]:
    """Make the table `lines` in a DuckDB file. Returns its numbers of lines and baskets."""
    with duckdb.connect(file) as db:
        db.execute(f"CREATE TABLE lines AS {dataset.select}")
        [counts] = db.execute("SELECT count(*), count(DISTINCT basket_id) FROM lines").fetchall()
    return counts
