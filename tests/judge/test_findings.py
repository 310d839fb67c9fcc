"""The short list of what stands out."""

import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import SHOP, baskets_of, cli, lines_of, mine, query
from shuffling import planted, shop

import basketql

HERBS = ["basil", "chives", "mint", "thyme"]


def family(finding):
    return {*finding["antecedent"], *finding["consequent"], *filter(None, (finding["related_items"] or "").split(", "))}


def test_family_has_one_entry_and_what_is_strong_and_common_leads():
    baskets = planted(shop(1), [HERBS], 60, 1)
    baskets = planted(planted(baskets, [["gin", "tonic"]], 200, 2), [["salt", "snails"]], 8, 3)
    summary = basketql.mine(baskets, min_count=8, max_length=4)
    findings = basketql.findings().to_list()
    assert list(map(family, findings)) == [{"gin", "tonic"}, set(HERBS), {"salt", "snails"}]
    assert all(herb in findings[1]["sentence"] for herb in HERBS)
    assert [finding["rank"] for finding in findings] == [1, 2, 3]
    assert [(rule.antecedent, rule.consequent, rule.sentence) for rule in summary.best_rules] == [
        (finding["antecedent"], finding["consequent"], finding["sentence"]) for finding in findings
    ]
    same = "USING (run_id, rule_id, antecedent, consequent, support_count, support, confidence, lift)"
    assert query("basketql.duckdb", f"SELECT count(*) FROM mining.findings JOIN mining.rules {same}") == [(3,)]


def test_rule_seen_once_is_no_finding():
    summary = mine("xy ab*40 a*10 b*20 c*100 d*100").summary
    assert [(rule.antecedent, rule.consequent) for rule in summary.best_rules] == [(["a"], ["b"])]


def test_family_with_very_many_rules_hides_no_other():
    baskets = planted(planted(shop(2), [list("abcdefghijkl")], 300, 2), [["gin", "tonic"]], 40, 3)
    basketql.mine(baskets, min_count=40, max_length=4)
    assert sorted(sorted(family(finding)) for finding in basketql.findings()) == [[*"abcdefghijkl"], ["gin", "tonic"]]


def test_bystander_that_lifts_a_true_rule_over_the_threshold_is_no_finding():
    baskets = planted(planted(shop(3, 6_000), [["gin", "tonic"]], 300, 3), [["gin"], ["tonic"]], 400, 4)
    summary = basketql.mine(baskets, min_count=10, max_length=3, min_confidence=0.55)
    assert basketql.rules(if_="gin", then="tonic")
    assert (summary.best_rules, "--significant" in summary.hints[0]) == ([], True)


def test_rule_that_fails_validation_is_no_finding():
    early = planted(shop(4), [["gin", "tonic"], ["eggnog", "nutmeg"]], 100, 4)
    late = planted(shop(5), [["gin", "tonic"], ["eggnog"], ["nutmeg"]], 100, 5)
    lines = pd.DataFrame(lines_of(early + late), columns=["basket_id", "item"])
    lines["day"] = ["2026-01-01" if number < len(early) else "2026-02-01" for number in lines.basket_id]
    basketql.mine(lines, time="day", until="2026-01-31")
    assert len(basketql.findings()) == 2
    basketql.mine(lines, time="day", holdout_from="2026-02-01")
    assert list(map(family, basketql.findings())) == [{"gin", "tonic"}]


def test_each_segment_has_its_own_findings():
    stores = {"north": ["gin", "tonic"], "south": ["pasta", "pesto"]}
    baskets = [basket for seed, pair in enumerate(stores.values()) for basket in planted(shop(seed), [pair], 90, seed)]
    lines = pd.DataFrame(lines_of(baskets), columns=["basket_id", "item"])
    basketql.mine(lines, by="if(basket_id < 3000, 'north', 'south')", max_length=3)
    assert [(x["segment"], family(x)) for x in basketql.findings(segment="*")] == [(x, {*y}) for x, y in stores.items()]
    assert len(basketql.findings()) == 2
    assert "[south] Of 90 baskets with pasta" in cli("findings", "--segment", "south").stdout


def test_target_makes_no_family():
    basketql.mine(planted(shop(6), [["gin", "ice"], ["rum", "ice"]], 80, 6), then="ice")
    assert sorted(map(sorted, map(family, basketql.findings()))) == [["gin", "ice"], ["ice", "rum"]]


def test_summary_command_and_report_show_the_same_sentences():
    shown = " ".join(cli("mine", SHOP).stdout.split())
    listed = json.loads(cli("findings", "--format", "json").stdout)
    page = Path(basketql.report().output).read_text(encoding="utf-8")
    assert listed[0]["sentence"].startswith("Of 58 baskets with gin, 42 (72%) also held tonic, 19 times the usual rate")
    assert "limes" in listed[0]["sentence"]
    assert all(finding["sentence"] in shown and finding["sentence"] in page for finding in listed[:5])


def test_run_in_which_nothing_stands_out_says_so():
    assert basketql.mine(shop(7), max_length=3).rule_count > 100
    assert "Nothing stands out" in cli("findings").stderr
    assert len(basketql.findings()) == 0


@pytest.mark.parametrize("name", ["it's", "{{ x }}", "\x1b[31mred"])
def test_names_in_a_sentence_stay_text(name):
    basketql.mine([[name, "b"]] * 30 + baskets_of("c*70"))
    assert name in basketql.findings().to_list()[0]["sentence"]
    assert "\x1b" not in cli("findings").stdout
