"""YAML or TOML front matter, as fields."""

import re
from collections.abc import Iterator
from itertools import takewhile

from inforce.documents import limits
from inforce.documents.blocks import Field, Outline

_FRONT_MATTER = re.compile(
    r"""\A (?P<above> \s*+ (?: (?:\#[^\n]*+ | <!--[^>]*+>) \s*+ )? )     # a title or a licence line may come first
    (?P<fence>---|\+\+\+) -*+ [ \t]*+ \n
    (?P<body> (?:[ \t]*+(?:\#[^\n]*+)?\n)*+ [ \t]*+ ["']?\w[\w \t/-]{0,60}+["']? [:=] .*? \n )
    [ \t]{0,8} (?:(?P=fence)-*+|\.\.\.) [ \t]*+ $""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_ENTRY = re.compile(r"""[ \t]*+["']?(?P<name>\w[\w /-]{0,60}+)["']?[ \t]*+[:=](?P<value>.*)""")
_NESTS = ("metadata", "meta", "params", "extra", "adr", "document", "policy")


def take(text: str) -> tuple[str, Outline]:
    """The text with its front matter blanked out, and an outline that holds the fields."""
    outline = Outline([])
    match = _FRONT_MATTER.match(text)
    if not match or _is_prose(match["body"]):
        return text, outline
    limits.check_count(len(match["body"]), limits.LARGEST_FRONT_MATTER, "characters of front matter")
    lines = list(enumerate(match["body"].split("\n"), text.count("\n", 0, match.start("body")) + 1))
    entries = [(number, entry) for number, line in lines if (entry := _ENTRY.match(line))]
    line_of = {entry["name"].strip(): number for number, entry in reversed(entries)}
    if parsed := _parse(match["body"], match["fence"]):
        outline.fields = [Field(name, value, line_of.get(name, 1)) for name, value in _flatten(parsed)]
    else:
        # Cursor's `globs: *.py` and titles with a colon are not YAML, yet their meaning is plain.
        outline.fields = list(_loose_fields(lines))
    blank = "\n" * text.count("\n", match.start("fence"), match.end())
    return match["above"] + blank + text[match.end() :], outline


def _loose_fields(lines: list[tuple[int, str]]) -> Iterator[Field]:
    for position, (number, line) in enumerate(lines):
        if entry := _ENTRY.match(line):
            below = (lines[at][1].strip() for at in range(position + 1, len(lines)))
            items = takewhile(lambda text: text.startswith("- "), below)
            value = entry["value"].strip() or ", ".join(item[2:] for item in items)
            yield Field(entry["name"].strip(), value.strip(" \t\"'[]"), number)


def _is_prose(body: str) -> bool:
    """Whether it is text between two horizontal rules, which can begin like a field."""
    return any(
        line[:1].isalpha() and line.endswith(".") and (not _ENTRY.match(line) or line.startswith("Note"))
        for line in body.split("\n")
    )


def _parse(body: str, fence: str) -> dict[str, object] | None:
    limits.check_depth(_bracket_depth(body), limits.DEEPEST_MARKUP)
    if fence == "+++":
        import tomllib

        try:
            return tomllib.loads(body)
        except (ValueError, RecursionError):
            return None
    import yaml

    # The base loader leaves every value a string, so `id: 0012` and `scope: NO` stay as written.
    try:
        parsed = yaml.load(body, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None


def _bracket_depth(body: str) -> int:
    depth = deepest = 0
    for bracket in re.findall(r"[\[\]{}]", body):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return max([deepest, *(len(run) // 2 for run in re.findall(r"(?:[-?] )+", body))])


def _flatten(parsed: dict[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in parsed.items():
        if isinstance(value, dict) and name.lower() in _NESTS:
            yield from ((inner, _written(its_value)) for inner, its_value in value.items())
        else:
            yield name, _written(value)


def _written(value: object) -> str:
    """The value as text. It looks one level down only: aliases can make a few lines unfold without end."""
    if isinstance(value, dict) and not any(value.values()):
        value = list(value)  # a template's braces, left around `{proposed}`
    elif isinstance(value, dict):
        value = list(value.values())
    items = value if isinstance(value, list) else [value]
    return ", ".join(str(item)[:1000].strip() for item in items[:100] if not isinstance(item, (list, dict)))
