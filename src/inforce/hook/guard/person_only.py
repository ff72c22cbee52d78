"""Commands that only a person may run. This stops accidents; it is no sandbox."""

from inforce.text.check_matcher.shell import Command, is_python, program_name

VERDICTS = {"accept", "reject", "supersede", "resolve", "undo", "review", "pin", "unpin", "ban", "unban"}
VERDICTS |= {"dismiss", "amend", "enforce", "rule"}
# Each of these would lift the guard, or bring in verdicts by another door.
RESERVED = VERDICTS | {"allow", "pause", "uninstall", "erase", "import", "token"}
_MODEL_SETTINGS = ("--url", "--agent")  # a language model may veto a hold
_NAMES = ("inforce", "-minforce", "inforce.cli", "inforce.__main__")


def reserved_call(commands: list[Command]) -> str | None:
    """The name of the first such command in a script."""
    for command in commands:
        words = command.words if command.runs_another or is_python(command.program) else command.words[:1]
        for index in (index for index, word in enumerate(words) if program_name(word) in _NAMES):
            verb = next((word for word in command.words[index + 1 : index + 5] if not word.startswith("-")), "")
            sets_a_model = verb == "model" and any(word.startswith(_MODEL_SETTINGS) for word in command.words)
            is_only_named = "--help" in command.words or "pytest" in words[:index]
            if (verb in RESERVED or sets_a_model) and not is_only_named:
                return verb
        if verb := _verdict_through_library(command):
            return verb
    return None


def _verdict_through_library(command: Command) -> str:
    """The verdict that an inline Python program would give, if any."""
    python = command.words_from(is_python)
    program = " ".join([*python, command.input]) if python else ""
    if "import" not in program or not ("from inforce " in program or "import inforce" in program):
        return ""
    program = program.replace(".resolve()", "")  # a path's, and no verdict
    return next((verb for verb in sorted(VERDICTS) if f".{verb}(" in program), "")
