"""The commands, packages and names that stand after a cue, and the words that are left."""

import re
from dataclasses import replace

from inforce.checks.deriving import check_kinds, known_tools, verbs
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import SPAN, WORD, is_span
from inforce.checks.deriving.cues import Cue
from inforce.checks.deriving.drafts import Draft
from inforce.core.checks import CheckKind
from inforce.text.negation_words import DENIALS
from inforce.text.quantities.units import words_in
from inforce.text.words import STOP_WORDS

_NOUNS = {
    verbs.IMPORT: r"librar(?:y|ies)|lib|package|crate|gem|module|dependency|imports?|framework|plugin|extension"
    r"|provider|action"
    r"|sdk|driver|(?:base )?images?|orm",
    verbs.CALL: r"functions?|methods?|calls?|statements?|macros?|builtin|debugging",
    verbs.RUN: r"commands?|flag|option|cli|binary|tool|script|task",
    verbs.USE: r"types?|keyword|class|annotations?|comments?|api|hook|decorators?|blocks?|directives?|tags?"
    r"|trigger|provisioners?"
    r"|resources?|casts?|assertions?|attributes?|props?|operator|queries|declarations?|usage|suppressions?|rules?",
}
_NOUN = re.compile(
    rf" (?:{'|'.join(f'(?P<{verb}>{nouns})' for verb, nouns in _NOUNS.items())})s?(?![\w-])", re.IGNORECASE
)
_OUTCOMES = (
    "error|warning|failure|violation|issue|regression|result|output|log|doc|version|upgrade|update|change|setting"
)
# After a name, as in "`innerHTML` assignments". A tool's errors or versions are not its use.
_ANY_NOUN = re.compile(
    rf" (?!(?:{_OUTCOMES}|default|internal)s)(?:[a-z-]{{3,}}[^s\W]s|code|left|remaining|lying around)(?![\w-])"
)
# After a package, these stand for all of it, where "Django signals" are a part.
_ANY_USE = re.compile(
    r" (?:tests|specs|code|helpers|utilities|utils|matchers|mocks|access|invocations?|runs|uses?|usages?)(?![\w-])"
)
_SQL = r"(?:SELECT|DROP|TRUNCATE|DELETE|ALTER|CREATE|INSERT|GRANT|ON|NOT|CROSS|NATURAL)(?: (?:[A-Z]{2,}\b|\*))*"
_WORD = re.compile(rf"{SPAN}|{_SQL}(?!\w)|as any\b|{WORD.pattern}")
_PROPER_NAME = re.compile(r"(?:Apache |Google )?((?:[A-Z][a-z]+)(?: (?:[A-Z][a-z]+|UI|ORM|CSS))+)(?![\w.(-])")
_ARTICLES = words_in("the a an any new more our your every all remaining further additional either")
_ADJECTIVE = re.compile(
    r"raw|bare|plain|direct|old|older|legacy|global|native|stray|leftover|standard|stdlib|standalone|system"
    r"|local|classic|naive"
    r"|unsafe|whole|full|debug|blocking|synchronous|\w{3,}ed|\w+'s|[a-z]+-(?:wide|in|party|style|level)|python"
    r"|node|npm|go|rust|java|ruby|typescript|javascript|kotlin|ts|js",
    re.IGNORECASE,
)
_AND = re.compile(r"(?:,? (?:or|and|nor)|,| ?/) ?(?:no |never |not )?")
_OPENS_A_CLAUSE = re.compile(r" (?:is|are|has|have|does|will|can|covers?|replaces|handles|works|only|instead)\b")
_AFTER_A_COMMAND = words_in(
    """without directly anywhere everywhere instead against under command again anything locally manually
    anymore ever yourself now please because outside inside back out away gets"""
)
_ENDS_A_COMMAND = STOP_WORDS | DENIALS | _AFTER_A_COMMAND
_BRANCH = re.compile(
    r" (?:directly |straight )?(?:to|on|onto) (?:the )?(?P<names>(?:main|master|develop|trunk|production)"
    r"(?: or \w+)?)(?: branch)?\b"
)
_MOST_SKIPPED = 3


def mentioned(cue: Cue, rule: ParsedRule) -> tuple[list[Draft], str]:
    drafts, tail = _idiom(cue.words, rule) or _listed(cue, rule)
    return _completed(drafts, tail, rule)


