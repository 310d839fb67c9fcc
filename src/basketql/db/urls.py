"""Reaches a database by its SQLAlchemy URL, without ever repeating the password."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, quote_plus

import sqlalchemy as sa

from basketql.common.errors import SECRET_SETTING, BasketqlError, InputError, UnavailableError

_SECONDS_TO_CONNECT = 15
_EXAMPLE = "postgresql://user:password@host/database"
# Wider than SECRET_SETTING, which must not take a path for a URL: here, hiding too much costs nothing.
_MAY_BE_SECRET = re.compile("(?i)pass|pwd|secret|token|credential|key|odbc")
_PACKAGES = {"MySQLdb": "mysqlclient"}
# A lost connection, a conflict or a deadlock, no resources, a lock, a timeout or a shutdown, and a fault of the system.
_STATES_THAT_MAY_PASS = ("08", "40", "53", "55P03", "57", "58", "25P03", "25P04")
# The same in MySQL and MariaDB.
_MYSQL_MAY_PASS = {1021, 1037, 1038, 1040, 1041, 1053, 1114, 1205, 1213, 1226, 1317, 1412, 1927, 1969, 2006, 2013, 3024}
# What a server says to a wrong login or database. The failure of a connection has no SQLSTATE in libpq.
_REFUSED = re.compile(
    r"(?i)authentication failed|no password supplied|pg_hba\.conf|(database|role) .* does not exist|access denied"
    r"|no such (database|user)|permission denied for|not permitted to log in|unknown database|login failed"
    r"|invalid \S+ value|incorrect username or password|invalid username/password|does not support SSL"
    r"|unrecognized configuration parameter|unsupported startup parameter|certificate verify failed|certificate file"
)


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
        text = re.split(r"\nLINE |\n\[SQL|\nCONTEXT:", str(getattr(error, "orig", None) or error))[0]
        options = self.url.normalized_query
        secrets = [value for key in options if _MAY_BE_SECRET.search(key) for value in options[key]]
        for secret in filter(None, [self.url.password, *secrets]):
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                text = re.sub(rf"(?<!\w){re.escape(spelling)}(?!\w)", "***", text)
        return " ".join(text.split())

    def failure(self, action: str, error: BaseException, may_pass: bool = False) -> BasketqlError:
        """`may_pass` says that the caller knows another try to be worth making."""
        kind = UnavailableError if may_pass or _may_pass(getattr(error, "orig", None) or error) else InputError
        return kind(f"Cannot {action}: {self.cause(error)}")

    def check_driver(self) -> None:
        self._engine()

    def _engine(self, **options: Any) -> sa.Engine:
        # With autocommit, a read-only transaction would end before the first read.
        url = self.url.difference_update_query([key for key in self.url.query if key.lower() == "autocommit"])
        if url.drivername == "postgresql+psycopg":
            # Behind PgBouncer, a prepared statement would stay in a server connection that others get next.
            options["connect_args"] = {"client_encoding": "utf8", "prepare_threshold": None}
            options["connect_args"] |= (
                {} if "connect_timeout" in url.query else {"connect_timeout": _SECONDS_TO_CONNECT}
            )
        try:
            return sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True, **options)
        except ImportError as error:
            package = "psycopg[binary]" if url.get_backend_name() == "postgresql" else error.name
            raise InputError(
                f"{self} needs a driver that is not installed: {_PACKAGES.get(package or '', package)}."
            ) from None
        except sa.exc.NoSuchModuleError:
            raise InputError(
                f'SQLAlchemy knows no database called "{url.drivername}". Check the URL, or install its dialect. '
                "Files are local, or on s3://, gs:// or az://."
            ) from None
        except (sa.exc.SQLAlchemyError, TypeError, ValueError) as error:
            raise InputError(f"The URL of {self} cannot be used: {self.cause(error)}") from None

    def connect(self, engine: sa.Engine | None = None, /, **options: Any) -> sa.Connection:
        """Errors are raised without their causes, since a traceback would print what those quote."""
        engine = engine or self._engine(**options)
        try:
            return engine.connect()
        except Exception as error:
            # A driver raises whatever its own code does for an option that it cannot use.
            may_pass = isinstance(
                error, sa.exc.OperationalError | sa.exc.InterfaceError | ConnectionError | TimeoutError
            )
            raise (UnavailableError if may_pass and not _REFUSED.search(str(error)) else InputError)(
                f"Cannot connect to {self}: {self.cause(error)}"
            ) from None


def _may_pass(error: BaseException) -> bool:
    """Whether a statement failed for the moment, so that a scheduler should try again."""
    if isinstance(code := next(iter(error.args), None), int):
        return code in _MYSQL_MAY_PASS
    if state := getattr(error, "sqlstate", None):
        return str(state).startswith(_STATES_THAT_MAY_PASS)
    if name := getattr(error, "sqlite_errorname", None):
        return str(name).startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_IOERR", "SQLITE_FULL"))
    return type(error).__name__ in ("OperationalError", "InterfaceError")


def sqlite_address(file: object) -> Address:
    return Address(sa.URL.create("sqlite", database=str(file)))


def parse_url(text: str) -> Address:
    if secret := re.search(SECRET_SETTING, text):
        start, mark, options = text.partition("?")
        if len(start) > secret.start():
            raise InputError(f"The options of a database URL follow a question mark, like {_EXAMPLE}?sslmode=require.")
        # An @ among the options would be taken for the end of the user's name.
        text = start + mark + options.replace("@", "%40")
    try:
        url = sa.make_url(text)
    except sa.exc.ArgumentError, ValueError:
        raise InputError(f"The database URL cannot be parsed. It is written like {_EXAMPLE}.") from None
    # The rest of a password with an @ in it would be taken for the host, and be shown.
    if url.password is not None and text.count("@") > 1 + (url.username or "").count("@"):
        raise InputError("The database URL has more than one @. In a password or an option, write it as %40.")
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    return Address(url)
