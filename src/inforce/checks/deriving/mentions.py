"""The commands, packages and names that a prohibition mentions, and the words that follow them."""

import re
from dataclasses import replace

from inforce.checks.deriving import check_kinds, known_tools, verbs
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import SPAN, WORD, is_span
from inforce.checks.deriving.cues import Prohibition
from inforce.checks.deriving.drafts import Draft
from inforce.core.checks import CheckKind
from inforce.text.negation_words import DENIALS
from inforce.text.quantities.units import words_in
from inforce.text.words import STOP_WORDS

# The noun after a name tells what is done with it: "the `eval` function" is called.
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
# "Apache Commons Lang", "Material UI"
_PROPER_NAME = re.compile(r"(?:Apache |Google )?((?:[A-Z][a-z]+)(?: (?:[A-Z][a-z]+|UI|ORM|CSS))+)(?![\w.(-])")
_ARTICLES = words_in("the a an any new more our your every all remaining further additional either")
_ADJECTIVE = re.compile(
    r"raw|bare|plain|direct|old|older|legacy|global|native|stray|leftover|standard|stdlib|standalone|system"
    r"|local|classic|naive"
    r"|unsafe|whole|full|debug|blocking|synchronous|\w{3,}ed|\w+'s|[a-z]+-(?:wide|in|party|style|level)|python"
    r"|node|npm|go|rust|java|ruby|typescript|javascript|kotlin|ts|js",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(r"(?:,? (?:or|and|nor)|,| ?/) ?(?:no |never |not )?")
_OPENS_A_CLAUSE = re.compile(r" (?:is|are|has|have|does|will|can|covers?|replaces|handles|works|only|instead)\b")
_AFTER_A_COMMAND = words_in(
    """without directly anywhere everywhere instead against under command again anything locally manually
    anymore ever yourself now please because outside inside back out away gets"""
)
_ENDS_A_COMMAND = STOP_WORDS | DENIALS | _AFTER_A_COMMAND
# " directly to the main branch"
_BRANCH = re.compile(
    r" (?:directly |straight )?(?:to|on|onto) (?:the )?(?P<names>(?:main|master|develop|trunk|production)"
    r"(?: or \w+)?)(?: branch)?\b"
)
# " with `--force`" after a command, or " in git commit" after a flag.
_COMPLEMENT = re.compile(
    rf" (?:with|using|to|on|in|for) (?:the )?({SPAN}|--?[\w-]+|git(?: (?:commit|push))?|commits?|\w+(?: \w+)?$)"
    r"(?: flag| option)?"
)
_ARGUMENT = re.compile(r"[a-z][\w:-]*|--?[\w=-]+|[\d.|]+")  # db:drop, --force, 777
_MOST_ADJECTIVES = 3
_MOST_OPERANDS = 2  # of a command that is not in backticks


def mentioned_things(prohibition: Prohibition, rule: ParsedRule) -> tuple[list[Draft], str]:
    """The drafts for the things that the prohibition's words start with, and the rest of the words."""
    drafts, tail = _idiom(prohibition.words, rule) or _listed(prohibition, rule)
    if not drafts or any(draft.kind is not CheckKind.COMMAND for draft in drafts):
        return drafts, tail
    drafts, tail = _with_complement(drafts, tail, rule)
    return _with_branch(drafts, tail, rule)


def _idiom(words: str, rule: ParsedRule) -> tuple[list[Draft], str] | None:
    """The command for a phrase such as "force-push", and the rest of the words."""
    for idiom, command in known_tools.IDIOMS:
        if match := re.match(rf"(?:git )?{idiom}\b(?: (?:with|using|via) (?:{SPAN}|--\S+))?", words, re.IGNORECASE):
            return [Draft(CheckKind.COMMAND, command)], words[match.end() :]
    match = re.match(r"(?:direct )?(commit|push)(?:s|es|ing|ting)?(?= )", words, re.IGNORECASE)
    if not match:
        return None
    subcommand, tail = match[1].lower(), words[match.end() :]
    names_a_flag = re.match(r" (?:with|using) (?:the )?-", rule.unmasked(tail))
    names_a_branch = subcommand == "push" and _BRANCH.match(rule.unmasked(tail))
    if names_a_flag or names_a_branch:
        return [Draft(CheckKind.COMMAND, f"git {subcommand}")], tail
    return None


def _listed(prohibition: Prohibition, rule: ParsedRule) -> tuple[list[Draft], str]:
    """The drafts for a list such as "X, Y or Z", and the rest of the words."""
    text = prohibition.words
    drafts: list[Draft] = []
    position = end = 0
    shared_noun = _NOUN.search(text.partition(",")[0]) if " or " in text else None
    while item := _item(prohibition, rule, position, shared_noun):
        found, stop = item
        conjunction = _CONJUNCTION.match(text, stop)
        could_be_english = any(draft.is_guess for draft in found) or known_tools.is_everyday_word(text[position:stop])
        follows_a_pause = text.startswith((",", " and "), end)
        goes_on = stop < len(text) and not conjunction
        opens_a_clause = _OPENS_A_CLAUSE.match(text, stop) or (could_be_english and follows_a_pause and goes_on)
        if drafts and opens_a_clause:
            break
        drafts += found
        end = stop
        if not conjunction:
            break
        position = conjunction.end()
    return drafts, text[end:]


def _item(
    prohibition: Prohibition, rule: ParsedRule, position: int, shared_noun: re.Match[str] | None
) -> tuple[list[Draft], int] | None:
    """The drafts for the first thing from this position on, and where it ends."""
    word = _first_past_modifiers(prohibition.words, position)
    if word is None:
        return None
    name, stop = _whole_name(word, prohibition, rule)
    noun = _NOUN.match(prohibition.words, stop)
    found = _drafts_for_name(rule.unmasked(name), prohibition, noun or shared_noun, is_code=is_span(word[0]), rule=rule)
    if not found:
        return None
    if not noun:
        other_nouns = _ANY_NOUN if found[0].kind is CheckKind.CALL else _ANY_USE
        noun = other_nouns.match(prohibition.words, stop)
    return found, noun.end() if noun else stop


def _first_past_modifiers(text: str, position: int) -> re.Match[str] | None:
    """The first word from this position on that is no article, adjective or owner of the next."""
    adjectives = 0
    while adjectives <= _MOST_ADJECTIVES:
        word = _WORD.match(text, position)
        if word is None or not _is_modifier(word, text):
            return word
        if word[0].lower() not in _ARTICLES and not _owns_the_next(word, text):
            adjectives += 1
        position = word.end() + 1
    return None


def _is_modifier(word: re.Match[str], text: str) -> bool:
    name = word[0]
    if _owns_the_next(word, text):
        return True
    if name == "any":  # by itself, it is TypeScript's type
        return _phrase_goes_on(word, text)
    if name.lower() in _ARTICLES:
        return True
    following = _word_after(word, text)
    if name in known_tools.PROGRAMS and not (is_span(following) or known_tools.is_known(following)):
        return False  # it starts a command
    return _phrase_goes_on(word, text) and bool(_ADJECTIVE.fullmatch(name))


def _owns_the_next(word: re.Match[str], text: str) -> bool:
    """Whether the word is a name that the code after it belongs to, as in "Sequelize `sync()`"."""
    return word[0][0].isupper() and is_span(_word_after(word, text))


def _phrase_goes_on(word: re.Match[str], text: str) -> bool:
    """Whether the next word belongs with this one, and is not just a noun for it such as "library"."""
    following = _word_after(word, text)
    if not following or _NOUN.match(text, word.end()):
        return False
    return following.lower() not in _ENDS_A_COMMAND


def _word_after(word: re.Match[str], text: str) -> str:
    if not text.startswith(" ", word.end()):
        return ""
    following = _WORD.match(text, word.end() + 1)
    return following[0] if following else ""


def _whole_name(word: re.Match[str], prohibition: Prohibition, rule: ParsedRule) -> tuple[str, int]:
    """The name that starts with this word, and where it ends. A command or a proper name may have more words."""
    text = prohibition.words
    can_be_run = word[0] in known_tools.PROGRAMS or prohibition.verb == verbs.RUN
    if can_be_run and not is_span(word[0]) and _phrase_goes_on(word, text):
        return _unquoted_command(text, word.start())
    proper = _PROPER_NAME.match(text, word.start())
    if proper and (word.start() > 0 or not _starts_a_heading(proper, rule)):
        return proper[1].replace(" ", "-"), proper.end()
    return word[0], word.end()


def _unquoted_command(text: str, start: int) -> tuple[str, int]:
    """A program with the words after it that can be its arguments, and where they end."""
    program, *following = WORD.finditer(text, start)
    end = program.end()
    for count, word in enumerate(following, 1):
        if text[end] == "," or not _can_be_an_argument(word[0]):
            break
        if count > _MOST_OPERANDS and not word[0].startswith("-"):
            break
        end = word.end()
    return text[start:end], end


def _can_be_an_argument(word: str) -> bool:
    is_plural = len(word) > 4 and word.endswith("s") and word.isalpha()  # as in "npm packages"
    return bool(_ARGUMENT.fullmatch(word)) and word not in _ENDS_A_COMMAND and not is_plural


def _drafts_for_name(
    name: str, prohibition: Prohibition, noun: re.Match[str] | None, *, is_code: bool, rule: ParsedRule
) -> list[Draft]:
    if name.lower() in ("it", "them", "this", "that"):
        return []
    if prohibition.is_means and not _can_be_a_means(name, is_code):
        return []
    verb = _verb_for(name, prohibition, noun)
    has_a_rival = _is_contrasted_with_a_tool(prohibition, rule)
    is_governed = bool(verb) or prohibition.is_contrast or rule.text.lower().startswith("no ")
    if not is_code and _is_english(name, noun, is_governed=is_governed, is_set_apart=bool(verb) or has_a_rival):
        return []
    if prohibition.is_means and known_tools.is_known(name):
        verb = verbs.USE
    is_construct = bool(noun) and verb == verbs.USE
    rivals_a_tool = has_a_rival and name.islower()
    counts_as_code = is_code or is_construct or rivals_a_tool or _is_whole_object(name, prohibition, rule)
    drafts = []
    for each in _alternatives(name):
        drafts += check_kinds.drafts_for(each, verb or verbs.USE, is_code=counts_as_code, is_construct=is_construct)
    if _may_mean_less(name, verb, prohibition, noun):
        return [replace(draft, is_guess=True) for draft in drafts]
    return drafts


def _verb_for(name: str, prohibition: Prohibition, noun: re.Match[str] | None) -> str:
    """The verb that the noun after the name implies, or else the prohibition's own."""
    if noun is None or name in known_tools.KEYWORDS:  # "`debugger` statements" are no calls
        return prohibition.verb
    return noun.lastgroup or prohibition.verb


def _is_contrasted_with_a_tool(prohibition: Prohibition, rule: ParsedRule) -> bool:
    lead = rule.unmasked(prohibition.lead).replace(",", "")
    return prohibition.is_contrast and any(map(known_tools.is_known, lead.split()))


def _is_whole_object(name: str, prohibition: Prohibition, rule: ParsedRule) -> bool:
    """Whether the name is all that follows "use" or "install"."""
    if prohibition.words != name.lower():
        return False
    return bool(re.search(rf"\b(?:use|using|install) {re.escape(name)}\b", rule.text))


def _alternatives(name: str) -> list[str]:
    """Each tool of "npm/yarn". Any other name stays whole."""
    parts = name.split("/")
    return parts if all(map(known_tools.is_known, parts)) else [name]


def _may_mean_less(name: str, verb: str, prohibition: Prohibition, noun: re.Match[str] | None) -> bool:
    """Whether the words may stop short of ruling the thing out."""
    if noun and re.match(r" (?:builtins|methods) directly", prohibition.words[noun.start() :]):
        return True  # "Never call `X` methods directly" may ask for them to be reached through X in another way
    if prohibition.verb or prohibition.is_contrast or known_tools.is_known(name):
        return False
    return verb == verbs.RUN and name.isalpha()  # "No `lint` script" may only say that there is none


def _can_be_a_means(name: str, is_code: bool) -> bool:
    """Whether a name after "with" is a tool or code. Most such words are plain English."""
    if known_tools.is_known(name):
        return True
    if name.isalpha():
        return False
    return is_code or check_kinds.is_command(name) or bool(re.search("[.(_@]|[a-z][A-Z]", name))


def _starts_a_heading(name: re.Match[str], rule: ParsedRule) -> bool:
    """Whether its capitals are only those of a title, as in "No Business Logic"."""
    return bool(re.search(rf"\b(?:No|Use|Not) {re.escape(name[0])}(?::|$)", rule.text))


def _is_english(name: str, noun: re.Match[str] | None, *, is_governed: bool, is_set_apart: bool) -> bool:
    """Whether an unquoted word is plain English, and names no tool.

    ``is_governed`` says that a verb or a "no" governs it; ``is_set_apart``, that a verb or a rival marks it as a name.
    """
    if known_tools.is_everyday_word(name):
        return not is_governed
    if known_tools.is_known(name):
        return False
    if re.fullmatch(r"[A-Za-z][a-z]*", name):  # as in "no long functions"
        return bool(noun and re.match(r" (?:functions|methods|imports)\b", noun[0]))
    is_a_compound = re.fullmatch(r"[a-z]+(?:[-/][a-z]+)+", name)
    if is_set_apart or not is_a_compound:
        return False
    return not any(map(known_tools.is_known, re.split("[-/]", name)))


def _with_complement(commands: list[Draft], tail: str, rule: ParsedRule) -> tuple[list[Draft], str]:
    """The commands with the flag or the program that the next words give them, and the rest of the words."""
    complement = _COMPLEMENT.match(tail)
    if not complement:
        return commands, tail
    words = re.sub(r"^commits?$", "git commit", rule.unmasked(complement[1]))
    words = known_tools.PROGRAM_OF.get(words.lower(), words)
    rest = tail[complement.end() :]
    if words.startswith("-"):
        return [replace(each, pattern=f"{each.pattern} {words}") for each in commands], rest
    if words.partition(" ")[0] in known_tools.PROGRAMS and commands[0].pattern.startswith("-"):
        return [Draft(each.kind, f"{words} {each.pattern}") for each in commands], rest
    return commands, tail


def _with_branch(commands: list[Draft], tail: str, rule: ParsedRule) -> tuple[list[Draft], str]:
    """Each push with each branch that the next words name, and the rest of the words."""
    words = rule.unmasked(tail)
    branch = _BRANCH.match(words)
    if not branch or not all(each.pattern.startswith("git push") for each in commands):
        return commands, tail
    names = branch["names"].split(" or ")
    pushes = [replace(each, pattern=f"{each.pattern} {name}") for each in commands for name in names]
    return pushes, words[branch.end() :]
