"""Find the decisions in one turn of a conversation, and the changes of mind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from inforce.capture import errands, picked_options, plain_forms
from inforce.capture.agent_echoes import is_echo, speaks_of_the_record
from inforce.capture.classifier import judge
from inforce.capture.completion import completed
from inforce.capture.corrections import contradicted, corrected
from inforce.capture.follow_ups import read_follow_up, thinks_again
from inforce.capture.own_words import passages
from inforce.capture.recent_turns import Proposals, Turn, no_proposals
from inforce.capture.retractions import taken_back
from inforce.capture.utterance import Act, Utterance, typed_places, utterance_at
from inforce.core.claims import Kind, Wording
from inforce.core.documents import Passage
from inforce.language.restate import restate
from inforce.language.restatement_guard import objection
from inforce.renames.finding import find_renames
from inforce.text.markup import plain_text

_MOST_SENTENCES = 400  # of a longer turn, not even a declared decision is looked for in the middle
_MOST_DECISIONS = 6  # a turn with more is a specification
_MOST_SPLITS = 3
_AFTERTHOUGHT = 3  # words, as in "That's final."
_CHORE = re.compile(r"\b(?:variable|function|method|class|file|folder|branch|test|parameter|argument|helper)\b")


@dataclass(frozen=True, slots=True)
class Decision:
    wording: Wording
    replaces: tuple[str, ...] = ()  # the ids of the earlier decisions that it changes in so many words


@dataclass(slots=True)
class Captured:
    decisions: list[Decision] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)  # the ids of the earlier decisions that the turn takes back
    ends_on_a_decision: bool = False


def find_decisions(
    text: str, role: str = "user", earlier: Sequence[Turn] = (), proposals: Proposals = no_proposals
) -> Captured:
    """What the turn decides and takes back. ``earlier`` holds the session's turns, oldest first."""
    if role == "pick":
        return Captured(_answered(picked_options.picked(text)), ends_on_a_decision=True)
    said = passages(text)
    if len(said) > _MOST_SENTENCES:
        said = said[: _MOST_SENTENCES // 2] + said[-_MOST_SENTENCES // 2 :]
    if role != "user":
        return Captured(_of_an_agent(said, earlier))
    captured = _of_a_person(said, earlier, proposals)
    if earlier and earlier[-1].by_agent:
        quotes = " ".join(decision.wording.quote for decision in captured.decisions)
        unread = [answer for answer in picked_options.answers_in(text, earlier[-1].text) if answer.quote not in quotes]
        captured.decisions += _answered(unread)
    return captured


def _of_an_agent(said: Sequence[Passage], earlier: Sequence[Turn]) -> list[Decision]:
    if any(speaks_of_the_record(passage.quote) for passage in said):
        return []
    decided = [at for at, act in _acts(said, by_agent=True).items() if act is Act.DECISION]
    renames = _renames(said, decided, open_to=decided) if decided else {}
    wordings = [wording for at in decided for wording in renames.get(at, [_worded(said, at)])]
    heard = [text for turn in earlier for text in (turn.text, *turn.decisions.values())]
    return [Decision(wording) for wording in dict.fromkeys(wordings) if not is_echo(wording.statement, heard)]


def _of_a_person(said: Sequence[Passage], earlier: Sequence[Turn], proposals: Proposals) -> Captured:
    """What a person's turn does. Each sentence is an earlier turn to the next, so a turn can change its mind."""
    acts = _acts(said, by_agent=False)
    decided = [at for at, act in acts.items() if act is Act.DECISION]
    renames = _renames(said, decided, open_to=[at for at in acts if not _may_be_pasted(said[at])])
    found: dict[str, Decision] = {}  # by stand-in ids
    withdrawn: list[str] = []
    history = list(earlier)
    for at, act in acts.items():
        quote = said[at].quote
        only_retracts = act is Act.RETRACTION and not read_follow_up(quote)
        if only_retracts or plain_forms.takes_back(quote):
            withdrawn += taken_back(quote, history, proposals)
        decisions = (
            list(map(Decision, renames[at])) if at in renames else _decided_at(said, at, act, history, proposals)
        )
        added = {f"{at}.{number}": decision for number, decision in enumerate(decisions)}
        found |= added
        if added or (act is not Act.RETRACTION and len(quote.split()) > _AFTERTHOUGHT):
            statements = {key: decision.wording.statement for key, decision in added.items()}
            history.append(Turn(quote, decisions=statements, closing=next(iter(added), None)))
    replaced = {claim for decision in found.values() for claim in decision.replaces}
    kept = [decision for key, decision in found.items() if key not in replaced and key not in withdrawn]
    return Captured(
        decisions=list(dict.fromkeys(kept)),
        withdrawn=[claim for claim in withdrawn if claim not in found and claim not in replaced],
        ends_on_a_decision=bool(history) and history[-1].closing in found,
    )


def _acts(said: Sequence[Passage], by_agent: bool) -> dict[int, Act]:
    """The act of each sentence that is the speaker's own, by its place in the turn."""
    sentences = [utterance_at(said, at, by_agent) for at in range(len(said))]
    declared = {at for at, sentence in enumerate(sentences) if plain_forms.certain_act(sentence) is Act.DECISION}
    is_a_report = by_agent and any(sentence.in_long_turn for sentence in sentences)
    places = sorted(declared if is_a_report else {*typed_places(said), *declared})
    acts = dict(zip(places, judge([sentences[at] for at in places]), strict=True))
    if sum(act is Act.DECISION for at, act in acts.items() if at not in declared) > _MOST_DECISIONS:
        return dict.fromkeys(sorted(declared), Act.DECISION)
    return acts


def _decided_at(
    said: Sequence[Passage], at: int, act: Act, history: Sequence[Turn], proposals: Proposals
) -> list[Decision]:
    """The decision that the sentence makes, completed from earlier turns if it is a follow-up."""
    quote = said[at].quote
    replaces = _corrected_at(said, at, act, history, proposals)
    for part in (quote, *(kept for kept, _ in islice(errands.splits(quote), _MOST_SPLITS))):
        follow_up = read_follow_up(part)
        if follow_up is None or not (follow_up.is_plain or act is Act.CHANGE):
            continue
        # Another value from another session is a conflict to hold, unless it is given as a change of mind.
        is_announced = any(thinks_again(passage.quote, follow_up) for passage in said[max(at - 1, 0) : at + 1])
        completion = completed(follow_up, history, proposals if is_announced or replaces else no_proposals)
        if completion:
            changed = (completion.changed,) if completion.changed else ()
            return [Decision(completion.wording, replaces or changed)]
        if not (follow_up.noun or follow_up.old_name or replaces):
            return []  # it has no subject of its own
        if act is Act.CHANGE and " " in follow_up.noun and plain_forms.names_a_setting(follow_up.noun):
            act = Act.DECISION
    return [Decision(_worded(said, at), replaces)] if replaces or act is Act.DECISION else []


def _corrected_at(
    said: Sequence[Passage], at: int, act: Act, history: Sequence[Turn], proposals: Proposals
) -> tuple[str, ...]:
    """The ids of the decisions that a sentence after "change of plan" or the like takes the place of."""
    if not plain_forms.corrects(utterance_at(said, at, by_agent=False)):
        return ()
    in_this_session = {claim: statement for turn in history for claim, statement in turn.decisions.items()}
    statement, own = plain_forms.without_preamble(said[at].quote), {**proposals(), **in_this_session}
    return corrected(statement, own) or (contradicted(statement, own) if act is Act.DECISION else ())


def _answered(found: Sequence[picked_options.Pick]) -> list[Decision]:
    acts = judge([Utterance(answer.choice, question=answer.question) for answer in found])
    wordings = (picked_options.worded(answer) for answer, act in zip(found, acts, strict=True) if act is Act.DECISION)
    return [Decision(wording) for wording in wordings if wording]


def _worded(said: Sequence[Passage], at: int) -> Wording:
    passage = replace(said[at], quote=_without_errand(said[at].quote))
    statement, context = restate(passage, said[at - 1] if at else None, "")
    if context and plain_forms.only_announces(context[0]):
        statement, context = plain_text(passage.quote), ()
    bare = plain_forms.without_preamble(statement)
    if bare != statement and not context and not objection(bare, [passage.quote]):
        statement = re.sub(r"^(?:the|we|our|all|every)\b", lambda word: word[0].title(), bare)
    return Wording(quote=passage.quote, statement=statement, context=context)


def _without_errand(quote: str) -> str:
    for kept, errand in islice(errands.splits(quote), _MOST_SPLITS):
        if judge([Utterance(kept), Utterance(errand)]) == [Act.DECISION, Act.NOTHING]:
            return kept
    return quote


def _renames(said: Sequence[Passage], decided: list[int], open_to: list[int]) -> dict[int, list[Wording]]:
    """The renames by place, with an empty list for each further sentence that one spans.

    Renaming something in the code at hand is only a chore, unless the sentence is a decision.
    """
    places = sorted({*decided, *open_to})
    found: dict[int, list[Wording]] = {}
    for rename in find_renames([said[at] for at in places]):
        span = places[rename.first : rename.last + 1]
        is_chore = _CHORE.search(rename.quote) or not rename.old[0].isupper()
        if not is_chore or any(at in decided for at in span):
            found |= {at: found.get(at, []) for at in span}
            quote, old, new = rename.quote, rename.old, rename.new
            found[span[0]].append(Wording(quote=quote, statement=quote, kind=Kind.RENAME, old=old, new=new))
    return found


def _may_be_pasted(passage: Passage) -> bool:
    """Whether it introduces other text, or is introduced by words that say nothing of renaming."""
    return passage.quote.endswith(":") or (passage.lead.endswith(":") and "nam" not in passage.lead.lower())
