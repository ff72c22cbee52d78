"""What a shell script would write, as far as its own text shows."""

import os
from itertools import pairwise

from inforce.hook.guard import sed
from inforce.hook.guard.changes import Change, locate, of_patch, touched, written
from inforce.text.check_matcher.shell import Command, is_python, program_name, unescape

# These pass on what they are given. After any other program, such as grep, what is written is unknown.
_PASSES_ON = {"", "cat", "tee", "sort", "uniq", "head", "tail", "fmt", "fold", "envsubst", "sponge"}
_LONGEST_PIPE = 8


def of_script(commands: list[Command], start: str) -> list[Change]:
    changes = []
    for command, folder in in_folders(commands, start):
        program, operands = command.program, _operands(command)
        targets = list(command.outputs)
        if program in ("tee", "sponge"):
            targets += [(path, "-a" in command.words or "--append" in command.words) for path in operands]
        elif program in ("apply_patch", "applypatch", "patch") or (program == "git" and "apply" in operands):
            changes += of_patch("\n".join([_received(command), *operands]), folder)
        elif program in ("sed", "gsed", "perl") and any(map(sed.edits_in_place, command.words)):
            changes += sed.changes(command, operands, folder)
        elif program in ("sed", "gsed") and targets:
            copy = locate(folder, targets[0][0])
            changes += [Change(copy, each.before, each.after) for each in sed.changes(command, operands, folder)]
        elif words := command.words_from(lambda name: name == "node" or is_python(name)):
            changes += _of_program(words, _received(command), folder)
        text = _printed(command) if targets else ""
        if text:
            changes += [written(locate(folder, path), text, append=append) for path, append in _files(targets)]
    return changes


def overwritten(commands: list[Command], folder: str) -> list[Change]:
    """The files that are copied over, or edited with text that is not known. A generator's output is neither."""
    changes = []
    for command, place in in_folders(commands, folder):
        program, operands = command.program, _operands(command)
        paths = [path for path, _ in command.outputs if program in ("", "cat", "echo", "printf")]
        if program in ("cp", "mv") and len(operands) > 1:
            is_folder = operands[-1].endswith("/") or os.path.isdir(locate(place, operands[-1]))
            paths += [os.path.join(operands[-1], os.path.basename(operands[0])) if is_folder else operands[-1]]
        elif program in ("sed", "gsed", "perl") and any(map(sed.edits_in_place, command.words)):
            paths += operands[-1:]
        changes += [touched(locate(place, path)) for path in paths if "$" not in path]
    return changes


def in_folders(commands: list[Command], folder: str) -> list[tuple[Command, str]]:
    """Each command, with the folder that it runs in."""
    placed = []
    for command in commands:
        placed.append((command, folder))
        if command.program in ("cd", "pushd") and (operands := _operands(command)):
            folder = locate(folder, operands[0])
    return placed


def _of_program(words: list[str], received: str, folder: str) -> list[Change]:
    program = next((text for flag, text in pairwise(words) if flag in ("-c", "-e", "--eval")), received)
    if "write" not in program and "appendFile" not in program:
        return []
    from inforce.hook.guard.inline_programs import of_javascript, of_python

    return (of_python if is_python(program_name(words[0])) else of_javascript)(program, folder)


def _files(targets: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """The targets, with the home folder as ``~``, and without those in a temporary folder."""
    paths = [(path.replace("${HOME}", "~").replace("$HOME/", "~/"), append) for path, append in targets]
    return [(path, append) for path, append in paths if not path.replace("{", "").startswith(("$TMP", "$TEMP"))]


def _operands(command: Command) -> list[str]:
    return [word for word in command.words[1:] if word and not word.startswith("-")]


def _printed(command: Command, depth: int = 0) -> str:
    words = command.words[1:]
    if depth > _LONGEST_PIPE:
        return ""
    if command.group:
        return "".join(_printed(inner, depth + 4) for inner in command.group if not inner.outputs)
    if command.program == "echo":
        return unescape(" ".join(word for word in words if word not in ("-e", "-n", "-E", "-en", "-ne"))) + "\n"
    if command.program == "printf":
        return _formatted([word for word in words if word != "--"])
    return _received(command, depth) if command.program in _PASSES_ON else ""


def _received(command: Command, depth: int = 0) -> str:
    return command.input or (_printed(command.piped_from, depth + 1) if command.piped_from else "")


def _formatted(words: list[str]) -> str:
    template, *values = words or [""]
    first, *rest = unescape(template).replace("%%", "\0").split("%")
    tails = [part.lstrip("-+ #.0123456789")[1:] for part in rest]
    filled = first + "".join(tails) if not (tails and values) else ""
    for index, value in enumerate(values if tails else []):
        place = index % len(tails)
        filled += (first if place == 0 else "") + value + tails[place]
    return filled.replace("\0", "%")
