import inspect
import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import inforce
from inforce import Conflict, InforceError, Workspace
from tests.conftest import write_files
from tests.helpers import POLICY, rollback

pytestmark = pytest.mark.usefixtures("no_models")


def test_every_exported_name_loads_and_no_other():
    assert all(getattr(inforce, name).__name__ == name for name in inforce.__all__)
    assert sorted(" ".join(inforce._NAMES_IN.values()).split()) == sorted(inforce.__all__)
    assert not hasattr(inforce, "Checkout")


def annotations_of(public):
    """Of a function, or of a class's fields, properties and methods. Only dataclasses are for callers to build."""
    exported = {name: getattr(inforce, name) for name in inforce.__all__}  # some are imported only for type checkers
    yield from get_type_hints(public, localns=exported).values()
    members = inspect.getmembers(public) if inspect.isclass(public) else []
    for name, member in members:
        function = member.fget if isinstance(member, property) else member
        if not name.startswith("_") and (inspect.isfunction(function) or inspect.ismethod(function)):
            yield from get_type_hints(function, localns=exported).values()


def classes_in(annotation):
    if inspect.isclass(annotation):
        yield annotation
    for argument in annotation if isinstance(annotation, list) else get_args(annotation):  # Callable has a list
        yield from classes_in(argument)


@pytest.mark.parametrize("name", inforce.__all__)
def test_every_type_that_an_exported_name_takes_or_gives_is_exported(name):
    used = {each for annotation in annotations_of(getattr(inforce, name)) for each in classes_in(annotation)}
    ours = {each for each in used if each.__module__.startswith("inforce.")}
    assert {each for each in ours if getattr(inforce, each.__name__, None) is not each} == set()


def test_every_kind_of_error_that_the_library_raises_is_exported():
    package = Path(inforce.__file__).parent
    outside_library = (package / "bench", package / "team" / "serving")
    files = [file for file in package.rglob("*.py") if not any(map(file.is_relative_to, outside_library))]
    kinds = {name for file in files for name in re.findall(r"class (\w+)\(InforceError\)", file.read_text("utf-8"))}
    assert {"NotFoundError"} <= kinds <= set(inforce.__all__)


def test_a_block_signs_with_its_actor_reports_progress_and_lets_go_of_the_store(tmp_path, scratch_home):
    write_files(tmp_path, {"docs/logs.md": POLICY})
    stages = []
    with Workspace.create(tmp_path, actor="release bot") as ws:
        ws.ingest(progress=lambda *step: stages.append(step))
        ws.accept(rollback(ws, 43, "a").id)
        assert list(scratch_home.rglob("store.db-wal"))
    assert (("Reading", 1, 1) in stages, list(scratch_home.rglob("store.db-wal"))) == (True, [])
    assert [ruling.actor for ruling in ws.verdicts()] == ["release bot"]


def test_a_claims_conflicts_are_found_by_the_start_of_its_id(make_workspace):
    ws = make_workspace()
    undisputed = ws.decide("Invoices are sent as PDF.")
    first, second = rollback(ws, 43, "a"), rollback(ws, 16, "b")
    (conflict,) = ws.conflicts()
    assert ws.conflicts_of(first.id[:6]) == ws.conflicts_of([first.id, second.id]) == [conflict]
    assert ws.conflicts_of(undisputed.id) == ws.conflicts_of([]) == []
    assert (Conflict.is_id(conflict.id.upper()), Conflict.is_id(first.id)) == (True, False)


def test_the_root_is_found_from_below_it(tmp_path, scratch_home):
    assert Workspace.find_root(tmp_path) is None
    assert Workspace.create(tmp_path).root == Workspace.find_root(tmp_path / "docs")


def test_the_library_installs_and_uninstalls(tmp_path, scratch_home):
    ws = Workspace.create(tmp_path)
    assert ws.install("agents-md").changed == [ws.root / "AGENTS.md"]
    assert Workspace.uninstall("agents-md", tmp_path) == [ws.root / "AGENTS.md"]
    assert not (tmp_path / "AGENTS.md").exists()
    with pytest.raises(InforceError, match="There is no client 'emacs'"):
        ws.install("emacs")
