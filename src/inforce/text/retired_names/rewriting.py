"""The new name, written the way the old one was: same case, number, separators and line breaks."""

from inforce.text.retired_names.forms import (
    article_for,
    capitalised,
    head_of,
    lowered,
    plural,
    singular,
    titled,
    words_of,
)
from inforce.text.retired_names.places import CODE, PATH, PROSE, Places
from inforce.text.retired_names.spelling import HYPHENS, Span, Spelling, is_letter, line_end, line_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BETWEEN_ARTICLE_AND_NAME = " \t\r\n\xa0*_\"'“‘[(`>#/"
_LABELLED_BY_LETTER = ("plan", "option", "type", "class", "appendix", "section", "group", "team", "series", "tier")


def replacement_for(old: Spelling, new: str, spans: list[Span], place: int, places: Places) -> tuple[str, bool]:
    """The replacement, and whether it is code rather than prose."""
    text = places.text
    start, end = spans[0][0], spans[-1][1]
    found = [text[a:b] for a, b in spans]
    gaps = [text[spans[i][1] : spans[i + 1][0]] for i in range(len(spans) - 1)]
    inflect = _inflection(old, found[old.head].lower())
    letters = "".join(found)
    is_upper = letters.isupper() or (inflect is plural and letters[:-1].isupper() and len(letters) > 2)

    joiner = _joiner(old, found, gaps, (start, end), place, places)
    is_identifier = joiner is not None and (joiner != "-" or _is_slug(text, start, end))
    is_code = place != PROSE or is_identifier
    if joiner is None:
        words = new.split()
        words[head_of(words)] = inflect(words[head_of(words)])
        is_shouted = is_upper and (not old.name.isupper() or _line_is_upper(text, start, end))
        words = [word.upper() for word in words] if is_shouted else _in_case(words, found, old, text, start)
        was_ruled_as_code = "_" in old.name or (old.name[0].islower() and gaps[:1] == [""])
        return _spaced(words, gaps), is_code or was_ruled_as_code
    is_verbatim = "." in old.name or (text[start:end] == old.name and len(spans) > 1)
    if is_verbatim and " " not in new:
        is_shouted = is_upper and not old.name.isupper()
        return (new.upper() if is_shouted else new), is_code
    words = [_identifier_part(word) for word in words_of(new) if _identifier_part(word)] or [new]
    words[head_of(words)] = inflect(words[head_of(words)])
    is_acronym_in_humps = old.name.isupper() and not joiner
    return _identifier(words, found, joiner, is_upper and not is_acronym_in_humps), is_code


def _inflection(old: Spelling, head: str) -> "Callable[[str], str]":
    """What puts a word in the number that the old name's head is written in."""
    if head in old.plurals:
        return plural
    return singular if head in old.singulars else str


def article_before(text: str, start: int, earliest: int, name: str, written: str) -> tuple[int, int, str] | None:
    """The "a" or "an" that leads up to a name, and what the new name, as ruled and as written here, needs there."""
    offset = max(earliest, start - 40)
    before = text[offset:start]
    if before.endswith(">") and "<" in before:
        before = before.rpartition("<")[0]
    words = before.rstrip(_BETWEEN_ARTICLE_AND_NAME)
    gap = before[len(words) :]
    article = words[-2:] if words[-2:].lower() == "an" else words[-1:]
    lead = words[: -len(article)]
    if article.lower() not in ("a", "an") or not any(map(str.isspace, gap)) or gap.count("\n") > 1:
        return None
    if lead[-1:].isalnum() or lead[-1:] in ("-", "&", "/", ".", "<"):
        return None
    if article == "A" and lead.lower().rstrip().endswith(_LABELLED_BY_LETTER):
        return None
    wanted = article_for(name)
    is_shouted = written.isupper() and "_" not in written and text[start : start + 2].isupper() and written != name
    wanted = wanted.upper() if article == "AN" or (article == "A" and is_shouted) else article[0] + wanted[1:]
    return offset + len(lead), offset + len(words), wanted


def possessive_after(text: str, start: int, end: int, replacement: str) -> tuple[int, str]:
    """Where the possessive ends and how it is now written, when only one of the names ends in s."""
    mark = text[end : end + 1]
    was_s, is_s = text[end - 1] in "sS", replacement[-1] in "sS"
    if mark in ("'", "’") and was_s != is_s:
        is_quotation = any(f" {quote}" in " " + text[line_start(text, start) : start] for quote in "'‘")
        if was_s and text[end + 1 : end + 2].isspace() and not is_quotation:
            return end + 1, mark + "s"
        last = replacement.split()[-1]
        if is_s and text[end + 1 : end + 2] == "s" and singular(last) != last:
            return end + 2, mark
    return end, ""


