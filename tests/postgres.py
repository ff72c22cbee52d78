"""A real PostgreSQL with pgvector, found on PATH and started on loopback."""

import atexit
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
BOTH = ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    """It sorts text as English does, not byte by byte, as most production databases do."""

    def __init__(self, fsync=False):
        found = shutil.which("pg_ctl")
        assert found, "PostgreSQL with pgvector must be on PATH; `make test` installs it."
        self._programs = Path(found).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="inforce-postgres-"))
        if AS_ROOT:  # PostgreSQL refuses to run as root
            shutil.chown(self._folder, "nobody")
        self.port, self._fsync = free_port(), "on" if fsync else "off"
        self._databases = []
        english = ["--locale-provider=icu", "--icu-locale=en-US", "--locale=C", "--encoding=UTF8"]
        self._as_owner("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "--no-sync", *english)
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync={self._fsync}"
        self._as_owner("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", options)

    def stop(self):
        """As in a crash: no checkpoint, and every connection is cut."""
        self._as_owner("pg_ctl", "stop", "-D", "data", "-w", "-m", "immediate")

    def restart(self):
        self.stop()
        self.start()

    def new_database(self):
        self._databases.append(name := f"test_{secrets.token_hex(6)}")
        self._administer(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_databases(self):
        while self._databases:
            self._administer(f"DROP DATABASE {self._databases.pop()} WITH (FORCE)")

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def client(self, program, *arguments):
        subprocess.run([self._programs / program, *arguments], check=True, capture_output=True)

    def remove(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def _administer(self, sql):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def _as_owner(self, program, *arguments):
        command, user = [self._programs / program, *arguments], "nobody" if AS_ROOT else None
        done = subprocess.run(command, cwd=self._folder, user=user, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr


@cache
def shared_cluster():
    cluster = Cluster()
    atexit.register(cluster.remove)
    return cluster


@pytest.fixture
def postgres():
    """One for each test process. A test may restart it, and must leave it running."""
    yield shared_cluster()
    shared_cluster().drop_databases()


@pytest.fixture
def postgres_database(postgres):
    from inforce.store.postgres import Postgres

    with closing(Postgres(postgres.new_database())) as database:
        yield database


@pytest.fixture(params=BOTH)
def database_url(request):
    """Runs a test twice: with None, for the embedded store, and with the URL of an empty PostgreSQL database."""
    return request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
