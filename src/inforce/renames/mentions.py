"""The stretches of a sentence that could be a name. They may overlap: the model chooses among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

_MOST_WORDS = 5

# Not the tokeniser's words: a name is kept whole ("C++", "R&D", a code span, a quotation), and punctuation ends it.
_TOKEN = re.compile(
    r"""
      (?<!\w) [*_]{0,2} (?: `{1,2}(?P<code>[^`\n]{1,80})`{1,2} | ["“«](?P<double>[^"“”«»\n]{1,60})["”»]
                          | ['‘](?P<single>[^'‘’\n]{1,60})['’](?!\w) )
    | (?<![\w*]) (?P<stress>\*{1,2}|~~|_) (?P<stressed>[^\W_][^*_~`\n]{0,58}[^*_~\s:]) (?P=stress) (?![\w*])
    | https?://\S+
    | (?P<word> [^\W_] [\w+\#]* (?: [.&'’-] \w [\w+\#]* )* )
    | [^\s*_]
    """,
    re.VERBOSE,
)
_IDENTIFIER = re.compile(r"\w_\w|[a-z]{2}\.[a-z]{2}|^[a-z]+[A-Z]")  # user_id, app.config, userId
# What a code span holds if it is a name: "--dry-run", "@scope/package", "git push".
_CODE_NAME = re.compile(r"[-@$.:/]{0,2}[^\W\d][\w./:@-]*(?:(?<!:) [\w-]+){0,2}")
_CONTRACTION = re.compile(r"(?:n['’]t|['’](?:s|re|ve|ll|m|d))$")


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These end a name however they are written.
_GRAMMAR = _word_set("""
    a an the this that these those it its they them their we us our i me you your he she his her what which who
    whatever wherever whenever anywhere everywhere everything anything everyone everybody nobody someone each both
    some there here am is are was were be been being has have had having do does did can could may might must would
    will shall should ca wo dont and or but so because since as if unless when while though than then also too just
    only still already ever never always again anymore longer not no now of to from for with without by at into onto
    under across throughout after before until per via about between where how why instead rather please ok okay yes
    fyi psa become becomes became becoming rename renames renamed renaming rebranded rebranding formerly previously
    called henceforth hereby officially maybe perhaps
""")
# These end a name in lower case, and may be part of one with a capital: "Change History", "Top Up", "New Relic".
_RENAME_TALK = _word_set("""
    in on up out off over all any every one more my get gets got getting go goes going gone gonna let lets need needs
    today tomorrow onward onwards forward fwd effective immediately currently originally once simply finally actually
    pls thanks hi hello hey heads btw rip goodbye bye meet introducing remember fka aka new old former previous final
    official canonical correct say says saying said call calls calling known name names named naming term terms
    terminology wording word words label refer refers referred write use used uses using replace replaces replaced
    replacing supersedes change changed changes changing switch switched switching swap move moved moving retire
    retired retiring drop dropped dropping ditch scrap kill stop start avoid prefer preferred adopt keep make update
    decided decision agreed approved settled rebrand retitle retitled relabel relabeled relabelled deprecated thing
    feature favour favor references mentions
""")
_AFTER_A_NAMING_VERB = re.compile(r"(?i)(?:call|renam)\w* (?:the )?$")
_JOINERS = frozenset({"a", "an", "of", "and", "&", "for", "in", "on", "to"})


class Form(Enum):
    CODE = auto()
    QUOTED = auto()  # or stressed
    TITLE = auto()  # several words with capitals
    CAPITALISED = auto()
    PLAIN = auto()


@dataclass(frozen=True, slots=True)
class NameMention:
    name: str
    form: Form
    start: int
    end: int


def mentions_in(text: str) -> list[NameMention]:
    """In the order written."""
    tokens = list(_TOKEN.finditer(text))
    found = [*_set_apart(tokens), *_capitalised(text, tokens), *_plain(text, tokens)]
    distinct = {(mention.start, mention.end): mention for mention in reversed(found)}
    return [distinct[span] for span in sorted(distinct)]


def _set_apart(tokens: list[re.Match[str]]) -> Iterator[NameMention]:
    for token in tokens:
        quoted = (token["double"] or token["single"] or token["stressed"] or "").strip(" .,;!*`")
        code = (token["code"] or "").strip("\"'").removesuffix("()")
        if _CODE_NAME.fullmatch(code):
            yield NameMention(code, Form.CODE, *token.span())
        elif token["word"] and _IDENTIFIER.search(token["word"]):
            yield NameMention(token["word"], Form.CODE, *token.span())
        elif quoted and _could_be_name(quoted):
            yield NameMention(quoted, Form.QUOTED, *token.span())


def _could_be_name(quoted: str) -> bool:
    words = quoted.split()
    return len(words) <= _MOST_WORDS and quoted[0].isalpha() and quoted.lower() not in _GRAMMAR


def _capitalised(text: str, tokens: list[re.Match[str]]) -> Iterator[NameMention]:
    runs = [list(run) for has_capital, run in groupby(tokens, _has_capital) if has_capital]
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        variants = _names_in_run(run, before=text[: run[0].start()])
        if following and _joins(text, run, following):
            variants.append(run + following)
        for words in variants:
            if len(words) <= _MOST_WORDS:
                yield _mention(text, words, Form.TITLE if len(words) > 1 else Form.CAPITALISED)


def _names_in_run(run: list[re.Match[str]], before: str) -> list[list[re.Match[str]]]:
    """The parts of a run of capitalised words that could each be a name."""
    if len(run) == 4 and _AFTER_A_NAMING_VERB.search(before):  # "call Saved Views Smart Lists"
        return [run[:2], run[2:]]
    # A capital proves nothing where a clause opens: compare "Change History is" and "Change Inbox to".
    opens_clause = not before.rstrip(" *_")[-1:].isalnum()
    if _bare(run[0]) in _RENAME_TALK or (opens_clause and len(run) > 2):
        return [run, run[1:]] if len(run) > 1 else []
    return [run]


def _joins(text: str, run: list[re.Match[str]], following: list[re.Match[str]]) -> bool:
    """Whether two runs could be one name, as "Search and Rescue" or "Global Terms of Service" is."""
    between = text[run[-1].end() : following[0].start()].strip()
    if between not in _JOINERS or len(following) > 1:
        return False
    return len(run) == 1 or between == "of"


def _plain(text: str, tokens: list[re.Match[str]]) -> Iterator[NameMention]:
    for is_content, words in groupby(tokens, _is_content):
        run = list(words)
        if is_content and len(run) < _MOST_WORDS and not any(map(_has_capital, run[1:])):
            yield _mention(text, run, Form.PLAIN)


def _mention(text: str, words: list[re.Match[str]], form: Form) -> NameMention:
    start = words[0].start()
    name = _CONTRACTION.sub("", text[start : words[-1].end()])
    return NameMention(name, form, start, start + len(name))


def _has_capital(token: re.Match[str]) -> bool:
    return _is_word(token) and not token[0].islower() and token[0][0].isalpha() and _bare(token) not in _GRAMMAR


def _is_content(token: re.Match[str]) -> bool:
    return (
        _is_word(token) and token[0][0].isalpha() and _bare(token) not in _GRAMMAR and _bare(token) not in _RENAME_TALK
    )


def _is_word(token: re.Match[str]) -> bool:
    return bool(token["word"]) and not _IDENTIFIER.search(token[0])


def _bare(token: re.Match[str]) -> str:
    return _CONTRACTION.sub("", token[0].lower())
