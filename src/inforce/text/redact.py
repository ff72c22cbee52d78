"""Remove secrets from text before it is stored.

The hook runs this on every prompt, so a pattern is compiled only when the text holds one of its cues.
"""

from inforce.text import secret_shapes

REDACTED = "[redacted]"

_NAME_CUES = (
    *("pass", "pw", "psk", "secret", "token", "key", "credential", "_auth", '"auth"'),
    *("kennwort", "contrase", "senha", "hasło", "haslo", "wachtwoord", "senord"),
    *("пароль", "密码", "パスワード", "비밀번호"),
)


def redact(text: str) -> str:
    """The text with `[redacted]` for each secret. Line breaks are kept, so that line numbers still hold."""
    lowered = text.lower()
    if "private key" in lowered:
        text = _without_matches(secret_shapes.PRIVATE_KEY, text)
    shapes = [(cues, pattern) for cues, pattern in secret_shapes.SHAPES if _has_any(cues, lowered)]
    name_cues = tuple(cue for cue in _NAME_CUES if cue in lowered)
    paragraphs = _without_keys(text).split("\n\n")
    for index, paragraph in enumerate(paragraphs if shapes or name_cues else ()):
        lowered = paragraph.lower()
        for cues, pattern in shapes:
            if _has_any(cues, lowered):
                paragraphs[index] = _without_matches(pattern, paragraphs[index])
        if _has_any(name_cues, lowered):
            paragraphs[index] = _without_secret_columns(_without_named_values(paragraphs[index]))
    return "\n\n".join(paragraphs)


def redact_cells(columns: tuple[str, ...], cells: tuple[str, ...], row: str) -> str:
    """The text of a table's row, without the cells that their column shows to be secret."""
    from inforce.text.secret_values import is_secret_cell

    position = 0
    for column, cell in zip(columns, cells, strict=False):
        start = row.find(cell, position)
        if start >= 0 and is_secret_cell(column, cell):
            row, position = row[:start] + REDACTED + row[start + len(cell) :], start + len(REDACTED)
        elif start >= 0:
            position = start + len(cell)
    return row


def _has_any(cues: tuple[str, ...], text: str) -> bool:
    return any(map(text.__contains__, cues))


def _without_keys(text: str) -> str:
    """Only a long word can hold one, and few words are long."""
    long_words = " ".join(word for word in text.split() if len(word) >= secret_shapes.SHORTEST_KEY)
    if prefixes := [prefix for prefix in secret_shapes.KEY_PREFIXES if prefix in long_words]:
        text = _without_prefixed_keys(prefixes, text)
    if long_words and _without_matches(secret_shapes.OTHER_KEY, long_words) != long_words:
        text = _without_matches(secret_shapes.OTHER_KEY, text)
    return text


def _without_matches(pattern: str, text: str) -> str:
    import re

    return re.sub(pattern, lambda m: m.groupdict().get("keep", "") + REDACTED + "\n" * m[0].count("\n"), text)


def _without_prefixed_keys(prefixes: list[str], text: str) -> str:
    import re

    from inforce.text.secret_values import is_made_of_words

    pattern = rf"(?<![A-Za-z0-9+-])(?:{'|'.join(map(re.escape, prefixes))})(?P<body>{secret_shapes.KEY_BODY})"
    return re.sub(pattern, lambda key: key[0] if is_made_of_words(key["body"]) else REDACTED, text)


def _without_named_values(text: str) -> str:
    from inforce.text.secret_values import named_secrets

    parts, done = [], 0
    for start, end in named_secrets(text):
        parts += [text[done:start], REDACTED]
        done = end
    return "".join(parts) + text[done:]


def _without_secret_columns(text: str) -> str:
    lines = text.split("\n")
    columns: tuple[str, ...] = ()
    for index, line in enumerate(lines):
        if "|" in line:
            cells = tuple(cell.strip() for cell in line.strip().strip("|").split("|"))
            lines[index] = redact_cells(columns, cells, line)
            columns = columns or cells
        elif not line.lstrip().startswith("+"):  # a grid table's border
            columns = ()
    return "\n".join(lines)
