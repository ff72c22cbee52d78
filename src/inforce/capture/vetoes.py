"""What is never a decision, whatever else it looks like."""

import re
from collections.abc import Sequence

from inforce.capture.cues import cues, opening_cues
from inforce.capture.features import ANNOUNCING, DECIDING
from inforce.core.documents import Passage
from inforce.text.markup import plain_text

_NOT_IN_EARNEST = frozenset({"undecided", "imagines", "labels an option", "reminds", "asks about"})
_OTHERS_WORDS = frozenset({"pastes", "hearsay", "outsiders"})
_POINTS_BACK = re.compile(r"\W*(?:(?:and|so|ok|okay),? )?(?:that|this|those)(?:['’]s| is| was| are)\b[^:,]*$", re.I)
_TRAILING_QUESTION = re.compile(r"[,;—-] (?:ok|okay)\?$", re.I)


def open_to_capture(said: Sequence[Passage], by_agent: bool) -> list[int]:
    if by_agent and any("our context" in cues(passage.quote) for passage in said):
        return []
    eligible = []
    pasted = imagined = False
    for at, passage in enumerate(said):
        own = cues(passage.quote)
        if at and passage.block != said[at - 1].block:
            imagined = False
            is_adjacent = passage.line - said[at - 1].line <= 2  # or else the paste was code, and is over
            pasted |= is_adjacent and _introduces_a_paste(said[at - 1].quote)
        following = cues(said[at + 1].quote) if at + 1 < len(said) and said[at + 1].block == passage.block else ()
        outspoken = bool(own & ANNOUNCING)
        framed = pasted or imagined or "takes back" in following or _is_listed_idly(passage)
        if not (_is_idle(passage.quote) or (framed and not outspoken)):
            eligible.append(at)
        imagined |= "imagines" in opening_cues(passage.quote)
        pasted &= "question" not in own
    return eligible


def _is_idle(quote: str) -> bool:
    own, text = cues(quote), plain_text(quote)
    if "question" in own and not _TRAILING_QUESTION.search(text):
        return True
    is_forecast = "if" in opening_cues(quote) and own & {"will be", "would"}
    if (is_forecast or {"quotation", "hearsay"} <= own) and not own & DECIDING:
        return True
    if ": " in text and _introduces_a_paste(text[: text.index(": ") + 1]):
        return True
    return bool("introduces" in own or _POINTS_BACK.match(text) or opening_cues(quote) & _NOT_IN_EARNEST)


def _is_listed_idly(passage: Passage) -> bool:
    frame = cues(passage.lead if passage.lead.endswith(":") else "".join(passage.headings))
    return bool(frame & _NOT_IN_EARNEST or "recites" in frame or ("proposes" in frame and not frame & DECIDING))


def _introduces_a_paste(quote: str) -> bool:
    own = cues(quote)
    return bool(own & _OTHERS_WORDS and own & {"introduces", "question"} and not own & DECIDING)
