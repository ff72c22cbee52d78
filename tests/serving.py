"""Real servers on loopback, on a thread or as a process, and laptops with homes of their own."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import httpx
import pytest

from inforce import Workspace, home
from inforce.hosting import Host, Role
from inforce.server import running
from inforce.server.options import Options
from inforce.team.joining import join


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return result


def in_home(folder):
    return patch.dict(os.environ, INFORCE_HOME=str(folder))


class Api(httpx.Client):
    """Paths are relative to the workspace's."""

    def __init__(self, url, workspace, token):
        headers = {"Authorization": f"Bearer {token}"}
        super().__init__(
            base_url=f"{url}/v1/workspaces/{workspace}", headers=headers, timeout=60, verify=False, trust_env=False
        )

    def read(self, path, /, **query):
        return _json(self.get(path, params=query))

    def write(self, path, /, **body):
        return _json(self.post(path, json=body))

    def events(self):
        return [json.loads(line) for line in self.get("export").raise_for_status().text.splitlines()[1:]]


class Server:
    """What `inforce serve` runs in the folder ``root``, on a thread."""

    def __init__(self, root, database=None, port=0, **options):
        self.root, self.host = Path(root), Host(database, Path(root))
        self.workspace = self.host.at_hand
        self.hosted = self.host.ensure(self.workspace)
        self.served = self.hosted._checkout
        self._options, self._clients = Options(**options), ExitStack()
        self.port = port
        self.start()

    def start(self):
        listener = running.listen("127.0.0.1", self.port)
        self.url, self.port = running.address_of(listener), listener.getsockname()[1]
        self._server = running.create_server(self.host, self._options)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def close(self):
        self._clients.close()
        self.stop()
        self.host.close()

    def token(self, name, role):
        return self.served.tokens.create(name, Role(role))

    def api(self, name="olga", role="owner"):
        return self._clients.enter_context(Api(self.url, self.workspace, self.token(name, role)))


class Laptop:
    """A clone with a home of its own. ``ws`` is its Workspace."""

    def __init__(self, folder, original):
        self.root, self.home = folder / "clone", folder / "home"
        self.root.mkdir(parents=True)
        shutil.copy(Path(original, home.SETTINGS_FILE), self.root)
        with in_home(self.home):
            self.ws = Workspace.create(self.root)

    @property
    def checkout(self):
        return self.ws._checkout

    def join(self, url, token):
        with in_home(self.home):
            joined = join(self.root, url, token)
        self.reopen()
        return joined

    def reopen(self):
        with in_home(self.home):
            self.ws = Workspace.open(self.root)


@contextmanager
def server_process(folder, *arguments):
    """Yields the process, with ``url`` and ``sign_in`` as it printed them."""
    command = [sys.executable, "-m", "inforce", "serve", "--json", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            vars(process).update(json.loads("".join(process.stdout.readline() for _ in range(4))))
            yield process
        finally:
            process.kill()


@pytest.fixture
def serve(tmp_path_factory):
    """``serve(root=None, database=None, **options)`` starts a Server, in a new workspace unless given one."""
    with ExitStack() as stack:

        def start(root=None, database=None, **options):
            server = Server(root or Workspace.create(tmp_path_factory.mktemp("served")).root, database, **options)
            stack.callback(server.close)
            return server

        yield start


@pytest.fixture
def laptop(tmp_path_factory):
    """``laptop(server, name, role)`` is joined already; ``laptop(server)`` is not."""

    def make(server, name=None, role="owner"):
        made = Laptop(tmp_path_factory.mktemp("laptop"), server.root)
        if name:
            made.join(server.url, server.token(name, role))
        return made

    return make


def _json(response):
    assert response.status_code == 200, response.text
    return response.json()
