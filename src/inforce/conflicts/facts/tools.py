"""Which of several rival tools does a job."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inforce.conflicts.facts.fact import Fact, FactKind, Line
from inforce.conflicts.facts.pages import is_for_contributors, is_front_page, is_prompt
from inforce.documents.folder_names import is_among_records
from inforce.text.negation_words import NEGATIONS
from inforce.text.words import words

# For each job: its rival tools, and what a sentence must say besides, where they have other uses too.
_JOBS = {
    "the JavaScript formatter": (("Prettier", "oxfmt", "Biome", "dprint"), "format"),
    "the JavaScript linter": (("ESLint", "oxlint", "Biome", "TSLint"), r"\blint"),
    "the JavaScript test runner": (("Jest", "Vitest", "Mocha", "Jasmine"), ""),
    "the JavaScript package manager": (("npm", "pnpm", "Yarn", "Bun"), r"package manage|dependency manage"),
    "the JavaScript bundler": (("webpack", "Webpacker", "Vite", "Parcel"), r"\bbundl|\bassets?\b|\bbuild"),
    "the JavaScript ORM": (("Prisma", "Drizzle", "TypeORM", "Sequelize"), r"\bORM\b"),
    "the Python formatter": (("Black", "Ruff", "YAPF"), "format"),
    "the Python linter": (("Flake8", "Ruff", "Pylint"), r"\blint"),
    "the Python type checker": (("mypy", "Pyright", "Pyrefly"), ""),
    "the Python package manager": (("Poetry", "uv", "Pipenv", "PDM"), r"dependenc|package manage|\b(?:sync|lock)\b"),
    "the Ruby job queue": (("Sidekiq", "Solid Queue", "Delayed Job", "GoodJob", "Resque"), ""),
    "the browser test runner": (("Cypress", "Playwright", "Selenium"), r"\be2e\b|end.to.end"),
    "the Git hook manager": (("Husky", "Lefthook", "Overcommit"), "hook"),
    "the CI service": (("GitHub Actions", "Circle CI", "Travis", "Jenkins"), r"CI\b|continuous|pipeline"),
}
_NAMES = {name.lower().replace(" ", ""): name for names, _ in _JOBS.values() for name in names}
_NAME = re.compile(
    rf"(?ai)(?<![\w/@-])({'|'.join(name.replace(' ', ' ?') for name in _NAMES.values())})(?:rc)?(?![\w/-])"
)
# What stands before a tool that is not used: "instead of ", "not Jest or ".
_TURNED_DOWN = re.compile(
    r"(?i)\b(?:not|never|instead of|rather than|over|replac(?:e|es|ed|ing)|(?:migrat|mov|switch)\w+(?: away)? from)"
    r"(?: use)? (?:\w+(?:,|,? or|,? and|/) ?)*$"
)
_DOUBT = re.compile(r"(?i)\b(?:if|or|like|may|might|could|consider\w*|optional\w*|support\w*|compatib\w+|etc)\b|\?")


def tools(line: Line) -> Iterator[Fact]:
    if not _is_about_the_work(line.path, line.claim.headings):
        return
    named = {_NAMES[match[1].lower().replace(" ", "")]: match for match in _NAME.finditer(line.text)}
    if not named:
        return
    losers = {name for name, match in named.items() if _TURNED_DOWN.search(line.text[: match.start()])}
    firm = is_firm(line)
    for job, (rivals, cue) in _JOBS.items():
        chosen = [name for name in rivals if name in named and name not in losers]
        if len(chosen) != 1:
            continue
        ruled_out = frozenset(losers.intersection(rivals))
        if ruled_out or (firm and re.search(cue, f"{line.heading} {line.text}", re.IGNORECASE)):
            yield Fact(FactKind.TOOL, job, chosen[0], chosen[0], ruled_out=ruled_out)


def is_firm(line: Line) -> bool:
    """Whether the line has no hedge, condition or negation."""
    return not _DOUBT.search(line.text) and NEGATIONS.isdisjoint(words(f"{line.lead} {line.text}"))


@lru_cache(maxsize=1024)
def _is_about_the_work(path: str, headings: tuple[str, ...]) -> bool:
    is_for_the_team = is_front_page(path) or is_among_records(path) or is_for_contributors(path, headings)
    return is_for_the_team and not is_prompt(path)
