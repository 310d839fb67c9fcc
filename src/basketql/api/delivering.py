"""Gets a finished run to where it should be, or says how to do so later."""

import shlex
import tempfile
from pathlib import Path

from basketql.api.reading import Job
from basketql.engines.databases import LockedError
from basketql.errors import BasketqlError, UnavailableError
from basketql.results import Published
from basketql.settings import DEFAULT_SCHEMA
from basketql.store.save import Delivery, Parcel, save_run
from basketql.store.targets.choice import Target


def store_or_set_aside(job: Job, schema: str, parcel: Parcel, wait: float, target: Target | None) -> Delivery:
    try:
        return save_run(job.engine, job.db, schema, parcel, wait, job.progress)
    except LockedError as error:
        db = Path(str(job.db)).expanduser().absolute()
        for folder in (db.parent, Path(tempfile.gettempdir())):
            aside = folder / f"{db.stem}.unsaved-{parcel.run['run_uuid'][:8]}.duckdb"
            try:
                save_run(job.engine, aside, schema, parcel, 0, job.progress)
            except UnavailableError:
                continue
            command = " && ".join(
                _command(name, aside, schema) for name in [*([target.name] if target else []), str(db)]
            )
            raise LockedError(f"{error}\nThe run is safe in {aside}. To deliver it:\n{command}") from error
        raise


def publish_stored(job: Job, schema: str, parcel: Parcel, wait: float, target: Target, run_id: int) -> Published:
    try:
        delivery = target.deliver(job.engine, schema, parcel, wait, job.progress)
    except BasketqlError as error:
        db = job.db if isinstance(job.db, str | Path) else "DB"
        again = f"{_command(target.name, db, schema)} --run {run_id}{' --spark URL' * (target.kind == 'spark')}"
        raise type(error)(f"{str(error).rstrip('.')}. The run is stored. To try again: {again}") from None
    return published(target, parcel, delivery)


def published(target: Target, parcel: Parcel, delivery: Delivery) -> Published:
    return Published(target.name, delivery.run_id, parcel.run["run_uuid"], delivery.is_new, list(delivery.dropped_runs))


def _command(target: str, db: str | Path, schema: str) -> str:
    words = [
        "basketql",
        "publish",
        target,
        "--db",
        str(db),
        *(["--schema", schema] if schema != DEFAULT_SCHEMA else []),
    ]
    return shlex.join(words)
