import pytest

from inforce.bench.drivers.tools import Toolbox


@pytest.fixture
def tools(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "private.txt").write_text("the answer", encoding="utf-8")
    return Toolbox(tmp_path.resolve() / "project", None)


def test_the_agent_can_write_list_search_and_read(tools):
    assert tools.call("write_file", {"path": "a/b.md", "content": "One\nTwo"}) == "Wrote a/b.md."
    assert tools.call("list_files", None) == "a/b.md"
    assert tools.call("search", {"text": "two"}) == "a/b.md: Two"
    assert tools.call("read_file", {"path": "a/b.md"}) == "One\nTwo"


def test_no_path_leaves_the_project(tools, tmp_path):
    for path in ("../private.txt", str(tmp_path / "private.txt")):
        assert "outside" in tools.call("read_file", {"path": path})
        assert "outside" in tools.call("write_file", {"path": path, "content": ""})
    assert tools.call("search", {"text": "answer"}) == "No match."
    assert (tmp_path / "private.txt").read_text(encoding="utf-8") == "the answer"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("shell", {}),
        ("read_file", None),
        ("read_file", {"path": 3}),
        ("read_file", {"path": "missing.md"}),
        ("read_file", {"path": "a\0b"}),
        ("write_file", {"path": ".", "content": ""}),
        ("write_file", {"path": "inforce.toml", "content": ""}),
    ],
)
def test_a_mistake_goes_back_to_the_model(tools, name, arguments):
    assert tools.call(name, arguments).startswith("Error: ")
