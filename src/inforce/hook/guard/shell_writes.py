"""What a shell script would write, as far as its own text shows."""

from itertools import pairwise

from inforce.hook.guard import sed
from inforce.hook.guard.changes import Change, locate, written
from inforce.hook.guard.patches import of_patch
from inforce.hook.guard.shell import Command, is_python, program_name, unescape

# These pass on what they are given. After any other program, such as grep, what is written is unknown.
_PASSES_ON = {"", "cat", "tee", "sort", "uniq", "head", "tail", "fmt", "fold", "envsubst", "sponge"}
_POWERSHELL_WRITERS = {"set-content": False, "out-file": False, "add-content": True}
_LONGEST_PIPE = 8


def of_script(commands: list[Command], folder: str) -> list[Change]:
    changes = []
    for command in commands:
        program, operands = command.program, _operands(command)
        targets = list(command.outputs)
        if program in ("cd", "pushd") and operands:
            folder = locate(folder, operands[0])
        elif program in ("tee", "sponge"):
            targets += [(path, "-a" in command.words or "--append" in command.words) for path in operands]
        elif program in _POWERSHELL_WRITERS and operands:
            targets.append((operands[0], _POWERSHELL_WRITERS[program] or "-Append" in command.words))
        elif program in ("apply_patch", "applypatch", "patch") or (program == "git" and "apply" in operands):
            changes += of_patch("\n".join([_received(command), *operands]), folder)
        elif program in ("sed", "gsed", "perl") and any(map(sed.edits_in_place, command.words)):
            changes += sed.changes(command, operands, folder)
        elif program in ("sed", "gsed") and targets:
            copy = locate(folder, targets[0][0])
            changes += [Change(copy, each.before, each.after) for each in sed.changes(command, operands, folder)]
        elif words := command.words_from(lambda name: name == "node" or is_python(name)):
            changes += _of_program(words, _received(command), folder)
        if targets and (text := _printed(command)):
            changes += [written(locate(folder, path), text, append=append) for path, append in _files(targets)]
    return changes


def _of_program(words: list[str], received: str, folder: str) -> list[Change]:
    program = next((text for flag, text in pairwise(words) if flag in ("-c", "-e", "--eval")), received)
    if "write" not in program and "appendFile" not in program:
        return []
    from inforce.hook.guard.inline_programs import of_javascript, of_python

    return (of_python if is_python(program_name(words[0])) else of_javascript)(program, folder)


def _files(targets: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Of the variables that may start a path, only the home and temporary folders are known."""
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
    if command.program in ("echo", "write-output"):
        return unescape(" ".join(word for word in words if word not in ("-e", "-n", "-E", "-en", "-ne"))) + "\n"
    if command.program == "printf":
        return _formatted([word for word in words if word != "--"])
    if command.program in _POWERSHELL_WRITERS:
        return "\n".join(_operands(command)[1:]) or _received(command, depth)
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
