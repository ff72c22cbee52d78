"""What was in force on one topic, and when. It is ``ask``, put again for each moment at which the answer could change.

Sources say when they take effect, so a source read today still speaks for last year. Verdicts, edits and sessions'
decisions count only from when they were recorded.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache

from inforce.ask.answer import ask
from inforce.core.claims import Claim, State
from inforce.core.precedence import HELD, TIED
from inforce.core.results import Answer, Outcome, PrecedenceStep
from inforce.core.sources import Source
from inforce.language.index_text import sentence_of
from inforce.ledger.checkout import Checkout
from inforce.ledger.periods import with_own_period
from inforce.page_views.answer import Aside
from inforce.register.excerpts import Excerpt, against
from inforce.store.records import Reading

MOST_MOMENTS = 24
_INSTANT, _DAY = timedelta(microseconds=1), timedelta(days=1)
_DRAWABLE = date(1971, 1, 1), date(2999, 1, 1)  # "until 9999-12-31" means for ever


@dataclass(frozen=True, slots=True)
class Period:
    """A time with one answer. It lasts until the next one starts."""

    start: date | datetime | None  # a stated day, a recorded time, or None for all that came before
    is_now: bool
    status: Outcome
    rule: PrecedenceStep | None
    claims: list[str]  # the one in force, or the sides of a contest
    displaced: dict[str, str]  # why each claim of the period before gave way


@dataclass(frozen=True, slots=True)
class Timeline:
    periods: list[Period]
    claims: list[Excerpt]  # in the order of their first period
    undated: list[Aside]  # the answer for earlier days, though nothing shows that it existed then
    never: list[Aside]  # dissent that is in no period
    is_cut: bool  # there are earlier moments than those shown


@dataclass(frozen=True, slots=True)
class _Moment:
    at: datetime
    is_recorded: bool

    @property
    def day(self) -> date:
        return self.at.astimezone().date()


def timeline(checkout: Checkout, question: str, scope: str | None = None) -> Timeline:
    answers = _Answers(checkout, question, scope)
    moments: list[_Moment] = []
    seen = {claim.id: claim for answer in (answers.before_any_event(), answers.today) for claim in _answering(answer)}
    while True:  # an earlier answer can bring in a claim that has moments of its own
        known = set(seen)
        moments = sorted({*moments, *_moments(checkout, seen.values())}, key=lambda moment: moment.at)
        stretches = list(zip([None, *moments], [*moments, None], strict=True))[-MOST_MOMENTS:]
        for start, end in stretches:
            seen = {claim.id: claim for claim in _answering(answers.between(start, end))} | seen
        if seen.keys() == known:
            break
    periods: list[Period] = []
    for start, end in stretches:
        _extend(periods, start, answers.is_now(start, end), answers.between(start, end))
    is_guess = len(periods) > 1 and _is_guesswork(periods[0], periods[1], seen)
    undated = periods.pop(0).claims if is_guess or not periods[0].claims else []
    drawn = dict.fromkeys(claim for period in periods for claim in period.claims)
    shown, today = [seen[claim] for claim in drawn], answers.today
    never = {claim.statement: claim for claim in reversed(today.dissent) if claim.id not in (*drawn, *undated)}
    return Timeline(
        periods,
        [against(claim, [other for other in shown if other is not claim]) for claim in shown],
        [Aside(against(seen[claim], shown), "", []) for claim in undated],
        [Aside(against(claim, shown), today.reasons[claim.id], []) for claim in reversed(never.values())],
        len(moments) >= MOST_MOMENTS,
    )


class _Answers:
    """One question's answers, each asked for once."""

    def __init__(self, checkout: Checkout, question: str, scope: str | None) -> None:
        self._checkout, self._now = checkout, datetime.now().astimezone()
        self._on = cache(lambda day, known_at: ask(checkout, question, day, known_at, scope))
        self.today: Answer = self._on(self._now.date(), None)

    def before_any_event(self) -> Answer:
        """The answer from the first version of every source, even of one that has since been deleted."""
        first = self._checkout.store.log.page(0, 1)
        return self._on(first[0].event.time.astimezone().date() - _DAY, None) if first else self.today

    def is_now(self, start: _Moment | None, end: _Moment | None) -> bool:
        return (start is None or start.at <= self._now) and (end is None or end.at > self._now)

    def between(self, start: _Moment | None, end: _Moment | None) -> Answer:
        """The answer for a stretch: as its first day ended or, if it was over sooner, as it was known then."""
        if self.is_now(start, end):
            return self.today
        if start and end and start.day == end.day:
            return self._on(start.day, end.at - _INSTANT)
        if start:
            return self._on(start.day, None)
        assert end
        return self._on(end.day - _DAY, None)


