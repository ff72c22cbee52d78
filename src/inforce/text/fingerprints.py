"""How the baseline knows a finding again."""

BASELINE = "inforce.baseline.jsonl"


def fingerprint(found: str, line: str) -> str:
    """A short hash that stays the same when the line moves or is indented again, and changes when it is edited."""
    from hashlib import sha256

    words = " ".join([*found.split(), *line.lstrip("\ufeff").split()])
    return sha256(words.encode("utf-8", "replace")).hexdigest()[:12]