def _joiner(old: Spelling, found: list[str], gaps: list[str], span: Span, place: int, places: Places) -> str | None:
    """What joins the words of an identifier; None for words with spaces."""
    if any(gap[:1].isspace() for gap in gaps):
        return None
    text = places.text
    start, end = span
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    in_snake = (before[-1:] == "_" and before[:1].isalnum()) or (after[:1] == "_" and after[1:].isalnum())
    in_humps = (is_letter(before[-1:]) and before[:1] != "\\") or is_letter(after[:1]) or after[:1].isdigit()
    has_humps = any(word[0].isupper() for word in found[1:]) and not "".join(found).isupper()
    is_plain = place not in (PATH, CODE) and not in_snake and not in_humps
    if gaps:
        is_as_ruled = text[start:end].startswith(old.name[:-1]) or (gaps[0] == "-" and "-" in old.name)
        is_one_word = not gaps[0] and not has_humps
        if is_plain and (is_as_ruled or is_one_word) and "_" not in gaps:
            return None
        if gaps[0] or has_humps or in_humps:
            return "-" if gaps[0] and gaps[0] in HYPHENS else gaps[0]
    if in_snake and (not in_humps or found[0].isupper()):
        return "_"
    if in_humps:
        return ""
    if is_plain:
        return "-" if found[0].islower() and _is_slug(text, start, end) else None
    return _joiner_in_code(found[0], before[-1:] + after[:1], place, places, text[end : end + 3])


def _joiner_in_code(word: str, neighbours: str, place: int, places: Places, following: str) -> str:
    if "-" in neighbours:
        return "-"
    if word.isupper():
        return "_"
    if word[0].isupper():
        return ""
    if place == PATH:
        return "_" if following == ".py" else "-"
    return "" if places.prefers_camel_case() else "_"


def _is_slug(text: str, start: int, end: int) -> bool:
    """Whether the name is among three or more lower-case words on hyphens: more often a label than a compound."""
    before, after = text[max(0, start - 40) : start], text[end : end + 40]
    token = (before + "|").split()[-1][:-1] + text[start:end] + ("|" + after).split()[0][1:]
    return token.islower() and token.count("-") >= 2


def _identifier_part(word: str) -> str:
    return "and" if word == "&" else "".join(filter(str.isalnum, word))


def _identifier(words: list[str], found: list[str], joiner: str, is_upper: bool) -> str:
    if is_upper:
        return joiner.join(words).upper()
    is_capital = found[0][0].isupper()
    has_capitals = found[-1][0].isupper() or not joiner
    rest = [capitalised(word) if has_capitals else word.lower() for word in words[1:]]
    return joiner.join([capitalised(words[0]) if is_capital else words[0].lower(), *rest])


def _in_case(words: list[str], found: list[str], old: Spelling, text: str, start: int) -> list[str]:
    """The new words as ruled, in lower case, in title case or opening a sentence, as the old ones were found."""
    capitals = [word[0].isupper() for word in found]
    if capitals == [word[0].isupper() for word in old.words]:
        return words
    own = [is_capital for is_capital, word in zip(capitals, found, strict=True) if word.islower() or word.istitle()]
    if not any(own):
        return [lowered(word) for word in words]
    opens_sentence = text[line_start(text, start) : start].rstrip(" *_-")[-1:] in ("", ".", "!", "?")
    if any(capitals[1:]) or (len(found) == 1 and not opens_sentence):
        return titled(words)
    return [capitalised(words[0]), *map(lowered, words[1:])]


def _line_is_upper(text: str, start: int, end: int) -> bool:
    rest = text[line_start(text, start) : start] + text[end : line_end(text, end)]
    return rest.isupper() and sum(map(str.isalpha, rest)) > 4


def _spaced(words: list[str], gaps: list[str]) -> str:
    """The words joined, with any line break where it was, or as near as a shorter name allows."""
    spaces = [" "] * (len(words) - 1)
    for index, gap in enumerate(gaps):
        if spaces and gap != " " and gap[:1].isspace():
            spaces[min(index, len(spaces) - 1)] = gap
    return "".join(word + space for word, space in zip(words, [*spaces, ""], strict=True))
