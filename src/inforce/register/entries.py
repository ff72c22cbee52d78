"""The decisions in force, each with its date, scope, verdict and topic, and the filters on them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from weakref import WeakKeyDictionary

from inforce.checks.in_force import in_view
from inforce.core.claims import Claim, Kind, State
from inforce.core.rulings import Ruling
from inforce.core.sources import Authority
from inforce.ledger.decisions import decisions_with_copies
from inforce.ledger.lookup import has_every_word
from inforce.ledger.view import View
from inforce.text.markup import plain_text
from inforce.text.words import terms

_UNFILED, _SESSIONS, _NAMES = "Other", "Decided by people and their agents", "Names"
_NUMBERING = re.compile(r"^(?:[A-Z]{3,4}[- ]?\d+[.:]?|\d+(?:\.\d+)*[.:)]) +(?:[-–—] )?(?=\S)")


class Grouping(StrEnum):
    RECORD = "record"
    TOPIC = "topic"


@dataclass(frozen=True, slots=True, kw_only=True)
class RegisterEntry:
    """One decision in force, however many places repeat it."""

    claim: Claim
    copies: list[Claim]
    since: date | None  # the day of its verdict, else the day that it was said or that its source took effect
    scope: str
    ruling: Ruling | None
    is_enforced: bool


@dataclass(frozen=True, slots=True)
class RegisterGroup:
    key: str  # such as a source's path, or a topic in lower case
    title: str
    entries: list[RegisterEntry]


@dataclass(frozen=True, slots=True, kw_only=True)
class RegisterFilter:
    """Which decisions to list. An empty field lets every decision through."""

    text: str = ""  # each word must be in the decision, its place, its headings or its verdict's reason
    on: date | None = None  # the day in force; today by default
    after: date | None = None  # decided on this day or later
    scope: str = ""  # part of the scope that its source states, or of the paths that it covers
    ruled_by: str = ""
    ruled: bool | None = None
    enforced: bool | None = None


def admits(wanted: RegisterFilter, entry: RegisterEntry) -> bool:
    """Whether the entry passes every field of the filter. The day in force is for the view to apply."""
    ruled_by = entry.ruling.actor if entry.ruling else ""
    if wanted.after and (entry.since is None or entry.since < wanted.after):
        return False
    if wanted.ruled_by and wanted.ruled_by.casefold() != ruled_by.casefold():
        return False
    if wanted.ruled is not None and wanted.ruled != bool(entry.ruling):
        return False
    if wanted.enforced is not None and wanted.enforced != entry.is_enforced:
        return False
    if wanted.scope.casefold() not in entry.scope.casefold():
        return False
    return not wanted.text or has_every_word(_searchable(entry), wanted.text)


# A view never changes, and each letter of a search asks again.
_entries_of = WeakKeyDictionary[View, list[RegisterEntry]]()


def entries(view: View) -> list[RegisterEntry]:
    """The decisions in force, in reading order."""
    if view not in _entries_of:
        enforced, accepted = enforced_claims(view), acceptances(view)
        _entries_of[view] = [_entry(copies, accepted, enforced) for copies in decisions_with_copies(view)]
    return _entries_of[view]


def grouped(found: Sequence[RegisterEntry], grouping: Grouping) -> list[RegisterGroup]:
    """The entries in groups.

    By record, what people decided comes first, then the sources by authority and path. By topic, the largest does.
    """
    if grouping is Grouping.TOPIC:
        return sorted(_by_topic(found), key=lambda group: (group.title == _UNFILED, -len(group.entries), group.key))
    by_path = defaultdict(list)
    for entry in found:
        by_path[source_claim(entry).path or _SESSIONS].append(entry)
    groups = [RegisterGroup(path, _title_of(source_claim(its[0])), its) for path, its in by_path.items()]
    return sorted(groups, key=lambda g: (g.key != _SESSIONS, -source_claim(g.entries[0]).authority.rank, g.key))


def source_claim(entry: RegisterEntry) -> Claim:
    """The copy that a document has, if one has it."""
    return next((claim for claim in (entry.claim, *entry.copies) if claim.path), entry.claim)


def acceptances(view: View) -> dict[str, Ruling]:
    """The verdict that put each claim in force. Changing a check accepts it again, which must not hide the reason."""
    found: dict[str, Ruling] = {}
    for ruling in view.rulings.in_effect:
        verdict = ruling.verdict
        for claim in (*verdict.rejected, *(step.earlier for step in verdict.superseded)):
            found.pop(claim, None)
        for claim in verdict.accepted:
            if claim not in found or (verdict.reason and not found[claim].verdict.reason):
                found[claim] = ruling
    return found


def enforced_claims(view: View) -> set[str]:
    """The ids of those with a check or a ban that counts now, accepted renames included."""
    current = in_view(view)
    return {
        *(rename.id for rename in current.renames),
        *(check.claim for check in current.checks),
        *(ban.claim for ban in view.bans),
    }


def scope_of(claim: Claim) -> str:
    """The scope that its source states, or else the paths that the source covers."""
    if claim.source is None:
        return ""
    return claim.source.scope or ", ".join(claim.source.globs)


def _entry(copies: list[Claim], accepted: Mapping[str, Ruling], enforced: set[str]) -> RegisterEntry:
    claim, *others = copies
    ruling = accepted.get(claim.id) if claim.state is State.ACCEPTED else None
    if ruling:
        since: date | None = ruling.time.astimezone().date()
    elif claim.source:
        since = claim.source.effective
    else:
        since = claim.recorded.astimezone().date() if claim.recorded else None
    is_enforced = any(each.id in enforced for each in copies)
    return RegisterEntry(
        claim=claim, copies=others, since=since, scope=scope_of(claim), ruling=ruling, is_enforced=is_enforced
    )


def _searchable(entry: RegisterEntry) -> str:
    claim = entry.claim
    places = (f"{each.place} {_title_of(each) if each.path else each.author}" for each in (claim, *entry.copies))
    reason = entry.ruling.verdict.reason if entry.ruling else ""
    return " ".join((claim.id, claim.quote, claim.statement, *claim.headings, *places, reason))


def _title_of(claim: Claim) -> str:
    return (claim.source and claim.source.title) or claim.path or _SESSIONS


def _by_topic(found: Sequence[RegisterEntry]) -> list[RegisterGroup]:
    """One group for each topic.

    A heading such as "Steps" means nothing alone, so it counts only where it is the topic of some page.
    A session's decision goes under the longest topic that it mentions.
    """
    claims = list(map(source_claim, found))
    known = {_own_topic(claim).casefold() for claim in claims} - {""}
    topics = [_section(claim) if _section(claim).casefold() in known else _own_topic(claim) for claim in claims]
    index = _TopicIndex(topics)
    groups: dict[str, RegisterGroup] = {}
    for entry, stated in zip(found, topics, strict=True):
        title = stated or index.mentioned_in(entry.claim.statement)
        key = title.casefold()
        groups.setdefault(key, RegisterGroup(key, title, [])).entries.append(entry)
    return list(groups.values())


def _own_topic(claim: Claim) -> str:
    """The title of its page or, in a page at the project's root such as a README, of its section."""
    if claim.kind is Kind.RENAME:
        return _NAMES
    if claim.source is None:
        return ""
    covers_many = "/" not in claim.source.path or not claim.source.title
    return (covers_many and _section(claim)) or _NUMBERING.sub("", _title_of(claim))


def _section(claim: Claim) -> str:
    """Its outermost heading. A policy's or a record's headings only say "Decision" or "Scope", so it has none."""
    if claim.kind is Kind.RENAME or claim.authority is Authority.POLICY or not claim.headings:
        return ""
    return _NUMBERING.sub("", plain_text(claim.headings[0]))


class _TopicIndex:
    def __init__(self, topics: Iterable[str]) -> None:
        self._by_term = defaultdict(list)
        for topic in dict.fromkeys(topics):
            if its_terms := frozenset(terms(topic)):
                self._by_term[min(its_terms)].append((its_terms, topic))

    def mentioned_in(self, statement: str) -> str:
        said = set(terms(statement))
        fitting = [(len(its), topic) for term in said for its, topic in self._by_term.get(term, ()) if its <= said]
        return max(fitting)[1] if fitting else _UNFILED
