"""A statement or a line of a file as a row of words, for telling what a value is the value of."""

from inforce.text.words import STOP_WORDS, stem, words

NEGATIONS = frozenset({"not", "no", "never", "t", "cannot", "without", "avoid", "forbidden", "nobody"})


def spaced(text: str) -> str:
    """``rollbackWindow`` as two words; the tokeniser already parts ``rollback_window``."""
    if text[1:].islower():
        return text
    return "".join(
        f" {letter}" if letter.isupper() and before.islower() and after.islower() else letter
        for before, letter, after in zip(" " + text, text, text[1:] + " ", strict=False)
    )


def row(text: str) -> list[str]:
    """Stems in order. Stop words stay, as they are, since they show what belongs together."""
    found = [word for word in words(spaced(text)) if word != "s"]
    return [word if word in STOP_WORDS or word in NEGATIONS else stem(word) for word in found]


def joined(sequence: list[str], known: set[str]) -> list[str]:
    """``roll back`` as ``rollback``, where that is a word of the statement."""
    result: list[str] = []
    for word in sequence:
        last = result[-1] if result else ""
        # Stemming drops a final e or a doubled letter.
        forms = (last + word, last + "e" + word, last + last[-1:] + word)
        if last and (whole := next((stem(form) for form in forms if stem(form) in known), None)):
            result[-1] = whole
        else:
            result.append(word)
    return result


def cue(term: str) -> str:
    """Enough of a term to look it up by, whether it is written as one word or two."""
    return term[:3]
