"""Find the decisions in one turn of a conversation."""

import re
from collections.abc import Sequence

from inforce.capture.classifier import decisions_among
from inforce.capture.completion import completed
from inforce.capture.cues import cues
from inforce.capture.echoes import without_echoes
from inforce.capture.features import ANNOUNCING
from inforce.capture.follow_ups import read_follow_up
from inforce.capture.turn import passages
from inforce.capture.vetoes import open_to_capture
from inforce.core.claims import Kind, Wording
from inforce.core.documents import Passage
from inforce.language.restate import restate
from inforce.language.restatement_guard import objection
from inforce.renames.finding import find_renames

_MOST_SENTENCES = 200  # of a longer turn, which is mostly pasted, the opening and the close are read
_PREAMBLE = re.compile(
    r"(?P<words>[^:]{1,40})(?::| [-–—]) (?=\S+ \S)|(?:also,? |so,? )?(?:we|i)\S* (?:\w+ )?(?:decided|agreed) that ",
    re.IGNORECASE,
)
_CHORE = re.compile(r"\b(?:variable|function|method|class|file|folder|branch|test|parameter|argument|helper)\b")

Found = dict[int, list[Wording]]  # by the sentence's place in the turn


def find_decisions(text: str, role: str, earlier: Sequence[str]) -> list[Wording]:
    """``earlier`` holds the session's previous decisions and turns, oldest first."""
    said, by_agent = passages(text), role != "user"
    if len(said) > _MOST_SENTENCES:
        said = said[: _MOST_SENTENCES // 2] + said[-_MOST_SENTENCES // 2 :]
    eligible = open_to_capture(said, by_agent)
    found = _follow_ups(said, eligible, () if by_agent else earlier, by_agent)
    decided = decisions_among(said, [at for at in eligible if at not in found], by_agent)
    found |= {at: [_worded(said, at)] for at in decided}
    found |= _renames(said, eligible, decided, by_agent)
    wordings = list(dict.fromkeys(wording for at in sorted(found) for wording in found[at]))
    return without_echoes(wordings, earlier) if by_agent and wordings else wordings


def _follow_ups(said: Sequence[Passage], eligible: list[int], earlier: Sequence[str], by_agent: bool) -> Found:
    found: Found = {}
    for at in eligible:
        if follow_up := read_follow_up(said[at].quote):
            own_turn = ["\n\n".join(passage.quote for passage in said[max(at - 5, 0) : at])] if at else []
            wording = None if by_agent else completed(said[at].quote, follow_up, [*earlier, *own_turn])
            if wording or not follow_up.noun:
                found[at] = [wording] if wording else []
    return found


def _worded(said: Sequence[Passage], at: int) -> Wording:
    passage = said[at]
    statement, context = restate(passage, said[at - 1] if at else None, "")
    if context and _only_announces(context[0]):
        statement, context = restate(Passage(quote=passage.quote, line=passage.line), None, "")
    preamble = _PREAMBLE.match(statement)
    if preamble and not context and (not preamble["words"] or _only_announces(preamble["words"])):
        bare = re.sub(r"^(?:the|we|our|all|every)\b", lambda word: word[0].title(), statement[preamble.end() :])
        statement = statement if objection(bare, [passage.quote]) else bare
    return Wording(quote=passage.quote, statement=statement, context=context)


def _only_announces(words: str) -> bool:
    """As "Decision:" does, and "Decisions for the EU:" does not."""
    return bool(cues(words) & ANNOUNCING) and not objection("decided", [f"{words} - decided"])


def _renames(said: Sequence[Passage], eligible: list[int], decided: list[int], by_agent: bool) -> Found:
    """A rename takes the place of the sentences it spans. Renaming something in the code at hand is only a chore."""
    found: Found = {}
    for rename in find_renames(said):
        span = range(rename.first, rename.last + 1)
        shown = frozenset[str]().union(*(cues(said[at].quote) for at in span))
        is_chore = _CHORE.search(rename.quote) or (
            shown & {"orders", "sets"} and "everywhere" not in shown and not rename.old[0].isupper()
        )
        is_doubtful = by_agent or is_chore or shown & {"hedges", "would", "outsiders", "recites"}
        if rename.last in eligible and (not is_doubtful or any(at in decided for at in span)):
            found |= {at: found.get(at, []) for at in span}
            quote, old, new = rename.quote, rename.old, rename.new
            found[rename.first].append(Wording(quote=quote, statement=quote, kind=Kind.RENAME, old=old, new=new))
    return found
