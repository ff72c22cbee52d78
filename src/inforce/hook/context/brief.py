"""What a session is told as it starts: the rules that apply everywhere, then the pages that hold the others."""

import os

from inforce.hook.context import delivery, rules
from inforce.hook.context.quoting import CONTEXT_CAP, wrapped
from inforce.hook.shared.snapshot import DETAIL, HOLD, PINNED, RULING, Note, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SUBJECT = "brief"
_SHARE_FOR_RULES = 0.6  # of the budget, where the pages need the rest
_SHARE_FOR_FOLDERS, _FAR_TOO_MANY = 0.15, 2  # pages whose names alone need this many times their room
_SHORTEST_RULE, _SHORTEST_PAGE = 40, 20  # characters; these bound what is fetched
_PAGES = "Records and rule pages in force. Read the one that bears on your task before you start."
_ELSEWHERE = "More are in"
_PROPOSE = "When you make a lasting choice of your own, record it with inforce's `propose` tool."
_CHANGED = " (changed since it was read)"


class _ListedPage:
    def __init__(
        self, path: str, folder: str, name: str, rule: str, claim: str, subjects: str, stamp: str | None
    ) -> None:
        self.path, self.folder, self.name, self.rule, self.claim = path, folder, name, rule, claim
        self.subjects, self.stamp = subjects, stamp
        self.changed = self.with_rule = self.with_subjects = False

    def line(self) -> str:
        rule = self.rule if self.with_rule else ""
        subjects = self.subjects if self.with_subjects else ""
        return f"- «{self.name}{rule}{subjects}»{_CHANGED if self.changed else ''}"


