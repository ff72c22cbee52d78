"""Bytes to text, whichever way an editor saved them."""

import codecs
import re

from inforce.core.errors import UnreadableError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_OTHER_ENCODINGS = ["cp932", "euc_jp", "gb18030", "big5", "cp949", "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256"]
_SAMPLE = 8192
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_UNDECODED = re.compile("[\udc80-\udcff]")
_COLOUR_CODE = r"\x1b\[[0-9;]{0,20}[A-Za-z]"
_INVISIBLE = re.compile(_COLOUR_CODE + "|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding, such that `text.encode(encoding)` gives the same bytes back.

    Python has no UTF-16 codec that both keeps the byte order and writes the mark, so there it stays in the text.
    """
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), wide
        except UnicodeDecodeError:
            raise UnreadableError(f"corrupt: not valid {wide[:6].upper()}; save it again as UTF-8") from None
    if is_binary(data):
        raise UnreadableError("binary data, not text; save it as text or leave it out")
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return _decode_legacy(data)


def readable_text(data: bytes) -> str:
    """For reading only: one kind of line break, nothing invisible, and stray bytes in UTF-8 made good."""
    text, encoding = decode(data)
    if not encoding.startswith("utf") and _is_mostly_utf8(data):
        text = data.decode("utf-8", "surrogateescape")
        text = _UNDECODED.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return visible(text)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def is_binary(data: bytes) -> bool:
    sample = data[:_SAMPLE].rstrip(b"\0") or data[:_SAMPLE]
    return not _wide_encoding(data) and len(_CONTROL.findall(sample)) > max(len(sample) // 100, 1)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > max(min(len(data), _SAMPLE) // 4, 1) and min(even, odd) * 20 <= max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    high = sum(map(len, _HIGH_RUN.findall(data)))
    return sum(map(len, _UTF8_CHARACTER.findall(data))) >= high * 0.66


def _decode_legacy(data: bytes) -> tuple[str, str]:
    """Western text has lone accents and quotes; only runs of high bytes are worth a detector's guess."""
    runs = _HIGH_RUN.findall(data)
    candidates = ["cp1252"]
    if sum(len(run) for run in runs if len(run) > 2) * 3 > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        candidates[:0] = [match.encoding for match in from_bytes(data, cp_isolation=_OTHER_ENCODINGS)]
    for encoding in candidates:
        try:
            if (text := data.decode(encoding)).encode(encoding) == data:
                return text, encoding
        except UnicodeError:
            continue
    return data.decode("latin-1"), "latin-1"
