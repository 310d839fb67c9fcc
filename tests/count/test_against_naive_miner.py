import random

import pytest
from blank_store import blank_store
from helpers import SHOP, everything, mine, random_baskets
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from naive import naive_mine
from on_spark import WANTS_EVERY_CASE, also_on_spark, stored_rows

import basketql
from basketql.count import duckdb as duckdb_form
from basketql.count import levels
from basketql.count import spark as spark_form
from basketql.count.duckdb import WORD_BITS
from basketql.count.duckdb import levels as duckdb_levels
from basketql.count.plan import BLOCK_WORDS
from basketql.encode import baskets as encode
from basketql.encode import frequent

SPARK_WORD_BITS = spark_form.WORD_BITS
# Each basket is drawn once and repeated, so that twins and ties at the thresholds are common. Lines repeat too.
repeated_baskets = st.lists(
    st.tuples(st.lists(st.sampled_from("abcdefg"), max_size=9), st.integers(1, 4)), min_size=1, max_size=12
).map(lambda drawn: [basket for basket, times in drawn for _ in range(times)])
lengths = st.none() | st.integers(1, 4)
options = st.fixed_dictionaries(
    {
        "min_count": st.integers(1, 4),
        "min_support": st.none() | st.sampled_from([0.07, 0.1, 0.2, 0.25, 1 / 3]),
        "min_confidence": st.sampled_from([0, 0.3, 0.5, 2 / 3, 0.8, 1]),
        "min_lift": st.none() | st.sampled_from([0.5, 1, 1.25, 1.5]),
        "max_length": st.none() | st.integers(1, 5),
        "max_antecedent": lengths,
        "max_consequent": lengths,
        "max_basket_size": st.none() | st.integers(3, 6),
    }
)
# No sieve, a sieve whose pairs share cells, and one with a cell for every pair.
SIEVES = (0, 9, 1_000)
CHOICES = {form.Levels: form.Levels.choose_plan for form in (duckdb_levels, spark_form)}


def force(monkeypatch, *fields, **more):
    names = ("sieve_cells", "block_words", "slice_baskets", "batch_candidates", "range_slots", "bitmap_rows")
    forced = {**dict(zip(names, fields, strict=False)), "skips_giants": False, "counted_blocks": None, **more}
    for form, choose in CHOICES.items():
        monkeypatch.setattr(form, "choose_plan", lambda counter, choose=choose: choose(counter)._replace(**forced))


def assert_equal_to_naive(baskets, **chosen):
    assert mine(baskets, **chosen).found == naive_mine(baskets, **everything(chosen))


@pytest.mark.slow
def test_any_options_equal_the_naive_miner(engine):
    @settings(max_examples=120 if engine == "duckdb" or WANTS_EVERY_CASE else 6)
    @given(repeated_baskets, options)
    def check(baskets, chosen):
        assume(any(0 < len(set(basket)) <= (chosen["max_basket_size"] or 9) for basket in baskets))
        assert_equal_to_naive(baskets, **chosen)

    check()


@pytest.mark.parametrize("sieve_cells", SIEVES)
@pytest.mark.parametrize(("slice_baskets", "batch_candidates"), [(1_000, 1_000), (7, 15)])
@settings(max_examples=12)
@given(repeated_baskets, st.sampled_from(BLOCK_WORDS), st.integers(1, 4))
@pytest.mark.slow
def test_every_plan_equals_the_naive_miner(
    monkeypatch, sieve_cells, slice_baskets, batch_candidates, baskets, words, count
):
    assume(any(baskets))
    force(monkeypatch, sieve_cells, words, slice_baskets, batch_candidates)
    assert_equal_to_naive(baskets, min_count=count, min_confidence=0.6)


