"""What was in force on one topic, and when. It is ``ask``, put again for each moment at which the answer could change.

Sources say when they take effect, so a source read today still speaks for last year. Verdicts, edits and sessions'
decisions count only from when they were recorded.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from inforce.ask.answer import ask
from inforce.ask.periods import with_own_period
from inforce.core.claims import Claim, State
from inforce.core.precedence import HELD, TIED
from inforce.core.results import Answer, Outcome, Rule
from inforce.language.index_text import sentence_of
from inforce.ledger.checkout import Checkout
from inforce.register.answers import Aside
from inforce.register.excerpts import Excerpt, against

MOST_MOMENTS = 24
_INSTANT, _DAY = timedelta(microseconds=1), timedelta(days=1)
_DRAWABLE = date(1971, 1, 1), date(2999, 1, 1)  # "until 9999-12-31" means for ever


@dataclass(frozen=True, slots=True)
class Period:
    """It lasts until the next one starts."""

    start: date | datetime | None  # a stated day, a recorded time, or None for all that came before
    is_now: bool
    status: Outcome
    rule: Rule | None
    claims: list[str]  # the one in force, or the sides of a contest
    displaced: dict[str, str]  # why each claim of the period before gave way


@dataclass(frozen=True, slots=True)
class Timeline:
    periods: list[Period]
    claims: list[Excerpt]  # in the order of their first period
    never: list[Aside]  # dissent that is in no period
    is_cut: bool  # there are earlier moments than those shown


@dataclass(frozen=True, slots=True)
class _Moment:
    at: datetime
    is_recorded: bool


def timeline(checkout: Checkout, question: str, scope: str | None = None) -> Timeline:
    today = ask(checkout, question, scope=scope)
    moments = sorted(set(_moments(checkout, _answering(today))), key=lambda moment: moment.at)
    starts: list[_Moment | None] = [None, *moments]
    is_cut, now = len(starts) > MOST_MOMENTS, datetime.now().astimezone()
    periods: list[Period] = []
    seen: dict[str, Claim] = {}
    for at, start in list(enumerate(starts))[-MOST_MOMENTS:]:
        later = moments[at:]
        is_now = (start is None or start.at <= now) and not (later and later[0].at <= now)
        answer = today if is_now else _answer_between(checkout, question, scope, start, later)
        seen |= {claim.id: claim for claim in _standing(answer)}
        _extend(periods, start, is_now, answer)
    seen |= {claim.id: claim for claim in _answering(today)}
    if not periods[0].claims or (periods[1:] and _is_guesswork(periods[0], periods[1], seen)):
        del periods[0]
    drawn = dict.fromkeys(claim for period in periods for claim in period.claims)
    shown = [seen[claim] for claim in drawn]
    never = {claim.statement: claim for claim in reversed(today.dissent) if claim.id not in drawn}
    return Timeline(
        periods,
        [against(claim, [other for other in shown if other is not claim]) for claim in shown],
        [Aside(against(claim, shown), today.reasons[claim.id], []) for claim in reversed(never.values())],
        is_cut,
    )


def _answer_between(
    checkout: Checkout, question: str, scope: str | None, start: _Moment | None, later: Sequence[_Moment]
) -> Answer:
    """With everything that is known, short of the next verdict, edit or decision."""
    day = (start.at if start else later[0].at - _INSTANT).astimezone().date()
    known_at = next((moment.at - _INSTANT for moment in later if moment.is_recorded), None)
    return ask(checkout, question, day, known_at, scope)


def _extend(periods: list[Period], start: _Moment | None, is_now: bool, answer: Answer) -> None:
    claims = [claim.id for claim in _standing(answer)]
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
    """An undated page answers for any day, but nothing shows that it existed before the policy that outranks it."""
    if first.is_now or first.start:
        return False

    def may_be_later(claim: Claim) -> bool:
        has_end = claim.state is State.SUPERSEDED or bool(claim.source and claim.source.expires)
        read = claim.recorded and claim.recorded.astimezone().date()
        return not has_end and type(second.start) is date and bool(read and read >= second.start)

    return all(may_be_later(claims[claim]) for claim in first.claims)


def _answering(answer: Answer) -> list[Claim]:
    return [answer.governing, *answer.dissent] if answer.governing else answer.dissent


def _standing(answer: Answer) -> list[Claim]:
    """The winner, or one claim for each wording in a contest."""
    if answer.status is not Outcome.CONTESTED:
        return [answer.governing] if answer.governing else []
    tied = [claim for claim in answer.dissent if answer.reasons[claim.id] in (TIED, HELD)] or answer.dissent[:2]
    return list({claim.statement: claim for claim in reversed(tied)}.values())[::-1]


def _moments(checkout: Checkout, claims: Iterable[Claim]) -> Iterator[_Moment]:
    view, now = checkout.view(), datetime.now().astimezone()
    edits, lapse = set(view.listing.edits.values()), timedelta(days=checkout.settings.lapse_days)
    for claim in claims:
        yield from (_Moment(datetime.combine(day, time.min).astimezone(), False) for day in _stated_days(claim))
        times = [ruling.time for ruling in view.rulings.in_effect if claim.id in ruling.verdict.claims]
        if claim.recorded and (claim.session is not None or claim.id in edits):
            times.append(claim.recorded)
            if claim.session is not None and now - claim.recorded >= lapse:
                times.append(claim.recorded + lapse)
        yield from (_Moment(each, True) for each in times)


def _stated_days(claim: Claim) -> list[date]:
    """The first day in force and the first day out of it."""
    source = with_own_period(claim, sentence_of(claim)).source
    edges = ((source.effective, timedelta()), (source.expires, _DAY)) if source else ()
    return [day + shift for day, shift in edges if day and _DRAWABLE[0] < day < _DRAWABLE[1]]
