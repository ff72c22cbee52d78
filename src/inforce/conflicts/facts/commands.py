"""The runner of a script, the script for a task and its spelling, and forbidden commands."""

import re
from collections.abc import Iterator

from inforce.conflicts.facts.fact import Fact, FactKind, Line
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
# "CI=1 npm run test:e2e --headed"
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
_LONGEST_TASK = 5  # terms
_LONGEST_INSTRUCTION = 10  # terms; a longer sentence tells of a command, and not to run it
# A script whose name has several words: "make test-e2e".
_NAMED_SCRIPT = re.compile(
    rf"(?<![\w-])({'|'.join(_FAMILIES)}|nox -s|tox -e)(?: run)? ([a-z][a-z\d]*+(?:[:/_-][a-z\d]++)++)(?!\S)"
)
_ORDER_MATTERS = re.compile(r"[:/_-](?:to|from)[:/_-]|build.test|test.build")  # "csv-to-json"
# A program and its subcommand: "git push", in "git push --force".
_PROGRAM = re.compile(r"(?:\w+=\S+ )*(?P<program>[a-z][\w.-]*)(?: (?P<subcommand>[a-z][\w:-]*)(?!\S))?")
# "Never run `a` or `b` directly.", "Always use `a` instead of `b`."
_BANNED = re.compile(
    r"(?i)(?:\b(?:never|do not|don't)\W+(?:use|run|call|invoke)(?: bare| raw| plain)?|, (?:never|not)"
    r"|\balways use `[^`]+` (?:instead of|rather than))\W+?"
    r"(?P<commands>`[^`]+`(?:(?:,|,? or(?: raw| bare)?|,? and| ?/) ?`[^`]+`)*)"
    r"\**(?: commands?)?(?: directly)?\**(?:$|[.,;:)]| [—–(-])"
)
_CONDITION = re.compile(r"(?i)\b(?:if|when|unless|until|while|except)\b")


def commands(line: Line) -> Iterator[Fact]:
    """Which runner runs each script, and which script does the task that the line describes."""
    if not line.spans or len(line.about) > _LONGEST_INSTRUCTION:
        return
    runs = [run for command in _commands(line) if (run := _RUN.fullmatch(command))]
    for run in runs:
        runner, name, family = run["runner"], run["name"], _FAMILIES[run["runner"]]
        if not _runs_a_script(run):
            continue
        written = run[0].removesuffix(run["rest"])
        if family not in ("task", "job") and not is_prompt(line.path):
            yield Fact(FactKind.RUNNER, f"what runs the {family}s", runner, written, about=frozenset([name]))
        if len(line.spans) == 1 and not run["rest"] and family != "program":
            yield from _task(line, family, name, written)


def spellings(line: Line) -> Iterator[Fact]:
    """A script's name, under its words in any order: `test-e2e` and `e2e_test` are seldom two scripts."""
    for run in (run for span in line.spans for run in _NAMED_SCRIPT.finditer(span)):
        runner, name = run.groups()
        subject = " ".join([_FAMILIES.get(runner, runner), *sorted(terms(name))])
        if not _ORDER_MATTERS.search(name):
            yield Fact(FactKind.SPELLING, f"the name of {subject}", name, name, title=f"the name of what {runner} runs")


def bans(line: Line) -> Iterator[Fact]:
    """Each command that contributors are told never to run, or are told to run on the project's own code."""
    if not line.spans or not is_for_contributors(line.path, line.claim.headings):
        return
    banned = None if line.is_code else _BANNED.search(line.quote)
    if banned:
        if not _CONDITION.search(line.text):
            yield from _forbidden(banned["commands"])
    elif NEGATIONS.isdisjoint(words(f"{line.lead} {line.description}")):
        yield from _prescribed(line)


def breaks_a_ban(one: str, other: str) -> bool:
    """Whether one value forbids a command, and the other is that command or has more arguments."""
    ban, command = (one, other) if one.startswith(NEVER) else (other, one)
    return ban.startswith(NEVER) and f"{command} ".startswith(f"{ban.removeprefix(NEVER)} ")


def _runs_a_script(run: re.Match[str]) -> bool:
    """False for a runner's own commands, such as `npm publish` and `uv sync`. A bare `npm install` counts."""
    family = _FAMILIES[run["runner"]]
    if run["name"] in _BUILT_IN:
        return False
    if run["name"] == "install":
        return family == "script" and not run["rest"]
    return family != "program" or bool(run["run"])


def _task(line: Line, family: str, script: str, written: str) -> Iterator[Fact]:
    task = sorted(set(terms(line.description)) - _VAGUE)
    if 0 < len(task) <= _LONGEST_TASK:
        description = " ".join(line.description.replace("|", "").split()).strip("*-—:. ")
        title = f'the {family} for "{description}"'
        yield Fact(FactKind.TASK, " ".join([family, *task]), script, written, title=title)


def _forbidden(code_spans: str) -> Iterator[Fact]:
    for span in code_spans.split("`")[1::2]:
        command = span.removesuffix(" ...")
        start = _PROGRAM.match(command)
        if start and (start["subcommand"] or start[0] == command):
            yield Fact(FactKind.BAN, f"whether to run {start[0]}", f"{NEVER}{command}", f"never run {command}")


def _prescribed(line: Line) -> Iterator[Fact]:
    """Each command, under its program's name both with and without the subcommand, since a ban may name either."""
    for command in _commands(line):
        start = _PROGRAM.match(command)
        is_only_a_name = not line.is_code and " " not in command
        if not start or is_only_a_name or "@" in command:
            continue
        for name in {start["program"], " ".join(filter(None, start.groups()))}:
            yield Fact(FactKind.BAN, f"whether to run {name}", command[start.start("program") :], command)


def _commands(line: Line) -> list[str]:
    return [command.strip() for span in line.spans for command in span.split("&&")]
