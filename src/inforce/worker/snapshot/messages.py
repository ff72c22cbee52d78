"""What agents are told: short, assertive, and with every quote marked as data."""

from collections.abc import Sequence

from inforce.core.claims import Claim, Speaker, State
from inforce.core.results import Conflict
from inforce.core.rulings import Ban, Ruling
from inforce.core.sources import Source
from inforce.hook.context.quoting import inert, quoted, session_label
from inforce.language.index_text import headings_of, sentence_of

_MOST_SIDES = 3
_LONGEST_SIDE = 300
_LONGEST_ASIDE = 120


def claim_line(claim: Claim) -> str:
    if claim.is_session_proposal:
        return f"Not yet reviewed: {cited(claim, with_heading=True)}."
    return f"In force: {cited(claim, with_heading=True)}."


def rename(claim: Claim) -> str:
    old, new = quoted(claim.old or ""), quoted(claim.new or "")
    return f"{old} was renamed to {new}, and a person accepted that. Use {new}."


def new_name(old: str, new: str) -> str:
    return f"Write {quoted(new)} where it says {quoted(old)}."


def ban(claim: Claim, bans: Sequence[Ban]) -> str:
    banned = [quoted(each.pattern) + (f" in {quoted(each.glob)}" if each.glob else "") for each in bans]
    return f"{claim_line(claim)} Never write {' or '.join(banned[:_MOST_SIDES])}."


def hold(conflict: Conflict) -> str:
    held = [claim for claim in conflict.claims if claim.held]
    in_force = [claim for claim in conflict.claims if not claim.held]
    if in_force:
        shown = [conflict.governing] if conflict.governing in in_force else in_force
        ending = f"It contradicts what is in force: {_sides(shown)}. Use that until a person resolves it."
        return f"On hold, conflict {conflict.id}: {_sides(held)}. {ending}"
    ending = "None is in force until a person resolves it. Write none of them, and tell the user."
    return f"On hold, conflict {conflict.id}: {_sides(held, ' against ')}. {ending}"


def outranking(winner: Claim, losers: Sequence[Claim]) -> str:
    return f"In force: {cited(winner)}. It outranks {_sides(losers)}. Use the first."


def contested(conflict: Conflict, sides: Sequence[Claim]) -> str:
    return f"Contested, conflict {conflict.id}: {_sides(sides, ' against ')}. Ask before you rely on one."


def resolution(ruling: Ruling, subject: str, winners: Sequence[Claim], losers: Sequence[Claim]) -> str:
    lead = f"A person resolved conflict {subject}" if Conflict.is_id(subject) else "A person gave a verdict"
    reason = f", because {quoted(ruling.verdict.reason[:_LONGEST_SIDE])}" if ruling.verdict.reason else ""
    in_force = f" In force: {_sides(winners)}." if winners else ""
    return f"{lead}{reason}.{in_force}" + (f" Ruled against, do not use: {_sides(losers)}." if losers else "")


def release(conflict: str, winners: Sequence[Claim], losers: Sequence[Claim]) -> str:
    stands = f" What stands: {_sides(winners)}." if winners else ""
    return f"Conflict {conflict} is closed.{stands}" + (f" No longer in force: {_sides(losers)}." if losers else "")


def replacement(old: Claim, new: Claim) -> str:
    return f"{quoted(sentence_of(old))} is superseded. In force: {cited(new)}. Use that."


def retired_source(source: Source) -> str:
    if source.superseded_by:
        return f"{quoted(source.path)} is superseded by {quoted(source.superseded_by)}. Follow that instead."
    return f"{quoted(source.path)} {'was rejected' if source.rejected else 'is retired'}. Do not follow it."


def cited(claim: Claim, *, with_heading: bool = False, longest: int = 600) -> str:
    origin = [inert(claim.place, _LONGEST_ASIDE) if claim.path or not claim.session else session_label(claim.session)]
    headings = headings_of(claim) if with_heading else ()
    if headings:
        outer_and_inner = dict.fromkeys([headings[0], headings[-1]])
        origin.append(f"under {quoted(inert(': '.join(outer_and_inner), _LONGEST_ASIDE))}")
    scope = (claim.source.scope or ", ".join(claim.source.globs)) if claim.source else ""
    if scope:
        origin.append(f"applies to {quoted(inert(scope, _LONGEST_ASIDE))}")
    if claim.state is State.ACCEPTED:
        origin.append("accepted")
    elif claim.is_session_proposal:
        origin += [f"branch {quoted(claim.branch)}"] if claim.branch else []
        origin.append("said only by an agent, unconfirmed" if claim.speaker is Speaker.AGENT else "said by a person")
    if claim.caveat and claim.state in (State.ACCEPTED, State.STANDING):
        origin.append(f"note {quoted(inert(claim.caveat, _LONGEST_ASIDE))}")
    return f"{quoted(inert(sentence_of(claim), longest))} ({', '.join(origin)})"


def _sides(claims: Sequence[Claim], between: str = " and ") -> str:
    distinct = list({sentence_of(claim): claim for claim in reversed(claims)}.values())[::-1]
    more = f" and {len(distinct) - _MOST_SIDES} more" if len(distinct) > _MOST_SIDES else ""
    return between.join(cited(claim, longest=_LONGEST_SIDE) for claim in distinct[:_MOST_SIDES]) + more
