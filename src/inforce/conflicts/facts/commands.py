"""The runner of a script, the script for a task and its spelling, and forbidden commands."""

import re
from collections.abc import Iterator

from inforce.conflicts.facts.fact import Fact, Line, Sort
from inforce.conflicts.facts.pages import is_for_contributors, is_prompt
from inforce.text.negation_words import NEGATIONS
from inforce.text.words import terms, words

NEVER = "!"  # opens the value of a ban

# A project picks one runner of each family.
_FAMILIES = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "script"),
    **dict.fromkeys(("make", "just", "task", "mise"), "target"),
    **dict.fromkeys(("uv", "poetry", "pipenv", "pdm", "hatch"), "program"),
    **dict.fromkeys(("rake", "rails"), "task"),
    **dict.fromkeys(("inv", "invoke"), "job"),
}
_RUN = re.compile(
    rf"(?:\w+=\S+ )*(?:bundle exec |(?:\./)?bin/)?(?P<runner>{'|'.join(_FAMILIES)})(?P<run> run)? "
    r"(?P<name>[a-z][\w:/-]*)(?P<rest>(?: .*)?)"
)
_BUILT_IN = {
    *("add", "remove", "update", "upgrade", "publish", "link", "unlink", "pack", "exec", "dlx", "create", "init"),
    *("audit", "outdated", "run", "i", "ci", "python", "pip", "version", "login", "cache", "config", "list", "why"),
    *("info", "uninstall", "x", "global"),
}
_VAGUE = frozenset(terms("run project command following use"))
_LONGEST_TASK = 5
_LONGEST_INSTRUCTION = 10  # terms; a longer sentence tells of a command, and not to run it
_NAMED_SCRIPT = re.compile(
    rf"(?<![\w-])({'|'.join(_FAMILIES)}|nox -s|tox -e)(?: run)? ([a-z][a-z\d]*+(?:[:/_-][a-z\d]++)++)(?!\S)"
)
_ORDER_MATTERS = re.compile(r"[:/_-](?:to|from)[:/_-]|build.test|test.build")
_PROGRAM = re.compile(r"(?:\w+=\S+ )*([a-z][\w.-]*)(?: ([a-z][\w:-]*)(?!\S))?")
_BANNED = re.compile(
    r"(?i)(?:\b(?:never|do not|don't)\W+(?:use|run|call|invoke)(?: bare| raw| plain)?|, (?:never|not)"
    r"|\balways use `[^`]+` (?:instead of|rather than))\W+?"
    r"(?P<commands>`[^`]+`(?:(?:,|,? or(?: raw| bare)?|,? and| ?/) ?`[^`]+`)*)"
    r"\**(?: commands?)?(?: directly)?\**(?:$|[.,;:)]| [—–(-])"
)
_CONDITION = re.compile(r"(?i)\b(?:if|when|unless|until|while|except)\b")


def commands(line: Line) -> Iterator[Fact]:
    if not line.spans or len(line.about) > _LONGEST_INSTRUCTION:
        return
    runs = [run for command in _commands(line) if (run := _RUN.fullmatch(command))]
    for run in runs:
        runner, name, family = run["runner"], run["name"], _FAMILIES[run["runner"]]
        if name in _BUILT_IN or (name == "install" and (run["rest"] or family != "script")):
            continue
        if family == "program" and not run["run"]:
            continue
        written = run[0].removesuffix(run["rest"])
        if family not in ("task", "job") and not is_prompt(line.path):
            yield Fact(Sort.RUNNER, f"what runs the {family}s", runner, written, about=frozenset([name]))
        task = sorted(set(terms(line.description)) - _VAGUE)
        if len(line.spans) == 1 and 0 < len(task) <= _LONGEST_TASK and not run["rest"] and family != "program":
            title = f'the {family} for "{" ".join(line.description.replace("|", "").split()).strip("*-—:. ")}"'
            yield Fact(Sort.TASK, " ".join([family, *task]), name, written, title=title)


def spellings(line: Line) -> Iterator[Fact]:
    """A script's name, under its words in any order: `test-e2e` and `e2e_test` are seldom two scripts."""
    for run in (run for span in line.spans for run in _NAMED_SCRIPT.finditer(span)):
        runner, name = run.groups()
        subject = " ".join([_FAMILIES.get(runner, runner), *sorted(terms(name))])
        if not _ORDER_MATTERS.search(name):
            yield Fact(Sort.SPELLING, f"the name of {subject}", name, name, title=f"the name of what {runner} runs")


def bans(line: Line) -> Iterator[Fact]:
    """Each command that contributors are told never to run, or are told to run on the project's own code."""
    if not line.spans or not is_for_contributors(line.path, line.claim.headings):
        return
    if not line.is_code and (banned := _BANNED.search(line.quote)):
        named = [] if _CONDITION.search(line.text) else banned["commands"].split("`")[1::2]
        for command in (each.removesuffix(" ...") for each in named):
            if (start := _PROGRAM.match(command)) and (start[2] or start[0] == command):
                yield Fact(Sort.BAN, f"whether to run {start[0]}", f"{NEVER}{command}", f"never run {command}")
    elif NEGATIONS.isdisjoint(words(f"{line.lead} {line.description}")):
        for command in _commands(line):
            if (start := _PROGRAM.match(command)) and (line.is_code or " " in command) and "@" not in command:
                for name in {start[1], " ".join(filter(None, start.groups()))}:
                    yield Fact(Sort.BAN, f"whether to run {name}", command[start.start(1) :], command)


def breaks_a_ban(one: str, other: str) -> bool:
    """Whether one value forbids a command, and the other is that command or has more arguments."""
    ban, command = (one, other) if one.startswith(NEVER) else (other, one)
    return ban.startswith(NEVER) and f"{command} ".startswith(f"{ban.removeprefix(NEVER)} ")


def _commands(line: Line) -> list[str]:
    return [command.strip() for span in line.spans for command in span.split("&&")]