def _idiom(words: str, rule: ParsedRule) -> tuple[list[Draft], str] | None:
    for idiom, command in known_tools.IDIOMS:
        if match := re.match(rf"(?:git )?{idiom}\b(?: (?:with|using|via) (?:{SPAN}|--\S+))?", words, re.IGNORECASE):
            return [Draft(CheckKind.COMMAND, command)], words[match.end() :]
    if match := re.match(r"(?:direct )?(commit|push)(?:s|es|ing|ting)?(?= )", words, re.IGNORECASE):
        rest = rule.spelled(words[match.end() :])
        if re.match(r" (?:with|using) (?:the )?-", rest) or (match[1].lower() == "push" and _BRANCH.match(rest)):
            return [Draft(CheckKind.COMMAND, f"git {match[1].lower()}")], words[match.end() :]
    return None


def _listed(cue: Cue, rule: ParsedRule) -> tuple[list[Draft], str]:
    drafts: list[Draft] = []
    position = end = 0
    shared_noun = _NOUN.search(cue.words.partition(",")[0]) if " or " in cue.words else None
    while item := _item(cue, rule, position, shared_noun):
        found, stop = item
        is_a_word = any(draft.is_guess for draft in found) or known_tools.is_everyday_word(cue.words[position:stop])
        follows_a_pause = cue.words.startswith((",", " and "), end)
        goes_on = bool(cue.words[stop:]) and not _AND.match(cue.words, stop)
        opens_a_clause = _OPENS_A_CLAUSE.match(cue.words, stop) or (is_a_word and follows_a_pause and goes_on)
        if drafts and opens_a_clause:
            break
        drafts, end = drafts + found, stop
        joint = _AND.match(cue.words, stop)
        if not joint:
            break
        position = joint.end()
    return drafts, cue.words[end:]


def _item(
    cue: Cue, rule: ParsedRule, position: int, shared_noun: re.Match[str] | None
) -> tuple[list[Draft], int] | None:
    """The first thing from here on, past articles and adjectives, and where it ends."""
    text, skipped = cue.words, 0
    while (word := _WORD.match(text, position)) and skipped <= _MOST_SKIPPED:
        name, stop, is_code = word[0], word.end(), is_span(word[0])
        following = _WORD.match(text, stop + 1) if text[stop : stop + 1] == " " else None
        describes_next = following and not _NOUN.match(text, stop) and following[0].lower() not in _ENDS_A_COMMAND
        next_word = following[0] if following else ""
        starts_a_command = name in known_tools.PROGRAMS and not (is_span(next_word) or known_tools.is_known(next_word))
        owns_the_next = name[0].isupper() and is_span(next_word)
        if owns_the_next:  # as in "Sequelize `sync()`"
            position = stop + 1
            continue
        is_any = name == "any" and not describes_next
        is_an_adjective = describes_next and _ADJECTIVE.fullmatch(name) and not starts_a_command
        if is_an_adjective or (name.lower() in _ARTICLES and not is_any):
            position, skipped = stop + 1, skipped + (name.lower() not in _ARTICLES)
            continue
        if not is_code and describes_next and (name in known_tools.PROGRAMS or cue.verb == verbs.RUN):
            name, stop = _unquoted_command(text, position)
        elif (proper := _PROPER_NAME.match(text, position)) and (position or not _starts_a_heading(proper, rule)):
            name, stop = proper[1].replace(" ", "-"), proper.end()
        noun = _NOUN.match(text, stop)
        found = _things(rule.spelled(name), cue, noun or shared_noun, is_code=is_code, rule=rule)
        if found and not noun:
            noun = (_ANY_NOUN if found[0].kind is CheckKind.CALL else _ANY_USE).match(text, stop)
        return (found, noun.end() if noun else stop) if found else None
    return None


def _starts_a_heading(name: re.Match[str], rule: ParsedRule) -> bool:
    """Whether its capitals are only those of a title, as in "No Business Logic"."""
    return bool(re.search(rf"\b(?:No|Use|Not) {re.escape(name[0])}(?::|$)", rule.text))


