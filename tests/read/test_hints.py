"""A file that is read in the wrong way gets a hint that gives its true baskets, or none."""

import csv
import io
import random

import hints
import pytest
from helpers import counted, mine, read_back, refusal, write

import basketql

NAMES = ["tea", "jam", "green tea", "milk", "eggs", "rolls/buns"]


def baskets_of_size(count):
    chance = random.Random(count)
    return [chance.sample(NAMES, 1 + (n + 1) % 3) for n in range(count)]


def padded(basket):
    return [*basket, "", ""][:3]


def flags(basket):
    return [int(name in basket) for name in NAMES]


# Each has the header, or None, and the rows for a basket and its id.
FORMS = {
    "ragged": (None, lambda n, b: [b]),
    "padded": (None, lambda n, b: [padded(b)]),
    "id first": (None, lambda n, b: [[n, *b]]),
    "id last": (None, lambda n, b: [[*b, n]]),
    "id last, padded": (None, lambda n, b: [[*padded(b), n]]),
    "id and date": (None, lambda n, b: [[n, "2026-01-02", *b]]),
    "date first": (None, lambda n, b: [[f"2026-01-{n % 28 + 1:02}", *b]]),
    "places": (["Item1", "Item2", "Item3"], lambda n, b: [padded(b)]),
    "places, id first": (["Bon", "Item1", "Item2", "Item3"], lambda n, b: [[n, *padded(b)]]),
    "places, id last": (["Item1", "Item2", "Item3", "id"], lambda n, b: [[*padded(b), n]]),
    "one cell": (["order_id", "items"], lambda n, b: [[n, ",".join(b)]]),
    "one cell, id last": (["goods", "order_id"], lambda n, b: [[",".join(b), n]]),
    "one cell and a date": (["order_id", "day", "items"], lambda n, b: [[n, "2026-01-02", ";".join(b)]]),
    "lists": (["order_id", "items"], lambda n, b: [[f"A{n}", str(b)]]),
    "lists alone": (["items"], lambda n, b: [[str(b)]]),
    "tuples": (["nr", "goods"], lambda n, b: [[n, str(tuple(b))]]),
    "arules": (["items", "transactionID"], lambda n, b: [["{" + ",".join(b) + "}", f"s{n}"]]),
    "flags": (NAMES, lambda n, b: [flags(b)]),
    "flags, id first": (["order_id", *NAMES], lambda n, b: [[n, *flags(b)]]),
    "flags, id last": ([*NAMES, "id"], lambda n, b: [[*flags(b), n]]),
    "flags, unusual id last": ([*NAMES, "Bon"], lambda n, b: [[*flags(b), n]]),
    "flags, id and customer": (["tid", "customer_id", *NAMES], lambda n, b: [[n, n % 3 + 5, *flags(b)]]),
    "lines": (["order_id", "sku"], lambda n, b: [[n, item] for item in b]),
    "lines, id last": (["goods", "Bon"], lambda n, b: [[item, n] for item in b]),
    "lines without a header": (None, lambda n, b: [[n, item] for item in b]),
    "lines without a header, id last": (None, lambda n, b: [[item, n] for item in b]),
    "lines without a header, with a price": (None, lambda n, b: [[n, item, "2.50"] for item in b]),
}
# These are read in every layout's place, directly or by the hint.
ALWAYS_READ = {"ragged", "id first", "places, id last", "one cell", "lists", "arules", "flags, id last"}


def file_of(form, baskets, has_index):
    header, rows_of = FORMS[form]
    rows = [row for n, basket in enumerate(baskets, start=101) for row in rows_of(n, basket)]
    if has_index:
        header, rows = ["", *header], [[n, *row] for n, row in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([*filter(None, [header]), *rows])
    return write("rows.csv", text.getvalue())


@pytest.mark.parametrize("count", [6, 60])
@pytest.mark.parametrize(
    ("form", "has_index"), [(form, index) for form, (header, _) in FORMS.items() for index in {False, bool(header)}]
)
def test_file_gives_its_true_baskets_or_a_refusal_whose_every_hint_does(form, has_index, count):
    baskets = baskets_of_size(count)
    file, expected = file_of(form, baskets, has_index), counted(baskets)
    for layout in (None, "baskets", "onehot"):
        try:
            results = [read_back(file, layout=layout)]
        except basketql.InputError as error:
            # An "If" asks the user about the file, and the answer here is no.
            results = [
                read_back(file, **way) for way in hints.followed(str(error).split(" If every")[0], {"layout": layout})
            ]
        assert results or form not in ALWAYS_READ
        assert results == [expected] * len(results)


def test_hint_that_does_not_work_fails_the_test_that_provoked_it():
    with pytest.raises(AssertionError, match="leads to"):
        hints.check_refusal("Wrong. Try --layout onehot.", {"source": write("lines.csv", "tid,sku / 1,a / 1,b")})


@pytest.mark.parametrize(
    "more", [{"by": "store"}, {"then": "a"}, {"kinds": True}, {"top": 5_000}, {"category": "kind"}]
)
def test_remedy_for_a_limit_lowers_no_threshold(more):
    chance = random.Random(5)
    lines = [f"{n},{n % 2},{item},{item < 'c'}" for n in range(400) for item in "abcdefghijk" if chance.random() < 0.45]
    options = {"max_itemsets": 300, "min_confidence": 0, **more}
    file = write("lines.csv", " / ".join(["tid,store,sku,kind", *lines]))
    ways = list(hints.followed(refusal(basketql.mine, file, kind=basketql.LimitError, **options), options))
    assert ways
    for way in ways:
        assert basketql.mine(file, **way).min_count >= (2 if "top" in more else 4)


def test_size_of_baskets_is_not_suggested_where_the_others_are_too_many_as_well():
    baskets = [list("abcdefghij")] * 40 + [list("ab")] * 100 + [[f"x{n}" for n in range(60)]] * 2
    message = refusal(mine, baskets, kind=basketql.LimitError, min_count=2, max_itemsets=1_000)
    assert ("large baskets" in message, "--max-basket-size" in message) == (True, False)
