"""Picks the kind of target from its name, and refuses a bad one before any work is done."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from basketql.engines.databases import DATABASE_SUFFIXES, looks_like_url
from basketql.engines.duckdb_engine import Engine
from basketql.errors import InputError, UnavailableError
from basketql.progress import Progress, Step
from basketql.settings import FilePath
from basketql.store.save import Delivery, Parcel, save_run
from basketql.store.store import check_folder


class Target(NamedTuple):
    """`location` may hold a password, and `name` never does."""

    kind: str
    location: str
    name: str

    def __repr__(self) -> str:
        return self.name

    def deliver(self, engine: Engine, schema: str, parcel: Parcel, wait: float, progress: Progress) -> Delivery:
        progress(Step("Publishing", f"to {self.name}"))
        if self.kind == "postgres":
            from basketql.store.targets.postgres import publish_to_postgres

            delivery = publish_to_postgres(engine, self.location, schema, parcel, wait, progress)
        elif self.kind == "spark":
            from basketql.store.targets.spark import publish_to_spark

            delivery = publish_to_spark(engine, self.location, parcel, progress)  # type: ignore[arg-type]
        elif self.kind == "parquet":
            from basketql.store.targets.parquet import publish_to_folder

            delivery = publish_to_folder(engine, Path(self.location).expanduser(), parcel, wait, progress)
        else:
            delivery = save_run(engine, self.location, schema, parcel, wait, progress, is_copy=True)
        progress(Step("Publishing", f"run {delivery.run_id} of {self.name}", done=True))
        return delivery


def find_target(target: FilePath, has_spark: bool) -> Target:
    if not isinstance(target, str | os.PathLike) or not (name := os.fspath(target)).strip():
        raise InputError("A target is a PostgreSQL URL, a folder for Parquet files, or a DuckDB file.")
    if name.startswith("spark:"):
        if not has_spark or not re.fullmatch(r"spark:\w+(\.\w+)?", name):
            raise InputError("A Spark database is named like spark:analytics, and needs --spark.")
        return Target("spark", name.removeprefix("spark:"), name)
    if looks_like_url(name):
        from basketql.engines.urls import parse_url

        address = parse_url(name)
        if address.url.get_backend_name() != "postgresql":
            raise InputError(f"Cannot publish to {address}. A target is PostgreSQL, a local folder or a DuckDB file.")
        return Target("postgres", name, str(address))
    if name.lower().endswith(DATABASE_SUFFIXES):
        check_folder(name)
        return Target("duckdb", name, name)
    path = Path(name).expanduser().absolute()
    nearest = next(folder for folder in (path, *path.parents) if os.path.exists(folder))
    if not nearest.is_dir():
        raise InputError(f"Parquet files are published to a folder, and {nearest} is a file.")
    if not os.access(nearest, os.W_OK):
        raise UnavailableError(f"Cannot publish to {name}: {nearest} is read-only.")
    return Target("parquet", name, name)
