"""A setting's value or bound: "the request timeout is 20 seconds", "uploads are capped at 10 MB"."""

import re

from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import is_vague, paths_for
from inforce.checks.deriving.setting_names import NAMES_A_LIMIT, names_an_attribute, subject_in, words_about
from inforce.core.checks import CheckKind
from inforce.text import subjects
from inforce.text.check_matcher.values.bounds import Bound
from inforce.text.globs import TESTS
from inforce.text.negation_words import NEGATIONS
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.words import words

_RELATIONS = {"exact": "=", subjects.CEILING: "<=", subjects.FLOOR: ">="}
# ", not 30 seconds", or the " from 30" of "from 30 to 20".
_FORMER_VALUE = re.compile(
    r",? (?:not|never|instead of|rather than|up from|down from) \$?\d.*| from \$?\d\S*(?: \w+)?(?= to )"
)
# The files that configure one language's tools.
_SETTINGS_FILES = {
    "py": "{pyproject.toml,setup.cfg,*ruff.toml,.flake8}",
    "sx": "{*prettier*,*eslint*,biome.json}",
    "rs": "*rustfmt.toml",
    "md": ".markdownlint*",
}
_STATUS = re.compile(r"[1-5]\d\d (?:response|status|error|OK)\b(?! \w+s\b)")  # of HTTP
_MOST_TERMS = 5  # of a subject
_SURE_TERMS = (2, 3)  # a subject with fewer is too wide to be sure of, and one with more is too loose
_MOST_WORDS = 14  # of a clause that is plainly a rule
_MOST_WORDS_AFTER_A_LABEL = 7
_MOST_WORDS_BEFORE_THE_AMOUNT = 3
_PLACE = re.compile(r" (?:in|under|for) (\S+(?: \w+)?)$|^in ([^,]+), ", re.IGNORECASE)  # "... in `web/`", "In CI, ..."
_LAYS_DOWN = re.compile(
    r"\b(?:is|are|must|should|shall|use|set|keep|never|expires?|max(?:imum)?|limit(?:ed)?)\b", re.IGNORECASE
)
_NOT_A_SENTENCE = re.compile(r"[=|{}\"→]|§\W*$")
# A value that is no amount: `strict`, true, eu-west-1, UTC.
_WORD = rf"{SPAN}|true|false|[a-z]+(?:-[a-z]+)+-?\d|(?-i:[A-Z]{{3,}})"
# "Deploy in the eu-west-1 region"
_IN_APPOSITION = re.compile(
    rf".*\b(?:in|use|uses|on|with|to) the (?P<value>{_WORD}) (?P<subject>[a-z]+(?: [a-z]+)?)(?: only)?", re.IGNORECASE
)
# "The log level must be INFO"
_WORD_VALUE = re.compile(
    r"(?:set )?(?P<subject>.+?) (?:(?:must|should|shall) (?:always )?(?:be|stay|remain)(?: set to)?|(?:is"
    rf"|stays|remains)(?: always)?(?: set to| at)?|to) (?P<value>{_WORD})",
    re.IGNORECASE,
)
# "DEBUG must never be true"
_NEVER_SET = re.compile(
    r"(?:(?P<subject>\S+) (?:must|should|may|can|is) (?:not|never) (?:be )?(?:set to )?|(?:never|do not) set "
    rf"(?P<set>\S+) to )(?P<value>{SPAN}|\w+)",
    re.IGNORECASE,
)
_OPPOSITE = {"true": "false", "enabled": "false", "false": "true", "disabled": "true"}


def value_drafts(rule: ParsedRule) -> list[Draft]:
    """The drafts for the values that the rule sets. They exempt tests, which may set what they like."""
    clauses = rule.clauses
    if len(clauses) == 2 and rule.text.startswith(f"{clauses[0]}: ") and _are_label_and_value(*clauses):
        clauses = [" is ".join(clauses)]
    drafts = [draft for clause in clauses for draft in _in_clause(clause, rule)]
    return [draft if TESTS in draft.paths else draft.exempting((TESTS,)) for draft in drafts]


