"""Events for the store's tests."""

from datetime import UTC, datetime, timedelta

from inforce.core.claims import Speaker, Wording
from inforce.core.documents import Header
from inforce.core.event_bodies import Compared, Erased, File, Listed, Pair, Placed, Read, Said
from inforce.core.events import EventKind, new_event
from inforce.core.identity import fingerprint, short_id
from inforce.core.json_values import to_plain
from inforce.core.results import Label

WORKSPACE = "11111111-1111-4111-8111-111111111111"
OTHER_WORKSPACE = "22222222-2222-4222-8222-222222222222"
START = datetime(2026, 3, 1, tzinfo=UTC)


def event(kind, body, minute=0):
    return new_event(kind, to_plain(body, sparse=True), "ann", START + timedelta(minutes=minute))


def decided(claim, text="Logs are kept for 30 days.", minute=0):
    said = Said(claim=claim, wording=Wording(quote=text, statement=text), session="s", speaker=Speaker.PERSON)
    return event(EventKind.DECIDED, said, minute)


def version(path):
    return short_id(path)


def read(path, **quotes):
    claims = tuple(
        Placed(claim=claim, line=line, wording=Wording(quote=quote, statement=quote))
        for line, (claim, quote) in enumerate(quotes.items(), 1)
    )
    body = Read(
        version=version(path), path=path, lineage="first", checksum="0", header=Header(title="T"), claims=claims
    )
    return event(EventKind.READ, body)


def listed(*paths, minute=0):
    files = tuple(File(path=path, version=version(path)) for path in paths)
    return event(EventKind.LISTED, Listed(checkout="here", branch="main", files=files), minute)


def compared(a, b, label=Label.CONFLICT, minute=0):
    return event(EventKind.COMPARED, Compared(pairs=(Pair(a=a, b=b, label=label, reason="they differ"),)), minute)


def erased(claim, text):
    return event(EventKind.ERASED, Erased(claims=(claim,), fingerprint=fingerprint(text)))
