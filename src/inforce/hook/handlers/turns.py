"""A session's start, its prompts and replies, and its end."""

from inforce.hook.context import rules
from inforce.hook.events import COMPACTED, END, PROMPT, REPLY, START, Reply
from inforce.hook.shared import catch_up, turn_queue
from inforce.hook.visit import Visit

_JUST_QUEUED = 0.5
_OUR_COMMAND = "/inforce:"


def on_start(visit: Visit) -> Reply:
    own = f"{visit.event.agent}/"
    if visit.event.forgets and not visit.is_first_to_see(own):
        return Reply()
    visit.journal.add(("opened", own), *([("forgot", own)] if visit.event.forgets else []))
    snapshot = visit.snapshot(lambda turn, age: not turn.only_asks())
    catch_up.start_worker(visit.state)  # so that its models are loaded by the first decision
    if snapshot is None:
        visit.journal.add(("forgot", own))
        return Reply()
    return Reply(context=visit.deliver(snapshot, []))


def on_prompt(visit: Visit) -> Reply:
    event = visit.event
    prompt = turn_queue.spoken(event.text)
    if event.agent or prompt.startswith(_OUR_COMMAND):  # what a subagent is asked comes from an agent
        return Reply()
    if not visit.is_first_to_see(prompt):
        return Reply()
    visit.journal.add(("prompted", visit.client.name))
    try:
        snapshot = visit.snapshot(may_hold_a_decision)
        return Reply(context=visit.deliver(snapshot, rules.holds_on(snapshot, prompt)) if snapshot else "")
    finally:
        visit.queue("user", prompt)  # last, so that the worker's write cannot make this hook wait


def on_reply(visit: Visit) -> Reply:
    reply = turn_queue.spoken(visit.event.text)
    if not visit.is_first_to_see(reply):
        return Reply()
    try:
        if not visit.event.may_continue:
            return Reply()
        from inforce.hook.guard.turn_end import on_turn_end

        return on_turn_end(visit)
    finally:
        visit.queue("assistant", reply)


def on_compacted(visit: Visit) -> Reply:
    visit.journal.add(("forgot", f"{visit.event.agent}/"))
    return Reply()


def on_end(visit: Visit) -> Reply:
    visit.journal.add(("ended", ""))
    return Reply()


def may_hold_a_decision(turn: turn_queue.Turn, age: float) -> bool:
    """Prompts that follow each other faster than anyone types wait only for a turn that gives a figure."""
    return not turn.only_asks() and (age > _JUST_QUEUED or any(map(str.isdigit, turn.text[:2000])))


HANDLERS = {START: on_start, PROMPT: on_prompt, REPLY: on_reply, COMPACTED: on_compacted, END: on_end}
