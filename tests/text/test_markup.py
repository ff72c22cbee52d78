from inforce.text.markup import is_struck, plain_text


def test_a_span_is_struck_out_by_its_style():
    assert is_struck('<span style="text-decoration: line-through">Logs are kept for 90 days.</span>')
    assert not is_struck('<span style="color: red">Logs are kept for 90 days.</span>')


def test_critic_markup_reads_as_if_its_changes_were_accepted():
    assert plain_text("Keep logs {--7--}{++30++} days, and {~~5~>9~~} copies.") == "Keep logs 30 days, and 9 copies."
