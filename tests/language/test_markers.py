import pytest

from inforce.language import markers
from inforce.text.negations import is_negated


def test_each_kind_of_marker_is_found():
    text = "By default, every team doesn't deploy if the build is red."
    assert markers.defeasible(text) == ["by default"]
    assert markers.universals(text) == ["every"]
    assert markers.negations(text) == ["not"]
    assert markers.conditions(text) == ["if"]


@pytest.mark.parametrize(
    "text",
    ["The default branch is main.", "The all-hands runs every 2 weeks.", "Send no more than five.", "Not just admins."],
)
def test_look_alikes_mark_nothing(text):
    assert markers.find_markers(text) == ()


def test_two_negations_cancel():
    assert is_negated("Remote work is forbidden.")
    assert not is_negated("Remote work isn’t forbidden.")
