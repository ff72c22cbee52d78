"""Parse a question's ``as_of`` day and ``known_at`` time."""

from datetime import date, datetime, time

from inforce.core.errors import InforceError
from inforce.text.dates import find_dates


def as_day(given: date | str | None) -> date | None:
    if isinstance(given, datetime):
        return given.date()
    if given is None or isinstance(given, date):
        return given
    written = next(iter(find_dates(str(given).strip())), None)
    if written and written.ambiguous:
        raise InforceError(f"The date {given} can be read two ways; write it as YYYY-MM-DD.")
    if written is None or written.first is None or written.first != written.last:
        raise InforceError(f'"{given}" is not a day; write it as YYYY-MM-DD.')
    return written.first


def as_moment(given: date | str | None) -> datetime | None:
    """The time given. A day alone means its end, so that all that was recorded on it counts."""
    if isinstance(given, datetime):
        return given
    if isinstance(given, str) and ":" in given:
        try:
            return datetime.fromisoformat(given.strip())
        except ValueError:
            raise InforceError(f'"{given}" is not a time; write it as YYYY-MM-DDTHH:MM.') from None
    day = as_day(given)
    return datetime.combine(day, time.max) if day else None
