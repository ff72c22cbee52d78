"""The status, dates and references that are gathered while a header is read."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from inforce.documents.field_names import Name
from inforce.documents.headers.status_words import Stage
from inforce.text.dates import WrittenDate

_DATE_WORDS = {Name.EFFECTIVE: "effective date", Name.EXPIRES: "expiry date", Name.RETIRED: "date of retirement"}


@dataclass(slots=True)
class HeaderFacts:
    """What a document has said of itself so far. The first value for a name is kept, so trusted places go first."""

    title: str = ""
    stage: Stage | None = None
    hints_at_draft: bool = False  # counts only if no status is stated
    formal: bool = False
    has_plain_date: bool = False  # labelled only "Date", which does not say what happened that day
    last_was_about_itself: bool = True  # whether a sentence that begins with "It" means the document
    texts: dict[Name, str] = field(default_factory=dict)
    dates: dict[Name, date] = field(default_factory=dict)
    ambiguous: dict[Name, tuple[int, WrittenDate]] = field(default_factory=dict)
    references: dict[Name, list[str]] = field(default_factory=lambda: defaultdict(list))
    mail_fields: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)

    def note_date(self, name: Name, written: WrittenDate, line: int) -> None:
        day = written.last if name is Name.EXPIRES else written.first
        if day is None:
            self.ambiguous.setdefault(name, (line, written))
        elif name not in self.ambiguous:
            self.dates.setdefault(name, day)

    def note_stage(self, stage: Stage | None) -> None:
        """Keep the first stage, unless this one retires it: such a notice often joins a status that nobody updated."""
        if stage and (self.stage is None or (stage.is_retired and not self.stage.is_retired)):
            self.stage = stage

    def doubts(self, name: Name) -> tuple[int, str] | None:
        """The line and a warning, if the date of this name can be read two ways."""
        if name in self.dates or name not in self.ambiguous:
            return None
        line, written = self.ambiguous[name]
        meanings = " or ".join(f"{day.day} {day:%B %Y}" for day, _ in written.meanings)
        return line, f"the {_DATE_WORDS.get(name, 'date')} {written.text} is ambiguous ({meanings}), so it is not used"
