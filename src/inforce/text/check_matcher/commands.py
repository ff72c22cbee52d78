"""A command that is ruled out: ``npm``, ``git push --force``, ``--no-verify``, ``curl | sh``."""

from collections.abc import Iterator
from itertools import pairwise

from inforce.text.check_matcher import DIRECTLY, cues
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.scripts import commands_in
from inforce.text.check_matcher.shell import SHELLS, Command, program_name
from inforce.text.syntax import SourceText

# The spellings of one flag, for a program or one of its subcommands. The last stands for the rest.
_SAME_FLAGS = {
    "git push": ("-f --force", "-d --delete"),
    "git commit": ("-n --no-verify", "-a --all"),
    "git add": ("-A --all", "-f --force"),
    "git clean": ("-f --force",),
    "git rebase": ("-i --interactive",),
    "rm": ("-r -R --recursive", "-f --force"),
    "npm": ("-g --global",),
    "pnpm": ("-g --global",),
    "kubectl": ("-n --namespace", "-A --all-namespaces"),
    "docker": ("-v --volumes --volume",),
    "curl": ("-k --insecure",),
}
_SAME_SUBCOMMANDS = dict.fromkeys((("npm", "i"), ("npm", "add"), ("pnpm", "i"), ("bun", "i")), "install")
_OPTIONS_WITH_A_VALUE = {
    "-C",
    "-c",
    "-m",
    "--message",
    "--prefix",
    "--filter",
    "--dir",
    "--cwd",
    "--context",
    "--namespace",
}
_GLOBAL_OPTIONS_WITH_A_VALUE = {
    *_OPTIONS_WITH_A_VALUE,
    *("-n", "-f", "-p", "-w", "-h", "-u", "-a", "--profile", "--region", "--git-dir", "--kubeconfig"),
}
_HAVE_GLOBAL_OPTIONS = ("git", "kubectl", "helm", "aws", "npm", "redis-cli", "docker")
_CHANGE_NOTHING = {"--help", "--version", "--dry-run"}
# A flag among their arguments is only text.
_ONLY_HANDLE_TEXT = {
    *("echo", "printf", "grep", "egrep", "rg", "ag", "ack", "sed", "awk", "man", "cat"),
    *("git grep", "git log"),
}
_LOOK_UP_A_PACKAGE = {"npm view", "npm info", "npm show", "npm search", "pnpm view", "yarn info", "pip index"}
_PACKAGE_MANAGERS = {"pnpm", "yarn", "bun", "corepack", "uv", "poetry", "pdm", "pipx", "hatch"}
_RUN_IS_OPTIONAL = ("pnpm", "yarn")
_ONE_DASH = {"terraform", "tofu", "go", "find", "java", "mvn"}  # their long options have one dash


def cue(pattern: str) -> str:
    """A cue of the program, and of its subcommand if that has one spelling. For a lone flag, of its spellings."""
    words = _first_command(pattern)
    first = words[0]
    if first.startswith("--"):
        spellings = (flags for each in _SAME_FLAGS.values() for flags in each if first in flags.split())
        return cues.of([[first.partition("=")[0].lower()[1:], *spellings]])
    if first.startswith("-"):
        return "-"
    program = _program_cue(first) if first in SHELLS else cues.WHOLE + _program_cue(first)
    groups = [[program]]
    operands = _operands(words)
    if operands and operands[0].isalnum() and operands[0] not in ("run", *_SAME_SUBCOMMANDS.values()):
        groups.append([operands[0]])
    return cues.of(groups)


def _first_command(pattern: str) -> list[str]:
    """The words of the pattern, up to any pipe."""
    return pattern.partition("|")[0].strip().removeprefix(DIRECTLY).split()


def _program_cue(program: str) -> str:
    return "sh" if program in SHELLS else _unversioned(program_name(program))


def in_source(pattern: str, source: SourceText) -> Iterator[Span]:
    first = _first_command(pattern)[0]
    needed = first.lower() if first.startswith("-") else _program_cue(first)
    return (span for span, commands in commands_in(source, needed) if any(is_run(pattern, each) for each in commands))


def is_run(pattern: str, command: Command) -> bool:
    source, pipe, program = pattern.rpartition("|")
    if pipe:
        if command.piped_from is None or not is_run(source, command.piped_from):
            return False
        return command.program in SHELLS if program.strip() in SHELLS else is_run(program, command)
    wanted = pattern.strip().removeprefix(DIRECTLY).split()
    invocations = command.invocations(through_runners=not pattern.startswith(DIRECTLY))
    return any(_fits(wanted, words) for words in invocations)


