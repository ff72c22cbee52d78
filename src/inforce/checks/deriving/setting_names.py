"""The words of a rule that name its setting: "sessions are closed after 5 minutes" sets the "sessions timeout"."""

import re

from inforce.text import subjects
from inforce.text.check_matcher.values import naming
from inforce.text.quantities import Quantity
from inforce.text.quantities.bounds import COMPARATIVES
from inforce.text.quantities.units import words_in
from inforce.text.words import compounds, row

NAMES_A_LIMIT = ("limit", "maximum", "max", "cap", "ceiling", "minimum", "min", "floor")
# Words that only link a setting to its value.
_NOT_IN_A_NAME = words_in(
    """exactly fixed capped limited allowed stay stays remain remains go goes listen listens run runs everywhere
    raise lower increase reduce change bump target targets pin pinned more than less fewer longer long larger
    greater higher exceed across given cap return returns accept accepts hold holds wait waits give gives take takes
    send sends lives sits stands drop fall kept keep support supports build builds standardise standardize budget
    include includes have has get gets everything supported results configured code character characters chars
    columns"""
).union(*map(str.split, COMPARATIVES))
# What a duration is of, by the verb that gives it.
_SAID_AS = {
    **dict.fromkeys(
        ("kept", "keep", "keeps", "retains", "stores", "purged", "deleted", "stored", "pruned"), "retention"
    ),
    **dict.fromkeys(("last", "lasts", "live", "lives", "good"), "lifetime"),
    **dict.fromkeys(("closed", "killed", "aborted", "cancelled", "canceled"), "timeout"),
    "cached": "cache lifetime",
}
_MEASURED_AS = {"wide": "width", "tall": "height", "high": "height", "deep": "depth"}
# Words that a name in code has or lacks as it likes.
_OPTIONAL = re.compile(
    r"\b(?:graceful|consecutive|concurrent|simultaneous|parallel|overall|hard|automatic|background"
    r"|connection(?= pool)|links?|codes?|accounts?|(?:files|data)(?= (?:are|is) ))\b",
    re.IGNORECASE,
)
# "Android minSdk": the key alone says which setting it is.
_KEY_OF_A_TOOL = re.compile(r"(?:[Tt]he )?(?!The )(?P<tool>[A-Z]\w+)(?:'s)? (?P<key>[a-z]{2,}[A-Z_]\w+)(?: \w+){0,2}")
_CONTAINER = re.compile(r"\b(?:pool|batch|chunk|buffer)(?:e?s)?\b|\b(?:queue|cache) holds\b", re.IGNORECASE)
_RUNTIMES = words_in("node python java jdk ruby go rust php postgres postgresql mysql redis terraform kotlin ubuntu")
# What is measured when these are counted.
_MEASURED_IN = {
    **dict.fromkeys(("character", "char", "column", "digit"), "length"),
    **dict.fromkeys(("item", "row", "record", "result", "space", "element", "entry", "bit"), "size"),
}
# The verb between a subject and its value: "are closed after ", "backs off by ".
_VERB = re.compile(
    r"(?:(?:\b(?:is|are|be|gets?) (?:\w+ly )?(?=\w+(?:ed|en|nt|wn)\b))|(?<=[^\Wsui]s )|(?<=\w )"
    r"(?=\w+[^\Wsu]s (?:after|every) ))(?P<verb>[a-z]+)(?: (?:out|up|off|down))? "
    r"(?P<link>after|for|every|in|at|with|to|by) "
)
# A verb that names its setting, as "debounced" names DEBOUNCE_MS.
_SETTING_VERBS = re.compile(r"debounc|throttl|poll|rotat|refresh|renew|sync|flush|sampl|lock(?=\w* for)|back|scrap")
# A preposition at either end of a subject, or just before another.
_DANGLING = re.compile(r"^(?:(?:for|of|in) )+|(?: (?:for|of|in))+$|(?: (?:for|of|in))+(?= (?:for|of|in) )")
_QUALIFYING = ("for", "in", "on", "of")


def words_about(before: str, after: str, quantity: Quantity) -> str:
    """The words round a quantity that say what it measures. Those that a name may lack are in brackets."""
    last_word = "".join(before.split()[-1:]).removesuffix(".js")
    if last_word.lower() in _RUNTIMES:
        return f"{last_word.replace('Go', 'golang')} version"
    if quantity.kind == "version" and "version" not in f"{before} {after}".lower():
        return f"{before} version"
    if " per page" in after:
        return "page size"
    before = _with_optional_verb(before, quantity)
    after = _with_optional_whole(after, quantity)
    is_a_count = quantity.kind == "number"
    counted = "".join(after.split()[:1]) if is_a_count and quantity.unit else ""
    rest = after.replace(counted, "", 1)
    if names_an_attribute(before) or (is_a_count and _CONTAINER.search(before)):
        size = "" if names_an_attribute(before) else "size"
        noun = f"({counted})" if counted else ""
        qualifier = rest if rest.lstrip().startswith(("for ", "in ", "on ", "of ")) else ""
        return f"{before.removesuffix('of ')} {size} {noun} {qualifier}"
    for word in after.split():
        if word in _MEASURED_AS:
            return f"{before} {_MEASURED_AS[word]}"
    if names_an_attribute(after):
        return f"{before} {_up_to_the_attribute(after)}"
    if quantity.unit in _MEASURED_IN:
        return f"{before} {rest} {_MEASURED_IN[quantity.unit]} ({counted})"
    return f"{before} {after}"