def _extend(periods: list[Period], start: _Moment | None, is_now: bool, answer: Answer) -> None:
    claims = [claim.id for claim in _winner_or_tied(answer)]
    last = periods[-1] if periods else None
    if last and set(last.claims) == set(claims):
        rule = answer.rule if is_now else last.rule
        periods[-1] = Period(last.start, last.is_now or is_now, last.status, rule, last.claims, last.displaced)
        return
    gone = (claim for claim in (last.claims if last else ()) if claim not in claims)
    displaced = {claim: answer.reasons.get(claim, "") for claim in gone}
    when = (start.at if start.is_recorded else start.at.date()) if start else None
    periods.append(Period(when, is_now, answer.status, answer.rule, claims, displaced))


def _is_guesswork(first: Period, second: Period, claims: Mapping[str, Claim]) -> bool:
    """Whether the first period rests on undated pages, which may not have existed before the second began."""
    if first.is_now or first.start:
        return False

    def may_be_later(claim: Claim) -> bool:
        has_end = claim.state is State.SUPERSEDED or bool(claim.source and claim.source.expires)
        read = claim.recorded and claim.recorded.astimezone().date()
        return not has_end and type(second.start) is date and bool(read and read >= second.start)

    return all(may_be_later(claims[claim]) for claim in first.claims)


def _answering(answer: Answer) -> list[Claim]:
    return [answer.governing, *answer.dissent] if answer.governing else answer.dissent


def _winner_or_tied(answer: Answer) -> list[Claim]:
    """The winner, or one claim for each wording in a contest."""
    if answer.status is not Outcome.CONTESTED:
        return [answer.governing] if answer.governing else []
    tied = [claim for claim in answer.dissent if answer.reasons[claim.id] in (TIED, HELD)] or answer.dissent[:2]
    return list({claim.statement: claim for claim in reversed(tied)}.values())[::-1]


def _moments(checkout: Checkout, claims: Collection[Claim]) -> Iterator[_Moment]:
    """Each moment at which one of these claims may have come into force or left it."""
    view, now = checkout.view(), datetime.now().astimezone()
    ids, lapse = {claim.id for claim in claims}, timedelta(days=checkout.settings.lapse_days)
    times = [ruling.time for ruling in view.rulings.in_effect if ids.intersection(ruling.verdict.claims)]
    readings = checkout.store.records.readings(list(ids))
    said = [reading.time for reading in readings if reading.origin]
    times += [*said, *(each + lapse for each in said if each + lapse <= now), *_changes(checkout, readings)]
    yield from (_Moment(each, True) for each in times)

    sources = [with_own_period(claim, sentence_of(claim)).source for claim in claims]
    kin = _with_successions({claim.path for claim in claims if claim.path}, view.sources)
    boundaries = [each for source in (*sources, *map(view.sources.get, kin)) if source for each in _boundaries(source)]
    headers = checkout.store.records.headers([view.listing.versions[path] for path in kin if path in view.sources])
    boundaries += [(header.retired_on, timedelta()) for _, header in headers.values()]
    days = (day + shift for day, shift in boundaries if day and _DRAWABLE[0] < day < _DRAWABLE[1])
    yield from (_Moment(datetime.combine(day, time.min).astimezone(), False) for day in days)


def _boundaries(source: Source) -> list[tuple[date | None, timedelta]]:
    """Its first day in force and its last, each with the step to the day on which the answer changes."""
    return [(source.effective, timedelta()), (source.expires, _DAY)]


def _with_successions(paths: set[str], sources: Mapping[str, Source]) -> set[str]:
    """The paths, and those of the records that they replaced or were replaced by, which may use other words."""
    links = [{source.path, source.superseded_by} for source in sources.values() if source.superseded_by]
    while more := {path for link in links if link & paths for path in link} - paths:
        paths = paths | more
    return paths


def _changes(checkout: Checkout, readings: Sequence[Reading]) -> Iterator[datetime]:
    """When an edit or a deletion took one of the claims out of its file, or put one in."""
    claims_of_version = defaultdict(set)
    for reading in readings:
        claims_of_version[reading.version].add(reading.claim)
    at_path: dict[str, set[str]] = {}
    for path, version, when in checkout.store.records.listing_times(None):
        present = claims_of_version.get(version or "", set())
        if at_path.get(path, present) != present:
            yield when
        at_path[path] = present
