"""A table row says what its header says: under "Old name | New name", two bare cells are a rename."""

import re

_OLD_COLUMN = re.compile(
    r"(?:old|former|previous|current|deprecated|retired|legacy|original)(?: \w+)? (?:name|term|label|title|wording)s?"
    r"|formerly|previously|(?:do not|don't) say|renamed from"
)
_NEW_COLUMN = re.compile(
    r"(?:new|preferred|approved|canonical|official|replacement)(?: \w+)? (?:name|term|label|title|wording)s?"
    r"|say(?: instead)?|renamed to|now called"
)
_BEFORE = frozenset(
    {"old", "was", "before", "from", "deprecated", "retired", "instead of", "avoid", "don't use", "not"}
)
_AFTER = frozenset({"new", "now", "after", "to", "use", "use instead", "replacement", "preferred", "name", "term"})


def as_labelled_cells(row: str, header: str) -> str:
    """The row as a sentence that the cues can read, or unchanged if its columns are not old and new names."""
    if "|" not in row or "|" not in header:
        return row
    cells, titles = _cells(row), [title.lower().replace("’", "'") for title in _cells(header)]
    old = next((i for i, title in enumerate(titles) if _OLD_COLUMN.fullmatch(title) or title in _BEFORE), None)
    new = next((i for i, title in enumerate(titles) if _NEW_COLUMN.fullmatch(title) or title in _AFTER), None)
    if old is None or new is None or len(cells) != len(titles) or not cells[old] or not cells[new]:
        return row
    rest = ", ".join(cell for index, cell in enumerate(cells) if index not in (old, new))
    if titles[old] in _BEFORE and titles[new] in _AFTER:
        link = "instead of" if titles[old] in ("avoid", "instead of", "from") else ", previously"
        return f'use "{cells[new]}" {link} "{cells[old]}" - {rest}'
    return f'rename "{cells[old]}" to "{cells[new]}" - {rest}'


def _cells(row: str) -> list[str]:
    return [cell.strip(' *`"“”') for cell in row.strip().strip("|").split("|")]
