import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.hook.shared import quick_json


@given(
    st.dictionaries(st.text(), st.recursive(st.text() | st.booleans(), lambda inner: st.dictionaries(st.text(), inner)))
)
def test_it_writes_and_reads_what_the_json_package_does(fields):
    assert quick_json.dumps([fields, 1, 2.5, None]) == json.dumps([fields, 1, 2.5, None])
    assert quick_json.loads(json.dumps([fields, 1, 2.5, None], indent=1)) == [fields, 1, 2.5, None]


@pytest.mark.parametrize("text", ["", "{", '{"a": }', '"open', "{} {}", "nope"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError):
        quick_json.loads(text)
