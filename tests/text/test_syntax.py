from inforce.text.syntax import SourceText


def test_only_what_a_template_really_interpolates_is_code():
    bare = SourceText("x = `a \\${shown()} ${run()}`", "a.js").bare
    assert ("shown" in bare, "run()" in bare) == (False, True)
