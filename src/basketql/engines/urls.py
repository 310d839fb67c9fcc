"""Reaches a database by its SQLAlchemy URL, without ever repeating the password."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, quote_plus

import sqlalchemy as sa

from basketql.errors import InputError, UnavailableError

_SECONDS_TO_CONNECT = 15
_EXAMPLE = "postgresql://user:password@host/database"


@dataclass(frozen=True, repr=False)
class Address:
    url: sa.URL

    def __str__(self) -> str:
        """Without the password, and without the options after the question mark, which may hold a secret too."""
        url = self.url
        shown = sa.URL.create(url.get_backend_name(), url.username, None, url.host, url.port, url.database)
        return f"sqlite:///{url.database}" if shown.drivername == "sqlite" else shown.render_as_string()

    def cause(self, error: BaseException) -> str:
        """A driver's explanation on one line, without its copy of the statement."""
        text = str(getattr(error, "orig", None) or error).split("\nLINE ")[0].split("\n[SQL")[0]
        options = self.url.normalized_query
        secrets = [
            value for key in options if re.search("(?i)pass|pwd|secret|token|key|odbc", key) for value in options[key]
        ]
        for secret in filter(None, [self.url.password, *secrets]):
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                text = re.sub(rf"(?<!\w){re.escape(spelling)}(?!\w)", "***", text)
        return " ".join(text.split())

    def connect(self, **options: Any) -> sa.Connection:
        """Errors are raised without their causes, since a traceback would print what those quote."""
        url = self.url
        if url.drivername == "postgresql+psycopg" and "connect_timeout" not in url.query:
            options["connect_args"] = {"connect_timeout": _SECONDS_TO_CONNECT}
        try:
            engine = sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True, **options)
        except ImportError as error:
            package = "'basketql[postgres]'" if url.get_backend_name() == "postgresql" else error.name
            raise InputError(f"{self} needs a driver that is not installed. Install {package} with pip.") from None
        except sa.exc.NoSuchModuleError:
            raise InputError(
                f'SQLAlchemy knows no database called "{url.drivername}". Check the URL, or install its dialect. '
                "Files must be local."
            ) from None
        except (sa.exc.SQLAlchemyError, TypeError, ValueError) as error:
            raise InputError(f"The URL of {self} cannot be used: {self.cause(error)}") from None
        try:
            return engine.connect()
        except (sa.exc.SQLAlchemyError, TypeError, ValueError) as error:
            raise UnavailableError(f"Cannot connect to {self}: {self.cause(error)}") from None


def parse_url(text: str) -> Address:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError(f"The database URL cannot be parsed. It is written like {_EXAMPLE}.") from None
    # The rest of a password with an @ in it would be taken for the host, and be shown.
    if url.password is not None and re.search("@", f"{url.host} {url.database} {url.query}"):
        raise InputError("The database URL has more than one @. In a password or an option, write it as %40.")
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    return Address(url)
