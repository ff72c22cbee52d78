"""A session's start, its prompts and replies, and its end."""

from inforce.hook.context import rules
from inforce.hook.events import COMPACTED, END, PROMPT, REPLY, START, HookOutput
from inforce.hook.hook_run import HookRun
from inforce.hook.shared import catch_up, turn_queue

_JUST_QUEUED = 0.5
_OUR_COMMAND = "/inforce:"


def on_start(hook: HookRun) -> HookOutput:
    own = f"{hook.event.agent}/"
    if hook.event.forgets and not hook.is_first_to_see(own):
        return HookOutput()
    hook.journal.add(("opened", own), *([("forgot", own)] if hook.event.forgets else []))
    snapshot = hook.snapshot(lambda turn, age: not turn.only_asks())
    catch_up.start_worker(hook.state)  # so that its models are loaded by the first decision
    if snapshot is None:
        hook.journal.add(("forgot", own))
        return HookOutput()
    return HookOutput(context=hook.deliver(snapshot, []))


def on_prompt(hook: HookRun) -> HookOutput:
    event = hook.event
    prompt = turn_queue.spoken(event.text)
    if event.agent or prompt.startswith(_OUR_COMMAND):  # what a subagent is asked comes from an agent
        return HookOutput()
    if not hook.is_first_to_see(prompt):
        return HookOutput()
    hook.journal.add(("prompted", hook.client.name))
    try:
        snapshot = hook.snapshot(may_hold_a_decision)
        return HookOutput(context=hook.deliver(snapshot, rules.holds_on(snapshot, prompt)) if snapshot else "")
    finally:
        hook.queue("user", prompt)  # last, so that the worker's write cannot make this hook wait


def on_reply(hook: HookRun) -> HookOutput:
    reply = turn_queue.spoken(hook.event.text)
    if not hook.is_first_to_see(reply):
        return HookOutput()
    try:
        if not hook.event.may_continue:
            return HookOutput()
        from inforce.hook.guard.turn_end import on_turn_end

        return on_turn_end(hook)
    finally:
        hook.queue("assistant", reply)


def on_compacted(hook: HookRun) -> HookOutput:
    hook.journal.add(("forgot", f"{hook.event.agent}/"))
    return HookOutput()


def on_end(hook: HookRun) -> HookOutput:
    hook.journal.add(("ended", ""))
    return HookOutput()


def may_hold_a_decision(turn: turn_queue.QueuedTurn, age: float) -> bool:
    """Whether a turn is worth waiting for. One queued faster than anyone types is, only if it gives a figure."""
    return not turn.only_asks() and (age > _JUST_QUEUED or any(map(str.isdigit, turn.text[:2000])))


HANDLERS = {START: on_start, PROMPT: on_prompt, REPLY: on_reply, COMPACTED: on_compacted, END: on_end}
