"""What a session has not heard yet, within a budget, and the record that it now has."""

from inforce.hook.context.quoting import session_label, wrapped
from inforce.hook.shared import files
from inforce.hook.shared.journal import Journal, Memory
from inforce.hook.shared.snapshot import HOLD, RELEASE, RESOLUTION, RULING, Note, Snapshot

# A note is worth saying a second time when the agent meets what it is about.
READ, WARN = "read:", "warn:"
LEADS = {READ: "What you just read is out of date, so do not copy it. ", WARN: "Your last write goes against this. "}
_OVERHEAD = 300  # the wrapper, and the line that counts what did not fit
_CHARACTERS_IN_A_TOKEN = 4


def news(snapshot: Snapshot, memory: Memory, session: str, *, opening: bool) -> list[Note]:
    """Holds and resolutions, this session's own first; and for an opening, all that every session must know."""
    own = own_news(snapshot, memory, session)
    is_open = ("opened", memory.own) in memory.marks
    rulings = snapshot.notes_of_kind(RULING, -1 if opening else memory.began) if opening or is_open else []
    others = [*snapshot.notes_of_kind(RESOLUTION, memory.began), *snapshot.notes_of_kind(HOLD)]
    notes = [*own, *rulings, *others]
    return [note for note in notes if memory.mentioned.get(note.subject) != _wording(note)]


def own_news(snapshot: Snapshot, memory: Memory, session: str) -> list[Note]:
    """What became of this session's decisions, and of the holds that it was told of."""
    involved = [subject for (subject,) in snapshot.rows("SELECT subject FROM involved WHERE session = ?", session)]
    known = [subject for subject in memory.heard if subject.startswith("c-")]
    notes = snapshot.notes([*involved, *known])
    return [note for note in notes if note.kind != RELEASE or memory.heard.get(note.subject)]


def unheard(notes: list[Note], memory: Memory) -> list[Note]:
    fresh = {note.subject: note for note in notes if memory.heard.get(note.subject) != _wording(note)}
    return [note for note in fresh.values() if not any(occasion + note.subject in fresh for occasion in LEADS)]


def on_occasion(occasion: str, note: Note) -> Note:
    return Note(occasion + note.subject, note.kind, note.time, LEADS[occasion] + note.text, note.claims)


def tell(notes: list[Note], journal: Journal, memory: Memory, budget: int) -> str:
    """The context for as many notes as fit. The rest are counted, and come again only where they are relevant."""
    told, left_out, room = [], [], budget - _OVERHEAD
    for note in notes:
        if len(note.text) + 3 <= room:
            told.append(note)
            room -= len(note.text) + 3
        else:
            left_out.append(note)
    lines = [f"- {line_for(note, journal.session)}" for note in told]
    if left_out:
        lines.append(f"{len(left_out)} more did not fit: `inforce conflicts` lists holds, `inforce ask` the rest.")
    if context := wrapped(lines):
        mentioned = [("mentioned", f"{memory.own}{note.subject} {_wording(note)}") for note in left_out]
        journal.add(*record(told, memory, context), *mentioned)
    return context


def line_for(note: Note, session: str) -> str:
    return note.text.replace(session_label(session), "this session")


def record(notes: list[Note], memory: Memory, text: str) -> list[tuple[str, str]]:
    """The journal entries for a delivery."""
    wordings = {subject: _wording(note) for note in notes for subject in _subjects(note)}
    heard = [
        ("heard", f"{memory.own}{s} {wording}") for s, wording in wordings.items() if memory.heard.get(s) != wording
    ]
    claims = " ".join(dict.fromkeys(claim for note in notes for claim in note.claims.split()))
    tokens = ("tokens", str(-(-len(text) // _CHARACTERS_IN_A_TOKEN)))
    return [*heard, tokens, *([("delivered", claims)] if claims else [])]


def _wording(note: Note) -> str:
    """A claim's subject is its words already, and another copy or line number is no news."""
    if note.subject.startswith("claim:"):
        return "said"
    return files.digest(note.text.removeprefix(LEADS[READ]).removeprefix(LEADS[WARN]))


def _subjects(note: Note) -> set[str]:
    return {note.subject, note.subject.removeprefix(READ).removeprefix(WARN)}
