"""The commands that a file runs: scripts, Makefiles, Dockerfiles, CI jobs, package scripts and subprocess calls."""

import re
from collections.abc import Iterator

from inforce.text import syntax
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.shell import Command, parse
from inforce.text.syntax import SourceText

_LONGEST = 4_000
_LOOK_BACK = 200
_RUN_KEY = r"(?:run|(?:before_|after_)?(?:script|install)|commands?|cmds?|entry|entrypoint|shell|\w+_?[cC]ommand)"
_SPAWN = (
    r"\b(?:subprocess\.\w+|os\.(?:system|popen)|(?:exec|spawn|execFile|execa)(?:Sync)?|exec\.Command(?:Context)?"
    r"|system|sh)(?:\(| (?=[\"']))\s*(?:ctx, )?\[?\s*(?=f?[\"'`])"
)


def commands_in(source: SourceText, cue: str) -> Iterator[tuple[Span, list[Command]]]:
    """Each line that holds the cue and runs something, with what it runs. Documents run nothing."""
    if source.language in syntax.PROGRAMMING:
        yield from _spawned(source, cue)
    elif source.language in (syntax.SHELL, syntax.CONFIG, syntax.JSON, syntax.OTHER):
        lines = source.code.split("\n")
        for index, position, line in _logical_lines(source, lines):
            if cue in line.lower() and _script(source, lines, index, line):
                for start, end in _steps(line):
                    step = line[start:end]
                    script = (
                        _unbroken(step)
                        if start > len(line) - len(line.lstrip())
                        else _script(source, lines, index, step)
                    )
                    yield (position + start, position + end), parse(script)


def _steps(line: str) -> list[Span]:
    """The parts of a continued line that run apart, so that an edit to one does not bring in the others."""
    breaks = re.finditer(r"(?:(?<=&&)|(?<=;)) *\\\r?\n\s*| *\\\r?\n\s*(?=&&)", line)
    edges = [len(line) - len(line.lstrip()), *(edge for each in breaks for edge in each.span()), len(line.rstrip())]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _unbroken(line: str) -> str:
    return line.strip()[:_LONGEST].replace("\\\r\n", " ").replace("\\\n", " ")


def _logical_lines(source: SourceText, lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each with its index and position. Continued lines are joined; heredocs and long strings are left out."""
    position, first, start, pending, heredoc = 0, 0, 0, "", ""
    for index, line in enumerate(lines):
        if not pending:
            first, start = index, position
        position += len(line) + 1
        if heredoc:
            heredoc = "" if line.strip() == heredoc else heredoc
        elif line.rstrip("\r").endswith("\\") and len(pending) < _LONGEST:
            pending += line + "\n"
        else:
            whole, pending = pending + line, ""
            opened = re.search(r"(?<!<)<<-? ?['\"]?([A-Za-z_]+)", whole) if "<<" in whole else None
            heredoc = opened[1] if opened else ""
            is_in_a_string = source.language == syntax.SHELL and source.region_at(start)[0] < start
            if not is_in_a_string:
                yield first, start, whole


def _script(source: SourceText, lines: list[str], index: int, line: str) -> str:
    name, line = syntax.file_name(source.path), _unbroken(line)
    if "dockerfile" in name or name == "containerfile":
        instruction = re.match(r"(?:RUN|CMD|ENTRYPOINT)\s+(?:--\S+\s+)*(.*)", line)
        return _unlisted(instruction[1]) if instruction else ""
    if name.endswith(("makefile", "justfile", ".mk", ".just")):
        return line.lstrip("@-+") if lines[index][:1] in ("\t", " ") else ""
    if source.language == syntax.SHELL or ".husky/" in source.path:
        return "" if re.match(r"[\w|*-]+\)", line) else line
    if source.language == syntax.JSON:
        entry = re.match(r'.*?"([^"]+)"\s*:\s*"((?:[^"\\]|\\.)*)"', line.partition('"scripts"')[2] or line)
        is_script = entry and ('"scripts"' in line + _parent(lines, index) or re.fullmatch(_RUN_KEY, entry[1]))
        return entry[2].replace('\\"', '"') if entry and is_script else ""
    return _in_a_job(lines, index, line) if name.endswith((".yml", ".yaml", ".toml")) else ""


def _in_a_job(lines: list[str], index: int, line: str) -> str:
    keyed = re.match(rf"(?:- +)?{_RUN_KEY} ?[:=] +(.+)", line)
    if keyed:
        return _unlisted(keyed[1])
    for _ in range(4):  # a script may indent its own lines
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

    above = (lines[at] for at in range(index - 1, max(-1, index - _LOOK_BACK), -1))
    return next((line for line in above if line.strip() and depth(line) < depth(lines[index])), "")


def _unlisted(value: str) -> str:
    """``["npm", "ci"]`` and ``"npm ci"`` as ``npm ci``."""
    value = value.strip()
    if value.startswith(('["', "['")):
        return value.strip("[]").replace(",", " ")
    return value[1:-1] if value[:1] in "\"'" and value.count(value[:1]) == 2 and value[-1:] == value[:1] else value


def _spawned(source: SourceText, cue: str) -> Iterator[tuple[Span, list[Command]]]:
    for call in re.finditer(_SPAWN, source.bare):
        closed = source.bare.find(")" if "(" in call[0] else "\n", call.end(), call.end() + _LONGEST)
        end = closed if closed >= 0 else min(len(source.bare), call.end() + _LONGEST)
        arguments = re.split(r",\s*\w+=|,\s*\{", source.code[call.end() : end])[0]
        strings = [text for _, text in re.findall(r"""(["'`])(.*?)\1""", arguments)]
        script = " ".join([*strings[:1], *(f"'{text}'" for text in strings[1:])])
        if cue in script.lower():
            yield (call.start(), end + (closed >= 0 and "(" in call[0])), parse(script)
