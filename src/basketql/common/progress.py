"""What a run tells its caller while it works."""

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
