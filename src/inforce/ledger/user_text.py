"""Text that a person or an agent hands in, made fit to store."""

from inforce.core.errors import InforceError
from inforce.text.redact import redact

LONGEST_TURN = 1_000_000
LONGEST_REASON = 2000

_CONTROLS = dict.fromkeys((code for code in range(32) if chr(code) not in "\t\n\r"), " ")


def cleaned(text: str, what: str, longest: int, secret: bool = True) -> str:
    if len(text) > longest:
        raise InforceError(f"{what} may have at most {longest:,} characters, and this has {len(text):,}; shorten it.")
    text = text.encode("utf-8", "replace").decode().translate(_CONTROLS)
    return redact(text) if secret else text


def one_line(text: str, what: str, longest: int, secret: bool = True) -> str:
    return " ".join(cleaned(text.strip(), what, longest, secret).split())
