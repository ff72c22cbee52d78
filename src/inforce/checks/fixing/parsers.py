"""The parsers at hand, for telling whether a fix has broken a file. None of them runs the text."""

import ast
import json
import shutil
import subprocess
import tomllib
import warnings
from collections.abc import Callable
from functools import partial
from xml.parsers import expat

import yaml

from inforce.text import syntax

_SECONDS = 20
_BASH, _NODE = ("bash", "-n"), ("node", "--input-type=module", "--check")
_PROGRAMS = {"sh": _BASH, "bash": _BASH, "js": _NODE, "mjs": _NODE, "go": ("gofmt", "-e"), "rb": ("ruby", "-c")}
_FAILURES = (SyntaxError, ValueError, RecursionError, yaml.YAMLError, expat.ExpatError, subprocess.SubprocessError)


def parser_for(path: str, text: str) -> Callable[[str], bool] | None:
    """A function that says whether a text parses as this file's language, if there is one."""
    language = syntax.language_of(path, text)
    suffix = syntax.file_name(path).rpartition(".")[2]
    in_process: dict[str, Callable[[str], object]] = {
        syntax.PYTHON: _python,
        syntax.JSON: json.loads,
        syntax.XML: lambda document: expat.ParserCreate().Parse(document, True),
        syntax.PROSE: _front_matter,
        "toml": tomllib.loads,
        "yml": _yaml,
        "yaml": _yaml,
    }
    parse = in_process.get(language) or in_process.get(suffix)
    program = _BASH if language == syntax.SHELL and text.startswith("#!") else _PROGRAMS.get(suffix)
    if parse is None and program and shutil.which(program[0]):
        parse = partial(_run, program)
    return partial(_succeeds, parse) if parse else None


def _succeeds(parse: Callable[[str], object], text: str) -> bool:
    try:
        parse(text.removeprefix("\ufeff"))
    except _FAILURES:
        return False
    return True


def _python(text: str) -> None:
    with warnings.catch_warnings(action="ignore"):
        ast.parse(text)


def _yaml(text: str) -> None:
    list(yaml.compose_all(text, yaml.SafeLoader))


def _front_matter(text: str) -> None:
    if text.startswith("---"):
        _yaml(text.partition("\n---")[0])
    elif text.startswith("+++"):
        tomllib.loads(text[3:].partition("\n+++")[0].strip())


def _run(program: tuple[str, ...], text: str) -> None:
    subprocess.run(program, input=text.encode(), capture_output=True, timeout=_SECONDS, check=True)