def _things(name: str, cue: Cue, noun: re.Match[str] | None, *, is_code: bool, rule: ParsedRule) -> list[Draft]:
    has_a_rival = cue.is_contrast and any(map(known_tools.is_known, rule.spelled(cue.lead).replace(",", "").split()))
    is_a_keyword = name in known_tools.KEYWORDS  # "`debugger` statements" are no calls
    verb = (noun and not is_a_keyword and noun.lastgroup) or cue.verb
    if name.lower() in ("it", "them", "this", "that") or (cue.is_means and not _can_be_a_means(name, is_code)):
        return []
    is_governed = bool(verb or cue.is_contrast or rule.text.lower().startswith("no "))
    if not is_code and _is_english(name, noun, is_governed=is_governed, is_set_apart=bool(verb or has_a_rival)):
        return []
    if cue.is_means and known_tools.is_known(name):
        verb = verbs.USE
    is_construct = bool(noun) and verb == verbs.USE
    names = name.split("/") if all(map(known_tools.is_known, name.split("/"))) else [name]
    stands_alone = cue.words == name.lower() and bool(
        re.search(rf"\b(?:use|using|install) {re.escape(name)}\b", rule.text)
    )
    is_named = is_code or is_construct or (has_a_rival and name.islower()) or stands_alone
    # "No `lint` script" may only say that there is none.
    is_ordered = bool(cue.verb or cue.is_contrast)
    may_only_be_absent = verb == verbs.RUN and name.isalpha() and not (is_ordered or known_tools.is_known(name))
    # "Never call `X` methods directly" may ask for them to be reached through X in another way.
    is_of_its_members = bool(noun and re.match(r" (?:builtins|methods) directly", cue.words[noun.start() :]))
    return [
        replace(draft, is_guess=draft.is_guess or may_only_be_absent or is_of_its_members)
        for each in names
        for draft in check_kinds.drafts_for(each, verb or verbs.USE, is_code=is_named, is_construct=is_construct)
    ]


def _can_be_a_means(name: str, is_code: bool) -> bool:
    """What follows "with" is mostly plain English."""
    is_shaped = is_code or check_kinds.is_command(name) or bool(re.search("[.(_@]|[a-z][A-Z]", name))
    return known_tools.is_known(name) or (is_shaped and not name.isalpha())


def _is_english(name: str, noun: re.Match[str] | None, *, is_governed: bool, is_set_apart: bool) -> bool:
    """For an unquoted word. A verb or a "no" may govern it; a verb or a rival tool may set it apart as a name."""
    if known_tools.is_everyday_word(name):
        return not is_governed
    if known_tools.is_known(name):
        return False
    if re.fullmatch(r"[A-Za-z][a-z]*", name):  # as in "no long functions"
        return bool(noun and re.match(r" (?:functions|methods|imports)\b", noun[0]))
    is_a_compound = re.fullmatch(r"[a-z]+(?:[-/][a-z]+)+", name)
    return bool(is_a_compound) and not (is_set_apart or any(map(known_tools.is_known, re.split("[-/]", name))))


def _unquoted_command(text: str, start: int) -> tuple[str, int]:
    """A program, with the words after it that can be its arguments."""
    end = start
    for count, word in enumerate(WORD.finditer(text[start:])):
        is_argument = re.fullmatch(r"[a-z][\w:-]*|--?[\w=-]+|[\d.|]+", word[0]) and word[0] not in _ENDS_A_COMMAND
        is_plural = len(word[0]) > 4 and word[0].endswith("s") and word[0].isalpha()  # as in "npm packages"
        if count and (not is_argument or is_plural or text[end] == "," or (count > 2 and word[0][0] != "-")):
            break
        end = start + word.end()
    return text[start:end], end


def _completed(drafts: list[Draft], tail: str, rule: ParsedRule) -> tuple[list[Draft], str]:
    """Commands with the flag, the program or the branch that the next words give them."""
    if not drafts or any(draft.kind is not CheckKind.COMMAND for draft in drafts):
        return drafts, tail
    if more := re.match(
        rf" (?:with|using|to|on|in|for) (?:the )?({SPAN}|--?[\w-]+|git(?: (?:commit|push))?|commits?|\w+(?: \w+)?$)"
        r"(?: flag"
        r"| option)?",
        tail,
    ):
        words = re.sub(r"^commits?$", "git commit", rule.spelled(more[1]))
        words = known_tools.PROGRAM_OF.get(words.lower(), words)
        if words.startswith("-"):
            drafts, tail = [replace(each, pattern=f"{each.pattern} {words}") for each in drafts], tail[more.end() :]
        elif words.partition(" ")[0] in known_tools.PROGRAMS and drafts[0].pattern.startswith("-"):
            drafts, tail = [Draft(each.kind, f"{words} {each.pattern}") for each in drafts], tail[more.end() :]
    spelled = rule.spelled(tail)
    branch = _BRANCH.match(spelled)
    if branch and all(draft.pattern.startswith("git push") for draft in drafts):
        names = branch["names"].split(" or ")
        pushes = [replace(each, pattern=f"{each.pattern} {name}") for each in drafts for name in names]
        return pushes, spelled[branch.end() :]
    return drafts, tail
