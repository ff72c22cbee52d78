"""The skeleton of a record or a template in Markdown, reStructuredText or AsciiDoc: its fields and its headings."""

import re
from dataclasses import dataclass

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---[ \t]*\n", re.DOTALL)
_NOT_TEXT = re.compile(r"<!--.*?-->|^```.*?^```", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(
    r"^(?:(?P<mark>#{1,6}|={1,6}) +(?P<marked>\S.*)"
    r"|(?P<over>[=#*-]{3,}\n)?(?P<underlined>\w.*)\n(?P<under>[=#*~^-])(?P=under){2,} *)$",
    re.MULTILINE,
)
_FIELD = re.compile(
    r"(?P<label>(?:[-*] )?[*_:]{0,2}(?P<name>[A-Za-z][\w ()-]{0,24}?)[*_]{0,2}:[*_]{0,2})(?: +(?P<value>.*))?"
)
_FOLDED_VALUE = re.compile(r": [|>]-?\n +")  # in YAML, a value on the line below its name
_SURE_SECTION = re.compile(r"(?i)\W*(?:status|context|decision)\b")


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    mark: str  # such as "##", or the character that underlines it
    is_underlined: bool = False
    is_overlined: bool = False

    def written(self, text: str | None = None) -> str:
        """The heading's lines, or those of another heading of its rank."""
        text = text or self.text
        if not self.is_underlined:
            return f"{self.mark} {text}"
        rule = self.mark * max(len(text), 3)
        return "\n".join([rule, text, rule] if self.is_overlined else [text, rule])


@dataclass(frozen=True, slots=True)
class HeaderField:
    name: str  # in lower case
    label: str  # as written, up to the value
    value: str

    def written(self, value: str) -> str:
        """Its line with another value. Bold type that the label opens is closed after the value."""
        return f"{self.label} {value}{'**' * (self.label.count('**') % 2)}"


@dataclass(frozen=True, slots=True)
class Layout:
    front_matter: list[HeaderField]
    title: Heading | None
    fields: list[HeaderField]  # between the title and the first section
    sections: list[Heading]  # of the highest rank


def layout_of(text: str) -> Layout:
    text = "".join(f"{line.rstrip()}\n" for line in text.lstrip("\ufeff").splitlines())
    front = _FRONT_MATTER.match(text)
    front_matter = _fields_in(_FOLDED_VALUE.sub(": ", front[1])) if front else []
    body = _NOT_TEXT.sub("", text[front.end() :] if front else text)
    found = list(_HEADING.finditer(body))
    headings = list(map(_heading, found))
    titled_above = any(field.name == "title" for field in front_matter)
    has_title = bool(headings) and (not titled_above or headings[0].mark in ("#", "="))
    below_title = headings[has_title:]
    # A template may explain itself under headings of its own before its sections begin.
    rank = next((each for each in below_title if _SURE_SECTION.match(each.text)), next(iter(below_title), None))
    head = body[: found[has_title].start()] if below_title else body
    return Layout(
        front_matter,
        headings[0] if has_title else None,
        _fields_in(head),
        [heading for heading in below_title if rank and heading.mark == rank.mark],
    )


def _heading(match: re.Match[str]) -> Heading:
    if match["mark"]:
        return Heading(match["marked"].strip(), match["mark"])
    return Heading(match["underlined"].strip(), match["under"], is_underlined=True, is_overlined=bool(match["over"]))


def _fields_in(text: str) -> list[HeaderField]:
    matches = filter(None, map(_FIELD.fullmatch, text.split("\n")))
    return [HeaderField(match["name"].lower(), match["label"], (match["value"] or "").strip()) for match in matches]
