"""The words of a rule that name its setting: "sessions are closed after 5 minutes" sets the "sessions timeout"."""

import re

from inforce.text import subjects
from inforce.text.check_matcher.values import naming
from inforce.text.quantities import Quantity
from inforce.text.quantities.bounds import COMPARATIVES
from inforce.text.quantities.units import words_in
from inforce.text.words import compounds, row

NAMES_A_LIMIT = ("limit", "maximum", "max", "cap", "ceiling", "minimum", "min", "floor")
_WORDING = words_in(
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
_VERB = re.compile(
    r"(?:(?:\b(?:is|are|be|gets?) (?:\w+ly )?(?=\w+(?:ed|en|nt|wn)\b))|(?<=[^\Wsui]s )|(?<=\w )"
    r"(?=\w+[^\Wsu]s (?:after|every) ))(?P<verb>[a-z]+)(?: (?:out|up|off|down))? "
    r"(?P<link>after|for|every|in|at|with|to|by) "
)
# A verb that names its setting, as "debounced" names DEBOUNCE_MS.
_SETTING_VERBS = re.compile(r"debounc|throttl|poll|rotat|refresh|renew|sync|flush|sampl|lock(?=\w* for)|back|scrap")


def words_about(before: str, after: str, quantity: Quantity) -> str:
    """The words round a quantity that say what it measures."""
    last_word = "".join(before.split()[-1:]).removesuffix(".js")
    if last_word.lower() in _RUNTIMES:
        return f"{last_word.replace('Go', 'golang')} version"
    if quantity.kind == "version" and "version" not in f"{before} {after}".lower():
        return f"{before} version"
    if " per page" in after:
        return "page size"
    before = _without_the_verb(before, quantity)
    after = re.sub(r"^ of (?:the |all )?(\w+)$", r" (\1)", after) if quantity.kind == "percent" else after
    after = re.sub(r" per (\w+)$", r" (\1)", after) if quantity.kind == "number" and not quantity.per else after
    counted = "".join(after.split()[:1]) if quantity.kind == "number" and quantity.unit else ""
    uncounted = after.replace(counted, "", 1)
    if names_an_attribute(before) or (quantity.kind == "number" and _CONTAINER.search(before)):
        is_qualified = uncounted.lstrip().startswith(("for ", "in ", "on ", "of "))
        size = "" if names_an_attribute(before) else "size"
        return f"{before.removesuffix('of ')} {size} {f'({counted})' * bool(counted)} {uncounted * is_qualified}"
    if measure := next((_MEASURED_AS[word] for word in after.split() if word in _MEASURED_AS), ""):
        return f"{before} {measure}"
    if names_an_attribute(after):
        return f"{before} {_up_to_the_attribute(after)}"
    if quantity.unit in _MEASURED_IN:
        return f"{before} {uncounted} {_MEASURED_IN[quantity.unit]} ({counted})"
    return f"{before} {after}"


def _without_the_verb(before: str, quantity: Quantity) -> str:
    """The verb is put in brackets, since names seldom have it. What ends after a time has that lifetime."""
    verb = _VERB.search(before)
    if verb is None or names_an_attribute(verb["verb"]) or not _SAID_AS.keys().isdisjoint(before.split()):
        return before
    is_an_object = before[: verb.start("verb")].endswith((" for ", " of "))
    if (
        is_an_object
        or _SETTING_VERBS.match(before, verb.start("verb"))
        or verb["verb"] in (*_WORDING, "time", "times", "timed")
    ):
        return before
    ends = quantity.kind == "duration" and verb["link"] in ("after", "for") and not names_an_attribute(before)
    return f"{before[: verb.start('verb')]}{'lifetime ' * ends}({verb['verb']}) {before[verb.end() :]}"


def _up_to_the_attribute(after: str) -> str:
    """The words up to the attribute, with any that say what it is for: "timeout" of "timeout applies everywhere"."""
    following = after.split()
    last = max(at for at, word in enumerate(following) if names_an_attribute(word))
    return (
        after
        if following[last + 1 : last + 2] in (["for"], ["on"], ["of"], ["in"])
        else " ".join(following[: last + 1])
    )


def subject_in(text: str, quantity: Quantity | None, *, keeps_limit: bool = False) -> str:
    """The words that name the setting."""
    text = re.sub(r"\b(?:times?|timed) out\b", "timeout", text, flags=re.IGNORECASE)
    text = re.sub(r"\b(?:per|a|an|each) (?:second|minute|hour|day)\b(?: per .*)?", "", text)
    text = re.sub(r"\b(?:test|line|branch) coverage\b", "coverage", text, flags=re.IGNORECASE)
    is_timed = quantity is not None and quantity.kind == "duration"
    text, optional = _optional_words(text)
    kept = []
    found = (text[start:end] for start, end in compounds(text, "_.'-"))
    for index, written in enumerate(word for word in found if len(word) > 1 and not word[0].isdigit()):
        word = written.lower() if index == 0 and written.istitle() and not written.endswith("'s") else written
        word = _SAID_AS.get(word, word) if is_timed and not names_an_attribute(text) else word
        is_named = any(map(subjects.is_content, row(word))) and word.lower() not in _WORDING
        if is_named or word in ("for", "of", "in", "default") or (keeps_limit and word.lower() in NAMES_A_LIMIT):
            kept.append(word)
    subject = re.sub(
        r"^(?:(?:for|of|in) )+|(?: (?:for|of|in))+$|(?: (?:for|of|in))+(?= (?:for|of|in) )", "", " ".join(kept)
    )
    is_recurring = quantity is not None and quantity.recurring and "interval" not in subject
    return subject + " interval" * is_recurring + f" ({' '.join(optional)})" * bool(optional)


def _optional_words(text: str) -> tuple[str, list[str]]:
    """The text without the words that a name need not have, and those words. The last to say whose it is stays."""
    optional = re.findall(r"\((\w+)\)", text)
    text = re.sub(r"\(\w*\)", "", text)
    qualified = _KEY_OF_A_TOOL.fullmatch(text.strip())
    if qualified and not names_an_attribute(qualified["key"]):
        text, optional = qualified["key"], [*optional, qualified["tool"]]
    rest = _OPTIONAL.sub("", text)
    telling = [word for word in rest.split() if word.lower() not in _WORDING and any(map(subjects.is_term, row(word)))]
    if not all(map(names_an_attribute, telling)):
        text, optional = rest, optional + _OPTIONAL.findall(text)
    return text, [word.lower() for word in optional if any(map(subjects.is_term, row(word))) and word != "times"]


def names_an_attribute(text: str) -> bool:
    return not naming.ATTRIBUTES.isdisjoint(row(text))
