"""Find the pages that still rely on what a decision record has given up."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from inforce.conflicts.facts.abandoned import Abandoned, abandoned, chosen_in, decision_of, is_a_name, mention
from inforce.conflicts.facts.extract import describes_the_present, facts_in
from inforce.conflicts.facts.fact import Line
from inforce.conflicts.facts.pages import component, is_front_page, is_prompt
from inforce.conflicts.facts.tools import is_firm
from inforce.core.claims import Claim, Kind, State
from inforce.core.conflicts import PAGES_DIFFER
from inforce.core.sources import Authority, Status
from inforce.documents.folder_names import is_among_records
from inforce.language.index_text import searchable_text
from inforce.ledger.view import View
from inforce.store.store import Store
from inforce.text.words import split, terms

_MOST_HITS = 200
_MOST_PAGES = 5  # in one conflict
_CHANGE = re.compile(
    r"(?i)\b(?:remov|replac|migrat|retir|drop|decommission|abandon|deprecat|supersed|switch|cut ?over|legacy|histor"
    r"|former|previous|instead|rather|no longer|moved|old\b)|→|->"
)


def outlived(store: Store, view: View) -> Iterator[tuple[Claim, Claim, str]]:
    """Each stale sentence, with the decision that it has outlived and the reason."""
    for dropped in abandoned(view.sources, view.claims_in):
        record = dropped.decision.path or ""
        choosing = _records_that_choose(dropped.name, view)
        if any(path >= record for path in choosing):
            continue  # a later record has taken it up again
        older = [claim for path in choosing for claim in decision_of(view.claims_in(path))[:1]]
        stale = (claim for claim in chain(older, _on_pages(dropped, store, view)) if _is_affected(claim, dropped))
        reason = f"{PAGES_DIFFER}whether {dropped.name} is still used: {record} gives it up"
        yield from ((claim, dropped.decision, reason) for claim in islice(stale, _MOST_PAGES))


def _records_that_choose(name: str, view: View) -> list[str]:
    records = (s for s in view.sources.values() if s.status is Status.STANDING and is_among_records(s.path))
    return sorted(record.path for record in records if chosen_in(record.title).lower() == name.lower())


def _on_pages(dropped: Abandoned, store: Store, view: View) -> Iterator[Claim]:
    """The first sentence that relies on it, of each page that does not know of the change. Front pages come first."""
    hits = view.claims(id for id, _ in store.search.matching(terms(dropped.name), _MOST_HITS, every=True))
    paths = {claim.path for claim in hits if claim.path and _relies_on(claim, dropped)}
    for path in sorted(paths, key=lambda path: (not is_front_page(path), path)):
        naming = [claim for claim in view.claims_in(path) if mention(dropped.name, claim.quote)]
        if not any(_tells_of_change(claim, dropped) for claim in naming):
            yield from islice((claim for claim in naming if _relies_on(claim, dropped)), 1)


def _tells_of_change(claim: Claim, dropped: Abandoned) -> bool:
    names_the_replacement = dropped.replacement and dropped.replacement.split()[-1] in split(claim.quote)
    return bool(names_the_replacement or _CHANGE.search(" ".join([*claim.headings, claim.quote])))


def _relies_on(claim: Claim, dropped: Abandoned) -> bool:
    """Whether it gives the thing, by name and firmly, as in use. A rejected one counts, lest another take its place."""
    path = claim.path or ""
    is_live = claim.state not in (State.SUPERSEDED, State.PROPOSED) and claim.authority is not Authority.INFORMAL
    if not is_live or is_among_records(path) or is_prompt(path):
        return False
    named = mention(dropped.name, claim.quote) if claim.kind in (Kind.DECISION, Kind.REMARK) else None
    if not named:
        return False
    written = named[0] if named.start() else named[0][0].lower() + named[0][1:]  # any sentence opens with a capital
    line = Line(claim)
    return is_a_name(written) and is_firm(line) and describes_the_present(line) and _is_affected(claim, dropped)


def _is_affected(claim: Claim, dropped: Abandoned) -> bool:
    """Whether it is in the record's component and about the same purpose, and not already compared as a fact."""
    ours, records = component(claim.path or ""), component(dropped.decision.path or "")
    is_inside = f"{ours}/".startswith(f"{records}/".lstrip("/"))
    is_for_the_purpose = not dropped.purpose or not dropped.purpose.isdisjoint(searchable_text(claim).split())
    subjects = [{fact.subject for fact in facts_in(side)} for side in (claim, dropped.decision)]
    return is_inside and is_for_the_purpose and subjects[0].isdisjoint(subjects[1])
