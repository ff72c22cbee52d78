from inforce.text.markup import is_struck


def test_a_span_is_struck_out_by_its_style():
    assert is_struck('<span style="text-decoration: line-through">Logs are kept for 90 days.</span>')
    assert not is_struck('<span style="color: red">Logs are kept for 90 days.</span>')
