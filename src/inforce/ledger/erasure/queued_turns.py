"""Takes erased text out of the turns that hooks have queued. Their other decisions are still captured."""

import os
import re
from collections.abc import Iterator

from inforce import files
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.identity import fingerprint
from inforce.hook.shared import turn_queue
from inforce.hook.shared.state import HookState
from inforce.text.sentences import spans

_WORD_START = re.compile(r"(?<!\S)\S|(?<!\w)\w")
_CLOSING_MARKS = "\"'”’»)`_"
_LOCK_SECONDS = 10  # the worker itself may be the one that erases, with the lock in its hand


def forget_erased(state: HookState, erased: frozenset[str]) -> None:
    """Rewrite each queued turn without the sentences that have these fingerprints."""
    if not (turn_queue.waiting(state) or files.names(state.unread)):
        return
    with files.Lock(state.queue_lock, _LOCK_SECONDS):
        for path in [os.path.join(f, name) for f in (state.unread, state.queue) for name in files.names(f)]:
            turn = turn_queue.read(path)
            if turn is None:
                files.remove(path)
                continue
            text = _without(turn.text, erased)
            if text != turn.text:
                turn.text = text
                turn_queue.write(path, turn)


def _without(text: str, erased: frozenset[str]) -> str:
    kept, position = [], 0
    for start, end in _possible_quotes(text):
        if start >= position and fingerprint(text[start:end]) in erased:
            kept.append(text[position:start])
            position = end
    return "".join(kept) + text[position:]


def _possible_quotes(text: str) -> Iterator[tuple[int, int]]:
    """Each span that may be an erased quote. It ends a sentence, and starts in it or, for a rename, the one before."""
    previous = 0
    for start, end in spans(text):
        closed = start + len(text[start:end].rstrip(_CLOSING_MARKS))
        ends = sorted({end, closed, start + len(text[start:closed].rstrip(".!?"))}, reverse=True)
        for word in _WORD_START.finditer(text, max(previous, end - 2 * LONGEST_QUOTE), end):
            yield from ((word.start(), last) for last in ends if last > word.start())
        previous = start
