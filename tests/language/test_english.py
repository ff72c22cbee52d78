from inforce.language.english import is_english


def test_words_in_code_do_not_tell_the_language():
    assert is_english("Non-atomic writes: `os.rename()` missing")
    assert not is_english("Der Aufruf `read the file to the end` ist nicht erlaubt.")
