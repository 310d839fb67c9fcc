"""What a run tells its caller while it works."""

import logging
from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    """A stage of a run, reported when it starts and again, with `done`, when it has its result."""

    stage: str
    detail: str
    done: bool = False


# From here on the run may be in the store, whatever happens to the process.
COMMITTING = Step("Saving", "committing")

Progress = Callable[[Step], None]


def logged(progress: Progress | None) -> Progress:
    """Each finished step also goes to the logger `basketql`."""

    def report(step: Step) -> None:
        if step.done:
            logging.getLogger("basketql").info("%s: %s", step.stage, step.detail)
        if progress:
            progress(step)

    return report
