"""Times the plan that the estimate chooses beside others that are forced. Prints the best of its runs.

python benchmarks/plans.py [--only menu wholesale]
"""

import argparse
import math
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial, partialmethod
from pathlib import Path
from unittest.mock import patch

import datasets
import duckdb
from run import header, median_seconds, row

import basketql
from basketql.count.duckdb.levels import Levels

CHOSEN = Levels.choose_plan
# For each forced plan, the share of the baskets that get bitmaps of single items.
SHARES = {"none": None, "2%": 0.02, "10%": 0.1, "all": 1}
# A forced plan is left out if it would join more rows of those bitmaps.
MOST_JOINED_ROWS = 3e8


class TooSlowError(Exception):
    pass


def forced(counter: Levels, share: float | None) -> object:
    plan, frequent = CHOSEN(counter)._replace(most_merged=0), counter.frequent
    blocks = share and math.ceil(share * frequent.baskets.rows / plan.block_baskets)
    if blocks and blocks * math.comb(frequent.items.rows, 2) > MOST_JOINED_ROWS:
        raise TooSlowError
    return plan._replace(counted_blocks=blocks, shared_blocks=blocks)


def seconds_with(plan: object, mine: Callable[[], object]) -> float:
    with patch.object(Levels, "choose_plan", plan), suppress(TooSlowError):
        return median_seconds(mine, 1)
    return math.inf


def main() -> None:
    known = datasets.generated(seed=1, scale=1)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=list(known), default=list(known))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    header("data", "chosen s", *SHARES, "chosen / best")
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            datasets.write(known[name], source := Path(folder, "lines.duckdb"))
            thresholds = {"min_support": known[name].min_support, "min_confidence": known[name].min_confidence}
            mine = partial(basketql.mine, source, table="lines", max_consequent=1, db=duckdb.connect(), **thresholds)
            plans = [CHOSEN, *(partialmethod(forced, share) for share in SHARES.values())]
            rounds = [[seconds_with(plan, mine) for plan in plans] for _ in range(options.runs)]
        times = list(map(min, zip(*rounds, strict=True)))
        row(name, *(seconds if seconds < math.inf else "" for seconds in times), times[0] / min(times))


if __name__ == "__main__":
    main()
