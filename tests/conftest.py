import json
import os
from contextlib import chdir
from dataclasses import dataclass

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from inforce import Workspace
from inforce.cli.app import run

pytest_plugins = ["tests.postgres"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"A skipped test counts as a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("INFORCE_HOME", str(home))
    return home


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setenv("INFORCE_MODELS", "off")


def write_files(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture
def make_workspace(tmp_path_factory):
    def make(files=None):
        workspace = Workspace.create(tmp_path_factory.mktemp("project"))
        if files:
            write_files(workspace.root, files)
            workspace.ingest([workspace.root])
        return workspace

    return make


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def invoke(*arguments, cwd="."):
        capsys.readouterr()
        with chdir(cwd):
            status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return invoke
