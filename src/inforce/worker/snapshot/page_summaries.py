"""The one sentence that best says what a page decides, to a reader who sees nothing else of the page."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from inforce.core.claims import Claim
from inforce.core.sources import Source
from inforce.documents.folder_names import is_among_records
from inforce.language.index_text import sentence_of
from inforce.text.words import terms

LONGEST = 130

_DECISION_HEADING = re.compile(
    r"(?i)(?:\W|\d)*(?:the |proposed )?(?:decision|outcome|resolution|solution)s?(?: outcome)?\W*"
)
_LEANS_ON_ANOTHER = re.compile(
    r"""(?: (?:this|these)(?![ ](?:adr|rfc|decision|proposal|policy|project|repo|repository)\b)
          | that | those | it | they | its | their | such | both | each[ ]of
          | also | however | but | and | so | then | otherwise | instead | additionally | finally
          | as[ ](?:such|a[ ]result|mentioned|noted|described) | in[ ](?:addition|particular|this|that) | at[ ]this
          | see | note | for[ ](?:example|instance|more|each) | as[ ]an[ ]example )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_POINTS_ELSEWHERE = re.compile(
    r"""\b(?: the\ following | as\ follows? | (?:above|below)(?!\ \W?\d) | here | these | those
            | this(?!\ (?:adr|rfc|policy|project|repo|repository|package|service|folder|directory)\b)
            | (?:next|previous)\ step )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_CHOOSES = re.compile(
    r"(?i)\b(?:we(?:['’]ll| will| shall| are going to| are proposing)|chosen?|decided|decision (?:is|was|has)|adopt"
    r"|propose[sd]?)\b"
)
_BINDS = re.compile(
    r"""\b(?: must | shall | should | never | always | we\ use )\b
      | ^(?: do\ not | don['’]t | only | use | follow | prefer | avoid )\ (?!cases)""",
    re.IGNORECASE | re.VERBOSE,
)
_ONE_CASE = re.compile(r"(?i)\W*(?:optionally|if|when|while|before|after|once|to|whenever|every time)\b")
_DETAIL = re.compile(r"\b(?:[Yy]ou|I)\b|://|\w_\w|\s--\w|\w/\w+/|^\W*\d")  # a step for the reader, or one setting
_OPTION = re.compile(r"\b(?i:option|alternative) [\dA-Z]\b")
_LABEL = re.compile(r"(?i)\W*(?:(?:important|warning|decision|(?:chosen|selected) option):? )+")
_CONSEQUENTLY = re.compile(r"(?i)(?:thus|therefore|for (?:this|that) reason|to that end|to \w+ (?:this|that)), ")
_OPTIONS_NUMBER = re.compile(rf" \({_OPTION.pattern}\)|{_OPTION.pattern} ?[:.)–—-] ")
_DANGLING = re.compile(r",? because:?$")
_OPENING = 4  # a record states its decision in its first sentences, and then goes into detail
_ITS_START = 25  # characters: "We will" further on tells of a consequence
_FEWEST_TERMS = 2
_FEW_RULES, _TO_SPEAK_FOR_MANY = 5, 2  # one step of a long how-to says less than its subjects do


def is_under_decision(claim: Claim) -> bool:
    return any(map(_DECISION_HEADING.fullmatch, claim.headings))


def summary(source: Source, candidates: Sequence[Claim]) -> tuple[Claim, str] | None:
    """The claim and its line. None if the page's name says more than any of them. They come in the page's order."""
    lines = [(claim, line) for claim in candidates if (line := _line(claim, source.title))]
    decided = [(claim, line) for claim, line in lines if is_under_decision(claim)][:_OPENING]
    if decided:
        return next((each for each in decided if _CHOOSES.search(each[0].quote[:_ITS_START])), decided[0])
    lines = [(claim, line) for claim, line in lines if not _POINTS_ELSEWHERE.search(line)]
    if is_among_records(source.path):
        lines = [(claim, line) for claim, line in lines if _settles(line) and not _ONE_CASE.match(line)]
    about = set(terms(f"{source.title} {PurePosixPath(source.path).stem}"))
    least = _TO_SPEAK_FOR_MANY if len(candidates) > _FEW_RULES else 0
    worthy = [(claim, line) for claim, line in lines if _worth(claim, line, about) >= least]
    return max(worthy, key=lambda each: _worth(each[0], each[1], about), default=None)


def _line(claim: Claim, title: str) -> str:
    """The sentence without its labels. Empty if it needs its neighbour, or names an option only by number."""
    sentence = sentence_of(claim).removeprefix(f"{title}: ")
    if label := _LABEL.match(sentence):
        sentence = _DANGLING.sub("", sentence[label.end() :].replace('"', ""))
    if connective := _CONSEQUENTLY.match(sentence):
        sentence = re.sub(r"^[a-z]+ ", lambda word: word[0].capitalize(), sentence[connective.end() :])
    if is_under_decision(claim) and not _OPTION.match(claim.quote.lstrip("*_")):
        sentence = _OPTIONS_NUMBER.sub("", sentence)
    stands_alone = not (_LEANS_ON_ANOTHER.match(sentence) or _OPTION.search(sentence) or sentence.endswith(":"))
    return sentence if stands_alone and len(terms(sentence)) >= _FEWEST_TERMS else ""


def _settles(line: str) -> bool:
    return bool(_BINDS.search(line) or _CHOOSES.search(line))


def _is_spliced(claim: Claim) -> bool:
    """Whether it is one row of a table or one item of a list, joined to what introduces it."""
    return claim.quote.startswith("|") or any(lead.endswith(":") for lead in claim.context)


def _worth(claim: Claim, line: str, about: set[str]) -> int:
    """Most for a whole sentence that binds in every case and is on the page's subject, in a line that is not cut."""
    on_the_subject = min(2, len(about.intersection(terms(line))))
    faults = (len(line) > LONGEST, _is_spliced(claim), bool(_DETAIL.search(line)))
    return 3 * _settles(line) + on_the_subject - sum(faults) - 2 * bool(_ONE_CASE.match(line))
