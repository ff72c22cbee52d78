"""A setting's value or bound: "the request timeout is 20 seconds", "uploads are capped at 10 MB"."""

import re

from inforce.checks.deriving.clauses import SPAN, Rule
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import is_vague, paths_for
from inforce.core.checks import CheckKind
from inforce.text import subjects
from inforce.text.matcher.globs import TESTS
from inforce.text.matcher.values import naming
from inforce.text.matcher.values.bounds import Bound
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.quantities.bounds import COMPARATIVES
from inforce.text.quantities.units import words_in
from inforce.text.words import NEGATIONS, row, words

_RELATIONS = {"exact": "=", subjects.CEILING: "<=", subjects.FLOOR: ">="}
_NAMES_A_LIMIT = ("limit", "maximum", "max", "cap", "ceiling", "minimum", "min", "floor")
_FORMER_VALUE = re.compile(
    r",? (?:not|never|instead of|rather than|up from|down from) \$?\d.*| from \$?\d\S*(?: \w+)?(?= to )"
)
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
# The files that configure one language's tools.
_SETTINGS_FILES = {
    "py": "{pyproject.toml,setup.cfg,*ruff.toml,.flake8}",
    "sx": "{*prettier*,*eslint*,biome.json}",
    "rs": "*rustfmt.toml",
    "md": ".markdownlint*",
}
_MOST_TERMS = 5
_MOST_WORDS = 14
_LAYS_DOWN = re.compile(
    r"\b(?:is|are|must|should|shall|use|set|keep|never|expires?|max(?:imum)?|limit(?:ed)?)\b", re.IGNORECASE
)
_NOT_A_SENTENCE = re.compile(r"[=|{}\"→]|§\W*$")
_WORD = rf"{SPAN}|true|false|[a-z]+(?:-[a-z]+)+-?\d|(?-i:[A-Z]{{3,}})"
_IN_APPOSITION = re.compile(
    rf".*\b(?:in|use|uses|on|with|to) the (?P<value>{_WORD}) (?P<subject>[a-z]+(?: [a-z]+)?)(?: only)?", re.IGNORECASE
)
_WORD_VALUE = re.compile(
    r"(?:set )?(?P<subject>.+?) (?:(?:must|should|shall) (?:always )?(?:be|stay|remain)(?: set to)?|(?:is"
    rf"|stays|remains)(?: always)?(?: set to| at)?|to) (?P<value>{_WORD})",
    re.IGNORECASE,
)
_NEVER_SET = re.compile(
    r"(?:(?P<subject>\S+) (?:must|should|may|can|is) (?:not|never) (?:be )?(?:set to )?|(?:never|do not) set "
    rf"(?P<set>\S+) to )(?P<value>{SPAN}|\w+)",
    re.IGNORECASE,
)
_OPPOSITE = {"true": "false", "enabled": "false", "false": "true", "disabled": "true"}


def values_in(rule: Rule) -> list[Draft]:
    """Tests may set what they like."""
    clauses = rule.clauses
    if len(clauses) == 2 and rule.text.startswith(f"{clauses[0]}: ") and _label_and_value(*clauses):
        clauses = [" is ".join(clauses)]
    drafts = [draft for clause in clauses for draft in _in_clause(clause, rule)]
    return [draft if TESTS in draft.paths else draft.exempting((TESTS,)) for draft in drafts]


def _label_and_value(label: str, value: str) -> bool:
    """Whether two clauses are one statement, as in "Rate limit: 100 requests per minute"."""
    amounts = find_quantities(value)
    words_before = len(value[: amounts[0].start].split()) if amounts else 0
    is_bare = len(value.split()) < 8 and words_before < 4 and not re.search(r"\b(?:is|are|with)\b", value)
    return is_bare and not find_quantities(label)


