"""Tell English, which the rules and models can compare, from other languages."""

from inforce.text.words import split

_ENGLISH_WORDS = "the of and to is are for that with be by on at this it we you must not from or have will can per"
# Frequent words of other languages in the Latin script that are rare in English.
_OTHER_WORDS = """
    der das und ist nicht ein eine einen für von mit wird werden sind auf dem bei muss müssen beträgt zu nach
    le les des du et est une pour dans sont pas doit doivent être avec sur au aux par nous vous de la en
    el los las del que una por para con es son debe deben se al su
    il di che della delle gli sono deve non più è
    os da dos são não uma em devem ser
    het een van zijn niet moet voor wordt worden
    och att är som på inte ska og er ikke skal
    jest nie się oraz dla są ve bir için
"""
_ENGLISH, _OTHER = frozenset(_ENGLISH_WORDS.split()), frozenset(_OTHER_WORDS.split())
_LAST_LATIN = "\u024f"


def is_english(text: str) -> bool:
    """True in doubt, since terse notes have no telling words."""
    prose = " ".join(text.split("`")[::2])  # `os` and `de` in code are not Portuguese
    words = [word for word in split(prose.lower()) if not word.isdigit()]
    if not text.isascii():
        letters = "".join(words)
        if 3 * sum(letter > _LAST_LATIN for letter in letters) > len(letters):
            return False
    other = len(_OTHER.intersection(words))
    return other < 2 or other <= len(_ENGLISH.intersection(words))
