"""The commands that a file runs: scripts, Makefiles, Dockerfiles, CI jobs, package scripts and subprocess calls."""

import re
from collections.abc import Iterator

from inforce.text import syntax
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.lines import LOOK_BACK, indent_of
from inforce.text.check_matcher.shell import Command, parse
from inforce.text.syntax import SourceText

_LONGEST_SCRIPT = 4_000
_DEEPEST_INDENT = 4  # how many levels a job's script may indent its own lines
# The keys under which a CI job or a container has its commands.
_RUN_KEY = r"(?:run|(?:before_|after_)?(?:script|install)|commands?|cmds?|entry|entrypoint|shell|\w+_?[cC]ommand)"
# The opening of a call that starts a program, up to its first string: subprocess.run([
_SPAWN = (
    r"\b(?:subprocess\.\w+|os\.(?:system|popen)|(?:exec|spawn|execFile|execa)(?:Sync)?|exec\.Command(?:Context)?"
    r"|system|sh)(?:\(| (?=[\"']))\s*(?:ctx, )?\[?\s*(?=f?[\"'`])"
)
_BETWEEN_STEPS = r"(?:(?<=&&)|(?<=;)) *\\\r?\n\s*| *\\\r?\n\s*(?=&&)"  # a continued line's break, beside && or ;
_OPENS_A_HEREDOC = r"(?<!<)<<-? ?['\"]?([A-Za-z_]+)"
_JSON_ENTRY = r'.*?"(?P<key>[^"]+)"\s*:\s*"(?P<value>(?:[^"\\]|\\.)*)"'


def commands_in(source: SourceText, cue: str) -> Iterator[tuple[Span, list[Command]]]:
    """Each line that holds the cue and runs something, with what it runs. Documents run nothing."""
    if source.language in syntax.PROGRAMMING:
        yield from _spawned(source, cue)
    elif source.language in (syntax.SHELL, syntax.CONFIG, syntax.JSON, syntax.OTHER):
        yield from _scripted(source, cue)


def _scripted(source: SourceText, cue: str) -> Iterator[tuple[Span, list[Command]]]:
    lines = source.code_lines
    for index, position, line in _logical_lines(source, lines):
        if cue not in line.lower() or not _script(source, lines, index, line):
            continue
        for start, end in _steps(line):
            step = line[start:end]
            is_first = start <= indent_of(line)  # only the first has a key or an instruction before it
            script = _script(source, lines, index, step) if is_first else _unbroken(step)
            yield (position + start, position + end), parse(script)


def _steps(line: str) -> list[Span]:
    """The parts of a continued line that run apart, so that an edit to one does not bring in the others."""
    steps, start = [], indent_of(line)
    for gap in re.finditer(_BETWEEN_STEPS, line):
        steps.append((start, gap.start()))
        start = gap.end()
    return [*steps, (start, len(line.rstrip()))]


def _unbroken(line: str) -> str:
    return line.strip()[:_LONGEST_SCRIPT].replace("\\\r\n", " ").replace("\\\n", " ")


def _logical_lines(source: SourceText, lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each line's index, position and text. Continued lines are joined; heredocs and long strings are left out."""
    position = first = start = 0
    pending = delimiter = ""
    for index, line in enumerate(lines):
        if not pending:
            first, start = index, position
        position += len(line) + 1
        if delimiter:
            if line.strip() == delimiter:
                delimiter = ""
        elif line.rstrip("\r").endswith("\\") and len(pending) < _LONGEST_SCRIPT:
            pending += line + "\n"
        else:
            whole, pending = pending + line, ""
            if "<<" in whole and (heredoc := re.search(_OPENS_A_HEREDOC, whole)):
                delimiter = heredoc[1]
            is_in_a_string = source.language == syntax.SHELL and source.region_at(start)[0] < start
            if not is_in_a_string:
                yield first, start, whole


def _script(source: SourceText, lines: list[str], index: int, line: str) -> str:
    """The shell script that a line runs, going by the kind of file. Empty if it runs none."""
    name, line = syntax.file_name(source.path), _unbroken(line)
    if "dockerfile" in name or name == "containerfile":
        instruction = re.match(r"(?:RUN|CMD|ENTRYPOINT)\s+(?:--\S+\s+)*(.*)", line)
        return _unlisted(instruction[1]) if instruction else ""
    if name.endswith(("makefile", "justfile", ".mk", ".just")):
        is_a_recipe = lines[index].startswith(("\t", " "))
        return line.lstrip("@-+") if is_a_recipe else ""
    if source.language == syntax.SHELL or ".husky/" in source.path:
        is_a_case_label = re.match(r"[\w|*-]+\)", line)
        return "" if is_a_case_label else line
    if source.language == syntax.JSON:
        return _in_json(lines, index, line)
    return _in_a_job(lines, index, line) if name.endswith((".yml", ".yaml", ".toml")) else ""


def _in_json(lines: list[str], index: int, line: str) -> str:
    entry = re.match(_JSON_ENTRY, line.partition('"scripts"')[2] or line)
    if not entry:
        return ""
    is_a_script = '"scripts"' in line + _parent(lines, index) or re.fullmatch(_RUN_KEY, entry["key"])
    return entry["value"].replace('\\"', '"') if is_a_script else ""


def _in_a_job(lines: list[str], index: int, line: str) -> str:
    keyed = re.match(rf"(?:- +)?{_RUN_KEY} ?[:=] +(.+)", line)
    if keyed:
        return _unlisted(keyed[1])
    for _ in range(_DEEPEST_INDENT):
        above = _parent(lines, index)
        if re.fullmatch(rf"(?:- +)?{_RUN_KEY}: *[|>+-]*", above.strip()):
            return _unlisted(line.removeprefix("- "))
        if not above or above.rstrip().endswith((":", ": |")):
            break
        index = next(at for at in range(index - 1, -1, -1) if lines[at] is above)
    return ""


def _parent(lines: list[str], index: int) -> str:
    """The nearest line above that is less indented. A list's dash counts as indentation."""

    def depth(line: str) -> int:
        return len(line) - len(line.lstrip(" \t-"))

    above = (lines[at] for at in range(index - 1, max(-1, index - LOOK_BACK), -1))
    return next((line for line in above if line.strip() and depth(line) < depth(lines[index])), "")


def _unlisted(value: str) -> str:
    """The command line in a list or a string: ``npm ci`` for ``["npm", "ci"]`` and for ``"npm ci"``."""
    value = value.strip()
    if value.startswith(('["', "['")):
        return value.strip("[]").replace(",", " ")
    quote = value[:1]
    is_one_string = quote in ('"', "'") and value.count(quote) == 2 and value.endswith(quote)
    return value[1:-1] if is_one_string else value


def _spawned(source: SourceText, cue: str) -> Iterator[tuple[Span, list[Command]]]:
    for call in re.finditer(_SPAWN, source.bare):
        has_brackets = "(" in call[0]
        limit = min(len(source.bare), call.end() + _LONGEST_SCRIPT)
        closed = source.bare.find(")" if has_brackets else "\n", call.end(), limit)
        end = closed if closed >= 0 else limit
        positional = re.split(r",\s*\w+=|,\s*\{", source.code[call.end() : end])[0]
        strings = [text for _, text in re.findall(r"""(["'`])(.*?)\1""", positional)]
        script = " ".join([*strings[:1], *(f"'{text}'" for text in strings[1:])])
        if cue in script.lower():
            span_end = end + 1 if has_brackets and closed >= 0 else end
            yield (call.start(), span_end), parse(script)
