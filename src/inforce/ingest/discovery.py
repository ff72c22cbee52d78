"""Where a project keeps its rules, for an ingest that names no paths."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from inforce.core.errors import UnreadableError
from inforce.decoding import decode
from inforce.documents.folder_names import holds_no_rules, is_instruction_file, is_usual_folder
from inforce.documents.suffixes import format_of
from inforce.documents.walk import Tree, is_document, read_bytes
from inforce.text.words import phrase, split

USUAL = ""  # among the remembered places: look for the usual ones again
_OTHER_PEOPLES = {"vendor", "third_party", "third-party", "testdata", "fixtures"}
_TESTS = {"test", "tests"}
_MARKUP = ("markdown", "rst", "asciidoc")
_USUAL_AT_ANY_DEPTH = re.compile(
    r"contributing|architecture|design|decisions|conventions|governance|(?:\w+ )?(?:style ?guide|guidelines|standards)"
    r"|develop(?:ment|ing)|hacking|testing|releasing"
)
_USUAL_AT_THE_TOP = re.compile(r"readme|security")
_UNWANTED_AT_THE_TOP = re.compile(r"code of conduct|todo|roadmap|adopters|readme(?: [a-z]{2}){1,2}")
_FILE_NAME = r"[^\s`'\"<>()\[\]#]{1,300}\.[A-Za-z]{2,8}"
_IMPORT = re.compile(rf"(?<![\w`])@({_FILE_NAME})")
_LINK = re.compile(rf"(?:\]\(<?(?:mdc:)?|\]: +|`)({_FILE_NAME})(?=[#)>`\s]|$)")


def files_in(root: Path, places: Iterable[str]) -> list[str]:
    """The paths of the documents in these places, and of those that their instruction files refer to."""
    tree = Tree(root)
    paths = [path for place in places for path in (usual_places(tree) if place == USUAL else [root / place])]
    files = list(tree.find(path for path in paths if path.exists()))
    return [file.relative_to(tree.root).as_posix() for file in dict.fromkeys([*files, *referenced_files(tree, files)])]


def usual_places(tree: Tree) -> list[Path]:
    """Folders of records, docs and policies at any depth, agent instruction files, and the documents at the top."""
    places: dict[Path, None] = {}
    for file in tree.find([tree.root]):
        parts = file.relative_to(tree.root).parts
        if not format_of(file.name) or _OTHER_PEOPLES.intersection(parts):
            continue
        depth = next((depth for depth, part in enumerate(parts[:-1], 1) if is_usual_folder(part)), 0)
        if _is_in_a_test_project(parts[:depth]):
            continue
        if depth:
            places[tree.root.joinpath(*parts[:depth])] = None
        elif is_instruction_file("/".join(parts)) or _is_usual_file(parts):
            places[file] = None
    return list(places)


def referenced_files(tree: Tree, files: Iterable[Path]) -> list[Path]:
    """The documents that the instruction files among these import or link to. An import's own are followed too."""
    pending = [file for file in files if is_instruction_file(file.relative_to(tree.root).as_posix())]
    followed, found = set(pending), []
    while pending:
        file = pending.pop()
        try:
            text = decode(read_bytes(file))[0]
        except UnreadableError:
            continue  # reading it will name the cause
        imported = set(_resolved(tree, file, _IMPORT.findall(text))) - followed
        found += [*imported, *_resolved(tree, file, _LINK.findall(text))]
        followed |= imported
        pending += imported
    return sorted(set(found))


def _is_in_a_test_project(folder: tuple[str, ...]) -> bool:
    """Whether the folder belongs to a sample project that tests run on, as ``tests/sample/docs`` does."""
    return any(_TESTS.intersection(split(part.lower())) for part in folder[:-2])


def _is_usual_file(parts: tuple[str, ...]) -> bool:
    name = parts[-1]
    words, is_markup = phrase(os.path.splitext(name)[0]), format_of(name) in _MARKUP
    at_the_top = parts[:-1] in ((), (".github",))
    if _USUAL_AT_ANY_DEPTH.fullmatch(words):
        return is_markup or at_the_top
    if _USUAL_AT_THE_TOP.fullmatch(words):
        return at_the_top
    return len(parts) == 1 and is_markup and not (holds_no_rules(name) or _UNWANTED_AT_THE_TOP.fullmatch(words))


def _resolved(tree: Tree, origin: Path, targets: Iterable[str]) -> Iterator[Path]:
    """The documents at these targets, each written from the file that has it or from the root."""
    for target in {unquote(target).lstrip("/") for target in targets}:
        name = target.rpartition("/")[2]
        if format_of(name) in (None, "html") or holds_no_rules(name) or "\0" in target:
            continue
        candidates = (Path(os.path.realpath(folder / target)) for folder in (origin.parent, tree.root))
        file = next(filter(tree.shows, candidates), None)
        if file and is_document(str(file)):
            yield file