def _in_clause(clause: str, rule: Rule) -> list[Draft]:
    paths: tuple[str, ...] = ()
    clause = re.sub(r",? (?:including|across|everywhere)\b.*", "", clause)
    where = re.search(r" (?:in|under|for) (\S+(?: \w+)?)$|^in ([^,]+), ", clause, re.IGNORECASE)
    named = paths_for(where[1] or where[2], rule.spans) if where and "prod" not in where[0] else None
    if (
        where
        and named is not None
        and not any(map(is_vague, named))
        and not re.search(r"for .*(?:service|app)", where[0])
    ):
        # A language's settings are in its configuration files, not in its own.
        clause, paths = clause.replace(where[0], ""), tuple(glob for glob in named if not glob.startswith("*."))
        if any(glob.startswith("*.") for glob in named):
            paths += tuple(f"!{files}" for suffix, files in _SETTINGS_FILES.items() if suffix not in " ".join(named))
    text = _FORMER_VALUE.sub("", rule.spelled(clause))
    quantities = [each for each in find_quantities(text) if each.text.lower() not in ("one", "single")]
    if len(quantities) > 1:
        parts = re.split(r",? and |, ", text)
        topic = re.match(r"(.+?) (?:is|are|\w+s at) ", text)
        parts = [f"{topic[1]} {part}" if topic and re.match("is |are ", part) else part for part in parts]
        readable = len(parts) == len(quantities) and all(len(find_quantities(part)) == 1 for part in parts)
        patterns = [
            each
            for part in parts
            if readable and _has_a_subject(part)
            for each in _patterns(part, find_quantities(part)[0])
        ]
    elif quantities:
        patterns = _patterns(text, quantities[0])
    else:
        patterns = _word_patterns(clause, rule)
    is_plain = (
        bool(_LAYS_DOWN.search(clause)) and len(clause.split()) <= _MOST_WORDS and not _NOT_A_SENTENCE.search(clause)
    )
    return [draft for pattern in patterns for draft in _draft(pattern, paths, is_plain)]


def _has_a_subject(part: str) -> bool:
    return len(part[: find_quantities(part)[0].start].split()) > 2


def _patterns(text: str, quantity: Quantity) -> list[str]:
    before, after = text[: quantity.start], text[quantity.end :].partition(",")[0]
    is_part_of_a_name = after[:1].isalnum() or after[:1] == "_" or before.endswith("+")
    is_denied = NEGATIONS.intersection(words(f"{before} {after}")) and quantity.spent_negation < 0
    only_reports = re.search(r"\b(?:takes?|took)\b", before) and quantity.bound == "exact"
    if is_part_of_a_name or is_denied or only_reports or (quantity.kind == "date" and not quantity.text.isdigit()):
        return []
    names_the_limit = _names_the_limit(before, quantity)
    subject = _subject(_about(before, after, quantity), quantity, keeps_limit=names_the_limit)
    if quantity.bound == "range":
        unit = quantity.text.split()[-1] if quantity.kind != "number" and " " in quantity.text else ""
        low, high = quantity.face, quantity.face * quantity.high / (quantity.low or 1)
        return [f"{subject} >= {low:g} {unit}".strip(), f"{subject} <= {high:g} {unit}".strip()] if quantity.low else []
    rate = f" per {quantity.per}" if quantity.per and quantity.text.isdigit() else ""
    return [f"{subject} {'=' if names_the_limit else _RELATIONS[quantity.bound]} {quantity.text}{rate}"]


def _names_the_limit(before: str, quantity: Quantity) -> bool:
    """ "The limit is 5" fixes a setting, where "limit it to 5" and "a maximum of 5" only bound one."""
    return quantity.cue in _NAMES_A_LIMIT and bool(re.search(r"(?:\b(?:is|are|be|set .+ to)\W*|[=:] *)$", before, re.I))


def _about(before: str, after: str, quantity: Quantity) -> str:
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
    if _names_an_attribute(before) or (quantity.kind == "number" and _CONTAINER.search(before)):
        is_qualified = uncounted.lstrip().startswith(("for ", "in ", "on ", "of "))
        size = "" if _names_an_attribute(before) else "size"
        return f"{before.removesuffix('of ')} {size} {f'({counted})' * bool(counted)} {uncounted * is_qualified}"
    if measure := next((_MEASURED_AS[word] for word in after.split() if word in _MEASURED_AS), ""):
        return f"{before} {measure}"
    if _names_an_attribute(after):
        return f"{before} {_up_to_the_attribute(after)}"
    if quantity.unit in _MEASURED_IN:
        return f"{before} {uncounted} {_MEASURED_IN[quantity.unit]} ({counted})"
    return f"{before} {after}"


