"""Where a project keeps its decision records, and how it names the next one."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from inforce import files
from inforce.core.errors import InforceError
from inforce.documents.folder_names import is_record_folder, status_by_place
from inforce.text.words import split

_FIRST_FOLDER = "docs/adr"
_USUAL_PLACES = ("*", "doc*/*", "doc*/*/*")
_SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".adoc")
_FOLDER_PAGES = ("README.md", "index.md")
_NAME = re.compile(
    r"(?P<prefix>(?:[A-Za-z]{1,8}[-_]?)?)"
    r"(?:(?P<year>20\d\d)(?P<dash>[-_]?)[01]\d(?P=dash)[0-3]\d(?:(?P<gap>[-_])(?P<serial>\d{3})(?=[-_]))?"
    r"|(?P<number>\d{1,5}))"
    r"(?:(?P<joint>[-_ ]+)(?P<slug>.+))?"
)
_TEMPLATE = re.compile(r"(?i)[\W_]*(?:(?:m?adr|architectur(?:e|al)|decision|record|[\dnxymd])[\W_]*)*template")
_MOST_SLUG_WORDS = 8


@dataclass(frozen=True, slots=True)
class Record:
    file: Path
    name: re.Match[str]  # of the file, or of the folder that holds this record alone

    @property
    def has_own_folder(self) -> bool:
        return self.file.name in _FOLDER_PAGES

    @property
    def number(self) -> int:
        return int(self.name["number"] or self.name["serial"] or 0)


@dataclass(frozen=True, slots=True)
class Series:
    folder: Path
    records: list[Record]  # oldest first
    template: Path | None

    @property
    def next_number(self) -> int:
        """One more than the highest, counting records that were moved to a subfolder such as an archive."""
        prefix = self.records[-1].name["prefix"] if self.records else ""
        moved = [
            record
            for child in self.folder.glob("*/")
            if not _NAME.fullmatch(child.name)
            for record in _records_in(child)
        ]
        numbered = [record.number for record in (*self.records, *moved) if record.name["prefix"] == prefix]
        return max(numbered, default=0) + 1

    def next_file(self, title: str, day: date) -> Path:
        words = split(title.lower())[:_MOST_SLUG_WORDS]
        if not self.records:
            suffix = self.template.suffix if self.template else ".md"
            return self.folder / f"{'-'.join([f'{self.next_number:04}', *words])}{suffix}"
        last = self.records[-1]
        name = last.name
        if name["year"]:
            key = day.isoformat().replace("-", name["dash"])
            key += name["gap"] + str(self.next_number).zfill(len(name["serial"])) if name["serial"] else ""
        else:
            key = str(self.next_number).zfill(len(name["number"]))
        stem = name["prefix"] + key
        if name["slug"] and words:
            stem += name["joint"] + ("_" if "_" in name["slug"] and "-" not in name["slug"] else "-").join(words)
        return self.folder / stem / last.file.name if last.has_own_folder else self.folder / (stem + last.file.suffix)


def find_series(root: Path, sources: Iterable[str], replaced: Collection[str | None]) -> Series:
    """The folder that `.adr-dir` names, else that of a ``replaced`` record, else the fullest, else a new one."""
    folders = [
        folder for pattern in _USUAL_PLACES for folder in root.glob(f"{pattern}/") if is_record_folder(folder.name)
    ]
    for path in map(Path, sources):
        if any(map(is_record_folder, path.parts[:-1])) or re.match(r"(?i)adr[-_]?\d", path.name):
            folders.append(root / (path.parent.parent if path.name in _FOLDER_PAGES else path.parent))
    folders = [folder.parent if status_by_place(f"{folder.name}/") else folder for folder in folders]  # not an archive
    if named := _named_folder(root):
        folders = [named]
    inside = [folder for folder in sorted(set(folders)) if folder.resolve().is_relative_to(root)]
    if named and not inside:
        raise InforceError(".adr-dir names a folder outside this workspace; correct it.")
    found = [Series(folder, _records_in(folder), _template_of(folder)) for folder in inside]
    first = Series(root / _FIRST_FOLDER, [], None)
    replaced_files = {root / path for path in replaced if path}

    def fit(series: Series) -> tuple[bool, int, bool]:
        return (
            any(record.file in replaced_files for record in series.records),
            len(series.records),
            bool(series.template),
        )

    return max(found, key=fit, default=first)


def _named_folder(root: Path) -> Path | None:
    file = root / ".adr-dir"
    return root / files.read(str(file)).strip() if file.is_file() else None


def _records_in(folder: Path) -> list[Record]:
    """Those that are named in the commonest way, oldest first."""
    named = [(file, file.stem) for file in folder.glob("*") if file.suffix in _SUFFIXES and file.is_file()]
    named += [(file, file.parent.name) for page in _FOLDER_PAGES for file in folder.glob(f"*/{page}")]
    matched = ((file, _NAME.fullmatch(stem)) for file, stem in named if not _TEMPLATE.fullmatch(stem))
    records = [Record(file, name) for file, name in matched if name]

    def form(record: Record) -> tuple[str, bool, bool]:
        return record.name["prefix"], bool(record.name["year"]), bool(record.name["serial"])

    usual = [each for each, _ in Counter(map(form, records)).most_common(1)]
    return sorted((record for record in records if form(record) in usual), key=lambda r: (r.number, r.name[0]))


def _template_of(folder: Path) -> Path | None:
    near = [
        *folder.glob("*"),
        *folder.glob("templates/*"),
        *(folder.parent.glob("*") if is_record_folder(folder.parent.name) else ()),
    ]
    return next((file for file in near if file.suffix in _SUFFIXES and _TEMPLATE.fullmatch(file.stem)), None)
