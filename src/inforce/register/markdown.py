"""The register as a Markdown page, or as the part of a pull request that says what was decided."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from inforce.core.claims import Claim
from inforce.documents.reader import REGISTER_MARK
from inforce.ledger.view import View
from inforce.register.alternatives import Rivals, rivals_of
from inforce.register.branch import EndedRule
from inforce.register.entries import RegisterEntry, RegisterGroup
from inforce.register.excerpts import readable

_MARKUP = re.compile(r"[\\`*\[\]<>|~$&]|(?<!\w)_|_(?!\w)")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([#+=.)-])")
_MOST_RIVALS = 3


def register_markdown(view: View, groups: Sequence[RegisterGroup], ended: Sequence[EndedRule], title: str) -> str:
    """The page. Its links are relative to the workspace's root."""
    listed = [entry for group in groups for entry in group.entries]
    rivals = rivals_of(view, [[entry.claim, *entry.copies] for entry in listed])
    when_empty = "Nothing new." if ended else "None."
    count = f"In force on {view.as_of}: {len(listed):,}." if listed else when_empty
    lines, its_rivals = [f"# {escaped(title)}", "", REGISTER_MARK, "", count], iter(rivals)
    for group in groups:
        lines += ["", f"## {escaped(group.title)}", ""]
        lines += [line for entry in group.entries for line in _item(entry, next(its_rivals))]
    shown = {claim.statement for each in rivals for claim in each.replaced[:_MOST_RIVALS]}
    rest = [each for each in ended if each.statement not in shown]
    if rest:
        lines += ["", "## No longer in force", ""]
        lines += [f"- {_words(each.statement)} ({escaped(each.place)}: {escaped(each.why)})" for each in rest]
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    """Markdown that shows the text as it is, and mentions nobody."""
    return re.sub(r"(?<!\w)@(?=\w)", "@\u200b", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _item(entry: RegisterEntry, rivals: Rivals) -> Iterator[str]:
    claim, ruling = entry.claim, entry.ruling
    facts = [_place(claim), *(f"also {_place(copy)}" for copy in entry.copies[:_MOST_RIVALS])]
    if ruling:
        facts.append(f"accepted by {escaped(ruling.actor)} on {entry.since}")
    elif entry.since:
        facts.append(f"since {entry.since}")
    if claim.is_session_proposal:
        facts.append("not yet reviewed")
    if entry.scope:
        facts.append(f"for {escaped(entry.scope)}")
    if entry.is_enforced:
        facts.append("enforced")
    yield f"- {_words(claim.statement)} ({'; '.join(facts)})"
    if ruling and ruling.verdict.reason:
        yield f"  - Why: {escaped(ruling.verdict.reason)}"
    for label, claims in (("Replaces", rivals.replaced), ("Still disagrees", rivals.disagreeing)):
        yield from (f"  - {label}: {_words(rival.statement)} ({_place(rival)})" for rival in claims[:_MOST_RIVALS])


def _words(statement: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", escaped(readable(statement)))


def _place(claim: Claim) -> str:
    if claim.path is None:
        return f"decided by {escaped(claim.author or 'someone')}"
    return f"[{escaped(claim.place.rpartition('/')[2])}]({quote(claim.path)}#L{claim.line})"
