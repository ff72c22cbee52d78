"""Which claims state facts about the project as it is now, and what those are."""

import re
from functools import lru_cache

from inforce.conflicts.facts import commands, literals, paths, tools, versions
from inforce.conflicts.facts.fact import Fact, Line, is_code
from inforce.core.claims import Claim, Kind
from inforce.core.identity import short_id
from inforce.core.sources import Authority
from inforce.text.words import phrase

# The readers, by what a line must have for them to be worth running.
_OF_NUMBERS = (versions.versions, versions.own_version, literals.ports, literals.limits, literals.counts)
_OF_CODE = (commands.commands, commands.spellings, commands.bans, paths.paths)
_OF_WORDS = (literals.labels, literals.base_branch, literals.defaults, literals.limits)
_DIGIT = re.compile(r"[0-9]")
_CUE = re.compile(r"label|branch|approv|main|master|develop|_[A-Z\d]")  # the last is for LOG_LEVEL
_OTHER_TIMES = re.compile(
    r"\b(?:examples?|samples?|tutorials?|demos?|plans?|planning|roadmap|proposals?|history|changelog|legacy"
    r"|troubleshooting|benchmarks?|research|alternatives?|20\d\d)\b"
)
_OTHER_TIMES_IN_A_PATH = re.compile(r"\b(?:specs?|prd|blog|changes|reports?)\b")  # unlike the heading "Making changes"
_NOT_A_STATEMENT = re.compile(
    r"(?i)\b(?:e\.g\b|for (?:example|instance)|such as|previously|formerly|used to|no longer|was|were|deprecated"
    r"|alternatively|or use|legacy)"
)


def fact_key(fact: Fact) -> str:
    return f"!{short_id(fact.subject)}"


def facts_in(claim: Claim) -> list[Fact]:
    is_body = claim.kind in (Kind.DECISION, Kind.REMARK) or is_code(claim)
    source = claim.source
    if not is_body or source is None or source.authority is Authority.INFORMAL:
        return []
    line = Line(claim)
    readers = [
        *(_OF_NUMBERS if _says(_DIGIT, line) else ()),
        *(_OF_CODE if line.is_code or "`" in line.quote else ()),
        *(_OF_WORDS if _says(_CUE, line) else ()),
        tools.tools,
    ]
    facts = list(dict.fromkeys(fact for read in readers for fact in read(line)))
    return facts if facts and describes_the_present(line) else []


def describes_the_present(line: Line) -> bool:
    """False of an example, a plan, or an account of the past."""
    return not (
        _is_about_other_times(line.path, line.claim.headings) or _NOT_A_STATEMENT.search(f"{line.lead} {line.text}")
    )


def _says(cue: re.Pattern[str], line: Line) -> bool:
    """Whether the cue is there outside links and markup. Trying the quote first spares most lines their plain text."""
    return bool(cue.search(line.quote) and cue.search(line.text))


@lru_cache(maxsize=1024)
def _is_about_other_times(path: str, headings: tuple[str, ...]) -> bool:
    in_the_path = _OTHER_TIMES_IN_A_PATH.search(phrase(path))
    return bool(in_the_path or _OTHER_TIMES.search(phrase(" ".join([path, *headings]))))
