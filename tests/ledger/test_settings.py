import pytest

from inforce import InforceError, Workspace
from tests.helpers import POLICY, claim


def configure(workspace, text, encoding="utf-8"):
    path = workspace.root / "inforce.toml"
    path.write_text(path.read_text("utf-8") + text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_glob_overrides_status_and_authority_at_once(make_workspace, encoding):
    workspace = make_workspace({"policies/logs.md": POLICY})
    configure(workspace, '[[sources]]\nglob = "policies/**"\nauthority = "Informal"\nstatus = "retired"\n', encoding)
    (source,) = Workspace.open(workspace.root).sources()
    assert (source.status, source.authority, claim(workspace, "30 days").state) == ("retired", "informal", "superseded")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[guard\n", "line"),
        ('[guard]\nheld_value = "shout"\n', "observe, warn, deny"),
        ("[sessions]\nlapse = 3\n", "no setting 'lapse'"),
        ('[[sources]]\nstatus = "retired"\n', "needs a glob"),
        ("sources = 3\n", "cannot be used"),
    ],
)
def test_a_mistake_is_named(make_workspace, text, cause):
    workspace = make_workspace()
    configure(workspace, text)
    with pytest.raises(InforceError, match=cause):
        Workspace.open(workspace.root)


@pytest.mark.parametrize(("text", "cause"), [('id = "../../etc"', "not a UUID"), ("version = 2", "upgrade inforce")])
def test_a_foreign_file_is_refused(tmp_path, text, cause):
    (tmp_path / "inforce.toml").write_text(text, "utf-8")
    with pytest.raises(InforceError, match=cause):
        Workspace.create(tmp_path)
