"""A second line of work. DuckDB plans each statement on one core, which leaves the others idle in a small run."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self

from basketql.engines.duckdb_engine import Engine

Arguments = ParamSpec("Arguments")


class Sideline:
    """Runs tasks one after another, each given an engine, beside the `with` block. It ends when they all have."""

    def __init__(self, engine: Engine) -> None:
        self.results: list[Any] = []
        self._engine = engine.fork()
        self._tasks: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._errors: list[BaseException] = []
        self._worker = Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        if self._engine.threads > 1:
            self._worker.start()
        return self

    def start(
        self, task: Callable[Concatenate[Engine, Arguments], object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        self._tasks.put(lambda: task(self._engine, *args, **kwargs))

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._tasks.put(None)
        try:
            if error is None:
                if self._engine.threads == 1:
                    self._work()
                while self._worker.is_alive():
                    self._worker.join(0.05)
                if self._errors:
                    raise self._errors[0]
        finally:
            self._errors.append(InterruptedError())
            while self._worker.is_alive():
                self._engine.interrupt()
                self._worker.join(0.01)
            self._engine.session.connection.close()

    def _work(self) -> None:
        while (task := self._tasks.get()) and not self._errors:
            try:
                self.results.append(task())
            except BaseException as error:
                self._errors.append(error)
