"""The `basketql` command: its start and its exit statuses."""

import errno
import gc
import io
import logging
import os
import sys
import warnings
from contextlib import suppress
from typing import NoReturn

from basketql.cli.signals import Stopped, stop_on_signals
from basketql.cli.terminal import tell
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
        tell(f"Error: {error}")
        return error.exit_status
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        tell(f"Error: Cannot write the output: {error.strerror}.")
        return UnavailableError.exit_status
    except Stopped as stopped:
        tell(str(stopped))
        return stopped.exit_status


def main() -> NoReturn:
    # A command makes few Python objects. Looking for cycles among those of its imports only delays the start.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The commands print the product's warnings themselves, and those of libraries are not for their users.
    logging.disable()
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
    status = _run()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # Every file but scratch is closed by now, and taking the interpreter apart would add a twentieth to a small run.
    os._exit(status)
