"""Commands that only a person may run. This stops accidents; it is no sandbox."""

from inforce.hook.shell import Command, program_name

VERDICTS = {"accept", "reject", "supersede", "resolve", "undo", "review", "pin", "unpin", "ban", "unban"}
# Each of these would lift the guard, or bring in verdicts by another door.
RESERVED = VERDICTS | {"allow", "pause", "uninstall", "erase", "import"}
_RUNNERS = {
    *("env", "nice", "nohup", "timeout", "xargs", "setsid", "stdbuf", "watch", "doas", "find"),
    *("uv", "uvx", "pipx", "poetry", "pdm", "hatch", "pixi", "conda", "pipenv", "rye", "mise", "py"),
}


def reserved_call(commands: list[Command]) -> str | None:
    """The name of the first such command in a script."""
    for command in commands:
        program, names = command.program, [program_name(word) for word in command.words]
        runs_another = program in _RUNNERS or program.startswith(("python", "-"))
        if "--help" in names or not (program == "inforce" or runs_another):
            continue
        for index, name in enumerate(names):
            if name in ("inforce", "-minforce"):
                verb = next((word for word in command.words[index + 1 : index + 5] if not word.startswith("-")), "")
                if verb in RESERVED:
                    return verb
    return None
