"""Writes shop.csv: a quarter's sales of an invented grocer, with a few patterns planted among random purchases."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

ORDERS = 2_000
STORES = ["Harbour", "Market Square", "Station"]
# Category, price, and the chance that an order holds the product for no reason.
PRODUCTS = {
    "milk": ("dairy", 1.19, 0.34),
    "yogurt": ("dairy", 0.89, 0.15),
    "butter": ("dairy", 2.49, 0.10),
    "cheddar": ("dairy", 3.29, 0.09),
    "parmesan": ("dairy", 3.99, 0.015),
    "eggs": ("dairy", 2.79, 0.16),
    "bread": ("bakery", 2.29, 0.28),
    "croissant": ("bakery", 1.10, 0.07),
    "bananas": ("produce", 1.59, 0.22),
    "apples": ("produce", 2.39, 0.14),
    "tomatoes": ("produce", 2.19, 0.12),
    "limes": ("produce", 1.49, 0.02),
    "pasta": ("pantry", 1.39, 0.11),
    "tomato sauce": ("pantry", 1.99, 0.03),
    "rice": ("pantry", 1.89, 0.07),
    "cake mix": ("pantry", 2.59, 0.04),
    "coffee": ("drinks", 5.49, 0.10),
    "tea": ("drinks", 2.49, 0.10),
    "beer": ("drinks", 5.99, 0.09),
    "gin": ("drinks", 16.90, 0.03),
    "tonic": ("drinks", 1.79, 0.02),
    "crisps": ("snacks", 1.69, 0.10),
    "chocolate": ("snacks", 1.49, 0.13),
    "diapers": ("household", 8.99, 0.07),
    "dish soap": ("household", 1.79, 0.05),
    "candles": ("household", 1.29, 0.003),
}
# An order with the first products gets the next one with this chance, in every store or in the one named.
PATTERNS = [
    ({"pasta"}, "tomato sauce", 0.60, None),
    ({"pasta", "tomato sauce"}, "parmesan", 0.55, None),
    ({"gin"}, "tonic", 0.80, None),
    ({"gin", "tonic"}, "limes", 0.50, None),
    ({"diapers"}, "beer", 0.55, None),
    ({"butter"}, "bread", 0.50, None),
    ({"cake mix"}, "candles", 0.33, None),
    ({"coffee"}, "croissant", 0.70, "Station"),
]


def basket(chance: random.Random, store: str) -> list[str]:
    products = {product for product, (_, _, share) in PRODUCTS.items() if chance.random() < share}
    for trigger, product, share, only_in in PATTERNS:
        if trigger <= products and only_in in (None, store) and chance.random() < share:
            products.add(product)
    # People buy coffee or tea, and seldom both.
    if {"coffee", "tea"} <= products and chance.random() < 0.9:
        products.remove(chance.choice(["coffee", "tea"]))
    return sorted(products) or ["milk"]


def main() -> None:
    chance = random.Random(7)
    with Path(__file__).with_name("shop.csv").open("w", encoding="utf-8", newline="") as file:
        lines = csv.writer(file, lineterminator="\n")
        lines.writerow(["order_id", "date", "store", "product", "category", "quantity", "price"])
        for number in range(ORDERS):
            day = date(2026, 10, 1) + timedelta(days=number * 92 // ORDERS)
            store = chance.choice(STORES)
            for product in basket(chance, store):
                category, price, _ = PRODUCTS[product]
                quantity = chance.choice([1, 1, 1, 1, 2, 2, 3])
                lines.writerow([10_001 + number, day, store, product, category, quantity, f"{price:.2f}"])


if __name__ == "__main__":
    main()
