"""The `basketql` command: its signals and exit statuses."""

import errno
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from basketql.cli.terminal import tell
from basketql.errors import BasketqlError, InputError


class Stopped(BaseException):
    """A signal asked the command to stop. It unwinds the stack, so that scratch files and transactions are undone."""


def _stop(number: int, _frame: object) -> None:
    # A second signal must not cut the clean-up short.
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.SIG_IGN)
    raise Stopped(number)


def _run() -> int:
    try:
        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, _stop)
        from basketql.cli.app import app

        app(prog_name="basketql")
    except SystemExit as done:
        # Typer turns a closed pipe into exit 1, though the reader has had all that it wanted.
        return 0 if isinstance(done.__context__, BrokenPipeError) else int(done.code or 0)
    except BasketqlError as error:
        tell(f"Error: {error}")
        return error.exit_status
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        tell(f"Error: Cannot write the output: {error.strerror}.")
        return InputError.exit_status
    except Stopped as stopped:
        tell("Interrupted." if stopped.args[0] == signal.SIGINT else "Terminated.")
        return 128 + int(stopped.args[0])
    return 0


def main() -> NoReturn:
    # A command makes few Python objects. Looking for cycles among those of its imports only delays the start.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = _run()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # Every file is closed by now, and taking the interpreter apart would add a twentieth to a small run.
    os._exit(status)
