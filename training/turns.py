"""Labelled turns of conversations: real ones by reference, and written ones. labels/turns/README.md gives the forms."""

import json
import pickle
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from inforce.capture.utterance import Act
from training.repositories import CACHE, LABELS, read_file, text_of

_ROLES = {"u": "user", "a": "assistant", "p": "pick"}
_MARKS = {"⟦": Act.DECISION, "⟪": Act.CHANGE, "⟨": Act.RETRACTION}
_MARKED = re.compile("([⟦⟪⟨])(.*?)[⟧⟫⟩]", re.DOTALL)
_LONGEST_REPLY = 2500


@dataclass(frozen=True, slots=True)
class Turn:
    role: str
    text: str
    marked: tuple[tuple[str, Act], ...] = ()
    unclear: tuple[str, ...] = ()
    held_out: bool = False
    asked: str = ""  # the agent's turn before it

    @property
    def decisions(self) -> list[str]:
        return [text for text, act in self.marked if act is Act.DECISION]

    def act_of(self, quote: str) -> Act | None:
        """None if the labeller could not tell."""
        for text, act in self.marked:
            if overlap(quote, text):
                return act
        return None if any(overlap(quote, text) for text in self.unclear) else Act.NOTHING


def overlap(quote: str, marked: str) -> bool:
    quote, marked = " ".join(quote.split()), " ".join(marked.split())
    return marked in quote or (quote in marked and quote.count(" ") > 1)


def written_turns(file: Path = LABELS / "turns" / "written.txt") -> list[Turn]:
    turns = []
    for line in file.read_text("utf-8").splitlines()[1:]:
        text = line[2:].replace("\\n", "\n")
        marked = tuple((words, _MARKS[mark]) for mark, words in _MARKED.findall(text))
        turns.append(Turn(_ROLES[line[0]], _MARKED.sub(r"\2", text), marked))
    return turns


def real_turns() -> list[Turn]:
    turns = []
    for file in sorted((LABELS / "turns").glob("*.jsonl")):
        cached = CACHE / "turns" / sha256(file.read_bytes()).hexdigest()[:20]
        if not cached.exists():
            cached.parent.mkdir(parents=True, exist_ok=True)
            cached.write_bytes(pickle.dumps(list(_read(file))))
        turns += pickle.loads(cached.read_bytes())
    return turns


def _read(file: Path) -> Iterator[Turn]:
    header, *rows = map(json.loads, file.read_bytes().splitlines())

    @cache
    def text_in(number: int) -> str:
        return text_of(read_file(header["repository"], *header["files"][number]))

    for row in rows:
        text = text_in(row["file"])
        reply = _closing_words(text[slice(*row["reply"])]) if "reply" in row else ""
        if reply:
            yield Turn("assistant", reply, held_out=header["held_out"])
        marked = tuple((text[slice(*span)], Act.DECISION) for span in row.get("decisions", ()))
        unclear = tuple(text[slice(*span)] for span in row.get("unclear", ()))
        yield Turn("user", text[slice(*row["at"])], marked, unclear, header["held_out"], reply)


def _closing_words(reply: str) -> str:
    """What a hook would be given: the reply after its last tool call. A long one is left out."""
    closing = re.split(r"</details>|</tool-use>|\n---\n", reply)[-1].strip()
    return closing if len(closing) <= _LONGEST_REPLY else ""
