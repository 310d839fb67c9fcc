"""The page never answers as if it held more than it does, and its script says what Python would."""

import random
import re
import shlex
from pathlib import Path

import duckdb
import pytest
from browsing import as_rules, downloaded, in_both_browsers, stored
from helpers import SHOP, baskets_of, cli

import basketql
from basketql.common import wording
from basketql.use.report import content


@pytest.fixture(scope="module")
def stores(public_data, tmp_path_factory):
    """Complete Journey by store: 119,000 rules."""
    db, real = tmp_path_factory.mktemp("stores") / "stores.duckdb", public_data / "real"
    options = {"item": "product_category", "by": "store_id", "customer": "household_id", "value": "sales_value"}
    options |= {"holdout": 0.3, "min_support": 0.01, "min_count": 20, "max_length": 3}
    catalog = real / "completejourney_products.parquet"
    return basketql.mine(real / "completejourney_transactions.parquet", catalog=catalog, db=db, **options)


def some_segments(run, seed):
    return random.Random(seed).sample(
        [row["segment"] for row in basketql.segments(run=run) if row["rule_count"] > 300], 2
    )


def shown_first(page, table):
    return page.locator(f"#{table} tbody td.text").evaluate_all(
        "cells => cells.map((cell) => [...cell.children].map((x) => x.title || x.textContent).join(', '))"
    )


@pytest.mark.xdist_group("stores")
@in_both_browsers
def test_page_has_every_rule_of_every_store(open_report, stores):
    page, chance = open_report(run=stores), random.Random(1)
    assert Path("report.html").stat().st_size < 10e6
    for segment in some_segments(stores, 1):
        page.fill("#search", "")
        page.select_option("#segment", label=segment)
        chosen = {"run": stores, "segment": segment}
        rules = stored(**chosen)
        assert downloaded(page) == rules
        assert page.inner_text("#rules-figure") == f"{len(rules):,}"
        assert page.inner_text("#holding").startswith(
            f"{len(basketql.rules(where='holds', **chosen)):,} of {len(rules):,}"
        )
        # The page has five digits of each amount.
        money = {
            ", ".join([*row["antecedent"], "⇒", *row["consequent"]]): row["opportunity"]
            for row in basketql.rules(**chosen)
        }
        assert [money[rule] for rule in shown_first(page, "money")] == pytest.approx(
            sorted(money.values())[:-8:-1], 1e-4
        )
        item = chance.choice(chance.choice(basketql.rules(**chosen).to_list())["antecedent"])
        page.fill("#search", item.lower())
        assert downloaded(page) == stored(item, **chosen)
    assert page.locator(".missing:not([hidden])").count() == 0


@pytest.mark.xdist_group("stores")
def test_page_without_room_keeps_the_best_and_says_what_is_missing(open_report, stores, monkeypatch):
    monkeypatch.setattr(content, "MOST_RULES", 50_000)
    page, chance = open_report(run=stores), random.Random(2)
    for segment in some_segments(stores, 2):
        page.select_option("#segment", label=segment)
        chosen = {"run": stores, "segment": segment}
        for item in (None, *chance.choice(basketql.rules(**chosen).to_list())["consequent"][:1]):
            page.fill("#search", item or "")
            for ranking in ("count", "confidence", "customer_count", "opportunity", "lift"):
                page.click(f"#sort-{ranking}")
                most = 1 if item else 10
                assert downloaded(page)[:most] == stored(item, sort=ranking, **chosen)[:most], (segment, item, ranking)
            missing = len(stored(item, **chosen)) - len(downloaded(page))
            notes = page.locator(".missing.of-rules summary").all_text_contents()
            assert notes == [f"{missing:,} more rules for this filter did not fit on the page."] * 6
    page.fill("#search", "an, ea")
    page.locator("#confidence").fill("20")
    assert page.locator(".missing summary").first.inner_text().startswith("Up to ")
    listed = as_rules(cli(*shlex.split(page.locator(".missing code").first.text_content())[1:]).stdout)
    assert set() < set(downloaded(page)) < set(listed) < set(stored(**chosen))
    assert "partial" in page.inner_text("#download")


