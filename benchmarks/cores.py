"""Times a whole `mine` process on one thread and on two, and finds the share of the run in which one core works alone.

python benchmarks/cores.py LINES.duckdb --table lines --min-count 370
"""

import resource
import sys
import tempfile
from functools import partial
from pathlib import Path

from run import COMMAND, header, median_seconds, row, run


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def main() -> None:
    header("threads", "seconds", "processor seconds", "share on one core")
    for threads in (1, 2):
        with tempfile.TemporaryDirectory() as folder:
            options = ["--threads", threads, "--db", Path(folder, "results.duckdb")]
            before = processor_seconds()
            seconds = median_seconds(partial(run, COMMAND, "mine", *sys.argv[1:], *options), 1)
            used = processor_seconds() - before
        # At each moment one core works or two do.
        row(str(threads), seconds, used, min(2 - used / seconds, 1.0))


if __name__ == "__main__":
    main()
