"""Whether a name is written at one position of a text, in any of its forms."""

from inforce.text.retired_names.forms import anchor_of, head_of, plurals, singular, words_of

SPACES = " \t\xa0"
HYPHENS = "-\u2010\u2011"
LINE_MARKERS = ">#/*-;%!"  # what a quotation or a comment repeats at the start of each line
REACH = 300  # how far to look either side of a name, so that one very long line stays linear
_PREFIXES = ("non", "per", "pre", "post", "sub", "multi", "ex", "cross", "auto", "re", "in", "single", "mid")
_FIRST_IDEOGRAPH = "\u2e80"

Span = tuple[int, int]


class Spelling:
    """The ways to write each word of a name."""

    def __init__(self, name: str, *, singular_too: bool = False) -> None:
        self.name = name
        self.words = words_of(name.replace("’", "'"))
        self.head = head_of(self.words)
        self.is_one_token = not any(separator in name for separator in " -")
        head = self.words[self.head]
        self.plurals = plurals(head)
        self.singulars = {singular(head).lower()} - {head.lower()} if singular_too else set()
        self.choices = []
        for index, word in enumerate(map(str.lower, self.words)):
            forms = {word, word.replace("'", ""), "and" if word == "&" else word} - {""}
            if index == self.head:
                forms |= self.plurals | self.singulars
            self.choices.append(sorted(forms, key=len, reverse=True))
        self.anchor = anchor_of(name)

    def near(self, text: str, folded: str, start: int, end: int) -> list[Span]:
        """Where the name is written, if it starts between these positions."""
        starts = positions(folded, self.anchor, max(0, start), end + len(self.anchor))
        return [(spans[0][0], spans[-1][1]) for at in starts if (spans := self.at(text, folded, at))]

    def at(self, text: str, folded: str, start: int) -> list[Span] | None:
        """The span of each word, if the name starts here."""
        if not _can_start(text, start):
            return None
        spans: list[Span] = []
        position = start
        for choices in self.choices:
            if spans:
                position = _after_gap(text, position)
            is_last = len(spans) == len(self.choices) - 1
            for choice in choices:
                if folded.startswith(choice, position) and (not is_last or _can_end(text, position + len(choice))):
                    spans.append((position, position + len(choice)))
                    position += len(choice)
                    break
            else:
                return None
        return spans if self._stands_alone(text, spans) else None

    def _stands_alone(self, text: str, spans: list[Span]) -> bool:
        """False if the words are spaced and one of them belongs to a neighbour, as in ``round-trip folder``."""
        if len(spans) == 1 or text[spans[0][1]] not in SPACES + "\r\n":
            return True
        if self.is_one_token and not all(text[start].isupper() for start, _ in spans):
            return False
        start, end = spans[0][0], spans[-1][1]
        before, after = text[max(0, start - 12) : start], text[end : end + 2].lstrip("_")
        if before[-1:] == "-" and before[-2:-1].isalpha():
            return before[:-1].split()[-1].lstrip("([\"'*").lower() in _PREFIXES
        joined_before = is_letter(before.removesuffix("_")[-1:]) and before[-2:-1] != "\\"
        return not joined_before and not is_letter(after[:1])


def positions(folded: str, anchor: str, start: int, end: int) -> list[int]:
    found = []
    while (start := folded.find(anchor, start, end)) >= 0:
        found.append(start)
        start += 1
    return found


def contains(text: str, part: str) -> bool:
    """`part in text`, for a long text: Python finds one character some thirty times as fast as several."""
    return all(character in text for character in part) and part in text


def is_letter(character: str) -> bool:
    """Whether the character joins its neighbour into a longer word. Chinese and Japanese ones never do."""
    return character.isalpha() and character < _FIRST_IDEOGRAPH


def line_start(text: str, position: int) -> int:
    nearest = max(0, position - REACH)
    return text.rfind("\n", nearest, position) + 1 or nearest


def line_end(text: str, position: int) -> int:
    found = text.find("\n", position, position + REACH)
    return min(len(text), position + REACH) if found < 0 else found


def _can_start(text: str, start: int) -> bool:
    before, first = text[start - 1 : start], text[start]
    if first.isdigit():
        return not before.isalnum()
    if not is_letter(before) or first >= _FIRST_IDEOGRAPH:
        return True
    if text.endswith(("\\n", "\\t"), 0, start):
        return True
    return first.isupper() and (before.islower() or text[start + 1 : start + 2].islower())


def _can_end(text: str, end: int) -> bool:
    last, after = text[end - 1], text[end : end + 2]
    if last.isupper() and text[end - 2 : end - 1].islower() and after[:1].isalnum():
        return False  # the capital starts the next word, as in roomS3
    if last.isdigit():
        return not after[:1].isdigit() and not (after[:1] == "." and after[1:].isdigit()) and not after[:1].islower()
    if not last.isalnum():
        return after[:1] != last and not after[:1].isalnum()
    if after == "++" or (after[:1] == "#" and not after[1:].isalnum()):
        return False
    if not is_letter(after[:1]) or last >= _FIRST_IDEOGRAPH:
        return True
    return after[0].isupper() and (last.islower() or after[1:].islower())


def _after_gap(text: str, position: int) -> int:
    """Past one separator, a few spaces, or a line break with the marker that carries the line on."""
    gap = text[position : position + 80]
    if gap[:1] and gap[0] in HYPHENS + "_":
        return position + 1
    rest = gap.lstrip(SPACES)
    if not rest.startswith(("\n", "\r")):
        spaces = len(gap) - len(rest)
        return position + spaces if spaces <= 2 and "\t" not in gap[:spaces] else position
    next_line = rest.removeprefix("\r").removeprefix("\n")
    words = next_line.lstrip(SPACES + LINE_MARKERS)
    marker = next_line[: len(next_line) - len(words)]
    return position + len(gap) - len(words) if _carries_on(text, position, marker) else position


def _carries_on(text: str, position: int, indented_marker: str) -> bool:
    """Whether the next line, which opens with this marker, continues the one that ends here."""
    line = text[line_start(text, position) : position]
    marker = indented_marker.strip()
    if not marker:
        return not line.lstrip().startswith(("#", "//"))
    if marker == "*":  # a block comment is indented by an odd number of spaces; a list is not
        return indented_marker.index("*") % 2 == 1
    return marker != "-" and not marker.startswith("##") and marker in line
