"""A command that is ruled out: ``npm``, ``git push --force``, ``--no-verify``, ``curl | sh``."""

from collections.abc import Iterator
from itertools import pairwise

from inforce.text.check_matcher import DIRECTLY, cues
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.scripts import commands_in
from inforce.text.check_matcher.shell import SHELLS, Command, program_name
from inforce.text.syntax import SourceText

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
_SAME_VERBS = {("npm", "i"): "install", ("npm", "add"): "install", ("pnpm", "i"): "install", ("bun", "i"): "install"}
_TAKE_A_VALUE = {"-C", "-c", "-m", "--message", "--prefix", "--filter", "--dir", "--cwd", "--context", "--namespace"}
_TAKE_A_VALUE_FIRST = _TAKE_A_VALUE | {
    "-n",
    "-f",
    "-p",
    "-w",
    "-h",
    "-u",
    "-a",
    "--profile",
    "--region",
    "--git-dir",
    "--kubeconfig",
}
_HAVE_GLOBAL_OPTIONS = ("git", "kubectl", "helm", "aws", "npm", "redis-cli", "docker")
_CHANGE_NOTHING = {"--help", "--version", "--dry-run"}
_ONLY_MENTION = {
    "echo",
    "printf",
    "grep",
    "egrep",
    "rg",
    "ag",
    "ack",
    "sed",
    "awk",
    "man",
    "cat",
    "git grep",
    "git log",
}
_LOOK_UP_A_PACKAGE = {"npm view", "npm info", "npm show", "npm search", "pnpm view", "yarn info", "pip index"}
_PACKAGE_MANAGERS = {"pnpm", "yarn", "bun", "corepack", "uv", "poetry", "pdm", "pipx", "hatch"}
_RUN_IS_OPTIONAL = ("pnpm", "yarn")
_ONE_DASH = {"terraform", "tofu", "go", "find", "java", "mvn"}  # their long options have one dash


def cue(pattern: str) -> str:
    """The program, and its subcommand if that has one spelling."""
    words = pattern.partition("|")[0].strip().removeprefix(DIRECTLY).split()
    first = words[0]
    if first.startswith("-"):
        same = (flags for each in _SAME_FLAGS.values() for flags in each if first in flags.split())
        return cues.of([[first.partition("=")[0].lower()[1:], *same]]) if first.startswith("--") else "-"
    verbs = [verb.lower() for verb in _operands(words)[:1] if verb not in ("run", *_SAME_VERBS.values())]
    program = cues.WHOLE * (first not in SHELLS) + _program_cue(first)
    return cues.of([word] for word in (program, *filter(str.isalnum, verbs)))


def _program_cue(program: str) -> str:
    return "sh" if program in SHELLS else _unversioned(program_name(program))


def in_source(pattern: str, source: SourceText) -> Iterator[Span]:
    first = pattern.partition("|")[0].strip().removeprefix(DIRECTLY).split()[0]
    needed = first.lower() if first.startswith("-") else _program_cue(first)
    return (span for span, commands in commands_in(source, needed) if any(is_run(pattern, each) for each in commands))


def is_run(pattern: str, command: Command) -> bool:
    source, pipe, program = pattern.rpartition("|")
    if pipe:
        is_fed = command.piped_from is not None and is_run(source, command.piped_from)
        return is_fed and (command.program in SHELLS if program.strip() in SHELLS else is_run(program, command))
    wanted = pattern.strip().removeprefix(DIRECTLY).split()
    invocations = command.invocations(through_runners=not pattern.startswith(DIRECTLY))
    return any(_fits(wanted, words) for words in invocations)


def _fits(wanted: list[str], words: list[str]) -> bool:
    program, operands = _unversioned(program_name(words[0])), _operands(words)
    if program in _RUN_IS_OPTIONAL and wanted[1:] not in ([], ["run"]):
        wanted, operands = [word for word in wanted if word != "run"], [word for word in operands if word != "run"]
    action = " ".join([program, *operands[:1]])
    if wanted[0].startswith("-"):
        if program in _ONLY_MENTION or action in _ONLY_MENTION:
            return False
        wanted = [program, *wanted]
    if program != _unversioned(program_name(wanted[0])) or _is_harmless(wanted, words, operands):
        return False
    flags = _flags(words, program, action)
    return _flags(wanted, program, action) <= flags and _has_operands(_operands(wanted), operands)


def _is_harmless(wanted: list[str], words: list[str], operands: list[str]) -> bool:
    """It only asks, or it installs the package manager that is to be used instead."""
    asks_its_version = words[1:] in (["-V"], ["-h"]) or (words[1:] == ["-v"] and "test" not in words[0])
    if asks_its_version or _CHANGE_NOTHING.intersection(word.partition("=")[0] for word in words).difference(wanted):
        return True
    if wanted[1:] == [] and " ".join([wanted[0], *operands[:1]]) in _LOOK_UP_A_PACKAGE:
        return True
    installed = {word.partition("@")[0].partition("=")[0] for word in operands[1:]}
    return operands[:1] == ["install"] and bool(installed) and installed <= _PACKAGE_MANAGERS


def _unversioned(program: str) -> str:
    return program.rstrip("0123456789.") if program.startswith(("python", "pip")) else program


def _operands(words: list[str]) -> list[str]:
    """The words that are neither options nor their values."""
    found: list[str] = []
    for previous, word in pairwise(words):
        is_global = not found and program_name(words[0]) in _HAVE_GLOBAL_OPTIONS
        is_value = previous in (_TAKE_A_VALUE_FIRST if is_global else _TAKE_A_VALUE) and (
            previous != "-m" or "git" in words
        )
        is_toolchain = not found and word.startswith("+") and words[0] == "cargo"
        if not (word.startswith("-") or is_value or is_toolchain):
            found.append(word if found else _SAME_VERBS.get((program_name(words[0]), word), word.lower()))
    return found


def _has_operands(wanted: list[str], operands: list[str]) -> bool:
    """The first must be the first. Of a refspec, as in ``HEAD:main``, it is the destination that counts."""
    later = {word.rpartition(":")[2].lstrip("+") for word in operands[1:]}.union(operands[1:])
    return not wanted or (wanted[:1] == operands[:1] and later.issuperset(wanted[1:]))


def _flags(words: list[str], program: str, action: str) -> set[str]:
    """Each in one spelling. One with a value is there both with it and without."""
    flags = set()
    for previous, word, following in zip(words, words[1:], [*words[2:], ""], strict=False):
        if word == "--" and program == "git":
            break
        is_a_message = " " in word or previous in ("-m", "--message")
        if word.startswith("-") and not is_a_message:
            flag = f"--{word.lstrip('-')}" if program in _ONE_DASH else word
            flags |= {f"-{letter}" for letter in flag[1:]} if flag[1:].isalpha() else {flag, flag.partition("=")[0]}
            if flag in _TAKE_A_VALUE:
                flags.add(f"{flag}={following}")
    if action == "git push" and any(word.startswith("+") for word in words):
        flags.add("--force")
    for same in _SAME_FLAGS.get(action) or _SAME_FLAGS.get(program, ()):
        flags = {same.split()[-1] if flag in same.split() else flag for flag in flags}
    return flags
