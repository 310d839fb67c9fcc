"""Finds the files that a name stands for, and the kind of each."""

import gzip
import os
import re
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from glob import escape, glob
from pathlib import Path

from basketql.common.errors import InputError, did_you_mean
from basketql.common.files import DATABASE_SUFFIXES, SQLITE_SUFFIXES
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.options.source import SourceOptions
from basketql.read.column_names import as_typed
from basketql.read.readers.unsupported import refuse_by_name, refuse_table_folder

SUFFIXES = {
    "Parquet": (".parquet", ".pq", ".parq"),
    "JSON": (".jsonl", ".ndjson", ".json"),
    "a workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "text": (".csv", ".tsv", ".tab", ".txt", ".psv", ".dat", ".data", ".basket"),
    "DuckDB": DATABASE_SUFFIXES,
    "SQLite": SQLITE_SUFFIXES,
}
_SUFFIXES_OF_DATA = {x for kind in SUFFIXES.keys() - {"DuckDB", "SQLite"} for x in SUFFIXES[kind]}
# Spark's own files, hidden ones, Excel's locks, notes for people, and what stands for a folder in object storage.
_NO_DATA = r"(?i)(^|/)(~\$|[_.][^/=]*(/|$)|(readme|licen[sc]e)[^/]*$|(thumbs\.db|desktop\.ini)$)|(^|/|_\$folder\$)$"
# A stream has no name, so its first bytes give it one.
_STREAM_SUFFIXES = {
    rb"PAR1": ".parquet",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": ".xlsx",
    rb'(\xef\xbb\xbf)?\s*(\{\s*"[^"]*"\s*:|\[\s*[\[{])': ".json",
    rb'\s*\[("|-?\d+[],])': ".jsonl",
}
_GZIP = b"\x1f\x8b"


def kind_of(file: Path, options: SourceOptions) -> str:
    # By name alone: opening and closing a DuckDB file would drop the lock that this process may have on it.
    name = file.name.lower().removesuffix(".gz")
    if kind := next((kind for kind, suffixes in SUFFIXES.items() if name.endswith(suffixes)), None):
        return kind
    if options.table or (options.query and not re.search(r"\bsource\b", options.query, re.IGNORECASE)):
        return "DuckDB"
    refuse_by_name(file)
    return "text"


def find_files(engine: DuckDBEngine, name: str) -> list[Path]:
    path = Path(name).expanduser()
    if os.path.isdir(path) and name != "-":
        below = _below(path)
        refuse_table_folder([(path / file).parent for file in below])
        return [path / file for file in data_files(name, below)]
    if name == "-" or (os.path.exists(path) and (name == "/dev/stdin" or not stat.S_ISREG(path.stat().st_mode))):
        return [_keep_stream(engine, name)]
    if files := _matches(path):
        # One file that is named in full is what the user means, whatever table it belongs to.
        refuse_table_folder([] if files == [path] else [file.parent for file in files])
        return files
    neighbours = [Path(match).name for match in glob(str(path.parent / "*"))]
    raise InputError(f"There is no file {name}.{did_you_mean(path.name, neighbours)}")


def files_of(*locations: object) -> list[Path]:
    """The local files that sources would read."""
    names = (os.fspath(location) for location in locations if isinstance(location, str | os.PathLike))
    paths = ("/dev/stdin" if name == "-" else re.sub("^(sqlite|duckdb):///", "", name) for name in names)
    found = (file for path in paths if "://" not in path for file in _matches(Path(path).expanduser()))
    return [
        inner.resolve() for file in found for inner in ([file / x for x in _below(file)] if file.is_dir() else [file])
    ]


def files_read(source: object, options: SourceOptions) -> list[Path]:
    """Also those that a query names."""
    quoted = (text.replace("''", "'") for text in re.findall(r"'((?:[^']|'')*\.\w+)'", options.query or ""))
    return files_of(source, options.catalog, *quoted)


def _matches(path: Path) -> list[Path]:
    if os.path.exists(path):
        return [path]
    found = (Path(match) for match in glob(str(path), recursive=True) if os.path.isfile(match))
    # Excel keeps a lock file beside a workbook that is open, and Spark the drafts of a job in a folder.
    return sorted(file for file in found if not file.name.startswith("~$") and "_temporary" not in file.parts)


def _below(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in _matches(Path(escape(str(folder)), "**/*"))]


def data_files(folder: str, names: Iterable[str]) -> list[str]:
    """Of the files at any depth of a folder, those with rows."""
    by_suffix: dict[str, list[str]] = {}
    for name in sorted(names):
        suffix = Path(name.lower().removesuffix(".gz")).suffix
        if not re.search(_NO_DATA, name):
            by_suffix.setdefault(suffix, []).append(name)
    if not (known := [files for suffix, files in by_suffix.items() if suffix in _SUFFIXES_OF_DATA]):
        raise InputError(f"{folder} is a folder with no file whose name ends like .parquet, .csv, .jsonl or .xlsx.")
    if len(by_suffix) > 1:
        [most, *_] = max(known, key=len)
        pattern = (
            f"{escape(folder.rstrip('/'))}/**/*{''.join(Path(most).suffixes[-1 - most.lower().endswith('.gz') :])}"
        )
        raise InputError(
            f"{folder} is a folder with several kinds of files: "
            f"{', '.join(first for first, *_ in by_suffix.values())}. "
            f"To read one kind and leave out the others, name a pattern such as {as_typed(pattern)}."
        )
    [files] = by_suffix.values()
    return files


def unpacked(engine: DuckDBEngine, file: Path, name: str) -> Path:
    """DuckDB would read gzip on one core, and without checking its checksum."""
    if file.suffix.lower() != ".gz":
        return file
    try:
        with gzip.open(file) as packed, engine.scratch_file(Path(file.stem).suffix) as path, path.open("wb") as plain:
            shutil.copyfileobj(packed, plain, 2**20)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {name} as gzip: {error}") from error
    return path


def _keep_stream(engine: DuckDBEngine, name: str) -> Path:
    """A pipe can be read only once, and the readers look at its first rows before they read them all."""
    if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("The source - is standard input, and nothing is piped into it.")
    with ExitStack() as stack, engine.scratch_file(".stream") as path, path.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb")), file)
    if _start_of(path).startswith(_GZIP):
        path = unpacked(engine, path.rename(f"{path}.gz"), "the stream")
    suffix = next((suffix for start, suffix in _STREAM_SUFFIXES.items() if re.match(start, _start_of(path))), ".csv")
    return path.rename(f"{path}{suffix}")


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)
