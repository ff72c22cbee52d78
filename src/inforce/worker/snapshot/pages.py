"""Each record and rule page as the brief lists it: its name, what it decides, and how useful it is."""

import math
import posixpath
import re
import sqlite3
from collections import Counter
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from inforce.core.claims import Claim, Kind, State
from inforce.core.sources import Authority, Source, Status
from inforce.documents.folder_names import is_instruction_file
from inforce.documents.section_roles import is_about_the_whole
from inforce.hook.context.quoting import inert
from inforce.ledger.view import View
from inforce.text.words import terms
from inforce.worker.snapshot import page_summaries, paths

_LONGEST_TITLE, _LONGEST_TOPIC, _LONGEST_PATH = 70, 40, 255
_CANDIDATES = 60
_SEVERAL_TOPICS, _MOST_TOPICS = 3, 4
_MOST_FOLDERS = 30
_AFTER_EVERY_LINE = 10**7
_FOR_CONTRIBUTORS = re.compile(r"contribut|develop|convention|standard|guideline", re.IGNORECASE)
_TITLES_NUMBER = re.compile(r"^(?:[A-Za-z]{2,4}[- ]?)?\d+[.:)\s–—-]+")
_HEADINGS_NUMBER = re.compile(r"^(?:Step )?\d+(?:\.\d+)*[.:)]? ")


class _PageRule(NamedTuple):
    id: str
    position: int
    topic: str
    is_disputed: bool


def position(claim: Claim) -> int:
    """Its order among its page's rules: those of a record's decision come first, and table rows and lead-ins last."""
    is_aside = not page_summaries.is_under_decision(claim)
    is_fragment = claim.quote.startswith("|") or claim.quote.endswith(":")
    return (claim.line or 0) + (is_aside + 2 * is_fragment) * _AFTER_EVERY_LINE


def topic(claim: Claim) -> str:
    """The outermost heading over it that names a subject, as "Commit messages" does and "Overview" does not."""
    subjects = (heading for heading in claim.headings if not is_about_the_whole(heading))
    return _HEADINGS_NUMBER.sub("", next(subjects, "")).rstrip(":. ")


def update(database: sqlite3.Connection, view: View, path: str) -> None:
    """Bring one source's page, and the paths that it covers, in line with the snapshot's claims."""
    database.execute("DELETE FROM pages WHERE path = ?", [path])
    database.execute("DELETE FROM scopes WHERE path = ?", [path])
    source = view.sources.get(path)
    if source is None or not _is_in_force(source, view.as_of):
        return
    scopes = [(folder, path, pattern) for folder, pattern in set(map(paths.place, source.globs))]
    database.executemany("INSERT INTO scopes VALUES (?, ?, ?)", scopes)
    sql = """SELECT id, position, topic, id IN (SELECT claim FROM explained) FROM claims
             WHERE path = ? AND text != '' ORDER BY position, id"""
    rules = [_PageRule(*row) for row in database.execute(sql, [path])]
    if source.authority is Authority.INFORMAL or not (rules or source.authority is Authority.POLICY):
        return
    folder, name = (inert(part, _LONGEST_PATH) for part in posixpath.split(path))
    leading = _summary(view, source, rules)
    rule, claim = (f": {inert(leading[1], page_summaries.LONGEST)}", leading[0].id) if leading else ("", "")
    subjects = _subjects(rules, _SEVERAL_TOPICS if leading else 2)
    row = path, folder, name + _title(source), rule, claim, _weight(source, len(rules)), subjects
    database.execute("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def count_by_folder(database: sqlite3.Connection) -> None:
    """Keep the number of pages in each of the most useful folders."""
    database.execute("DELETE FROM folders")
    sql = "INSERT INTO folders SELECT folder, count(*) FROM pages GROUP BY folder ORDER BY sum(weight) DESC, 1 LIMIT ?"
    database.execute(sql, [_MOST_FOLDERS])


def _subjects(rules: list[_PageRule], fewest: int) -> str:
    """The list of a page's fullest topics, in its order. Empty if it has one decision, or fewer topics than this."""
    topics = Counter(rule.topic for rule in rules if 0 < len(rule.topic) <= _LONGEST_TOPIC)
    if len(topics) < fewest or any(rule.position < _AFTER_EVERY_LINE for rule in rules):
        return ""
    fullest = dict(topics.most_common(_MOST_TOPICS))
    return f" [rules on {'; '.join(inert(name, _LONGEST_TOPIC) for name in topics if name in fullest)}]"


def _summary(view: View, source: Source, rules: list[_PageRule]) -> tuple[Claim, str] | None:
    """The claim and the line that sum up a page, from its first undisputed rules or the start of its decision."""
    first = [rule.id for rule in rules if not rule.is_disputed][:_CANDIDATES]
    is_short = len(rules) <= _CANDIDATES
    page = view.claims_in(source.path) if is_short else view.claims(first)
    stated = [claim.id for claim in page if _is_stated_decision(claim) and claim.id not in view.rulings.states]
    candidates = [claim for claim in page if claim.id in (*first, *stated[:_CANDIDATES])]
    return page_summaries.summary(source, sorted(candidates, key=lambda claim: claim.line or 0))


def _is_stated_decision(claim: Claim) -> bool:
    is_prose = claim.kind is Kind.REMARK and not claim.quote.startswith("|")
    return is_prose and claim.state is State.STANDING and page_summaries.is_under_decision(claim)


def _is_in_force(source: Source, today: date) -> bool:
    has_begun, has_ended = (source.effective or today) <= today, (source.expires or today) < today
    return source.status is Status.STANDING and not source.rejected and has_begun and not has_ended


def _title(source: Source) -> str:
    """The title, in brackets, if the file's name says little of it."""
    title = _TITLES_NUMBER.sub("", source.title)
    stem = PurePosixPath(source.path).stem
    is_customary = stem.isalpha() and stem.isupper()  # README, SECURITY
    if is_customary or sum(map(str.isalpha, terms(stem))) > 1 or is_about_the_whole(title):
        return ""
    said, named = set(terms(title)), set(terms(source.path))
    return f" ({inert(title, _LONGEST_TITLE)})" if said and len(said & named) < min(2, len(said) / 2) else ""


def _weight(source: Source, rules: int) -> float:
    """How useful a page is: most for records, policies and pages for all who work here; then by its rules.

    A page that covers some paths is not among them, since its rules come when those paths are touched.
    """
    depth = source.path.count("/")
    is_for_all = depth == 0 or is_instruction_file(source.path) or bool(_FOR_CONTRIBUTORS.search(source.path))
    is_prominent = (source.authority is Authority.POLICY or is_for_all) and not source.globs
    return 3 * is_prominent + math.log(1 + min(rules, 30)) - depth / 2
