"""The report, in a real Chromium with the network off."""

import csv
import shutil
from pathlib import Path

import pytest
from helpers import SHOP, baskets_of, cli, require
from playwright.sync_api import sync_playwright

import basketql
from basketql.use.report import page as page_module


@pytest.fixture(scope="module")
def browser():
    require(chromium := shutil.which("chromium"), "chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser):
    contexts, faults = [], []

    def open_page(width=1280):
        cli("report")
        contexts.append(browser.new_context(offline=True, viewport={"width": width, "height": 900}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request.url)
        )
        page.goto(Path("report.html").absolute().as_uri())
        return settled(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def settled(page):
    page.wait_for_timeout(50)
    page.wait_for_selector("body[aria-busy=false]")
    return page


def panels(page):
    return {panel.get_attribute("id").removesuffix("-panel") for panel in page.locator(".grid > section").all()}


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        return [
            (row["antecedent"], row["consequent"], int(row["support_count"]), float(row["lift"]))
            for row in csv.DictReader(file)
        ]


def stored(holding=None, **options):
    return [
        (", ".join(rule["antecedent"]), ", ".join(rule["consequent"]), rule["support_count"], rule["lift"])
        for rule in basketql.rules(**options)
        if holding in (None, *rule["antecedent"], *rule["consequent"])
    ]


def dots(page):
    return page.locator("#scatter .scatterlayer .point").count()


def click_on(page, locator):
    """A chart takes clicks on a layer above its marks."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    settled(page)


def test_first_screen_has_the_finding_and_a_plain_run_no_other_panels(open_report):
    basketql.mine([["Windeln", "Bier"]] * 20 + [["Windeln"]] * 10 + [["Bier"]] * 20 + [["Milch"]] * 50)
    page = open_report()
    assert page.locator("#findings span").all_inner_texts() == [
        "Of 30 baskets with Windeln, 20 (67%) also held Bier, 1.7 times the usual rate."
    ]
    assert panels(page) == {"network", "scatter", "matrix", "rules", "frequencies", "sizes"}
    assert page.locator("#segment").count() == 0
    assert page.evaluate("document.getElementById('sizes').data[0].y") == [80, 20]
    cells = page.evaluate("document.getElementById('matrix').data[0].text.flat()")
    assert "<b>Milch and Bier</b><br>0 baskets, 20 by chance: lift 0" in cells


def test_search_sliders_clicks_sorting_and_segments_agree_with_the_store(open_report):
    basketql.mine(SHOP, by="store")
    page = open_report()
    assert downloaded(page) == stored()
    assert dots(page) == len(stored())

    page.fill("#search", "GIN")
    assert downloaded(page) == stored("gin")
    assert dots(settled(page)) == len(stored("gin"))
    page.click("[type=reset]")
    settled(page).locator("#confidence").fill("50")
    least = float(page.inner_text("#confidence-value").strip("%")) / 100
    assert downloaded(page) == stored(where=f"confidence >= {least}") != stored()

    page.click("[type=reset]")
    settled(page).click("#sort-count")
    assert [count for _, _, count, _ in downloaded(page)] == sorted(
        (count for _, _, count, _ in stored()), reverse=True
    )
    page.click("#sort-lift")
    click_on(page, page.locator("#network .point").first)
    item = page.inner_text("#chosen-item")[2:]
    assert downloaded(page) == stored(item) != stored()
    page.click("#chosen-item")

    page.select_option("#segment", label="Station")
    assert downloaded(page) == stored(segment="Station")
    page.locator("#rules .item", has_text="tonic").first.click()
    assert downloaded(page) == stored("tonic", segment="Station")


def test_clicking_a_rule_shows_its_table_and_the_reading_of_explain(open_report):
    basketql.mine(SHOP, holdout=0.3)
    page = open_report()
    for row in (0, 9, 14):
        page.locator("#rules tbody tr").nth(row).locator("td").last.click()
        left, right = (side.split(", ") for side in page.inner_text("#detail-title").split(" ⇒ "))
        rule = basketql.explain(if_=left, then=right)
        assert page.locator("#reading li").all_inner_texts() == rule.reading
        counts = [int(cell.replace(",", "")) for cell in page.locator("#two-by-two td:not(.text)").all_inner_texts()]
        assert counts[::2] == [
            rule.support_count,
            rule.antecedent_count,
            rule.measures["null_count"],
            rule.consequent_count,
            rule.basket_count,
        ]
        page.keyboard.press("Escape")
    click_on(page, page.locator("#scatter .scatterlayer .point").last)
    assert page.is_visible("#detail")


def test_panels_come_with_the_runs_options_and_fit_a_phone(open_report):
    basketql.mine(SHOP, time="date", until="2026-11-15")
    basketql.mine(SHOP, holdout=0.3, value="quantity * price", exclusions=True, by="store")
    page = open_report(width=375)
    assert panels(page) >= {"validation", "money", "exclusions", "changes"}
    assert page.locator("#exclusions .item").all_inner_texts() == ["coffee", "tea"]
    assert f"{len(basketql.rules(where='holds'))} of {len(basketql.rules())} pooled" in page.inner_text(
        "#validation-panel"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_item_names_are_always_text(open_report):
    names = [
        "</script><script>throw 1</script>",
        "<img src=x onerror=alert(1)>",
        '<b>"it\'s"',
        "牛奶",
        "x" * 200,
        "=1+1",
        "<!--",
    ]
    basketql.mine([names] * 20 + [["other"]] * 30, max_length=2, name=names[0])
    page = open_report(width=375)
    assert {left for left, *_ in downloaded(page)} == {*names, "'=1+1"} - {"=1+1"}
    assert '<b>"it\'s"' in page.locator("#network text").all_text_contents()
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_large_run_says_what_it_leaves_out(open_report):
    summary = basketql.mine(baskets_of("abcdefghi*20 z*30"))
    shown = basketql.report().shown_rules
    assert 0 < shown <= page_module._MOST_RULES < summary.rule_count
    assert f"leaves out {summary.rule_count - shown:,} of {summary.rule_count:,}" in open_report().inner_text("#status")


def test_long_names_do_not_make_the_page_too_large():
    basketql.mine([[letter * 200 for letter in "牛奶面包鸡蛋茶水米"]] * 20 + [["z"]] * 30)
    basketql.report()
    assert Path("report.html").stat().st_size < 10e6


@pytest.mark.parametrize("baskets", ["ab c*9 d*9", "a"])
def test_run_without_rules_gets_a_helpful_page(open_report, baskets):
    basketql.mine(baskets_of(baskets), min_count=2)
    page = open_report()
    assert "--min-support" in page.inner_text("#no-rules")
    assert "sizes" in panels(page) <= {"matrix", "frequencies", "sizes"}
