"""More threads. DuckDB plans each statement on one core, which leaves the others idle in a small run."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import cycle
from types import TracebackType
from typing import Any, Concatenate, Self

from basketql.db.duckdb_engine import DuckDBEngine

_BYTES_PER_LANE = 400_000_000


class Background:
    """Runs tasks in turn beside the `with` block, which ends when they all have.

    The tasks get an engine of their own, and hand back what they make through their futures.
    """

    def __init__(self, engine: DuckDBEngine) -> None:
        self._engine = engine
        self._forked = engine.fork()
        self._worker = ThreadPoolExecutor(1)
        self._futures: list[Future[Any]] = []

    def __enter__(self) -> Self:
        return self

    def start[**Arguments, Result](
        self,
        task: Callable[Concatenate[DuckDBEngine, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[Result]:
        future = self._worker.submit(task, self._forked, *args, **kwargs)
        self._futures.append(future)
        if self._engine.threads == 1:
            self._finish()
        return future

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            if error is None:
                self._finish()
        finally:
            running = [future for future in self._futures if not future.cancel()]
            while wait(running, timeout=0.01).not_done:
                self._forked.session.connection.interrupt()
            self._worker.shutdown(wait=False)
            self._engine.join(self._forked)

    def _finish(self) -> None:
        for future in self._futures:
            result_of(future)


def side_by_side[Item, Result](
    engine: DuckDBEngine, task: Callable[[DuckDBEngine, Item], Result], items: Sequence[Item]
) -> list[Result]:
    """Runs a task for each item, several at a time. A short statement alone leaves cores idle between its steps."""
    lanes = min(len(items), engine.threads, 2 + engine.threads // 8, engine.memory_bytes // _BYTES_PER_LANE)
    if lanes < 2:
        return [task(engine, item) for item in items]
    with ExitStack() as stack:
        workers = [stack.enter_context(Background(engine)) for _ in range(lanes)]
        futures = [worker.start(task, item) for worker, item in zip(cycle(workers), items)]
    return [future.result() for future in futures]


def result_of[Result](future: Future[Result]) -> Result:
    # On Windows, a wait without end cannot be interrupted.
    while wait([future], timeout=0.05).not_done:
        pass
    return future.result()
