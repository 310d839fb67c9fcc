"""Real MariaDB and PgBouncer servers, each in a folder of its own, and a stand-in for S3. All are on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def find_program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, user=None):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, user=user) as server:
        try:
            while True:
                assert server.poll() is None, f"{command[0]} did not start"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield
        finally:
            server.kill()


@contextmanager
def mariadb():
    """The URL of a database, on a server whose clock is nine hours ahead of UTC."""
    with tempfile.TemporaryDirectory(prefix="basketql-mariadb-") as folder:
        port, options = free_port(), ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
        subprocess.run(
            [find_program("mariadb-install-db"), *options, "--skip-test-db"], check=True, capture_output=True
        )
        Path(folder, "init.sql").write_text(
            "CREATE DATABASE shop;\nGRANT ALL ON *.* TO analyst@'127.0.0.1' IDENTIFIED BY 'hunter2';\n"
        )
        options += [f"--port={port}", "--bind-address=127.0.0.1", f"--socket={folder}/socket", "--skip-name-resolve"]
        options += [f"--init-file={folder}/init.sql", "--default-time-zone=+09:00"]
        with serving([find_program("mariadbd"), *options], port):
            yield f"mariadb+pymysql://analyst:hunter2@127.0.0.1:{port}/shop"


@contextmanager
def s3():
    """The endpoint of moto's S3, which keeps its objects in memory."""
    port = free_port()
    with serving([sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)], port):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def pgbouncer(server, password):
    """The port of a pool of one connection to each of a PostgreSQL server's databases, in transaction mode."""
    port, folder = free_port(), server.folder
    (folder / "users").write_text(f'"analyst" "{password}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={server.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = md5\nauth_file = {folder}/users\n"
        "pool_mode = transaction\ndefault_pool_size = 1\n"
    )
    with serving([find_program("pgbouncer"), folder / "pgbouncer.ini"], port, server.user):
        yield port