class Brief:
    """It keeps to the budget, save for pins and the session's own holds, which only the client's cap can cut."""

    def __init__(
        self, snapshot: Snapshot, loaded: dict[str, str], size: "Callable[[str], int]" = len, *, whole: bool = False
    ) -> None:
        """``loaded`` has the instruction files that the model already has."""
        self._snapshot, self._loaded, self._size = snapshot, loaded, size
        self._cap = 2**40 if whole else CONTEXT_CAP
        self._budget = self._cap if whole else min(self._cap, snapshot.meta["brief_tokens"] * delivery.TOKEN)
        self.told: list[Note] = []
        self.left_out: list[Note] = []

    def text(self, own: list[Note], session: str = "", wanted: "Callable[[list[Note]], list[Note]]" = list) -> str:
        """The brief. ``own`` is the session's own news, and ``wanted`` drops the notes that it has heard."""
        heading = Note(SUBJECT, DETAIL, 0, "")
        is_first = bool(wanted([heading]))
        pins, others, unfetched = self._rules()
        urgent = {note.subject: note for note in [*own, *pins]}
        first = wanted(list(urgent.values()))
        others = wanted(list({note.subject: note for note in others if note.subject not in urgent}.values()))
        pages, unfetched_pages = self._pages() if is_first else ([], 0)
        ending = [*self._holds(own), _PROPOSE] if is_first else []
        frame = self._size(wrapped([*ending, *_more(100_000, 10_000)]))

        lines = self._fitting(first, session, self._cap - frame)
        room = self._budget - frame - self._length(lines)
        for_pages = min(self._length(_listing(pages)), int(room * (1 - _SHARE_FOR_RULES)))
        lines += self._fitting(others, session, room - max(0, for_pages))
        room = self._budget - frame - self._length(lines)
        for_folders = 0
        if unfetched_pages > 0 or self._length(_listing(pages)) > room * _FAR_TOO_MANY:
            # An agent can list a folder by itself, so the room goes to what the first pages decide.
            for_folders = int(room * _SHARE_FOR_FOLDERS)
            for page in pages:
                page.with_rule = not page.changed
        shown = self._fitting_pages(pages, room - for_folders)
        lines += _listing(shown) + self._other_folders(shown, for_folders)

        if is_first:
            heading.claims = " ".join(page.claim for page in shown if page.with_rule)
            self.told.append(heading)
            lines += _more(len(self.left_out) + unfetched, len(pages) - len(shown) + unfetched_pages)
        return wrapped([*lines, *ending])

    def _rules(self) -> tuple[list[Note], list[Note], int]:
        """The pins, the other rules with the most useful first, and the number that there was no use in fetching."""
        snapshot = self._snapshot
        sql = "SELECT id, rank FROM claims WHERE rank IS NOT NULL ORDER BY rank, time DESC LIMIT ?"
        ranked = snapshot.rows(sql, self._cap // _SHORTEST_RULE)
        pinned = [claim for claim, rank in ranked if rank == PINNED]
        others = [claim for claim, _ in ranked[len(pinned) :]][: self._budget // _SHORTEST_RULE]
        rulings = snapshot.notes_of_kind(RULING, most=self._budget // _SHORTEST_RULE)
        rulings = [note for note in rulings if not (note.quote and note.claims in pinned)]  # the pin quotes it
        return (
            rules.not_in(self._loaded, rules.notes_for(snapshot, pinned, plainly=True)),
            rules.not_in(self._loaded, [*rulings, *rules.notes_for(snapshot, others, plainly=True)]),
            snapshot.meta["ranked"] - len(pinned) - len(others),
        )

    def _pages(self) -> tuple[list[_ListedPage], int]:
        """The pages, the most useful first, and the number that there was no use in fetching."""
        sql = """SELECT path, folder, name, rule, claim, subjects, stamp FROM pages LEFT JOIN stamps USING (path)
                 ORDER BY weight DESC, path DESC LIMIT ?"""
        rows, pages = self._snapshot.rows(sql, self._budget // _SHORTEST_PAGE), []
        loaded = set(map(os.path.realpath, self._loaded))
        for page in (_ListedPage(*row) for row in rows):
            file = self._snapshot.file(page.path)
            page.changed = self._snapshot.has_changed(page.path, page.stamp)
            is_deleted = page.changed and not os.path.exists(file)
            if file not in loaded and not is_deleted:
                pages.append(page)
        return pages, self._snapshot.meta["pages"] - len(rows)

    def _holds(self, own: list[Note]) -> list[str]:
        count = self._snapshot.meta["holds"] - sum(note.kind == HOLD for note in own)
        if count < 1:
            return []
        subject = "1 conflict holds" if count == 1 else f"{count:,} conflicts hold"
        return [f"{subject} decisions of other sessions: `inforce conflicts` lists them."]

    def _fitting(self, notes: list[Note], session: str, room: int) -> list[str]:
        lines, told, left_out = delivery.fitting(notes, session, room, self._size)
        self.told += told
        self.left_out += left_out
        return lines

    def _fitting_pages(self, pages: list[_ListedPage], room: int) -> list[_ListedPage]:
        """As many names as fit. What room is left goes to each page's leading rule, and then to its subjects."""
        shown, folders = [], {""}
        room -= self._length([_PAGES])
        for page in pages:
            needed = self._length([page.line(), *([] if page.folder in folders else [_folder_line(page.folder)])])
            if needed <= room:
                room -= needed
                shown.append(page)
                folders.add(page.folder)
        for page in sorted(shown, key=lambda page: not any(map(str.isdigit, page.name))):  # numbered records first
            if not (page.changed or page.with_rule) and self._size(page.rule) <= room:
                room -= self._size(page.rule)
                page.with_rule = True
        for page in shown:
            if not page.changed and self._size(page.subjects) <= room:
                room -= self._size(page.subjects)
                page.with_subjects = True
        return shown

    def _other_folders(self, shown: list[_ListedPage], room: int) -> list[str]:
        """A line that says where most of the other pages are, if there is room for one."""
        rest = dict(self._snapshot.rows("SELECT folder, pages FROM folders WHERE folder != ''")) if room else {}
        for page in shown:
            rest[page.folder] = rest.get(page.folder, 0) - 1
        line = _ELSEWHERE
        for folder in sorted(rest, key=lambda folder: (-rest[folder], folder)):
            longer = f"{line} «{folder}/» ({rest[folder]}),"
            if rest[folder] > 0 and self._size(longer) < room:
                line = longer
        return [] if line == _ELSEWHERE else [f"{line[:-1]}."]

    def _length(self, lines: list[str]) -> int:
        return sum(map(self._size, lines)) + len(lines)


def _more(rules: int, pages: int) -> list[str]:
    counts = [
        f"{count:,} more {noun}{'s' * (count > 1)}" for noun, count in (("rule", rules), ("page", pages)) if count
    ]
    return [f"{' and '.join(counts)} did not fit: see `inforce brief --all`, or use `inforce ask`."] if counts else []


def _listing(pages: list[_ListedPage]) -> list[str]:
    lines, folder = [_PAGES] if pages else [], ""
    for page in sorted(pages, key=lambda page: (page.folder, page.name)):
        if page.folder != folder:
            folder = page.folder
            lines.append(_folder_line(folder))
        lines.append(page.line())
    return lines


def _folder_line(folder: str) -> str:
    return f"In «{folder}/»:"
