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
            if (verb in RESERVED or sets_a_model) and "--help" not in command.words and "pytest" not in words[:index]:
                return verb
        python = command.words_from(is_python)
        if python and "import" in (program := " ".join([*python, command.input])):
            called = (verb for verb in sorted(VERDICTS) if f".{verb}(" in program.replace(".resolve()", ""))
            if ("from inforce " in program or "import inforce" in program) and (verb := next(called, "")):
                return verb
    return None