def _are_label_and_value(label: str, value: str) -> bool:
    """Whether two clauses are one statement, as in "Rate limit: 100 requests per minute"."""
    if find_quantities(label) or re.search(r"\b(?:is|are|with)\b", value):
        return False
    amounts = find_quantities(value)
    if amounts and len(value[: amounts[0].start].split()) > _MOST_WORDS_BEFORE_THE_AMOUNT:
        return False
    return len(value.split()) <= _MOST_WORDS_AFTER_A_LABEL


def _in_clause(clause: str, rule: ParsedRule) -> list[Draft]:
    clause = re.sub(r",? (?:including|across|everywhere)\b.*", "", clause)
    clause, paths = _without_place(clause, rule)
    is_plain = _is_plainly_a_rule(clause, rule)
    return [draft for pattern in _patterns(clause, rule) for draft in _draft(pattern, paths, is_plain)]


def _without_place(clause: str, rule: ParsedRule) -> tuple[str, tuple[str, ...]]:
    """The clause without the words that name a place, and the globs of that place."""
    where = _PLACE.search(clause)
    if not where or re.search(r"prod|for .*(?:service|app)", where[0]):  # these are part of the subject
        return clause, ()
    named = paths_for(where[1] or where[2], rule.spans)
    if named is None or any(map(is_vague, named)):
        return clause, ()
    # A language's settings are in its configuration files, not in its own.
    paths = tuple(glob for glob in named if not glob.startswith("*."))
    if paths != named:
        paths += tuple(f"!{files}" for suffix, files in _SETTINGS_FILES.items() if suffix not in " ".join(named))
    return clause.replace(where[0], ""), paths


def _is_plainly_a_rule(clause: str, rule: ParsedRule) -> bool:
    quotes_code = _NOT_A_SENTENCE.search(clause) or re.search(r"[=:] ?\d|\[\w-\w", rule.unmasked(clause))
    if quotes_code or len(clause.split()) > _MOST_WORDS:
        return False
    return bool(_LAYS_DOWN.search(clause))


def _patterns(clause: str, rule: ParsedRule) -> list[str]:
    """The patterns, such as ``request timeout = 20 seconds``, of the values that the clause gives."""
    text = _FORMER_VALUE.sub("", rule.unmasked(clause))
    quantities = [each for each in find_quantities(text) if each.text.lower() not in ("one", "single")]
    if len(quantities) > 1 and quantities[0].text.endswith("ly"):  # an adjective, as in "nightly backups"
        text = text.replace(quantities[0].text, "", 1)
        quantities = find_quantities(text)
    if not quantities:
        return _word_patterns(clause, rule)
    if len(quantities) == 1:
        return _amount_patterns(text, quantities[0])
    return _listed_patterns(text, len(quantities))


def _listed_patterns(text: str, count: int) -> list[str]:
    """The patterns for a list of statements. Empty unless each of them has one of the text's ``count`` amounts."""
    parts = re.split(r",? and |, ", text)
    if len(parts) != count:
        return []
    topic = re.match(r"(.+?) (?:is|are|\w+s at) ", text)
    patterns = []
    for part in parts:
        statement = f"{topic[1]} {part}" if topic and part.startswith(("is ", "are ")) else part
        quantities = find_quantities(statement)
        if len(quantities) != 1:
            return []
        has_a_subject = len(statement[: quantities[0].start].split()) > 2
        if has_a_subject:
            patterns += _amount_patterns(statement, quantities[0])
    return patterns


