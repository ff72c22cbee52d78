"""Remove secrets from text before it is stored.

The hook runs this on every prompt, so a pattern is compiled only when the text holds one of its cues.
"""

from inforce.text import secret_shapes

REDACTED = "[redacted]"

_GAP = "  "  # between columns that spaces align
_NAME_CUES = (
    *("pass", "pw", "psk", "secret", "token", "key", "credential", "_creds", "_auth", '"auth"', "_pat=", "_pat:"),
    *("salt", "pepper", "pinc", "pinnu", *(f"pin{end}" for end in " #:=_-\"'>*`,;|\t\r\n")),  # not "mapping"
    *("kennwort", "contrase", "senha", "hasło", "haslo", "wachtwoord", "senord"),
    *("пароль", "密码", "パスワード", "비밀번호"),
)
_RECOVERY_CUES = ("recovery code", "recovery_code", "recovery key", "backup code", "backup_code", "scratch code")


def redact(text: str) -> str:
    """The text with `[redacted]` for each secret. Line breaks are kept, so that line numbers still hold."""
    lowered = text.lower()
    if "private key" in lowered:
        text = _without_matches(secret_shapes.PRIVATE_KEY, text)
    if text.count(":") > 3 and any(word.count(":") > 3 for word in text.split()):
        text = _without_matches(secret_shapes.PGPASS_LINE, text)
    shapes = [(cues, pattern) for cues, pattern in secret_shapes.SHAPES if _has_any(cues, lowered)]
    name_cues = tuple(cue for cue in _NAME_CUES if cue in lowered)
    if name_cues:
        text = _without_values_below_labels(text)
    if _has_any(_RECOVERY_CUES, lowered):
        text = _without_recovery_codes(text)
    paragraphs = _without_keys(text).split("\n\n")
    for index, paragraph in enumerate(paragraphs if shapes or name_cues else ()):
        lowered = paragraph.lower()
        for cues, pattern in shapes:
            if _has_any(cues, lowered):
                paragraphs[index] = _without_matches(pattern, paragraphs[index])
        if _has_any(name_cues, lowered):
            for remove in (_without_secret_fields, _without_named_values, _without_secret_columns):
                paragraphs[index] = remove(paragraphs[index])
    return "\n\n".join(paragraphs)


def redact_cells(columns: tuple[str, ...], cells: tuple[str, ...], row: str) -> str:
    """The text of a table's row, without the cells that their column shows to be secret."""
    from inforce.text.secret_values import is_secret_cell

    position = 0
    for column, cell in zip(columns, cells, strict=False):
        start = row.find(cell, position)
        if start < 0:
            continue
        is_repeated = position > 0 and cell == cells[0]  # as in admin, admin
        if is_secret_cell(column, cell, is_repeated=is_repeated):
            row = row[:start] + REDACTED + row[start + len(cell) :]
            position = start + len(REDACTED)
        else:
            position = start + len(cell)
    return row


def _has_any(cues: tuple[str, ...], text: str) -> bool:
    return any(map(text.__contains__, cues))


def _without_keys(text: str) -> str:
    """The text without vendors' keys. Only a long word can hold one, and few words are long."""
    long_words = " ".join(word for word in text.split() if len(word) >= secret_shapes.SHORTEST_KEY)
    if prefixes := [prefix for prefix in secret_shapes.KEY_PREFIXES if prefix in long_words]:
        text = _without_prefixed_keys(prefixes, text)
    if long_words and _without_matches(secret_shapes.OTHER_KEY, long_words) != long_words:
        text = _without_matches(secret_shapes.OTHER_KEY, text)
    return text


def _without_matches(pattern: str, text: str) -> str:
    import re

    def replacement(match: re.Match[str]) -> str:
        kept = match.groupdict().get("keep", "")
        return kept + REDACTED + "\n" * match[0].count("\n", len(kept))

    return re.sub(pattern, replacement, text)


def _without_prefixed_keys(prefixes: list[str], text: str) -> str:
    import re

    from inforce.text.secret_values import is_made_of_words

    pattern = rf"(?<![A-Za-z0-9+-])(?:{'|'.join(map(re.escape, prefixes))})(?P<body>{secret_shapes.KEY_BODY})"
    return re.sub(pattern, lambda key: key[0] if is_made_of_words(key["body"]) else REDACTED, text)


def _without_named_values(text: str) -> str:
    from inforce.text.secret_values import named_secrets

    return _without_spans(text, list(named_secrets(text)))


def _without_values_below_labels(text: str) -> str:
    from inforce.text.secret_values import listed_secrets, secrets_below_labels

    text = _without_spans(text, list(listed_secrets(text)))
    return _without_spans(text, list(secrets_below_labels(text)))


def _without_recovery_codes(text: str) -> str:
    from inforce.text.secret_values import recovery_codes

    return _without_spans(text, list(recovery_codes(text)))


def _without_spans(text: str, spans: list[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], REDACTED]
        done = end
    return "".join(parts) + text[done:]


def _without_secret_fields(text: str) -> str:
    """The text without the secrets in lines of CSV, TSV or aligned columns.

    With spaces between fields the lines may be prose, so plain words stay.
    """
    from inforce.text.secret_values import is_secret_column

    lines = text.split("\n")
    for separator in (",", ";", "\t", _GAP):
        columns: tuple[str, ...] = ()
        heading = 0
        for index, line in enumerate(lines):
            if columns and len(fields := _fields(line, separator)) == len(columns):
                is_spaced = separator == _GAP or f"{separator} " in lines[heading]
                named = (
                    "" if is_spaced and cell.isalpha() else name for name, cell in zip(columns, fields, strict=True)
                )
                lines[index] = redact_cells(tuple(named), fields, line)
            elif separator in line.strip():
                fields = _fields(line, separator)
                heading = index
                is_heading = fields[-1] and all(field.count(" ") < 3 for field in fields)
                columns = fields if is_heading and any(map(is_secret_column, fields)) else ()
            else:
                columns = ()
    return "\n".join(lines)


def _fields(line: str, separator: str) -> tuple[str, ...]:
    """The line's fields as they are written, but for the quotes round them."""
    import re

    if separator == _GAP:
        return tuple(re.split(r" {2,}", line.strip()))
    found = re.findall(rf'(?:^|{separator})(?: *"((?:[^"]|"")*+)"|([^{separator}]*))', line.strip(" \r"))
    return tuple(quoted or bare.strip() for quoted, bare in found)


def _without_secret_columns(text: str) -> str:
    import re

    lines = text.split("\n")
    columns: tuple[str, ...] = ()
    for index, line in enumerate(lines):
        if "|" in line:
            inside = line.strip().removeprefix("|").removesuffix("|")
            cells = tuple(cell.strip() for cell in re.split(r"(?<!\\)\|", inside))
            lines[index] = redact_cells(columns, cells, line)
            columns = columns or cells
        elif not line.lstrip().startswith("+"):  # a grid table's border
            columns = ()
    return "\n".join(lines)
