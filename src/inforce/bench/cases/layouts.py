"""A governance case as files: every label is there, in one of the layouts that teams use."""

import random
import textwrap
from collections.abc import Callable
from html import escape

from inforce.bench.cases.phrasing import seeded, slug, written
from inforce.bench.cases.policies import PolicyCard, PolicyCase

Fields = dict[str, str]
_FOLDERS = {
    "policy": ("policies", "governance", "docs"),
    "guidance": ("wiki", "help", "docs"),
    "informal": ("notes", "inbox", "misc"),
}
_PROSE = {
    "id": "Its reference is {}.",
    "type": "This document is a company {}.",
    "effective": "It takes effect on {}.",
    "scope": "It applies to: {}.",
    "supersedes": "It supersedes {}.",
    "superseded by": "It has been superseded by {}.",
}
_SPELLINGS = {
    "id": ("Document ID", "Reference", "ID"),
    "type": ("Type", "Document type", "Authority"),
    "effective": ("Effective", "Effective date", "Effective from", "In force from"),
    "updated": ("Last updated", "Last edited"),
    "date": ("Date",),
    "scope": ("Scope", "Applies to"),
    "supersedes": ("Supersedes", "Replaces"),
    "superseded by": ("Superseded by", "Replaced by"),
}


def as_files(case: PolicyCase) -> dict[str, tuple[PolicyCard, str]]:
    """Path to card and text, in the order of the case. Neither names nor layouts hint at the winner."""
    files: dict[str, tuple[PolicyCard, str]] = {}
    for card in case.cards:
        rng = seeded("layout", card.id, card.text)
        layouts = [_front_matter, _table, _bold, _plain, _restructured, _web_page]
        layout = rng.choice([*layouts, _prose] if card.authority == "policy" else layouts)
        suffix = {_plain: "txt", _restructured: "rst", _web_page: "html"}.get(layout, "md")
        folder = rng.choice(_FOLDERS[card.authority])
        name = f"{slug(rng.choice([card.title, f'{card.id} {card.title}']))}.{suffix}"
        path = f"{folder}/{name}" if f"{folder}/{name}" not in files else f"team-{len(files)}/{folder}/{name}"
        files[path] = card, layout(card, _fields(card, rng), rng)
    return files


def _fields(card: PolicyCard, rng: random.Random) -> Fields:
    dated = {"policy": "effective", "guidance": "updated", "informal": "date"}[card.authority]
    fields = {
        "id": card.id,
        "type": {"informal": "informal note"}.get(card.authority, card.authority),
        dated: written(card.dated, rng) if card.dated else "",
        "scope": card.scope,
        "supersedes": card.supersedes,
        "superseded by": card.superseded_by,
    }
    return {name: value for name, value in fields.items() if value}


def _labelled(fields: Fields, rng: random.Random, line: Callable[[str, str], str]) -> str:
    return "\n".join(line(rng.choice(_SPELLINGS[name]), value) for name, value in fields.items())


def _front_matter(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    header = _labelled(fields, rng, lambda name, value: f'{name.lower().replace(" ", "_")}: "{value}"')
    return f"---\ntitle: {card.title}\n{header}\n---\n\n{card.text}\n"


def _table(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    rows = _labelled(fields, rng, "| {} | {} |".format)
    return f"# {card.title}\n\n| Field | Value |\n|---|---|\n{rows}\n\n## Details\n\n{card.text}\n"


def _bold(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    header = _labelled(fields, rng, rng.choice(["**{}:** {}  ", "- **{}**: {}"]).format)
    return f"# {card.title}\n\n{header}\n\n- " + card.text.replace(". ", ".\n- ") + "\n"


def _plain(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    return f"{card.title.upper()}\n\n{_labelled(fields, rng, '{}: {}'.format)}\n\n{textwrap.fill(card.text, 48)}\n"


def _restructured(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    header = _labelled(fields, rng, ":{}: {}".format)
    return f"{card.title}\n{'=' * len(card.title)}\n\n{header}\n\n{textwrap.fill(card.text, 72)}\n"


def _web_page(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    header = _labelled(fields, rng, "<dt>{}</dt><dd>{}</dd>".format)
    return f"<html><body>\n<h1>{card.title}</h1>\n<dl>\n{header}\n</dl>\n<p>{escape(card.text)}</p>\n</body></html>\n"


def _prose(card: PolicyCard, fields: Fields, rng: random.Random) -> str:
    order = sorted(fields, key=lambda name: name != "type")
    return f"# {card.title}\n\n" + " ".join(_PROSE[name].format(fields[name]) for name in order) + f"\n\n{card.text}\n"
