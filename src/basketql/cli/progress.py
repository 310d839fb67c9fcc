"""Shows a run's progress on standard error: one live line on a terminal, plain lines in a log."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

from basketql.cli.signals import ignore_signals, stop_on_signals
from basketql.cli.terminal import harmless_lines, log, to_standard_error
from basketql.common.progress import COMMITTING, Step

_CLEAR_LINE = "\r\x1b[K"


class Display:
    def __init__(self, is_live: bool) -> None:
        self.is_live = is_live
        self.current: Step | None = None
        self.started = time.monotonic()
        self.lock = Lock()

    def show_step(self, step: Step) -> None:
        if step is COMMITTING:
            # Exit 130 or 143 must mean that nothing was stored, so the moment that is left runs to its end.
            ignore_signals()
        elif step.stage == "Publishing" and not step.done:
            stop_on_signals()
        self.current = None if step.done else step
        if step.done:
            self.log(step)
        self.refresh()

    def log(self, step: Step) -> None:
        with self.lock:
            to_standard_error(_CLEAR_LINE * self.is_live)
            log.info("%s", self._line(step))

    def show_sql(self, sql: str) -> None:
        self.write(harmless_lines(sql.rstrip(";")) + ";\n\n")

    def refresh(self) -> None:
        if self.is_live and (step := self.current):
            self.write(f"{self._line(step)}...")

    def write(self, text: str) -> None:
        with self.lock:
            to_standard_error(_CLEAR_LINE * self.is_live + text)

    def _line(self, step: Step) -> str:
        return f"{time.monotonic() - self.started:5.1f} s  {step.stage + ': ':10}{step.detail}"


@contextmanager
def progress_display(show_sql: bool) -> Iterator[Display]:
    display = Display(is_live=sys.stderr.isatty() and os.environ.get("TERM") != "dumb" and not show_sql)
    if not display.is_live:
        yield display
        return
    finished = Event()

    def tick() -> None:
        while not finished.wait(0.1):
            display.refresh()

    clock = Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield display
    finally:
        finished.set()
        clock.join()
        display.write("")
