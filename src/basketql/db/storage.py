"""Reaches object storage through fsspec. Credentials come from the environment, as each store's own tools find them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

lazy import fsspec

from basketql.common.errors import BasketqlError, InputError, UnavailableError, without_passwords

# For each scheme, the extra of ours and the package that it installs.
_PACKAGES = {
    **dict.fromkeys(("s3", "s3a"), ("s3", "s3fs")),
    **dict.fromkeys(("gs", "gcs"), ("gcs", "gcsfs")),
    **dict.fromkeys(("az", "abfs", "abfss"), ("azure", "adlfs")),
}


def is_in_storage(name: str) -> bool:
    return "://" in name and name.partition("://")[0] in _PACKAGES


def require(package: str, extra: str, what: str) -> None:
    if not find_spec(package):
        raise InputError(f"{what} needs {package}. Install it with: pip install 'basketql[{extra}]'")


def filesystem(url: str) -> Any:
    scheme = url.partition("://")[0]
    if without_passwords(url) != url or re.search(r"(?i)[?&]sig=", url):
        raise InputError(f"A {scheme}:// address takes no credentials. Put them in the environment.")
    extra, package = _PACKAGES[scheme]
    require(package, extra, url)
    with storage_errors(f"reach {url}"):
        # What is remembered of a bucket, or of the environment, would be stale in a process that runs for days.
        return fsspec.filesystem(scheme, use_listings_cache=False, skip_instance_cache=True)


@contextmanager
def storage_errors(action: str) -> Iterator[None]:
    """For calls of a store's library alone: each raises kinds of its own."""
    try:
        yield
    except BasketqlError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())
        may_pass = re.search(
            r"(?i)connect|timeout|timed out|unavailable|slow ?down|internal ?error|throttl|too many|sending request",
            f"{type(error).__name__} {cause}",
        )
        if isinstance(error, FileNotFoundError | PermissionError):
            may_pass, cause = None, f"{'not found' if isinstance(error, FileNotFoundError) else 'refused'}: {cause}"
        raise (UnavailableError if may_pass else InputError)(f"Cannot {action}: {cause}") from None
