"""After a tool has run: what replaced the names and values that the agent has just read."""

from inforce.hook.context.delivery import READ, on_occasion
from inforce.hook.context.turns import deliver_with_news
from inforce.hook.events import Reply
from inforce.hook.guard import changes, findings
from inforce.hook.shared import files
from inforce.hook.shared.snapshot import Note, Snapshot
from inforce.hook.visit import Visit

_READ_TOOLS = {"Read", "read_file", "read_many_files", "Grep", "grep_search", "search_file_content"}
_SIGNS_OF_A_CLAIM = ("In force", "accepted", "standing", '"settled"')
_LONGEST_READ = 200_000
_MOST_WORDS = 50


def on_tool_done(visit: Visit) -> Reply:
    snapshot = visit.snapshot(lambda turn, age: False)
    if snapshot is None:
        return Reply()
    return Reply(context=deliver_with_news(visit, snapshot, _corrections(visit, snapshot)))


def _corrections(visit: Visit, snapshot: Snapshot) -> list[Note]:
    event = visit.event
    if event.tool in changes.SHELL_TOOLS:
        words = changes.script_of(event.arguments).split()[:_MOST_WORDS]
        if "inforce" in words:
            if {"ask", "show"} & set(words) and any(sign in event.text for sign in _SIGNS_OF_A_CLAIM):
                visit.journal.add(("fetched", ""))
            return []
        paths, text = [changes.locate(event.folder, word.strip("'\";")) for word in words[1:]], event.text
    elif event.tool in _READ_TOOLS:
        paths = [changes.named_file(event.arguments, event.folder) or event.folder]
        text = event.text or files.read(paths[0], _LONGEST_READ)
    else:
        return []
    sources = [visit.relative(path) for path in paths]
    read = sources[-1] if sources else ""
    found = findings.breaches(snapshot, changes.Change(read, "", text[:_LONGEST_READ]), read, None)
    notes = snapshot.notes(f"source:{files.digest(source)}" for source in sources)
    for note in snapshot.notes(breach.subject for breach in found if breach.rule != findings.HELD_VALUE):
        notes.append(on_occasion(READ, note))
    return notes
