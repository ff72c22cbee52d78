"""What a session has not heard yet, within a budget, and the record that it now has."""

from inforce import files
from inforce.hook.context import rules
from inforce.hook.context.quoting import session_label, wrapped
from inforce.hook.shared.journal import Memory
from inforce.hook.shared.snapshot import ACCEPTED, RELEASE, RESOLUTION, RULING, Note, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# A note is worth saying a second time when the agent meets what it is about.
READ, WARN = "read:", "warn:"
LEADS = {READ: "What you just read is out of date, so do not copy it. ", WARN: "Your last write goes against this. "}
TOKEN = 4  # characters
_TURN_BUDGET = 3_000
_OVERHEAD = 300  # the wrapper, and the line that counts what did not fit
_MOST_NEWS = 20
_MOST_OWN = 100
_CONFLICT_PREFIX = "c-"  # as in `core.results`, which a hook has no time to import
_CHANGED = " Its file has changed since it was read, and may no longer say this: read the file."


def news(snapshot: Snapshot, memory: Memory) -> list[Note]:
    """The verdicts that people have given since the session began."""
    notes = snapshot.notes_of_kind(RESOLUTION, memory.began, _MOST_NEWS)
    if ("opened", memory.own) in memory.marks:
        sql = "SELECT id FROM claims WHERE rank = ? AND time > ? ORDER BY time DESC LIMIT ?"
        accepted = [claim for (claim,) in snapshot.rows(sql, ACCEPTED, memory.began, _MOST_NEWS)]
        notes += snapshot.notes_of_kind(RULING, memory.began, _MOST_NEWS) + rules.notes_for(snapshot, accepted)
    return [note for note in notes if memory.mentioned.get(note.subject) != _digest(note)]


def own_news(snapshot: Snapshot, memory: Memory, session: str) -> list[Note]:
    """What became of this session's decisions, and of the holds that it was told of."""
    involved = snapshot.rows("SELECT subject FROM involved WHERE session = ? LIMIT ?", session, _MOST_OWN)
    known = [subject for subject in memory.heard if subject.startswith(_CONFLICT_PREFIX)]
    notes = snapshot.notes([*(subject for (subject,) in involved), *known])
    return [note for note in notes if note.kind != RELEASE or memory.heard.get(note.subject)]


def due(snapshot: Snapshot, memory: Memory, session: str) -> list[Note]:
    """What waited for an event that can carry context, and what the worker has found since the prompt."""
    entries = [entry.split(" ") for entry in memory.due]
    subjects = [words[0] for words in entries]
    found = rules.notes_for(snapshot, [words[-1] for words in entries if words[0].startswith("claim:")])
    notes = snapshot.notes(subjects) + [note for note in found if note.session != session]
    for occasion in LEADS:
        met = snapshot.notes(subject.removeprefix(occasion) for subject in subjects if subject.startswith(occasion))
        notes += [on_occasion(occasion, note) for note in met]
    return notes


def unheard(notes: list[Note], memory: Memory) -> list[Note]:
    fresh = {note.subject: note for note in notes if memory.heard.get(note.subject) != _digest(note)}
    return [note for note in fresh.values() if not any(occasion + note.subject in fresh for occasion in LEADS)]


def on_occasion(occasion: str, note: Note) -> Note:
    again = Note(occasion + note.subject, note.kind, note.time, LEADS[occasion] + note.text, note.claims)
    again.changed = note.changed
    return again


def tell(notes: list[Note], session: str, size: "Callable[[str], int]") -> tuple[str, list[Note], list[Note]]:
    """The context for as many notes as fit in a turn, those notes, and the rest."""
    lines, told, left_out = fitting(notes, session, _TURN_BUDGET - _OVERHEAD, size)
    if left_out:
        lines.append(f"{len(left_out)} more did not fit: `inforce conflicts` lists holds, `inforce ask` the rest.")
    return wrapped(lines), told, left_out


def fitting(
    notes: list[Note], session: str, room: int, size: "Callable[[str], int]"
) -> tuple[list[str], list[Note], list[Note]]:
    """The lines for the notes that fit, those notes, and the rest."""
    lines, told, left_out = [], [], []
    for note in notes:
        line = f"- {line_for(note, session)}"
        if size(line) < room:
            room -= size(line) + 1
            lines.append(line)
            told.append(note)
        else:
            left_out.append(note)
    return lines, told, left_out


def line_for(note: Note, session: str) -> str:
    line = note.text.replace(session_label(session), "this session")
    return line + _CHANGED if note.changed else line


def record(notes: list[Note], memory: Memory, text: str) -> list[tuple[str, str]]:
    """The journal entries for a delivery."""
    digests = {subject: _digest(note) for note in notes for subject in _subjects(note)}
    new = {subject: digest for subject, digest in digests.items() if memory.heard.get(subject) != digest}
    heard = [("heard", f"{memory.own}{subject} {digest}") for subject, digest in new.items()]
    claims = " ".join(dict.fromkeys(claim for note in notes for claim in note.claims.split()))
    tokens = ("tokens", str(-(-len(text) // TOKEN)))
    return [*heard, tokens, *([("delivered", claims)] if claims else [])]


def record_left_out(notes: list[Note], memory: Memory) -> list[tuple[str, str]]:
    """The journal entries by which notes that were only counted come again only where they are relevant."""
    return [("mentioned", f"{memory.own}{note.subject} {_digest(note)}") for note in notes]


def _digest(note: Note) -> str:
    """What tells this note from an earlier one on its subject. For a claim, another copy or line is no news."""
    if note.subject.startswith("claim:"):
        return "said"
    return files.digest(note.text.removeprefix(LEADS[READ]).removeprefix(LEADS[WARN]))


def _subjects(note: Note) -> set[str]:
    return {note.subject, note.subject.removeprefix(READ).removeprefix(WARN)}