def test_page_for_one_store_and_product(open_report):
    for min_count in (50, 10):
        basketql.mine(SHOP, by="store", min_count=min_count)
    page = open_report(segment="Station", with_="tonic")
    changes = sum("tonic" in row["antecedent"] + row["consequent"] for row in basketql.diff())
    assert page.inner_text("#changes-status") == f"{changes} of {changes} changes match."
    assert downloaded(page) == stored("tonic", segment="Station")
    assert page.inner_text("h1") == "What sells with tonic in Station"


def test_changes_that_do_not_fit_are_counted_for_each_item(open_report, monkeypatch):
    for baskets in ("abcdef*20 gh*20 z*30", "abcde*20 gi*20 z*30"):
        basketql.mine(baskets_of(baskets))
    monkeypatch.setattr(content.listings, "MOST_ROWS", {**content.listings.MOST_ROWS, "changes": 30})
    page, changes = open_report(), basketql.diff().to_list()
    assert page.inner_text("#changes-status") == f"30 of {len(changes)} changes are shown."
    page.fill("#search", "h")
    assert int(page.inner_text("#changes-status").split()[0]) > 0
    page.fill("#search", "a")
    wanted = sum("a" in row["antecedent"] + row["consequent"] for row in changes)
    assert sum(int(page.inner_text(x).split()[0]) for x in ("#changes-status", "#changes-missing summary")) == wanted
    command = shlex.split(page.locator("#changes-missing code").text_content())
    assert len(cli(*command[1:]).stdout.splitlines()) == wanted + 1


def test_page_shrinks_to_its_limit(monkeypatch):
    basketql.mine(
        baskets_of("abcdefghi*20 z*30") + [random.Random(n).sample("abcdefghi", 7) for n in range(99)], min_count=1
    )
    monkeypatch.setattr(content, "MOST_BYTES", 6_000)
    done = basketql.report()
    assert 0 < done.shown_rules < done.rule_count
    assert len(re.search(r'id="data">(.*?)<', Path("report.html").read_text(encoding="utf-8"))[1]) <= 6_000


SAMPLE = """() => {
  // One rule for each way of wording, and some more.
  const rules = data.segments.slice(0, 2).flatMap(rulesOf), names = (side) => side.map((item) => data.items[item]);
  const kinds = new Map(rules.map((rule) => [readingOf(rule).slice(1).join().replace(/[\\d.,]+/g, ""), rule]));
  return [...kinds.values(), ...rules.filter((_, n) => n % Math.ceil(rules.length / 8) === 0)]
    .map((rule) => [names(rule.left), names(rule.right), rule.segment.name, readingOf(rule)]);
}"""


@pytest.mark.parametrize(
    "options",
    [
        {"by": "store", "min_count": 6, "max_length": 3},
        {
            "holdout": 0.3,
            "customer": "order_id // 40",
            "statistics": True,
            "min_count": 12,
            "max_length": 3,
        },
        {"folds": 3, "min_count": 40, "max_length": 2},
    ],
)
def test_script_reads_a_rule_as_explain_does(open_report, options):
    # Only in one store do both sell well.
    extra = "SELECT order_id, unnest(['bags', 'ice']) AS product, store FROM lines WHERE store = 'Station'"
    kept = "product NOT IN ('bags', 'ice') OR hash(order_id::VARCHAR || product) % 3 > 0"
    lines = duckdb.sql(
        f"WITH lines AS (SELECT order_id, product, store FROM '{SHOP}') FROM (FROM lines UNION {extra}) WHERE {kept}"
    )
    basketql.mine(lines, min_confidence=0, **options)
    sample = open_report().evaluate(SAMPLE)
    assert len(sample) > 12
    assert any("Pooling alone" in str(reading) for *_, reading in sample) == ("by" in options)
    for left, right, segment, reading in sample:
        assert reading == basketql.explain(if_=left, then=right, segment=segment).reading


def test_script_writes_numbers_as_python_does(open_report):
    basketql.mine(baskets_of("ab*20"))
    chance = random.Random(3)
    numbers = [0, 0.125, 0.15, 0.375, 0.995, 0.99995, 1, 2.5, 9.96, 10.5, 11.5, 1234.5, 1e-7]
    numbers += [10 ** chance.uniform(-6, 6) for _ in range(200)]
    written = open_report().evaluate(
        "all => all.map((x) => [digits(x), percent(Math.min(x, 1)), fixed(x, 1)])", numbers
    )
    assert written == [[wording.significant_digits(x), wording.percent(min(x, 1)), f"{x:.1f}"] for x in numbers]