@also_on_spark(cases=2)
@pytest.mark.parametrize("offset", [-1, 0, 1])
@pytest.mark.parametrize(
    ("block_words", "words"), sorted({(block, words) for block in BLOCK_WORDS for words in (1, block, 2 * block)})
)
def test_counts_hold_on_both_sides_of_word_and_block_boundaries(monkeypatch, engine, block_words, words, offset):
    count = words * (SPARK_WORD_BITS if engine == "spark" else WORD_BITS) + offset
    # z is the rarest item, so its baskets are the bits. The last bit counts: one basket less is not frequent.
    baskets = [[*basket, *"zwxy"] for basket in random_baskets(count, count, "abc")] + [[*"abcwxy"]] * count
    baskets += [[*"zw"]] if offset else []
    force(monkeypatch, SIEVES[(words + offset) % 3], block_words, 300)
    assert_equal_to_naive(baskets, min_count=count // 4, min_confidence=0.7)


@also_on_spark(cases=2)
@pytest.mark.parametrize("sieve_cells", SIEVES)
@pytest.mark.parametrize("block_words", BLOCK_WORDS)
def test_bitmaps_of_many_blocks_equal_the_naive_miner(monkeypatch, sieve_cells, block_words):
    force(monkeypatch, sieve_cells, block_words, 1_000, 40)
    assert_equal_to_naive(random_baskets(2_600, block_words), min_count=80, min_confidence=0.5)


@pytest.mark.parametrize("block_words", BLOCK_WORDS)
@pytest.mark.parametrize(("counted", "shared"), [(0, 0), (1, 0), (0, 1), (1, 2), (2, 1), (99, 0), (1, 99), (99, 99)])
def test_bitmaps_of_single_items_for_any_first_blocks_equal_the_naive_miner(monkeypatch, block_words, counted, shared):
    force(monkeypatch, 0, block_words, 400, 40, 60, counted_blocks=counted, shared_blocks=shared)
    baskets = [basket + ["z"] * ("a" in basket) for basket in random_baskets(2_600, block_words)]
    assert_equal_to_naive(baskets, min_count=80, min_confidence=0.5)


@pytest.mark.parametrize("block_words", [1, 4])
@pytest.mark.parametrize(("most_merged", "is_merged"), [(100, False), (10_000, True)])
def test_merging_equal_baskets_equals_the_naive_miner(monkeypatch, block_words, most_merged, is_merged):
    force(monkeypatch, 0, block_words, 400, 40, 60, counted_blocks=0, most_merged=most_merged)
    chance, statements = random.Random(2), []
    baskets = [basket + ["z"] * ("a" in basket) for basket in random_baskets(900, 5, "abcdefghi")]
    baskets = [chance.sample(basket, len(basket)) for basket in baskets for _ in range(chance.choice([1, 1, 2, 7]))]
    assert mine(baskets, min_count=120, show_sql=statements.append).found == naive_mine(baskets, min_count=120)
    assert any("Each weight starts a block" in sql for sql in statements) == is_merged


def test_baskets_of_127_items_are_merged_without_losing_one(monkeypatch):
    force(monkeypatch, 0, 1, counted_blocks=0, most_merged=1_000)
    baskets = [[str((first + step) % 127) for step in range(3)] for first in range(127)] * 3
    statements = []
    assert mine(baskets, min_count=3, show_sql=statements.append).found == naive_mine(baskets, min_count=3)
    assert any("Each weight starts a block" in sql for sql in statements)


@pytest.mark.parametrize(
    "chosen",
    [
        {"min_count": 20},
        {"by": "store", "max_length": 3},
        {"category": "category", "max_length": 3, "exclusions": True},
        {"significant": True},
        {"non_redundant": True, "max_consequent": 1},
        {"then": "tonic"},
    ],
)
def test_every_way_to_count_pairs_stores_the_same_run(monkeypatch, chosen):
    def stored(**plan):
        force(monkeypatch, 0, 1, **plan)
        basketql.mine(SHOP, db=(db := blank_store()), **chosen)
        return stored_rows(db, 1)

    expected = stored()
    assert stored(counted_blocks=3) == expected
    assert stored(counted_blocks=0, shared_blocks=5) == expected
    assert "by" in chosen or stored(most_merged=10_000) == expected


@pytest.mark.parametrize("offset", [-1, 0, 1])
@pytest.mark.parametrize(("counted", "shared"), [(1, 1), (1, 2), (2, 1)])
def test_counts_hold_where_the_baskets_end_at_the_last_shared_block(monkeypatch, counted, shared, offset):
    force(monkeypatch, 0, 1, counted_blocks=counted, shared_blocks=shared)
    count = shared * WORD_BITS + offset
    assert_equal_to_naive([[*basket, *"xy"] for basket in random_baskets(count, 1, "abcd")], min_count=9)


@also_on_spark()
def test_long_itemsets_without_twins_have_the_counts_that_arithmetic_gives(monkeypatch):
    """Spark takes a block in halves to count level 7, and in quarters to count level 12."""
    force(monkeypatch, 0, 8)
    items = "abcdefghijkl"
    baskets = [items] * 2_000 + [items.replace(item, "") for item in items] * 3
    found = mine(baskets, max_antecedent=1, max_consequent=1).itemsets
    assert len(found) == 2**12 - 1
    assert all(count == 2_000 + 3 * (12 - len(itemset)) for itemset, count in found.items())


@pytest.mark.parametrize("range_slots", [1, 60, 10_000])
@pytest.mark.parametrize("bitmap_rows", [0, 150, 10_000])
def test_ranges_of_first_items_and_unstored_bitmaps_equal_the_naive_miner(monkeypatch, range_slots, bitmap_rows):
    force(monkeypatch, 0, 1, 1_000, 20, range_slots, bitmap_rows)
    baskets = [basket + ["z"] * ("a" in basket) for basket in random_baskets(700, 9, "abcdefg", 0.6)]
    assert_equal_to_naive(baskets, min_count=15, min_confidence=0.9)


@also_on_spark()
def test_sparse_baskets_of_many_items_equal_the_naive_miner():
    chance = random.Random(1)
    items = [str(number) for number in range(400)]
    baskets = [
        chance.choices(items, [1 / rank for rank in range(1, 401)], k=chance.randint(1, 8)) for _ in range(3_000)
    ]
    assert_equal_to_naive(baskets, min_count=4, min_confidence=0.3)


@also_on_spark()
def test_long_baskets_with_repeated_and_blank_lines_equal_the_naive_miner():
    items = [str(number) for number in range(60)]
    result = mine([[*items, *items, None, "", *items], items[:30], [None, "1", "1", ""]], max_length=2, min_count=2)
    assert result.found == naive_mine([items, items[:30], ["1"]], max_length=2, min_count=2)


def test_grouping_baskets_in_batches_changes_nothing(monkeypatch):
    monkeypatch.setattr(encode, "BYTES_PER_LINE", 1_000_000)
    baskets = random_baskets(200, 3)
    assert mine(baskets, memory_limit="200MB").found == naive_mine(baskets)


def test_the_widest_integer_types_give_the_same_result(monkeypatch):
    """The types that 2 ** 31 baskets or pairs would get, on data that is small enough to check."""
    for module in (encode, frequent, duckdb_form):
        monkeypatch.setattr(module, "integer_type", lambda largest, narrowest="SMALLINT": "BIGINT")
    widest = {"SMALLINT": "INTEGER", "INTEGER": "BIGINT", "BIGINT": "HUGEINT"}
    monkeypatch.setattr(levels, "integer_type", lambda largest, narrowest="SMALLINT": widest[narrowest])
    force(monkeypatch, 9, 2, 100)
    assert_equal_to_naive(random_baskets(600, 4), min_count=20, min_confidence=0.5)


@also_on_spark(cases=1)
@pytest.mark.parametrize("min_count", [3, 4, 6])
def test_pairs_that_need_the_giant_baskets_are_found(monkeypatch, min_count):
    for module in (frequent, levels):
        monkeypatch.setattr(module, "GIANT_SIZE", 6)
    monkeypatch.setattr(spark_form, "_QUICK_GROUPS", 0)
    small = [basket[:3] for basket in random_baskets(40, 6, share=0.3)]
    assert_equal_to_naive([*small, "abcdefgh", "abcdefgh"], min_count=min_count, min_confidence=0.6)