def _without_the_verb(before: str, quantity: Quantity) -> str:
    """The verb is put in brackets, since names seldom have it. What ends after a time has that lifetime."""
    verb = _VERB.search(before)
    if verb is None or _names_an_attribute(verb["verb"]) or not _SAID_AS.keys().isdisjoint(before.split()):
        return before
    if _SETTING_VERBS.match(before, verb.start("verb")) or verb["verb"] in (*_WORDING, "time", "times", "timed"):
        return before
    ends = quantity.kind == "duration" and verb["link"] in ("after", "for") and not _names_an_attribute(before)
    return f"{before[: verb.start('verb')]}{'lifetime ' * ends}({verb['verb']}) {before[verb.end() :]}"


def _up_to_the_attribute(after: str) -> str:
    """ "Timeout applies everywhere" as "timeout". What the attribute is for stays."""
    following = after.split()
    last = max(at for at, word in enumerate(following) if _names_an_attribute(word))
    return (
        after
        if following[last + 1 : last + 2] in (["for"], ["on"], ["of"], ["in"])
        else " ".join(following[: last + 1])
    )


def _subject(text: str, quantity: Quantity | None, *, keeps_limit: bool = False) -> str:
    """The words that name the setting."""
    text = re.sub(r"\b(?:times?|timed) out\b", "timeout", text, flags=re.IGNORECASE)
    text = re.sub(r"\b(?:per|a|an|each) (?:second|minute|hour|day)\b(?: per .*)?", "", text)
    text = re.sub(r"\b(?:test|line|branch) coverage\b", "coverage", text, flags=re.IGNORECASE)
    is_timed = quantity is not None and quantity.kind == "duration"
    text, optional = _optional_words(text)
    kept = []
    for index, written in enumerate(re.findall(r"[^\W\d][\w.'-]*\w", text)):
        word = written.lower() if index == 0 and written.istitle() and not written.endswith("'s") else written
        word = _SAID_AS.get(word, word) if is_timed and not _names_an_attribute(text) else word
        is_named = any(map(subjects.is_content, row(word))) and word.lower() not in _WORDING
        if is_named or word in ("for", "of", "in", "default") or (keeps_limit and word.lower() in _NAMES_A_LIMIT):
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
    if (qualified := _KEY_OF_A_TOOL.fullmatch(text.strip())) and not _names_an_attribute(qualified["key"]):
        text, optional = qualified["key"], [*optional, qualified["tool"]]
    rest = _OPTIONAL.sub("", text)
    telling = [word for word in rest.split() if word.lower() not in _WORDING and any(map(subjects.is_term, row(word)))]
    if not all(map(_names_an_attribute, telling)):
        text, optional = rest, optional + _OPTIONAL.findall(text)
    return text, [word.lower() for word in optional if any(map(subjects.is_term, row(word))) and word != "times"]


def _names_an_attribute(text: str) -> bool:
    return not naming.ATTRIBUTES.isdisjoint(row(text))


def _word_patterns(clause: str, rule: Rule) -> list[str]:
    if flag := _NEVER_SET.fullmatch(clause):
        opposite = _OPPOSITE.get(rule.spelled(flag["value"]).lower())
        return [f"{_subject(rule.spelled(flag['subject'] or flag['set']), None)} = {opposite}"] if opposite else []
    clause = re.sub(r"(.+?) (is|must|should|stays) (.+) in (production|prod|staging)(?: \w+)?$", r"\4 \1 \2 \3", clause)
    match = _WORD_VALUE.fullmatch(clause) or _IN_APPOSITION.fullmatch(clause)
    value = rule.spelled(match["value"]) if match else ""
    if not match or not re.fullmatch(r"[\w.-]+", value) or NEGATIONS.intersection(words(clause)):
        return []
    is_order = " to " not in clause or "set " in clause.lower() or match.re is _IN_APPOSITION
    return [f"{_subject(rule.spelled(match['subject']), None)} = {value}"] * is_order


def _draft(pattern: str, paths: tuple[str, ...], is_plain: bool) -> list[Draft]:
    try:
        bound = Bound(pattern)
    except ValueError:
        return []
    if (
        bound.name == "version"
        or len(bound.subject.terms) > _MOST_TERMS
        or (bound.quantity is None and bound.value[0].isdigit())
    ):
        return []
    is_specific = (
        1 < len(bound.subject.terms) < 4 and "port" not in bound.subject.terms and "interval" not in bound.name
    )
    is_sure = is_plain and is_specific and _names_an_attribute(bound.name) and bound.quantity is not None
    return [Draft(CheckKind.VALUE, pattern, paths, is_guess=not is_sure)]
