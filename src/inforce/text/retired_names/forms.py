"""The English and the spelling of a name: its words, its number, its case and its article."""

_IRREGULAR = {
    "person": "people", "child": "children", "man": "men", "woman": "women", "foot": "feet", "tooth": "teeth",
    "mouse": "mice", "criterion": "criteria", "matrix": "matrices", "vertex": "vertices", "appendix": "appendices",
    "shelf": "shelves", "leaf": "leaves", "half": "halves", "life": "lives", "knife": "knives", "wolf": "wolves",
    "hero": "heroes", "echo": "echoes", "veto": "vetoes", "quiz": "quizzes", "alias": "aliases", "lens": "lenses",
    "canvas": "canvases", "atlas": "atlases", "bias": "biases", "status": "statuses", "bonus": "bonuses",
    "campus": "campuses", "bus": "buses", "analysis": "analyses", "axis": "axes", "epoch": "epochs", "tech": "techs",
    "cache": "caches", "niche": "niches", "cookie": "cookies", "movie": "movies", "series": "series", "menu": "menus",
    "news": "news", "feedback": "feedback", "data": "data", "staff": "staff", "media": "media", "sku": "skus",
}  # fmt: skip
_SINGULAR = {many: one for one, many in _IRREGULAR.items()}
_SECOND_PLURAL = {"index": "indices", "person": "persons", "schema": "schemata", "formula": "formulae"}
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with")
_SILENT_H = ("hour", "honest", "honor", "honour", "heir")
_SOUNDED_AS_CONSONANT = ("uni", "use", "usa", "usu", "uti", "uto", "ubi", "ubu", "ura", "uro", "eu", "ewe", "once")
_NEGATED_I = ("unin", "unim", "unid")


def words_of(name: str) -> list[str]:
    """Split at spaces, hyphens and underscores, or else at the humps of a name such as ``QuickPay``."""
    words = name.replace("-", " ").replace("_", " ").split()
    if len(words) != 1 or name[1:].islower() or name.isupper():
        return words
    word = words[0]
    humps = [i for i in range(2, len(word) - 1) if word[i - 1].islower() and word[i].isupper()]
    return [word[a:b] for a, b in zip([0, *humps], [*humps, len(word)], strict=True)]


def head_of(words: list[str]) -> int:
    """The word that takes the plural: the last, but the first in ``Statement of Work``."""
    return next((i - 1 for i in range(1, len(words) - 1) if words[i].lower() == "of"), len(words) - 1)


def singular(word: str) -> str:
    lower = word.lower()
    if lower in _SINGULAR:
        return _respelled(word, _SINGULAR[lower])
    if lower in _IRREGULAR or not word.endswith("s") or lower.endswith(("ss", "us", "sis", "tics", "'s", ".js")):
        return word
    if lower.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if lower.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if len(word) > 2 else word


def plural(word: str) -> str:
    lower = word.lower()
    if lower in _IRREGULAR:
        return _respelled(word, _IRREGULAR[lower])
    if singular(word) != word or lower.endswith("tics") or not word[-1].isalnum():
        return word
    if word.isupper():
        return word + "s"
    if lower.endswith("sis"):
        return word[:-2] + "es"
    if lower.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if lower.endswith("y") and lower[-2:-1] not in "aeiou" else word + "s"


def plurals(word: str) -> set[str]:
    """Every lower-case spelling that a reader would take for the plural."""
    lower = word.lower()
    return {plural(word).lower(), plural(lower), _SECOND_PLURAL.get(lower, lower)} - {lower}


def anchor_of(name: str) -> str:
    """The letters that every form of the name starts with."""
    words = words_of(name.replace("’", "'"))
    first = words[0].lower()
    anchor = first.partition("'")[0] or first
    if head_of(words) == 0:
        for form in (singular(words[0]).lower(), *plurals(words[0])):
            while not form.startswith(anchor):
                anchor = anchor[:-1]
    return anchor


def key_of(name: str) -> str:
    """What is left of a name without its case, number and separators."""
    words = words_of(name.replace("’", "'"))
    if words:
        head = head_of(words)
        words[head] = singular(words[head].lower())
    return "".join(words).lower()


def titled(words: list[str]) -> list[str]:
    return [word if i and word in _SMALL_WORDS else capitalised(word) for i, word in enumerate(words)]


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:] if word.islower() else word


def lowered(word: str) -> str:
    """Acronyms and brands such as ``AI`` and ``GitHub`` keep their capitals in running text."""
    return "-".join(part.lower() if part[1:].islower() else part for part in word.split("-"))


def article_for(name: str) -> str:
    word = name.replace("-", " ").replace("_", " ").split()[0]
    lower = word.lower()
    if word[0].isdigit():
        vowel = lower[0] == "8" or (lower[:2] in ("11", "18") and not lower[2:3].isdigit())
    elif _is_spelled_out(word):
        vowel = lower[0] in "aefhilmnorsx"
    elif lower == "one" or (lower.startswith(_SOUNDED_AS_CONSONANT) and not lower.startswith(_NEGATED_I)):
        vowel = False
    else:
        vowel = lower[0] in "aeiouàáâäèéêëíîïóôöúü" or lower.startswith(_SILENT_H)
    return "an" if vowel else "a"


def _is_spelled_out(word: str) -> bool:
    """Whether the word is said letter by letter, as ``SLA`` and ``S3`` are."""
    letters = word.removesuffix("s") if word[:-1].isupper() else word
    if len(letters) == 1 or not letters[1].isalpha():
        return True
    return letters.isupper() and (len(letters) <= 3 or not set(letters[1:-1]) & set("AEIOU"))


def _respelled(word: str, spelling: str) -> str:
    """The lower-case spelling, with the word's capitals."""
    if word.isupper():
        return word + "s" if spelling == word.lower() + "s" else spelling.upper()
    if spelling.startswith(word.lower()):
        return word + spelling[len(word) :]
    return word[0] + spelling[1:]
