import pytest

pytestmark = pytest.mark.usefixtures("no_models")

SHORT, LONG = (f"This task times out after {minutes} minutes." for minutes in (10, 50))


@pytest.mark.parametrize("page", ["# Tasks\n\n## {name}\n\n{text}\n", "# Tasks\n\n`{name}` is for admins. {text}\n"])
def test_sentences_that_point_back_conflict_only_if_they_point_to_one_thing(make_workspace, page):
    for other, expected in (("PurgeOldMail", 1), ("RebuildMailIndex", 0)):
        files = {"a.md": page.format(name="PurgeOldMail", text=SHORT), "b.md": page.format(name=other, text=LONG)}
        assert len(make_workspace(files).conflicts()) == expected


def test_two_items_of_one_list_do_not_conflict_by_way_of_a_copy(make_workspace):
    small, large = (f"- Memory limit of each pod: {size} GB\n" for size in (2, 4))
    head = "# Sizes\n\nWe run these:\n\n"
    assert make_workspace({"a.md": head + small, "b.md": head + large}).conflicts()
    assert not make_workspace({"a.md": head + small, "b.md": head + large + small}).conflicts()