def _amount_patterns(text: str, quantity: Quantity) -> list[str]:
    before = text[: quantity.start]
    after = text[quantity.end :].partition(",")[0]
    if _STATUS.match(text, quantity.start) or not _is_set(before, quantity, after):
        return []
    names_the_limit = _names_the_limit(before, quantity)
    subject = subject_in(words_about(before, after, quantity), quantity, keeps_limit=names_the_limit)
    if quantity.bound == "range":
        return _range_patterns(subject, quantity)
    relation = "=" if names_the_limit else _RELATIONS[quantity.bound]
    rate = f" per {quantity.per}" if quantity.per and quantity.text.isdigit() else ""
    return [f"{subject} {relation} {quantity.text}{rate}"]


def _is_set(before: str, quantity: Quantity, after: str) -> bool:
    """Whether the words round a quantity make it a setting's value."""
    if after[:1].isalnum() or after.startswith("_") or before.endswith("+"):
        return False  # it is part of a name
    if quantity.kind == "date" and not quantity.text.isdigit():
        return False
    if NEGATIONS.intersection(words(f"{before} {after}")) and quantity.spent_negation < 0:
        return False
    only_reports = quantity.bound == "exact" and re.search(r"\b(?:takes?|took)\b", before)
    return not only_reports


def _range_patterns(subject: str, quantity: Quantity) -> list[str]:
    if not quantity.low:
        return []
    unit = quantity.text.split()[-1] if quantity.kind != "number" and " " in quantity.text else ""
    high = quantity.face * quantity.high / quantity.low
    return [f"{subject} >= {quantity.face:g} {unit}".strip(), f"{subject} <= {high:g} {unit}".strip()]


def _names_the_limit(before: str, quantity: Quantity) -> bool:
    """Whether it fixes a setting, as "the limit is 5" does. "Limit it to 5" and "a maximum of 5" only bound one."""
    is_equated = re.search(r"(?:\b(?:is|are|be|set .+ to)\W*|[=:] *)$", before, re.IGNORECASE)
    return quantity.cue in NAMES_A_LIMIT and bool(is_equated)


def _word_patterns(clause: str, rule: ParsedRule) -> list[str]:
    """The pattern for a value that is a word, such as ``log level = INFO``."""
    if flag := _NEVER_SET.fullmatch(clause):
        opposite = _OPPOSITE.get(rule.unmasked(flag["value"]).lower())
        subject = subject_in(rule.unmasked(flag["subject"] or flag["set"]), None)
        return [f"{subject} = {opposite}"] if opposite else []
    # "X is Y in production" becomes "production X is Y".
    clause = re.sub(r"(.+?) (is|must|should|stays) (.+) in (production|prod|staging)(?: \w+)?$", r"\4 \1 \2 \3", clause)
    match = _WORD_VALUE.fullmatch(clause) or _IN_APPOSITION.fullmatch(clause)
    if not match or NEGATIONS.intersection(words(clause)):
        return []
    if match.re is _WORD_VALUE and " to " in clause and "set " not in clause.lower():
        return []  # "send it to X" sets nothing
    value = rule.unmasked(match["value"])
    if not re.fullmatch(r"[\w.-]+", value):
        return []
    return [f"{subject_in(rule.unmasked(match['subject']), None)} = {value}"]


def _draft(pattern: str, paths: tuple[str, ...], is_plain: bool) -> list[Draft]:
    """The draft with this pattern. Empty if the pattern is too vague or cannot be read."""
    try:
        bound = Bound(pattern)
    except ValueError:
        return []
    if bound.name == "version" or len(bound.subject.terms) > _MOST_TERMS:
        return []
    if bound.quantity is None and bound.value[0].isdigit():
        return []
    return [Draft(CheckKind.VALUE, pattern, paths, is_guess=not (is_plain and _is_specific(bound)))]


def _is_specific(bound: Bound) -> bool:
    """Whether the bound is on an amount, and says well enough which setting has it."""
    terms = bound.subject.terms
    if bound.quantity is None or "port" in terms or "interval" in bound.name:
        return False
    return len(terms) in _SURE_TERMS and names_an_attribute(bound.name)
