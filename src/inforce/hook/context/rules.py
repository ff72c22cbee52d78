"""The rules that bear on a path, and the holds that bear on a prompt. The work does not grow with the store."""

from inforce import files
from inforce.hook.context.instructions import unwrapped_text
from inforce.hook.context.quoting import quoted
from inforce.hook.shared.snapshot import DETAIL, HOLD, RESOLUTION, Note, Snapshot
from inforce.text import globs

_MOST_NAMING = 3  # rules that name one path
_MOST_COVERING = 15  # rules of the files whose `paths` cover it
_MOST_PATHS = 10
_DEEPEST = 12
_MOST_HOLDS = 3
_MOST_ROWS = 500
_READ_FROM_EACH_END = 1_000


def notes_for(snapshot: Snapshot, claims: list[str], *, plainly: bool = False) -> list[Note]:
    """A note for each claim that has one. A claim that is held, outranked or ruled on gets the note that says so.

    ``plainly`` leaves out the hold or verdict around a rule in force. Copies of one statement share a subject.
    """
    sql = "SELECT id, subject, text, quote, session FROM claims WHERE text != '' AND id IN (...)"
    own = {
        claim: Note(subject, DETAIL, 0, text, claim, quote, session or "")
        for claim, subject, text, quote, session in snapshot.rows_among(sql, claims)
    }
    snapshot.mark_changed(list(own.values()))
    explained = dict(snapshot.rows_among("SELECT claim, subject FROM explained WHERE claim IN (...)", claims))
    explanations = {note.subject: note for note in snapshot.notes(explained.values())}
    notes = []
    for claim in claims:
        note = explanations.get(explained.get(claim, ""))
        if note is None or (plainly and note.kind in (HOLD, RESOLUTION)):
            note = own.get(claim)
        if note:
            notes.append(note)
    return notes


def not_in(instructions: dict[str, str], notes: list[Note]) -> list[Note]:
    """The notes that say more than these instruction files do."""
    loaded = unwrapped_text(instructions) if notes else ""
    return [note for note in notes if not note.quote or " ".join(note.quote.split()) not in loaded]


def for_paths(snapshot: Snapshot, paths: list[str]) -> list[Note]:
    """The notes on these paths: the same few each time, so that a long list does not trickle in."""
    claims, pointers = [], []
    for path in paths[:_MOST_PATHS]:
        claims += _naming(snapshot, path)
        for source in _covering(snapshot, path):
            sql = "SELECT id FROM claims WHERE path = ? AND text != '' ORDER BY position LIMIT ?"
            found = [claim for (claim,) in snapshot.rows(sql, source, _MOST_COVERING + 1)]
            claims += found[:_MOST_COVERING]
            if len(found) > _MOST_COVERING:
                pointers.append(source)
    return [*map(_pointer, pointers), *notes_for(snapshot, claims)] if claims else []


def holds_on(snapshot: Snapshot, prompt: str) -> list[Note]:
    """The holds whose subject a prompt names."""
    if not snapshot.meta["holds"]:
        return []
    from inforce.text.words import terms

    if len(prompt) > 2 * _READ_FROM_EACH_END:
        prompt = f"{prompt[:_READ_FROM_EACH_END]} {prompt[-_READ_FROM_EACH_END:]}"
    lacking: dict[str, int] = {}
    sql = f"SELECT subject, needed FROM held_terms WHERE term IN (...) LIMIT {_MOST_ROWS}"
    for subject, needed in snapshot.rows_among(sql, set(terms(prompt))):
        lacking[subject] = lacking.get(subject, needed) - 1
    named = sorted((subject for subject in lacking if lacking[subject] <= 0), key=lacking.__getitem__)
    return snapshot.notes(named[:_MOST_HOLDS])


def _naming(snapshot: Snapshot, path: str) -> list[str]:
    """The claims that name this file or a folder above it: the closest first, and then those that people ruled on."""
    parts = path.split("/")[-_DEEPEST:]
    endings = ["/".join(parts[start:]) for start in range(len(parts))]
    folders = ["/".join(parts[:end]) for end in range(len(parts) - 1, 0, -1)]
    sql = f"""SELECT claim, pattern FROM (SELECT * FROM named WHERE name = ? LIMIT {_MOST_ROWS // _MOST_PATHS})
              JOIN claims ON id = claim WHERE path IS NOT ? ORDER BY rank IS NULL, rank, path, position"""
    found: list[str] = []
    for name in [*endings, *folders, ""]:
        found += [claim for claim, pattern in snapshot.rows(sql, name, path) if _matches(pattern, path)]
    return list(dict.fromkeys(found))[:_MOST_NAMING]


def _covering(snapshot: Snapshot, path: str) -> list[str]:
    """The sources that say that they apply to this path, the narrowest first."""
    parts = path.split("/")[:_DEEPEST]
    folders = ["/".join(parts[:end]) for end in range(len(parts) + 1)]
    sql = "SELECT path, pattern FROM scopes WHERE folder IN (...) ORDER BY length(folder) DESC, path LIMIT 50"
    rows = snapshot.rows_among(sql, folders)
    return list(dict.fromkeys(source for source, pattern in rows if source != path and _matches(pattern, path)))


def _matches(glob: str, path: str) -> bool:
    return not glob or globs.matches(glob, path)


def _pointer(source: str) -> Note:
    return Note(f"scope:{files.digest(source)}", DETAIL, 0, f"{quoted(source)} has more rules for this file. Read it.")
