"""Keeps a stray key, a late source or a thin one from replacing good results."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime

from basketql.common.errors import LimitError, UnavailableError
from basketql.common.wording import counted
from basketql.encode.workspace import Workspace
from basketql.options.settings import JobOptions
from basketql.publishing.target import Target
from basketql.store.retention import History
from basketql.store.save import stored_history

DEFAULT_LAG_DAYS = 7


class Guards:
    """Bounds that were given always hold. The default ones hold for a job whose run would become the latest."""

    def __init__(self, options: JobOptions, key: str | None, until: date | None) -> None:
        self.name, self.key, self.until = options.name, key, until
        self.is_job = bool(key or options.keep or options.publish)
        self.max_lag, self.min_baskets, self.min_rules = options.max_lag, options.min_baskets, options.min_rules
        self.histories: Sequence[History] = ()

    @property
    def refuses_thin(self) -> bool:
        return self.is_job and self.min_baskets is None

    def check_key(self, work: Workspace, schema: str, target: Target | None) -> None:
        """Before the source is read. A target that is down now is tried again once the run is stored."""
        histories = [stored_history(work.db, schema, work.engine.local.session)]
        with suppress(UnavailableError):
            histories.append(target.history(work.engine) if target else None)
        self.histories = [history for history in histories if history and history.runs]
        for history in self.histories:
            history.check_key(self.name, self.key)

    def check_lag(self, newest: date | None) -> None:
        is_latest = not self.histories or any(h.would_be_latest(self.name, self.key) for h in self.histories)
        if newest is None or (self.max_lag is None and not (self.is_job and self.until and is_latest)):
            return
        lag = ((self.until or datetime.now(UTC).date()) - newest).days
        if lag > (DEFAULT_LAG_DAYS if self.max_lag is None else self.max_lag):
            end = f"--until {self.until}" if self.until else "today"
            raise UnavailableError(
                f"The source is late: its newest basket is of {newest}, {counted(lag, 'day')} before {end}. "
                f"Nothing was stored. If there were no sales in between, --max-lag can allow for that."
            )

    def check_baskets(self, baskets: int) -> None:
        if baskets < (self.min_baskets or 0):
            raise LimitError(
                f"The run has {counted(baskets, 'basket')}, and --min-baskets asks for {self.min_baskets:,}. "
                "Nothing was stored."
            )
        for history in self.histories if self.refuses_thin else ():
            history.check_baskets(self.name, self.key, baskets)

    def check_rules(self, rules: int, baskets: int) -> None:
        if rules < (self.min_rules or 0):
            found = f"{counted(rules, 'rule')} from {counted(baskets, 'basket')}"
            raise LimitError(f"The run has {found}, and --min-rules asks for {self.min_rules:,}. Nothing was stored.")
