"""A setting's value or bound: "the request timeout is 20 seconds", "uploads are capped at 10 MB"."""

import re

from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import is_vague, paths_for
from inforce.checks.deriving.setting_names import NAMES_A_LIMIT, names_an_attribute, subject_in, words_about
from inforce.core.checks import CheckKind
from inforce.text import subjects
from inforce.text.check_matcher.globs import TESTS
from inforce.text.check_matcher.values.bounds import Bound
from inforce.text.negation_words import NEGATIONS
from inforce.text.quantities import Quantity, find_quantities
from inforce.text.words import words

_RELATIONS = {"exact": "=", subjects.CEILING: "<=", subjects.FLOOR: ">="}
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


def values_in(rule: ParsedRule) -> list[Draft]:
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


def _in_clause(clause: str, rule: ParsedRule) -> list[Draft]:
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
    if len(quantities) > 1 and quantities[0].text.endswith("ly"):  # an adjective, as in "nightly backups"
        text = text.replace(quantities[0].text, "", 1)
        quantities = find_quantities(text)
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
    quotes_code = _NOT_A_SENTENCE.search(clause) or re.search(r"[=:] ?\d|\[\w-\w", rule.spelled(clause))
    is_plain = bool(_LAYS_DOWN.search(clause)) and len(clause.split()) <= _MOST_WORDS and not quotes_code
    return [draft for pattern in patterns for draft in _draft(pattern, paths, is_plain)]


def _has_a_subject(part: str) -> bool:
    return len(part[: find_quantities(part)[0].start].split()) > 2


def _patterns(text: str, quantity: Quantity) -> list[str]:
    before, after = text[: quantity.start], text[quantity.end :].partition(",")[0]
    is_part_of_a_name = after[:1].isalnum() or after[:1] == "_" or before.endswith("+")
    is_denied = NEGATIONS.intersection(words(f"{before} {after}")) and quantity.spent_negation < 0
    only_reports = re.search(r"\b(?:takes?|took)\b", before) and quantity.bound == "exact"
    is_no_amount = _STATUS.match(text, quantity.start) or (quantity.kind == "date" and not quantity.text.isdigit())
    if is_part_of_a_name or is_denied or only_reports or is_no_amount:
        return []
    names_the_limit = _names_the_limit(before, quantity)
    subject = subject_in(words_about(before, after, quantity), quantity, keeps_limit=names_the_limit)
    if quantity.bound == "range":
        unit = quantity.text.split()[-1] if quantity.kind != "number" and " " in quantity.text else ""
        low, high = quantity.face, quantity.face * quantity.high / (quantity.low or 1)
        return [f"{subject} >= {low:g} {unit}".strip(), f"{subject} <= {high:g} {unit}".strip()] if quantity.low else []
    rate = f" per {quantity.per}" if quantity.per and quantity.text.isdigit() else ""
    return [f"{subject} {'=' if names_the_limit else _RELATIONS[quantity.bound]} {quantity.text}{rate}"]


def _names_the_limit(before: str, quantity: Quantity) -> bool:
    """Whether it fixes a setting, as "the limit is 5" does. "Limit it to 5" and "a maximum of 5" only bound one."""
    return quantity.cue in NAMES_A_LIMIT and bool(re.search(r"(?:\b(?:is|are|be|set .+ to)\W*|[=:] *)$", before, re.I))


def _word_patterns(clause: str, rule: ParsedRule) -> list[str]:
    if flag := _NEVER_SET.fullmatch(clause):
        opposite = _OPPOSITE.get(rule.spelled(flag["value"]).lower())
        return [f"{subject_in(rule.spelled(flag['subject'] or flag['set']), None)} = {opposite}"] if opposite else []
    clause = re.sub(r"(.+?) (is|must|should|stays) (.+) in (production|prod|staging)(?: \w+)?$", r"\4 \1 \2 \3", clause)
    match = _WORD_VALUE.fullmatch(clause) or _IN_APPOSITION.fullmatch(clause)
    value = rule.spelled(match["value"]) if match else ""
    if not match or not re.fullmatch(r"[\w.-]+", value) or NEGATIONS.intersection(words(clause)):
        return []
    is_order = " to " not in clause or "set " in clause.lower() or match.re is _IN_APPOSITION
    return [f"{subject_in(rule.spelled(match['subject']), None)} = {value}"] * is_order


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
    is_sure = is_plain and is_specific and names_an_attribute(bound.name) and bound.quantity is not None
    return [Draft(CheckKind.VALUE, pattern, paths, is_guess=not is_sure)]
