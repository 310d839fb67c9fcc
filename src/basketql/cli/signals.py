"""Ctrl-C and SIGTERM."""

import signal

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Stopped(BaseException):
    """A signal asked the command to stop. It unwinds the stack, so that scratch files and transactions are undone."""

    def __init__(self, number: int) -> None:
        super().__init__("Interrupted." if number == signal.SIGINT else "Terminated.")
        self.exit_status = 128 + number


def stop_on_signals() -> None:
    def stop(number: int, _frame: object) -> None:
        # A second signal must not cut the clean-up short.
        ignore_signals()
        raise Stopped(number)

    for number in _SIGNALS:
        signal.signal(number, stop)


def ignore_signals() -> None:
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)
