"""The text by which a claim is found. Stored indexes hold it: raise ``REVISION`` whenever it changes."""

from inforce.core.claims import Claim

REVISION = 1


def searchable_text(claim: Claim) -> str:
    """For full-text search: the claim, and whatever supplies a subject that its sentence leaves out."""
    return " ".join(filter(None, [claim.statement, *topics(claim), claim.old, claim.new]))


def embeddable_text(claim: Claim) -> str:
    """For the vector: only the nearest topic, so that the sentence itself is not drowned."""
    return ": ".join([*topics(claim)[-1:], claim.statement])


def topics(claim: Claim) -> list[str]:
    """The title and headings over a claim, outermost first."""
    title = claim.source.title if claim.source else ""
    return list(dict.fromkeys(filter(None, [title, *claim.headings])))