def _fits(wanted: list[str], words: list[str]) -> bool:
    """Whether the words of a command have the wanted program, flags and operands."""
    program, operands = _unversioned(program_name(words[0])), _operands(words)
    if program in _RUN_IS_OPTIONAL and wanted[1:] not in ([], ["run"]):
        wanted = [word for word in wanted if word != "run"]
        operands = [word for word in operands if word != "run"]
    action = " ".join([program, *operands[:1]])
    if wanted[0].startswith("-"):
        if program in _ONLY_HANDLE_TEXT or action in _ONLY_HANDLE_TEXT:
            return False
        wanted = [program, *wanted]
    if program != _unversioned(program_name(wanted[0])) or _is_harmless(wanted, words, operands):
        return False
    flags = _flags(words, program, action)
    return _flags(wanted, program, action) <= flags and _has_operands(_operands(wanted), operands)


def _is_harmless(wanted: list[str], words: list[str], operands: list[str]) -> bool:
    """Whether the command only asks something, or installs the package manager that is to be used instead."""
    if words[1:] in (["-V"], ["-h"]) or (words[1:] == ["-v"] and "test" not in words[0]):
        return True
    if _CHANGE_NOTHING.intersection(word.partition("=")[0] for word in words).difference(wanted):
        return True
    if len(wanted) == 1 and " ".join([wanted[0], *operands[:1]]) in _LOOK_UP_A_PACKAGE:
        return True
    installed = {word.partition("@")[0].partition("=")[0] for word in operands[1:]}
    return operands[:1] == ["install"] and bool(installed) and installed <= _PACKAGE_MANAGERS


def _unversioned(program: str) -> str:
    return program.rstrip("0123456789.") if program.startswith(("python", "pip")) else program


def _operands(words: list[str]) -> list[str]:
    """The words that are neither options nor their values. The first, the subcommand, is in its usual spelling."""
    program = program_name(words[0])
    found: list[str] = []
    for previous, word in pairwise(words):
        is_global = not found and program in _HAVE_GLOBAL_OPTIONS
        takes_a_value = previous in (_GLOBAL_OPTIONS_WITH_A_VALUE if is_global else _OPTIONS_WITH_A_VALUE)
        names_a_module = previous == "-m" and "git" not in words
        if word.startswith("-") or (takes_a_value and not names_a_module):
            continue
        is_a_toolchain = words[0] == "cargo" and word.startswith("+")  # cargo +nightly
        if found:
            found.append(word)
        elif not is_a_toolchain:
            found.append(_SAME_SUBCOMMANDS.get((program, word), word.lower()))
    return found


def _has_operands(wanted: list[str], operands: list[str]) -> bool:
    """Whether the subcommand is the wanted one, and the other wanted operands follow it in any order."""
    if not wanted:
        return True
    destinations = {word.rpartition(":")[2].lstrip("+") for word in operands[1:]}  # of refspecs, as in HEAD:main
    return wanted[:1] == operands[:1] and destinations.union(operands[1:]).issuperset(wanted[1:])


def _flags(words: list[str], program: str, action: str) -> set[str]:
    """The command's flags, each in one spelling. One with a value is there both with it and without."""
    flags: set[str] = set()
    for previous, word, following in zip(words, words[1:], [*words[2:], ""], strict=False):
        if word == "--" and program == "git":
            break
        is_a_message = " " in word or previous in ("-m", "--message")
        if is_a_message or not word.startswith("-"):
            continue
        flag = f"--{word.lstrip('-')}" if program in _ONE_DASH else word
        if flag[1:].isalpha():  # -rf
            flags.update(f"-{letter}" for letter in flag[1:])
        else:
            flags.update((flag, flag.partition("=")[0]))
        if flag in _OPTIONS_WITH_A_VALUE:
            flags.add(f"{flag}={following}")
    if action == "git push" and any(word.startswith("+") for word in words):
        flags.add("--force")
    for spellings in map(str.split, _SAME_FLAGS.get(action) or _SAME_FLAGS.get(program, ())):
        flags = {spellings[-1] if flag in spellings else flag for flag in flags}
    return flags
