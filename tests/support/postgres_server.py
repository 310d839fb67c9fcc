"""A real PostgreSQL server on loopback, in a folder of its own."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
from servers import free_port

PASSWORD = "s3cret/hunter2"


def find_programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), *filter(None, [shutil.which("initdb")])]
    return Path(found[-1]).resolve().parent if found else None


def run_sql(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Server:
    def __init__(self, programs, primary=None):
        """With a primary, it is a replica that cancels a query as soon as that is in its way."""
        self.programs = programs
        self.primary = primary
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.numbers = count(1)

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="basketql-postgres-"))
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        if self.primary:
            self.run("pg_basebackup", "-D", "data", "-R", "-N", "-c", "fast", "-d", self.primary.url("postgres"))
        else:
            login = ("-U", "analyst", "--pwfile=password", "-A", "md5")
            self.run("initdb", "-D", "data", *login, "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        subprocess.run(
            [self.programs / program, *arguments], cwd=self.folder, user=self.user, check=True, capture_output=True
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F -c max_standby_streaming_delay=0"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def url(self, database):
        return f"postgresql://analyst:{PASSWORD.replace('/', '%2F')}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"shop{next(self.numbers)}"
        run_sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)
