"""Bytes to text, whichever way an editor saved them."""

import re
import unicodedata

from inforce.core.errors import UnreadableError

# With every encoding that it knows to choose from, chardet misreads short Western files far more often.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "iso8859-2", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"),
)
_COLOUR_CODE = r"\x1b\[[0-9;]{0,20}[A-Za-z]"
_INVISIBLE = re.compile(_COLOUR_CODE + "|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")


def encoding_of(data: bytes) -> str | None:
    """The name of a codec, or None for binary data."""
    import chardet

    sample = data.replace(b"\x1b", b" ").replace(b"\x07", b" ")  # terminal codes are text
    return chardet.detect(sample, include_encodings=_CANDIDATES, max_bytes=len(data) + 1, compat_names=False)[
        "encoding"
    ]


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding in which to write it back."""
    encoding = encoding_of(data)
    if encoding is None:
        raise UnreadableError("binary data, not text; save it as text or leave it out")
    encoding = _for_writing(encoding, data)
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise UnreadableError(f"corrupt: not valid {encoding.upper()}; save it again as UTF-8") from None


def tidy(text: str) -> str:
    """The text with one kind of line break, accents joined to their letters, and nothing invisible."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _for_writing(encoding: str, data: bytes) -> str:
    """The codec that writes it back: UTF-8 for ASCII, which an edit may add letters to, and a named byte order."""
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if data[0] == 0xFF else 'be'}"
    return "utf-8" if encoding == "ascii" else encoding
