"""What a shell script would write, as far as its own text shows."""

import os
from itertools import pairwise

from inforce.hook import files
from inforce.hook.changes import LARGEST_FILE, Change, edited, locate, written
from inforce.hook.patches import of_patch
from inforce.hook.shell import Command, is_python, program_name, unescape

# These pass on what they are given. After any other program, such as grep, what is written is unknown.
_PASSES_ON = {"", "cat", "tee", "sort", "uniq", "head", "tail", "fmt", "fold", "envsubst", "sponge"}
_POWERSHELL_WRITERS = {"set-content": False, "out-file": False, "add-content": True}
_LONGEST_PIPE = 8
_MOST_EXPRESSIONS = 50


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
        elif program in ("sed", "gsed", "perl") and any(map(_edits_in_place, command.words)):
            changes += _substituted(operands, folder)
        elif program in ("sed", "gsed") and targets:
            changes += [_copied(change, locate(folder, targets[0][0])) for change in _substituted(operands, folder)]
        elif words := command.words_from(lambda name: name == "node" or is_python(name)):
            changes += _of_program(words, _received(command), folder)
        if targets and (text := _printed(command)):
            changes += [written(locate(folder, path), text, append=append) for path, append in targets]
    return changes


def _of_program(words: list[str], received: str, folder: str) -> list[Change]:
    program = next((text for flag, text in pairwise(words) if flag in ("-c", "-e", "--eval")), received)
    if "write" not in program and "appendFile" not in program:
        return []
    from inforce.hook.inline_programs import of_javascript, of_python

    return (of_python if is_python(program_name(words[0])) else of_javascript)(program, folder)


def _copied(change: Change, path: str) -> Change:
    return Change(path, change.before, change.after)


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


def _edits_in_place(word: str) -> bool:
    return word.startswith("--in-place") or (word[:1] == "-" and word[1:2] != "-" and "i" in word.partition(".")[0])


def _substituted(operands: list[str], folder: str) -> list[Change]:
    """The expressions are never run: a pattern that is no plain text of the file counts as replacing nothing."""
    paths = [path for word in operands if os.path.isfile(path := locate(folder, word))]
    paths = paths or [locate(folder, word) for word in operands[-1:]]
    edits = [edit for word in operands for edit in _sed_edits(word)]
    changes = []
    for path in paths if edits else ():
        text = files.read(path, LARGEST_FILE)
        changes.append(edited(path, [(old if old in text else "", new) for old, new in edits], everywhere=True))
    return changes


def _sed_edits(script: str) -> list[tuple[str, str]]:
    edits: list[tuple[str, str]] = []
    while script and len(edits) < _MOST_EXPRESSIONS and (found := _sed_edit(script)):
        old, new, script = found
        edits.append((old, new))
    return edits


def _sed_edit(expression: str) -> tuple[str, str, str] | None:
    """What the first expression takes out and puts in, and the expressions after it."""
    expression = expression.lstrip()
    if expression.startswith("/"):
        expression = expression[1:].partition("/")[2]
    expression = expression.lstrip("0123456789,$ ")
    verb, mark = expression[:1], expression[1:2]
    if verb in ("a", "i", "c") and mark in (" ", "\\"):
        return "", unescape(expression[2:].strip()), ""
    if verb == "s" and mark and not mark.isalnum():
        parts = expression.replace(f"\\{mark}", "\0").split(mark, 3)
        if len(parts) > 3:
            rest = parts[3].lstrip("gpIe0123456789; \n").replace("\0", f"\\{mark}")
            return parts[1].replace("\0", mark), unescape(parts[2]).replace("\0", mark), rest
    return None
