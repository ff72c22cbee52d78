"""Where a retired name is left alone: text about the rename, changelogs, lock files and inline ignores."""

from inforce.text.ignore_comments import Ignores
from inforce.text.retired_names.spelling import REACH, Spelling, contains, line_end
from inforce.text.syntax import is_generated

_CHANGELOGS = ("changelog", "changelogs", "changes", "releasenotes", "changeset")
_CHANGELOGS_IN_CAPITALS = ("HISTORY", "NEWS", "RELEASES")
_CHANGELOG_HEADINGS = ("changelog", "change log", "revision history")
_PUNCTUATION = str.maketrans(dict.fromkeys("\"'“”‘’`*_()[]:,;|#~—–/", " "))
_FILLERS = ("the", "a", "an", "as", "it", "them", "this", "term", "name", "word", "label")


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(f" {phrase.strip()} " for phrase in text.split(","))


# Fillers are dropped before these are looked for, so "formerly known" also reads "formerly known as the".
_JUST_BEFORE = _phrases(
    "formerly, fka, f.k.a., f k, née, formerly known, formerly called, formerly named, previously known, "
    "previously called, previously named, originally called, originally named, once called, once known, "
    "used to be, used to be called, used to be known, used to call, was called, were called, was named, was known, "
    "renamed from, rebranded from, no longer call, no longer called, no longer say, no longer known, stop saying, "
    "stop calling, not say, don t say, never say, not call, don t call"
)
_NAMED_AS_OLD = _phrases(
    "old name, old name was, old name is, old term, former name, former name was, previous name, deprecated term, "
    "retired name, retired term, legacy name, new name for, new name of, new term for"
)
_JUST_AFTER = _phrases(
    "was renamed, were renamed, has been renamed, have been renamed, is being renamed, is now called, "
    "are now called, is now known, is now named, was rebranded, has been rebranded, is old, was old, is former"
)
_LINKS = _phrases(
    "is now, are now, now, becomes, become, became, not, never, was, were, previously, instead of, rather than, "
    "replaces, replaced, replacing, replaced by, supersedes, in favour of, in favor of, ->, →, =>, -->, aka, is out"
)
_NAMING = _phrases(
    "renamed, rename, renames, renaming, rebranded, rebranding, formerly, called, known, calling, named, new name, "
    "old name, the name, the term, that name, we say, replace, changed from, name change, used to"
)
_LONGEST_LINK = 7


class Exemptions:
    def __init__(self, text: str, folded: str, path: str) -> None:
        self.text, self.folded = text, folded
        self._ignores = Ignores(folded)
        self.whole_file = is_changelog(path) or is_generated(path) or self._ignores.whole_file
        self._regions = _changelog_sections(folded)[::-1]

    def cover(self, start: int, end: int, newer_names: list[Spelling]) -> bool:
        """Whether the name here is to be left alone. Ask about positions in order."""
        while self._regions and self._regions[-1][1] <= start:
            self._regions.pop()
        if self._regions and self._regions[-1][0] <= start:
            return True
        return self._ignores.cover(start, end) or self._is_about_the_rename(start, end, newer_names)

    def _is_about_the_rename(self, start: int, end: int, newer_names: list[Spelling]) -> bool:
        folded = self.folded
        before = _words(folded[max(0, start - 48) : start])
        if before.endswith(_NAMED_AS_OLD) or _without_fillers(before).endswith(_JUST_BEFORE):
            return True
        if before.endswith(" previously ") and folded[end : line_end(folded, end)].lstrip("\"”'*`s")[:1] in (")", ","):
            return True  # "Project (previously Workspace)"
        if _without_fillers(_words(folded[end : end + 40])).startswith(_JUST_AFTER):
            return True
        return any(self._is_linked(start, end, name) for name in newer_names)

    def _is_linked(self, start: int, end: int, name: Spelling) -> bool:
        """Whether both names share a sentence that speaks of naming, or only a phrase such as "is now" parts them."""
        for other_start, other_end in name.near(self.text, self.folded, start - REACH // 2, end + REACH // 2):
            if other_start < end and start < other_end:
                continue
            first, last = min(start, other_start), max(end, other_end)
            between = self.folded[min(end, other_end) : max(start, other_start)]
            if len(_clauses(between)) > 1:
                continue
            link = _without_fillers(_words(between))
            if link.count(" ") <= _LONGEST_LINK and (link.startswith(_LINKS) or link.endswith(_LINKS)):
                return True
            opening = _clauses(self.folded[max(0, first - 80) : first])[-1]
            sentence = _words(f"{opening} | {between} | {_clauses(self.folded[last : last + 60])[0]}")
            if any(cue in sentence for cue in _NAMING):
                return True
        return False


def _words(text: str) -> str:
    return f" {' '.join(text.translate(_PUNCTUATION).split())} "


def _without_fillers(words: str) -> str:
    return f" {' '.join(word for word in words.split() if word not in _FILLERS)} "


def _clauses(text: str) -> list[str]:
    text = text.replace("\r", "")
    for end in (". ", ".\n", "? ", "?\n", "! ", "!\n", "\n\n", "\n- ", "\n* ", "\n|", "\n#", ";\n"):
        text = text.replace(end, "\0")
    return text.split("\0")


def is_changelog(path: str) -> bool:
    for part in path.replace("\\", "/").split("/"):
        stem = part.lstrip(".").partition(".")[0]
        is_document = part.lower().endswith((".md", ".rst", ".txt", ".adoc", ".d", stem.lower()))
        is_named = stem.lower().replace("-", "").replace("_", "") in _CHANGELOGS or stem in _CHANGELOGS_IN_CAPITALS
        if is_named and is_document:
            return True
    return False


def _changelog_sections(folded: str) -> list[tuple[int, int]]:
    """From below a Markdown heading such as "Changelog" to the next heading of its rank."""
    if not contains(folded, "# change") and not contains(folded, "# revision"):
        return []
    sections = []
    position = opened = 0
    rank = 0  # of the changelog's heading; 0 outside one
    for line in folded.split("\n"):
        marks, _, title = line.lstrip("\ufeff").partition(" ")
        if marks and not marks.strip("#"):
            if len(marks) <= rank:
                sections.append((opened, position))
                rank = 0
            if not rank and title.strip() in _CHANGELOG_HEADINGS:
                opened, rank = position + len(line), len(marks)
        position += len(line) + 1
    return [*sections, (opened, position)] if rank else sections
