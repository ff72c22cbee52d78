"""A session's start, its prompts and replies, and its end."""

from inforce.hook.context import delivery
from inforce.hook.context.quoting import CONTEXT_CAP
from inforce.hook.events import COMPACTED, END, PROMPT, REPLY, START, Reply
from inforce.hook.shared import catch_up, inbox
from inforce.hook.shared.journal import Memory
from inforce.hook.shared.snapshot import Note, Snapshot
from inforce.hook.visit import Visit

_TURN_BUDGET = 3_000
_JUST_QUEUED = 0.5


def on_start(visit: Visit) -> Reply:
    own = f"{visit.event.agent}/"
    visit.journal.add(("opened", own), *([("forgot", own)] if visit.event.forgets else []))
    snapshot = visit.snapshot(may_hold_a_decision)
    catch_up.start_worker(visit.state)  # so that its models are loaded by the first decision
    if snapshot is None:
        visit.journal.add(("forgot", own))
        return Reply()
    session = visit.event.session
    return Reply(
        context=visit.deliver(lambda memory: delivery.news(snapshot, memory, session, opening=True), CONTEXT_CAP)
    )


def on_prompt(visit: Visit) -> Reply:
    from inforce.hook.context.relevance import relevant

    try:
        snapshot = visit.snapshot(may_hold_a_decision)
        if snapshot is None:
            return Reply()
        notes = relevant(snapshot, inbox.spoken(visit.event.text), visit.event.session)
        return Reply(context=deliver_with_news(visit, snapshot, notes))
    finally:
        visit.queue("user")  # last, so that the worker's write cannot make this hook wait


def on_reply(visit: Visit) -> Reply:
    visit.queue("assistant")
    return Reply()


def on_compacted(visit: Visit) -> Reply:
    visit.journal.add(("forgot", f"{visit.event.agent}/"))
    return Reply()


def on_end(visit: Visit) -> Reply:
    visit.journal.add(("ended", ""))
    return Reply()


def deliver_with_news(visit: Visit, snapshot: Snapshot, notes: list[Note]) -> str:
    def choose(memory: Memory) -> list[Note]:
        session = visit.event.session
        own, due = delivery.own_news(snapshot, memory, session), _due(snapshot, memory)
        news = delivery.news(snapshot, memory, session, opening=memory.forgot)
        return [*(note for note in own if note.subject not in memory.mentioned), *notes, *due, *news]

    return visit.deliver(choose, _TURN_BUDGET)


def may_hold_a_decision(turn: inbox.Turn, age: float) -> bool:
    """Prompts that follow each other faster than anyone types wait only for a turn that gives a figure."""
    return not turn.only_asks() and (age > _JUST_QUEUED or any(map(str.isdigit, turn.text[:2000])))


def _due(snapshot: Snapshot, memory: Memory) -> list[Note]:
    if not memory.due:
        return []
    from inforce.hook.context.relevance import claim_notes

    due = [entry.split(" ") for entry in memory.due]
    claims = [words[-1] for words in due if words[0].startswith("claim:")]
    notes = snapshot.notes(words[0] for words in due) + claim_notes(snapshot, claims)
    for occasion in delivery.LEADS:
        subjects = [words[0].removeprefix(occasion) for words in due if words[0].startswith(occasion)]
        notes += [delivery.on_occasion(occasion, note) for note in snapshot.notes(subjects)]
    return notes


HANDLERS = {START: on_start, PROMPT: on_prompt, REPLY: on_reply, COMPACTED: on_compacted, END: on_end}
