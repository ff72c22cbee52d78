"""Ids that follow from content, so that every checkout and replica arrives at the same ones."""

from hashlib import sha256


def short_id(*parts: object, length: int = 12) -> str:
    return sha256("\0".join(map(str, parts)).encode("utf-8", "replace")).hexdigest()[:length]


def essence(text: str) -> str:
    """What is left of a sentence when wrapping, letter case and emphasis are ignored."""
    return "".join(text.replace("*", "").casefold().split())


def fingerprint(text: str) -> str:
    return short_id(essence(text), length=20)


def statement_fingerprint(statement: str) -> str:
    """A fingerprint that is the same with a closing full stop and without."""
    return fingerprint(statement.rstrip(".! "))


def checksum_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]
