"""--significant and --non-redundant search only what their rules need."""

import pytest
from helpers import baskets_of, mine, random_baskets, refusal
from on_spark import also_on_spark
from shuffling import planted, shop

import basketql
from basketql.judge import significance

BUNDLE = [f"part{n}" for n in range(30)]


def test_significant_rules_of_a_bundle_need_not_its_billion_subsets():
    baskets = planted(shop(1), [BUNDLE], 50, 1)
    summary = basketql.mine(baskets, significant=True, min_confidence=1)
    assert (summary.rule_count, summary.itemsets_by_size, summary.is_targeted) == (30 * 29, {1: 30, 2: 435}, True)
    assert "Mine with --kinds" in refusal(lambda: basketql.itemsets(kind="closed"))


def test_non_redundant_rules_of_a_bundle_need_not_its_billion_subsets():
    summary = basketql.mine([BUNDLE] * 50 + [["other"]] * 50, non_redundant=True, max_consequent=1)
    assert (summary.rule_count, summary.itemsets_by_size) == (30 * 29, {1: 30, 2: 435})
    assert basketql.mine([BUNDLE] * 50 + [["other"]] * 60, non_redundant=True, then="part7").rule_count == 29


@also_on_spark(cases=1)
@pytest.mark.parametrize("seed", range(6))
def test_search_of_generators_gives_the_rules_of_the_full_search(seed):
    baskets = random_baskets(25, seed, "abcdefghij", 0.6)
    baskets = [[*basket, "all", *["twin"] * ("a" in basket), *["or"] * bool({*"bc"} & {*basket})] for basket in baskets]
    options = {"non_redundant": True, "min_count": 2, "max_consequent": 1 + seed % 3}
    short, full = mine(baskets, **options), mine(baskets, kinds=True, **options)
    assert short.rules == full.rules
    assert 0 < len(short.itemsets) < len(full.itemsets)


def test_kinds_stores_every_itemset_and_the_same_significant_rules():
    baskets = planted(shop(2), [["i20", "i21", "i22"]], 250, 2)
    grown, full = (mine(baskets, min_count=30, significant=True, kinds=kinds) for kinds in (False, True))
    assert grown.rules == full.rules
    assert full.itemsets == mine(baskets, min_count=30).itemsets
    assert max(len(left) for left, _ in grown.rules) == 2


@pytest.mark.parametrize("targets", [{"if_": "i22"}, {"then": "i22"}, {"if_": "i21", "then": "i22"}])
def test_significant_rules_for_a_target_are_those_of_the_whole_run(targets):
    baskets = planted(planted(shop(4), [["i20", "i21", "i22"]], 250, 4), [["i20", "i21"]], 200, 5)
    whole, targeted = (mine(baskets, min_count=30, significant=True, **options) for options in ({}, targets))
    assert {
        (frozenset(x["antecedent"]), frozenset(x["consequent"])) for x in basketql.rules(db=whole.db, **targets)
    } == {*targeted.rules}
    assert max(len(left) for left, _ in targeted.rules) == 2


def test_growing_in_batches_changes_nothing(monkeypatch):
    baskets = planted(shop(3), [["i20", "i21", "i22"], ["i5", "i30"]], 250, 3)
    whole = mine(baskets, min_count=30, significant=True)
    monkeypatch.setattr(significance, "_BYTES_PER_CANDIDATE", 200_000)
    assert mine(baskets, min_count=30, significant=True, memory_limit="100MB").found == whole.found


@pytest.mark.parametrize("baskets", ["a*5 b*5", "ab*5", "ab*3 a*3 b*3 c*3"])
def test_run_without_a_significant_rule_says_so(baskets):
    summary = basketql.mine(baskets_of(baskets), significant=True)
    assert (summary.rule_count, "is significant" in summary.hints[0]) == (0, True)


def test_run_whose_significant_rules_miss_a_threshold_says_so():
    summary = basketql.mine(baskets_of("ab*40 a*20 b*20 c*200"), significant=True, min_confidence=0.9)
    assert summary.hints == ["No rules: 2 are significant, and none of them passed the other options."]