def _with_optional_verb(before: str, quantity: Quantity) -> str:
    """The words with their verb in brackets, since names seldom have it. What ends after a time gets "lifetime"."""
    match = _VERB.search(before)
    if match is None or not _SAID_AS.keys().isdisjoint(before.split()):
        return before
    verb, start = match["verb"], match.start("verb")
    names_the_setting = names_an_attribute(verb) or _SETTING_VERBS.match(before, start)
    is_an_object = before[:start].endswith((" for ", " of "))
    if names_the_setting or is_an_object or verb in (*_NOT_IN_A_NAME, "time", "times", "timed"):
        return before
    ends = quantity.kind == "duration" and match["link"] in ("after", "for") and not names_an_attribute(before)
    lifetime = "lifetime " if ends else ""
    return f"{before[:start]}{lifetime}({verb}) {before[match.end() :]}"


def _with_optional_whole(after: str, quantity: Quantity) -> str:
    """The words with brackets round what a share is of, or a count is for: "5% of requests", "3 keys per user"."""
    if quantity.kind == "percent":
        return re.sub(r"^ of (?:the |all )?(\w+)$", r" (\1)", after)
    if quantity.kind == "number" and not quantity.per:
        return re.sub(r" per (\w+)$", r" (\1)", after)
    return after


def _up_to_the_attribute(after: str) -> str:
    """The words up to the attribute, with any that say what it is for: "timeout" of "timeout applies everywhere"."""
    words = after.split()
    end = 1 + max(at for at, word in enumerate(words) if names_an_attribute(word))
    if end < len(words) and words[end] in _QUALIFYING:
        return after
    return " ".join(words[:end])


def subject_in(text: str, quantity: Quantity | None, *, keeps_limit: bool = False) -> str:
    """The words that name the setting, and then in brackets those that a name may lack."""
    text = re.sub(r"\b(?:times?|timed) out\b", "timeout", text, flags=re.IGNORECASE)
    text = re.sub(r"\b(?:per|a|an|each) (?:second|minute|hour|day)\b(?: per .*)?", "", text)
    text = re.sub(r"\b(?:test|line|branch) coverage\b", "coverage", text, flags=re.IGNORECASE)
    text, optional = _optional_words(text)
    words = _words_of(text)
    if quantity is not None and quantity.kind == "duration" and not names_an_attribute(text):
        words = [_SAID_AS.get(word, word) for word in words]
    subject = _DANGLING.sub("", " ".join(word for word in words if _is_in_a_name(word, keeps_limit)))
    if quantity is not None and quantity.recurring and "interval" not in subject:
        subject += " interval"
    if optional:
        subject += f" ({' '.join(optional)})"
    return subject


def _words_of(text: str) -> list[str]:
    """The words, without numbers and single letters. The first loses the capital that a sentence gave it."""
    found = (text[start:end] for start, end in compounds(text, "_.'-"))
    words = [word for word in found if len(word) > 1 and not word[0].isdigit()]
    if words and words[0].istitle() and not words[0].endswith("'s"):
        words[0] = words[0].lower()
    return words


def _is_in_a_name(word: str, keeps_limit: bool) -> bool:
    if word in ("for", "of", "in", "default"):
        return True
    if keeps_limit and word.lower() in NAMES_A_LIMIT:
        return True
    return any(map(subjects.is_content, row(word))) and word.lower() not in _NOT_IN_A_NAME


def _optional_words(text: str) -> tuple[str, list[str]]:
    """The text without the words that a name may lack, and those words.

    They stay if nothing else would say whose the setting is.
    """
    optional = re.findall(r"\((\w+)\)", text)
    text = re.sub(r"\(\w*\)", "", text)
    qualified = _KEY_OF_A_TOOL.fullmatch(text.strip())
    if qualified and not names_an_attribute(qualified["key"]):
        text = qualified["key"]
        optional.append(qualified["tool"])
    rest = _OPTIONAL.sub("", text)
    terms = [word for word in rest.split() if word.lower() not in _NOT_IN_A_NAME and _has_a_term(word)]
    if not all(map(names_an_attribute, terms)):
        optional += _OPTIONAL.findall(text)
        text = rest
    return text, [word.lower() for word in optional if _has_a_term(word) and word != "times"]


def _has_a_term(word: str) -> bool:
    return any(map(subjects.is_term, row(word)))


def names_an_attribute(text: str) -> bool:
    """Whether the text has a word that says what is measured, such as "timeout" or "size"."""
    return not naming.ATTRIBUTES.isdisjoint(row(text))
