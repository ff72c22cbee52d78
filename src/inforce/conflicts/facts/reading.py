"""Which claims state facts about the project as it is now, and what those are."""

import re
from functools import lru_cache

from inforce.conflicts.facts import commands, literals, paths, versions
from inforce.conflicts.facts.fact import Fact, Line, is_code
from inforce.core.claims import Claim, Kind
from inforce.core.identity import short_id
from inforce.core.sources import Authority
from inforce.text.words import phrase

_READERS = (
    versions.versions,
    commands.commands,
    commands.bans,
    paths.paths,
    literals.ports,
    literals.labels,
    literals.base_branch,
    literals.defaults,
    literals.limits,
)
_HAS_A_LITERAL = re.compile(r"[`\d]|label|branch|approv|main|master|develop")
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
    has_a_literal = is_code(claim) or _HAS_A_LITERAL.search(claim.quote)
    if not has_a_literal or _is_about_other_times(source.path, claim.headings):
        return []
    line = Line(claim)
    if _NOT_A_STATEMENT.search(f"{line.lead} {line.text}"):
        return []
    return list(dict.fromkeys(fact for read in _READERS for fact in read(line)))


@lru_cache(maxsize=1024)
def _is_about_other_times(path: str, headings: tuple[str, ...]) -> bool:
    in_the_path = _OTHER_TIMES_IN_A_PATH.search(phrase(path))
    return bool(in_the_path or _OTHER_TIMES.search(phrase(" ".join([path, *headings]))))
