"""The report, in real browsers."""

from itertools import combinations
from pathlib import Path

import duckdb
import pytest
from browsing import click_on, downloaded, in_both_browsers, panels, settled, stored
from helpers import SHOP, baskets_of, write

import basketql


def dots(page):
    return page.locator("#scatter .scatterlayer .point").count()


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
    settled(page).locator("#network .item").first.click()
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
    assert f"{len(basketql.rules(where='holds'))} of {len(basketql.rules())} rules hold" in page.inner_text(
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
    assert '<b>"it\'s"' in page.locator("#network .item").all_text_contents()
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_long_names_do_not_make_the_page_too_large():
    basketql.mine([[letter * 200 for letter in "牛奶面包鸡蛋茶水米"]] * 20 + [["z"]] * 30)
    basketql.report()
    assert Path("report.html").stat().st_size < 10e6


@pytest.mark.parametrize(("baskets", "options"), [("ab c*9 d*9", {}), ("a", {}), ("ab*20 a*5 b*5", {"min_lift": 2})])
def test_run_without_rules_gets_the_advice_of_mine(open_report, baskets, options):
    summary = basketql.mine(baskets_of(baskets), min_count=2, **options)
    page = open_report()
    assert page.locator("#no-rules p").all_inner_texts() == summary.hints != []
    assert "sizes" in panels(page) <= {"matrix", "frequencies", "sizes"}


def test_page_points_to_the_segments_where_only_they_have_rules(open_report):
    lines = [
        f"{n},{item},{'north' if n < 12 else 'south'}" for n in range(60) for item in ("ab" if n < 12 else "ab"[n % 2])
    ]
    basketql.mine(write("a.csv", " / ".join(["tid,sku,store", *lines])), by="store")
    page = open_report()
    assert "1 segment has rules" in page.inner_text("#no-rules-here")
    assert page.locator("option").all_inner_texts() == ["All baskets (no rules)", "north", "south (no rules)"]
    page.select_option("#segment", label="north")
    assert (len(downloaded(page)), page.is_visible("#no-rules-here")) == (2, False)


@in_both_browsers
def test_search_takes_names_as_shown_exact_ones_first_and_several_at_once(open_report):
    names = ["gin", "ginger", "red  wine", "salt, coarse"]
    basketql.mine([names] * 20 + [["other"]] * 30)
    page = open_report()
    for typed, items in {
        "Gin": [0],
        "red wine": [2],
        "salt, coarse": [3],
        "gin, wine": [0, 2],
        "ginge salt": [1, 3],
    }.items():
        page.fill("#search", typed)
        assert downloaded(page) == stored(with_=[names[n] for n in items]), typed
    page.fill("#search", "gin")
    page.click("#other-names .item")
    assert downloaded(page) == stored("ginger")


def test_product_view_and_contrasts_are_those_of_the_store(open_report):
    lines = duckdb.sql(f"FROM '{SHOP}' WHERE product <> 'milk' OR store <> 'Station'")
    basketql.mine(lines, by="store", companions=3, exclusions=True)
    page = open_report()
    assert page.inner_text("#contrasts-status").startswith(f"{len(basketql.contrasts())} of")
    page.fill("#search", "coffee")
    assert page.locator("#product-companions .item").all_inner_texts() == [
        row["companion"] for row in basketql.companions("coffee")
    ]
    assert page.locator("#product-exclusions .item").all_inner_texts() == ["tea"]
    page.fill("#search", "milk")
    differing = [row["segment"] for row in basketql.contrasts() if "milk" in row["items"]]
    assert page.locator("#product-contrasts .place").all_inner_texts() == differing[:5] != []


def test_runs_of_unrelated_data_are_not_compared(open_report):
    basketql.mine(baskets_of("ab*20 c*20"))
    basketql.mine(baskets_of("xy*20 z*20"))
    page = open_report()
    assert ("changes" in panels(page), "basketql diff 1 2" in page.inner_text("footer")) == (False, True)


def test_validation_draws_a_rule_that_never_came_again(open_report):
    baskets = baskets_of("ab*20 cd*20 e*20 a*10 b*10 cd*20")
    lines = [f"{n},{item},2026-01-0{1 + (n >= 60)}" for n, basket in enumerate(baskets) for item in basket]
    basketql.mine(write("a.csv", " / ".join(["tid,sku,day", *lines])), time="day", holdout_from="2026-01-02")
    page = open_report()
    assert page.locator("#validation .scatterlayer .point").count() == len(basketql.rules()) == 4
    assert "0 or none" in page.locator("#validation .ytick").all_text_contents()


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.map((each) => [each.textContent, each.getBoundingClientRect().toJSON()])"
    )


@in_both_browsers
def test_real_names_stay_distinct_and_apart_and_lines_follow_lift(open_report, public_data):
    basketql.mine(public_data / "real/online_retail.parquet", basket="InvoiceNo", item="Description")
    page = open_report()
    for width in (1280, 375):
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_timeout(200)
        settled(page)
        for selector in ("#network .item", "#matrix .xtick text", "#matrix .ytick text", "#frequencies .ytick text"):
            labels = boxes(page, selector)
            assert len({text for text, _ in labels}) == len(labels) > 9
            for (text, a), (other, b) in combinations(labels, 2):
                overlap = [
                    min(a[end], b[end]) - max(a[start], b[start])
                    for start, end in (("left", "right"), ("top", "bottom"))
                ]
                assert min(overlap) < 1, (text, other)
        assert (
            page.locator("#network .item").evaluate_all(
                "all => all.filter((x) => x.scrollWidth > x.clientWidth).length"
            )
            == 0
        )
        lines = page.locator("#network path").evaluate_all(
            "all => all.map((x) => [+x.dataset.lift, +x.getAttribute('stroke-width')])"
        )
        assert sorted(lines) == sorted(lines, key=lambda line: line[::-1])


def test_phone_shows_all_of_a_row_a_table_and_the_filter(open_report):
    names = [f"{'very long name ' * 13}{n}" for n in range(4)]
    for count in (20, 30):
        basketql.mine([names[: count // 10 + 1]] * count + [["other"]] * 30)
    page = open_report(width=375)
    page.locator("#changes .item").last.click()
    cells = [box for _, box in boxes(settled(page), "#changes td, #rules td")]
    assert max(box["right"] for box in cells) <= 375
    assert max(box["height"] for box in cells) < 250
    [(_, sign)] = boxes(page, "#chosen-item")
    assert 0 < sign["top"] < sign["bottom"] <= 900
    assert len(set(page.locator("#network .item").all_inner_texts())) == 4
    assert len(set(page.locator("#rules .item").all_inner_texts())) == 4
    page.locator("#rules td").nth(1).click()
    [(_, table)], [(_, dialog)] = boxes(page, "#two-by-two"), boxes(page, "#detail")
    assert table["right"] <= dialog["right"] <= 375


def test_keyboard_dark_screens_and_paper(open_report):
    basketql.mine(SHOP)
    page = open_report()
    page.focus("#sort-lift")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#detail-title") == " ⇒ ".join(stored()[0][:2])
    for key in ("Escape", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.id") == "chosen-item"
    brightness = "Math.max(...getComputedStyle(document.body).backgroundColor.match(/\\d+/g))"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(brightness) < 60
    page.emulate_media(media="print")
    assert page.inner_text("#filters") == f"Filtered by: {page.text_content('#chosen-item')[2:]}."
    assert (page.evaluate(brightness), page.is_visible("#controls")) == (255, False)
