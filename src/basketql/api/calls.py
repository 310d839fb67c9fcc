"""Turns the many keywords of a function that reads a source into checked options."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from inspect import signature
from typing import Any, NamedTuple

from basketql.common.progress import Progress
from basketql.db.databases import Location
from basketql.db.session import ShowSql
from basketql.encode.workspace import SourceLike, Workspace, open_workspace
from basketql.options.declaration import check_together
from basketql.options.job_file import with_job_file
from basketql.options.settings import JobOptions, Resources, Settings
from basketql.options.source import SourceOptions


class Call(NamedTuple):
    """Options that the function does not take have their defaults."""

    options: SourceOptions
    settings: Settings
    job_options: JobOptions
    resources: Resources
    db: Location | None
    schema: str
    show_sql: bool | ShowSql
    progress: Progress | None

    def open_workspace(
        self, source: SourceLike, spark: Any = None, to_spark: bool = False
    ) -> AbstractContextManager[Workspace]:
        return open_workspace(
            source, self.options, self.db, self.resources, self.show_sql, self.progress, spark, to_spark
        )


def implemented_by[**Keywords, Result](
    body: Callable[..., Result],
) -> Callable[[Callable[Keywords, Result]], Callable[Keywords, Result]]:
    """The decorated function gives the signature. `body` gets the `Call`, and the other arguments that it names."""

    def decorate(function: Callable[Keywords, Result]) -> Callable[Keywords, Result]:
        @wraps(function)
        def call(*args: Keywords.args, **kwargs: Keywords.kwargs) -> Result:
            public = signature(function)
            given = with_job_file(public.bind(*args, **kwargs).arguments)
            arguments = {name: given.get(name, each.default) for name, each in public.parameters.items()}
            parts = [part.among(arguments) for part in (SourceOptions, Settings, JobOptions, Resources)]
            check_together(*parts)
            checked = Call._make([*parts, *(arguments[name] for name in Call._fields[len(parts) :])])
            return body(checked, **{name: arguments[name] for name in list(signature(body).parameters)[1:]})

        return call

    return decorate
