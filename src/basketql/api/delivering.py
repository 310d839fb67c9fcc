"""Gets a finished run to where it should be, or says how to do so later."""

import json
import os
import re
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from basketql.common.errors import BasketqlError, UnavailableError
from basketql.common.progress import Progress, Step
from basketql.common.results import Published
from basketql.db.databases import Location, LockedError
from basketql.db.engine import Engine
from basketql.encode.workspace import Workspace
from basketql.publishing.target import Target
from basketql.store.retention import Admission
from basketql.store.save import schema_option, writer_of, writing
from basketql.store.stored_run import shareable
from basketql.store.writer import RunToSave


def store_or_set_aside(work: Workspace, schema: str, run: RunToSave, wait: float, target: Target | None) -> Admission:
    def save(db: Location, wait: float) -> Admission:
        engine, may_delete = work.engine.local, bool(run.keep or run.row["key"])
        with writing(engine, db, schema, wait, work.progress, may_delete) as store:
            return writer_of(engine, store).put(run, is_copy=False)

    try:
        return save(work.db, wait)
    except LockedError as error:
        db = Path(str(work.db)).expanduser().absolute()
        for folder in (db.parent, Path(tempfile.gettempdir())):
            aside = folder / f"{db.stem}.unsaved-{run.row['run_uuid'][:8]}.duckdb"
            try:
                save(aside, 0)
            except UnavailableError:
                continue
            places = [*([target.in_commands] if target else []), [str(db), *schema_option(schema)]]
            command = " && ".join(_command(place, aside) for place in places)
            raise LockedError(f"{error}\nThe run is safe in {aside}. To deliver it:\n{command}") from error
        raise


def is_set_aside_from(db: Location, target: Target) -> bool:
    stem = re.escape(Path(target.location).stem)
    return isinstance(db, str | os.PathLike) and bool(re.fullmatch(rf"{stem}\.unsaved-\w+\.duckdb", Path(db).name))


def deliver(engine: Engine, run: RunToSave, target: Target, progress: Progress, is_own: bool = False) -> Published:
    """Unless the target is the run's own results file, it does not get the run's SQL."""
    if not is_own:
        settings = json.dumps(shareable(json.loads(run.row["settings"])), ensure_ascii=False)
        run = run._replace(row={**run.row, "settings": settings})
    progress(Step("Publishing", f"to {target.name}"))
    with target.writer(engine, progress) as writer:
        entry, is_new, dropped = writer.put(run, is_copy=True)
    progress(Step("Publishing", f"run {entry.run_id} of {target.name}", done=True))
    return Published(target.name, entry.run_id, run.row["run_uuid"], is_new, dropped)


def publish_stored(work: Workspace, run: RunToSave, target: Target) -> Published:
    try:
        return deliver(work.engine, run, target, work.progress)
    except BasketqlError as error:
        db = work.db if isinstance(work.db, str | Path) else "DB"
        again = f"{_command(target.in_commands, db)} --run {run.row['run_uuid']}"
        raise type(error)(f"{str(error).rstrip('.')}. The run is stored. To publish it later: {again}") from None


def _command(target: Sequence[str], db: str | Path) -> str:
    return shlex.join(["basketql", "publish", *target, "--db", str(db)])
