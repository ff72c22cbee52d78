"""Find the decisions in one turn of a conversation."""

import re
from collections.abc import Sequence

from inforce.core.claims import Kind, Wording
from inforce.core.documents import Passage
from inforce.language.capture.classifier import decisions_among
from inforce.language.capture.cues import cues
from inforce.language.capture.echoes import is_echo
from inforce.language.capture.features import DECIDING
from inforce.language.capture.follow_ups import completed, is_follow_up
from inforce.language.capture.turn import passages
from inforce.language.capture.vetoes import open_to_capture
from inforce.language.renames import find_renames
from inforce.language.restate import restate
from inforce.language.restatement_guard import objection

_MOST_SENTENCES = 400  # of a longer turn, which is mostly pasted, the opening and the close are read
_PREAMBLE = re.compile(
    r"(?P<words>[^:]{1,40})(?::| [-–—]) (?=\S+ \S)|(?:also,? |so,? )?(?:we|i)\S* (?:\w+ )?(?:decided|agreed) that ",
    re.I,
)
_CHORE = re.compile(r"\b(?:variable|function|method|class|file|folder|branch|test|parameter|argument|helper)\b")


def find_decisions(text: str, role: str, earlier: Sequence[str]) -> list[Wording]:
    """``earlier`` holds the session's previous decisions and turns, oldest first."""
    said, by_agent = passages(text), role != "user"
    if len(said) > _MOST_SENTENCES:
        said = said[: _MOST_SENTENCES // 2] + said[-_MOST_SENTENCES // 2 :]
    eligible = open_to_capture(said, by_agent)
    follow_ups = {at for at in eligible if is_follow_up(said[at].quote)}
    decided = decisions_among(said, sorted(set(eligible) - follow_ups), by_agent)
    found = {at: [_worded(said, at)] for at in decided}
    for at in () if by_agent else follow_ups:
        own_turn = ["\n".join(passage.quote for passage in said[:at])] if at else []
        found[at] = list(filter(None, [completed(said[at].quote, [*earlier, *own_turn])]))
    found |= _renames(said, eligible, decided, by_agent)
    wordings = dict.fromkeys(wording for at in sorted(found) for wording in found[at])
    return [wording for wording in wordings if not (by_agent and is_echo(wording.statement, earlier))]


def _worded(said: Sequence[Passage], at: int) -> Wording:
    passage = said[at]
    statement, context = restate(passage, said[at - 1] if at else None, "")
    if context and _only_announces(context[0]):
        statement, context = restate(Passage(quote=passage.quote, line=passage.line), None, "")
    preamble = _PREAMBLE.match(statement)
    if preamble and not context and (not preamble["words"] or _only_announces(preamble["words"])):
        bare = statement[preamble.end() :]
        statement = statement if objection(bare, [passage.quote]) else bare
    return Wording(quote=passage.quote, statement=statement, context=context)


def _only_announces(words: str) -> bool:
    """As "Decision:" does, and "Decisions for the EU:" does not."""
    return bool(cues(words) & (DECIDING - {"lasting"})) and not objection("decided", [f"decided {words}"])


def _renames(
    said: Sequence[Passage], eligible: list[int], decided: list[int], by_agent: bool
) -> dict[int, list[Wording]]:
    """A rename takes the place of the sentences it spans. Renaming something in the code at hand is only a chore."""
    found: dict[int, list[Wording]] = {}
    for rename in find_renames(said):
        span = range(rename.first, rename.last + 1)
        shown = frozenset[str]().union(*(cues(said[at].quote) for at in span))
        is_chore = _CHORE.search(rename.quote) or ("orders" in shown and not rename.new[0].isupper())
        is_doubtful = by_agent or is_chore or shown & {"hedges", "would", "outsiders", "recites"}
        if rename.last in eligible and (not is_doubtful or any(at in decided for at in span)):
            found |= {at: found.get(at, []) for at in span}
            wording = Wording(
                quote=rename.quote, statement=rename.quote, kind=Kind.RENAME, old=rename.old, new=rename.new
            )
            found[rename.first].append(wording)
    return found
