"""The committed rulings file: every verdict and the claims it names, readable with no store."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC
from pathlib import Path
from typing import Any

from inforce import home
from inforce.core.claims import Claim, State, words_of
from inforce.core.errors import InforceError, NewerFormatError
from inforce.core.event_bodies import Said, as_said, fits_first_format, packed, unpacked
from inforce.core.events import EventKind, new_event, opened
from inforce.core.identity import fingerprint
from inforce.core.json_values import from_plain, to_plain
from inforce.core.rulings import Ruling, Rulings, fold
from inforce.files import write_whole
from inforce.ledger import claim_states
from inforce.ledger.json_lines import as_line, read_lines
from inforce.ledger.verdict_log import VerdictLog
from inforce.ledger.view import View
from inforce.store.store import Store

NAME = home.RULINGS_FILE
FORMAT, NEWEST = "inforce-rulings", 2
_LARGEST = 256 << 20


@dataclass(slots=True)
class Contents:
    claims: list[Said] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    erased: list[str] = field(default_factory=list)  # claims whose text every clone is to drop
    damage: str = ""  # what could not be read, and the cure


def read(root: Path) -> Contents:
    """All that can be read of the file. Raises only if it cannot be opened, or is from a later release."""
    try:
        if (root / NAME).stat().st_size > _LARGEST:
            return Contents(damage=_damage(1, f"the file is over {_LARGEST >> 20} MB"))
        lines = read_lines((root / NAME).read_bytes(), NAME, FORMAT, NEWEST, lenient=True)[1]
    except FileNotFoundError:
        return Contents()
    except OSError as error:
        raise InforceError(f"Cannot read {root / NAME}: {error.strerror}.") from None
    except NewerFormatError:
        raise
    except InforceError:
        return Contents(damage=_damage(1, f"it does not start as an {FORMAT} file"))
    contents = Contents()
    for number, line in lines:
        try:
            _add(contents, line)
        except (TypeError, ValueError, KeyError, OverflowError) as error:
            contents.damage = contents.damage or _damage(number, "not JSON" if line is None else error)
    return contents


def accepted(root: Path) -> tuple[list[Claim], Rulings]:
    """The accepted claims, oldest verdict first, and all the rulings, from the file alone."""
    contents = read(root)
    if contents.damage:
        raise InforceError(contents.damage)
    rulings = fold(contents.rulings)
    amendments = [as_said(ruling.verdict.amendment) for ruling in contents.rulings if ruling.verdict.amendment]
    said = {each.claim: each for each in (*contents.claims, *amendments) if each.wording.quote}
    ids = sorted(said.keys() & set(rulings.accepted), key=lambda claim: (rulings.latest[claim].time, claim))
    return [claim_states.corrected(_claim(said[claim]), rulings) for claim in ids], rulings


def write(root: Path, store: Store, view: View, contents: Contents) -> Path:
    """Write the store's verdicts with those that only the file has, in the oldest format that fits them."""
    erasure = store.erasure()

    def scrubbed(value: object) -> dict[str, Any]:
        return opened(erasure.scrub(new_event(EventKind.QUOTED, to_plain(value, sparse=True), "").body))

    known = {ruling.id: ruling for ruling in (*contents.rulings, *VerdictLog(store).history())}
    rulings = sorted(known.values(), key=lambda ruling: (ruling.time, ruling.id))
    named = {claim for ruling in rulings for claim in ruling.verdict.claims}
    # Another clone may have ruled on an erased claim, or have said the same sentence under another id.
    copies = (said.claim for said in contents.claims if fingerprint(said.wording.quote) in erasure.fingerprints)
    erased = {*erasure.claims, *contents.erased, *copies}
    erasure = replace(erasure, claims=erasure.claims | erased)
    carried = {ruling.verdict.amendment.claim for ruling in rulings if ruling.verdict.amendment}
    quoted = {said.claim: said for said in (*contents.claims, *_as_read(view, named))}
    lines = [
        {"format": FORMAT, "version": 1 if all(fits_first_format(each.verdict) for each in rulings) else NEWEST},
        *(scrubbed(quoted[claim]) for claim in sorted(named & quoted.keys() - erased - carried)),
        *({"claim": claim, "wording": {"quote": "", "statement": ""}, "erased": True} for claim in sorted(erased)),
        *(scrubbed(replace(ruling, verdict=packed(ruling.verdict))) for ruling in rulings),
    ]
    path = root / NAME
    try:
        write_whole(path, "".join(map(as_line, lines)))
    except OSError as error:
        raise InforceError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def _add(contents: Contents, line: Any) -> None:
    if "verdict" in line:
        ruling = from_plain(Ruling, line)
        contents.rulings.append(replace(ruling, time=ruling.time.astimezone(UTC), verdict=unpacked(ruling.verdict)))
    elif "erased" in line:
        contents.erased.append(from_plain(Said, line).claim)
    else:
        contents.claims.append(from_plain(Said, line))


def _damage(number: int, why: object) -> str:
    return (
        f"{NAME}, line {number}, is damaged ({why}); restore the file from version control, or run "
        "`inforce export --rulings` to write it again without what cannot be read."
    )


def _as_read(view: View, claims: Iterable[str]) -> list[Said]:
    """The claims as worded before any verdict corrected them, so that the verdict can be undone."""
    return [
        Said(
            claim=claim.id,
            wording=view.wording_as_read(claim.id),
            session=claim.session,
            speaker=claim.speaker,
            path=claim.path,
            line=claim.line,
        )
        for claim in view.everything().claims(claims)
    ]


def _claim(said: Said) -> Claim:
    words = words_of(said.wording)
    return Claim(id=said.claim, state=State.ACCEPTED, path=said.path, line=said.line, session=said.session, **words)
