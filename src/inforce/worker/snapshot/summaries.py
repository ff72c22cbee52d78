"""The one sentence that best says what a page decides, to a reader who sees nothing else of the page."""

import re
from collections.abc import Sequence

from inforce.core.claims import Claim
from inforce.core.sources import Source
from inforce.documents.folders import is_record_folder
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
          | see | note | for[ ](?:example|instance|more) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_CHOOSES = re.compile(
    r"(?i)\b(?:we(?:['’]ll| will| shall| are going to| are proposing)|chosen?|decided|decision (?:is|was|has)|adopt"
    r"|propose[sd]?)\b"
)
_BINDS = re.compile(r"(?i)\b(?:must|shall|should|never|always|do not|don['’]t|we use)\b|^(?:use|follow|only) (?!cases)")
_ONE_CASE = re.compile(r"(?i)\W*(?:optionally|if|when|while|before|after|once|to)\b")
_OPTION = re.compile(r"\b(?i:option|alternative) [\dA-Z]\b")
_LABEL = re.compile(r"(?i)\W*(?:(?:important|warning|decision|(?:chosen|selected) option):? )+")
_OPTIONS_NUMBER = re.compile(rf" \({_OPTION.pattern}\)|{_OPTION.pattern} ?[:.)–—-] ")
_DANGLING = re.compile(r",? because:?$")
_OPENING = 4  # a record states its decision in its first sentences, and then goes into detail
_ITS_START = 25  # characters: "We will" further on tells of a consequence
_FEWEST_TERMS = 2


def is_under_decision(claim: Claim) -> bool:
    return any(map(_DECISION_HEADING.fullmatch, claim.headings))


def summary(source: Source, candidates: Sequence[Claim]) -> tuple[Claim, str] | None:
    """The claim and its line. None if the page's name says more than any of them. They come in the page's order."""
    lines = [(claim, line) for claim in candidates if (line := _line(claim, source.title))]
    if decided := [(claim, line) for claim, line in lines if is_under_decision(claim)][:_OPENING]:
        return next((each for each in decided if _CHOOSES.search(each[0].quote[:_ITS_START])), decided[0])
    if any(map(is_record_folder, source.path.split("/")[:-1])):
        lines = [(claim, line) for claim, line in lines if _settles(line) and not _ONE_CASE.match(line)]
    about = set(terms(source.title))
    return max(lines, key=lambda each: (not each[0].quote.startswith("|"), _worth(each[1], about)), default=None)


def _line(claim: Claim, title: str) -> str:
    """The sentence without its labels. Empty if it needs its neighbour, or names an option only by number."""
    sentence = sentence_of(claim).removeprefix(f"{title}: ")
    if label := _LABEL.match(sentence):
        sentence = _DANGLING.sub("", sentence[label.end() :].replace('"', ""))
    if is_under_decision(claim) and not _OPTION.match(claim.quote.lstrip("*_")):
        sentence = _OPTIONS_NUMBER.sub("", sentence)
    stands_alone = not (_LEANS_ON_ANOTHER.match(sentence) or _OPTION.search(sentence) or sentence.endswith(":"))
    return sentence if stands_alone and len(terms(sentence)) >= _FEWEST_TERMS else ""


def _settles(line: str) -> bool:
    return bool(_BINDS.search(line) or _CHOOSES.search(line))


def _worth(line: str, about: set[str]) -> int:
    """Most for what binds in every case, on the title's subject, in a line that is not cut."""
    on_the_subject = min(2, len(about.intersection(terms(line))))
    return 2 * _settles(line) + on_the_subject + (len(line) <= LONGEST) - 2 * bool(_ONE_CASE.match(line))
