"""A connection to an empty store. Building one takes a third of a small test, and copying the blank file does not."""

from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import duckdb

from basketql.db.quoting import literal
from basketql.store.blank import create_file

_FOLDER = TemporaryDirectory()


def blank_store():
    create_file(file := Path(_FOLDER.name, uuid4().hex), "mining")
    connection = duckdb.connect()
    connection.execute(f"ATTACH {literal(file)} AS blank (RECOVERY_MODE 'no_wal_writes'); USE blank")
    connection.execute("PRAGMA disable_checkpoint_on_shutdown")
    file.unlink()
    return connection
