"""Fill a project's layout with one decision."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from inforce.register.adr.layout import HeaderField, Heading, Layout, layout_of
from inforce.text.words import split

_PLAIN = layout_of("# 1. Title\n\nDate: today\n\n## Status\n\n## Context\n\n## Decision\n\n## Consequences\n")
_NUMBERED_TITLE = re.compile(
    r"(?P<before>\W?[A-Za-z]{0,10}\W{0,3})(?P<digits>\d{1,5})(?P<after>[^\w\s]?\s+(?:[-–—:] )?)"
)
_PEOPLE = re.compile(r"deciders?|decision[- ]makers?|authors?(?:\(s\))?|decided by|approved by")
_NUMBER = re.compile(r"number|nav_order|sidebar_position|weight")
# What each section is for. The first heading that fits takes the text, and the last column names one that is missing.
_PARTS = (
    ("status", re.compile(r"status"), None),
    ("date", re.compile(r"date"), None),
    ("changelog", re.compile(r"change ?log"), None),
    ("context", re.compile(r"(?:context|background|motivation|problem)\b.*"), "Context"),
    ("alternatives", re.compile(r"(?:\w+ )?(?:alternatives?|options)\b.*"), "Alternatives considered"),
    ("decision", re.compile(r"(?:the )?decisions?(?: outcome)?|outcome|resolution"), "Decision"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Content:
    number: int
    title: str
    day: date
    decider: str
    decision: str
    context: list[str]
    alternatives: list[str]
    relations: list[str]  # sentences such as "Supersedes ADR 4."
    scope: str


def record_text(content: Content, records: Sequence[Layout], template: Layout | None) -> str:
    """The new record. The template gives its sections, and the latest records, oldest first, its title's form."""
    model = template or (records[-1] if records else _PLAIN)
    example = records[-1] if records else model
    title = _numbered(content, example if records else _PLAIN)
    front_matter = _filled(example.front_matter or model.front_matter, content, title, records, quoted=True)
    fields = _filled(model.fields, content, title, records, quoted=False)
    headings = model.sections if template else _shared_sections(model, records)
    present = {*front_matter, *fields, *(_part_of(heading) for heading in headings)}
    bullet = next((line[:2] for line in fields.values() if line[:2] in ("- ", "* ")), "")
    needed = {"Status": "Accepted", "Date": content.day.isoformat(), "Scope": content.scope}
    if any(_words(heading) == "decision outcome" for heading in headings):  # MADR's date is only the last update
        needed["Effective"] = content.day.isoformat()
    lines = [*fields.values()]
    lines += [f"{bullet}{name}: {value}" for name, value in needed.items() if value and name.lower() not in present]
    title_heading = example.title or model.title
    blocks = [
        "\n".join(["---", *front_matter.values(), "---"]) if front_matter else "",
        title_heading.written(title) if title_heading else "",
        ("\n" if bullet else "\n\n").join(lines),
        *([] if "status" in map(_part_of, headings) else content.relations),
        *_sections(headings, content, (model.sections or _PLAIN.sections)[0]),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _numbered(content: Content, example: Layout) -> str:
    """The title, with its number if the example's title has one."""
    stated = [field.value.strip("'\"") for field in example.front_matter if field.name == "title"]
    form = _NUMBERED_TITLE.match(example.title.text if example.title else "".join(stated))
    if form is None:
        return content.title
    return f"{form['before']}{str(content.number).zfill(len(form['digits']))}{form['after']}{content.title}"


def _filled(
    fields: Sequence[HeaderField], content: Content, title: str, records: Sequence[Layout], *, quoted: bool
) -> dict[str, str]:
    """The line of each field that inforce can fill in, or that every record has word for word, by the field's name."""
    lines = {}
    for field in fields:
        if field.name == "status":
            value = "accepted" if field.value.strip("'\"{[").islower() else "Accepted"
        elif field.name == "date":
            value = content.day.isoformat()
        elif field.name == "title" or _PEOPLE.fullmatch(field.name):
            value = title if field.name == "title" else content.decider
            value = json.dumps(value, ensure_ascii=False) if quoted else value
            value = f"[{value}]" if quoted and field.value.startswith("[") else value
        elif _NUMBER.fullmatch(field.name) or (field.name == "slug" and field.value.isdecimal()):
            value = str(content.number)
        else:
            is_constant = len(records) > 1 and all(field in (*each.front_matter, *each.fields) for each in records)
            if is_constant and field.value and "supersede" not in field.name:
                lines[field.name] = f"{field.label} {field.value}"
            continue
        lines[field.name] = field.written(value)
    return lines


def _shared_sections(model: Layout, records: Sequence[Layout]) -> list[Heading]:
    """A record's sections, without those that only its own subject called for."""

    def is_usual(heading: Heading) -> bool:
        uses = sum(heading in record.sections for record in records)
        return uses > max(1, len(records) / 2) or _words(heading) == "consequences"

    return [heading for heading in model.sections if _part_of(heading) or is_usual(heading)]


def _sections(headings: Sequence[Heading], content: Content, style: Heading) -> list[str]:
    texts = {
        "status": ["Accepted", *content.relations],
        "date": [content.day.isoformat()],
        "changelog": [f"- {content.day}: Accepted"],
        "context": content.context,
        "alternatives": ["\n".join(f"- {each}" for each in content.alternatives)] if content.alternatives else [],
        "decision": [content.decision],
    }
    sections = [(_part_of(heading), heading.written()) for heading in headings]
    for part, _, name in _PARTS:
        parts = [each for each, _ in sections]
        if name and texts[part] and part not in parts:
            before_decision = parts.index("decision") if "decision" in parts else len(sections)
            after_context = parts.index("context") + 1 if part == "alternatives" and "context" in parts else 0
            sections.insert(max(before_decision, after_context), (part, style.written(name)))
    return [block for part, heading in sections for block in (heading, *texts.pop(part, ()))]


def _part_of(heading: Heading) -> str:
    return next((part for part, pattern, _ in _PARTS if pattern.fullmatch(_words(heading))), "")


def _words(heading: Heading) -> str:
    return " ".join(filter(str.isalpha, split(heading.text.lower())))
