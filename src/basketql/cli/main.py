"""The `basketql` command: its start and its exit statuses."""

import errno
import gc
import io
import os
import sys
import warnings
from contextlib import suppress
from typing import NoReturn

from basketql.cli.signals import Stopped, stop_on_signals
from basketql.cli.terminal import Failure, start_logging
from basketql.common.errors import BasketqlError, UnavailableError
lazy from basketql.cli.app import run


def _run() -> int:
    try:
        stop_on_signals()
        return run()
    except SystemExit as done:
        # Typer turns a closed pipe into exit 1, though the reader has had all that it wanted.
        return 0 if isinstance(done.__context__, BrokenPipeError) else int(done.code or 0)
    except BasketqlError as error:
        return Failure.report(str(error), error.exit_status)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        return Failure.report(f"Cannot write the output: {error.strerror}.", UnavailableError.exit_status)
    except Stopped as stopped:
        return Failure.report(str(stopped), stopped.exit_status, shown=str(stopped))


def main() -> NoReturn:
    # A command makes few Python objects. Looking for cycles among those of its imports only delays the start.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    start_logging()
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
    status = _run()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # Every file but scratch is closed by now, and taking the interpreter apart would add a twentieth to a small run.
    os._exit(status)
