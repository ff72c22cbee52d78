"""Find the file that a reference means. A reference that fits several files equally well means none."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from urllib.parse import unquote

from inforce.core.documents import Header
from inforce.documents.field_names import RECORD
from inforce.documents.headers.references import CODE, FILE_SUFFIX, VERSION
from inforce.text.dates import find_dates, without_dates
from inforce.text.words import phrase, split

_LINK = re.compile(r"\[(?P<words>.*)\]\((?P<target>[^()]*)\)")
_SUFFIX = re.compile(rf"(?:/(?:readme|_?index))?(?:{FILE_SUFFIX}(?:\.erb)?)?/?$")
_LEADING_NUMBER = re.compile(rf"\W*((?i:{CODE})|\d{{1,5}}(?![-.]\d\d[-.]\d))(?![^\W_])")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_EDITION = re.compile(
    r"\b(?:(?:19|20)\d\d|old|new|draft|final|current|archived|superseded|deprecated|previous|revised|copy)\b"
)
_FILLER = re.compile(
    r"^(?:(?:the|our|all|any|of|previous|earlier|prior|former|existing|versions?|editions?|dated)(?: |$))+"
)
_EARLIER_VERSIONS = re.compile(r"(?:this )?(?:policy|document|standard|one|it)?")
_AN_EDITION = re.compile(r"(?i)version|edition|revision|previous|earlier|prior|\bv\d|\b(?:19|20)\d\d policy")
_REMEMBERED = 32_768
_GENERIC_SERIES = ("", "decision", "record", "proposal", "decision record")


class Directory:
    def __init__(self, headers: Mapping[str, Header]) -> None:
        self._headers = headers

    def resolve(self, reference: str, origin: str) -> list[str]:
        """One file, or several when the reference is to every earlier version of a document."""
        link = _LINK.fullmatch(reference)
        if not link:
            return self._by_words(reference, origin)
        target = unquote(link["target"]).partition("#")[0].partition("?")[0]
        if found := self._by_path(target, origin):
            return found
        if "://" in target and not re.search(rf"{FILE_SUFFIX}$|/\w{{3,4}}-\d+/?$", target):
            # An issue or a pull request has a number too, but is no record.
            return self._by_words(link["words"], origin) if re.match(CODE, link["words"]) else []
        name = _page(target).rpartition("/")[2]
        # A record that has been renumbered keeps the rest of its name.
        renumbered = [path for path in self._by_slug.get(_slug(name), ()) if path != origin and "-" in _slug(name)]
        if len(renumbered) == 1 and _series_folder(renumbered[0]) == _series_folder(origin):
            return renumbered
        return self._by_words(link["words"], origin) or (
            [] if "://" in target else self._by_words(name.upper(), origin)
        )

    def other_versions(self, path: str) -> set[str]:
        return {other for name in self._names_of(path) for other in self._by_name[name]} - {path}

    def shared_numbers(self) -> Iterator[tuple[str, list[str]]]:
        """Each number that starts the names of several files in one folder, translations and other formats aside."""
        files: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
        for path in sorted(self._headers):
            series, number = _number_key(_file_number(path))
            if number.strip("0") and not find_dates(path.rpartition("/")[2][:10].replace("_", "-")):
                name = _page(path).rpartition("/")[2].partition(".")[0]
                files[_series_folder(path), series, number].setdefault(name, path)
        return ((number, list(paths.values())) for (_, _, number), paths in files.items() if len(paths) > 1)

    def _by_path(self, target: str, origin: str) -> list[str]:
        if not target:
            return []
        beside = _page(posixpath.normpath(posixpath.join(posixpath.dirname(origin), target)))
        tail = "/" + _page(target).lstrip("./")
        named = [path for path in self._by_page.get(tail.rpartition("/")[2], ()) if path != origin]
        exact = [path for path in named if _page(path) == beside]
        ending = [path for path in named if f"/{_page(path)}".endswith(tail) or tail.endswith(f"/{_page(path)}")]
        fitting = exact or ending or ([] if "://" in target else named)
        return _nearest([path for path in fitting if path.endswith(target[-4:])] or fitting, origin)

    def _by_words(self, words: str, origin: str) -> list[str]:
        number = _LEADING_NUMBER.match(words)
        dates_a_title = number and _YEAR.fullmatch(number[1]) and number[1] != words
        by_number = self._by_number(number[1], origin) if number and not dates_a_title else []
        return by_number or self._by_path(words, origin) or self._by_title(words, origin)

    def _by_number(self, written: str, origin: str) -> list[str]:
        series, number = _number_key(written)
        own_folder, folders = _series_folder(origin), self._numbered.get(number, {})

        def fitting(numbered: Iterable[tuple[str, str]]) -> list[str]:
            return [path for each, path in numbered if path != origin and _same_series(series, each, path)]

        found = fitting(folders.get(own_folder, ()))
        found = found or fitting(
            entry for folder in folders if _are_kin(own_folder, folder) for entry in folders[folder]
        )
        # Each package may number its own records, so "ADR 3" never reaches into another package, as "HR-3" may.
        if not found and series not in (*_GENERIC_SERIES, "adr", "rfc", "madr"):
            found = [
                path for entries in folders.values() for each, path in entries if each == series and path != origin
            ]
        by_file_name = [path for path in found if _number_key(_file_number(path))[1] == number]
        return _nearest(by_file_name or found, origin)

    def _by_title(self, written: str, origin: str) -> list[str]:
        words = _FILLER.sub("", _family(written)).split()
        if _EARLIER_VERSIONS.fullmatch(" ".join(words)):
            candidates = self.other_versions(origin) if _AN_EDITION.search(written) else set()
        else:
            openings = (
                " ".join(words[:length]) for length in range(len(words), 0, -1) if length > 1 or len(words) == 1
            )
            found = (
                set(index.get(opening, ())) - {origin}
                for opening in openings
                for index in (self._by_name, self._by_ending)
            )
            candidates = next(filter(None, found), set())
        version, year = VERSION.search(written), _YEAR.search(written)
        if version:
            candidates = _narrowed(
                candidates, {path: self._version_of(path) for path in candidates}, {_version(version[1])}
            )
        if year:
            candidates = _narrowed(candidates, {path: self._years_of(path) for path in candidates}, {year[0]})
        families = {_family(self._headers[path].title) for path in candidates}
        return sorted(candidates) if len(families) == 1 else _nearest(candidates, origin)

    def _version_of(self, path: str) -> set[str]:
        named = VERSION.search(phrase(path.rpartition("/")[2]))
        written = self._headers[path].version or (named[1] if named else "")
        return {_version(written)} if written else set()

    def _years_of(self, path: str) -> set[str]:
        header = self._headers[path]
        return set(_YEAR.findall(phrase(f"{path} {header.title} {header.version} {header.effective} {header.dated}")))

    def _names_of(self, path: str) -> set[str]:
        names = (_family(self._headers[path].title), _family(_page(path).rpartition("/")[2]))
        return {name for name in names if not re.fullmatch(rf"|readme|index|{RECORD}(?: \d+)?", name)}

    @cached_property
    def _by_slug(self) -> dict[str, list[str]]:
        return _index((_slug(_page(path).rpartition("/")[2]), path) for path in self._headers)

    @cached_property
    def _by_page(self) -> dict[str, list[str]]:
        return _index((_page(path).rpartition("/")[2], path) for path in self._headers)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _index((name, path) for path in self._headers for name in self._names_of(path))

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        """The files by their names less the first words, since a reference leaves out the name of the company."""
        endings = ((name.split(" ", skipped)[-1], paths) for name, paths in self._by_name.items() for skipped in (1, 2))
        return _index((ending, path) for ending, paths in endings if " " in ending for path in paths)

    @cached_property
    def _numbered(self) -> dict[str, dict[str, list[tuple[str, str]]]]:
        """For each number and folder, the series and path of each file that bears it."""
        numbered: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
        for path, header in self._headers.items():
            for series, number in {_number_key(written) for written in (header.number, _file_number(path)) if written}:
                numbered[number][_series_folder(path)].append((series, path))
        return numbered


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for key, path in pairs:
        index[key].append(path)
    return index


@lru_cache(maxsize=_REMEMBERED)
def _page(path: str) -> str:
    return _SUFFIX.sub("", path.lower(), count=1)


def _file_number(path: str) -> str:
    number = _LEADING_NUMBER.match(_page(path).rpartition("/")[2])
    return number[1] if number else ""


def _number_key(written: str) -> tuple[str, str]:
    """The series and the number: ("adr", "7") for both `ADR-0007` and `adr 7`."""
    parts = [part for word in split(written.lower()[:60]) for part in re.split(r"(\d+)", word) if part]
    first = next((index for index, part in enumerate(parts) if part.isdigit()), len(parts))
    series = " ".join(part for part in parts[:first] if part != "no")
    return series.replace("adrs", "adr"), ".".join(part.lstrip("0") or "0" for part in parts[first:]) or series


def _same_series(asked: str, found: str, path: str) -> bool:
    if asked == found or asked in _GENERIC_SERIES:
        return True
    return not found and (asked == "adr" or asked in path.lower())


def _series_folder(path: str) -> str:
    return posixpath.dirname(_page(path))


def _are_kin(one: str, other: str) -> bool:
    """Whether two folders may share one numbering, as `adr/accepted` and `adr/archive` do."""
    shared = posixpath.commonpath([one, other])
    below = [folder[len(shared) :].strip("/") for folder in (one, other)]
    if any("/" in rest for rest in below):
        return False
    one_holds_the_other = not all(below)
    return one_holds_the_other or bool(re.search(r"adr|decision|rfc|proposal|polic", shared))


def _nearest(paths: Iterable[str], origin: str) -> list[str]:
    closeness = {path: len(posixpath.commonpath([path, origin])) for path in paths}
    closest = max(closeness.values(), default=0)
    best = [path for path, shared in closeness.items() if shared == closest]
    return best if len(best) == 1 else []


@lru_cache(maxsize=_REMEMBERED)
def _family(name: str) -> str:
    """A title or a file name without what tells its versions apart."""
    name = without_dates(name)
    name = re.sub(rf"^\W*(?:{CODE}|\d{{1,5}})(?![^\W_])|[(\[](?:{CODE})[)\]]", "", name)
    return " ".join(_EDITION.sub("", phrase(VERSION.sub("", name.replace("_", " ").replace("&", "and")))).split())


def _version(written: str) -> str:
    return re.sub(r"^\D+|(?:\.0+)+$", "", written)


def _narrowed(candidates: set[str], stated: Mapping[str, set[str]], wanted: set[str]) -> set[str]:
    """Those that state what is wanted, or else those that state nothing."""
    return {path for path in candidates if stated[path] & wanted} or {path for path in candidates if not stated[path]}


def _slug(name: str) -> str:
    return re.sub(r"^(?:adr)?[-_\d]+", "", name)
