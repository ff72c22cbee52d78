"""Splits a shell script into simple commands. It expands nothing and runs nothing."""

import re
from collections.abc import Callable, Iterator

_TOKEN = re.compile(
    r"""
      (?P<blank> [ \t\r]+ | \\\n )
    | (?P<redirect> [0-9&]? (?: <<< | <<-? | >> | >[|&]? | <&? ) )
    | (?P<separator> \|\| | \|&? | && | \$?\( | [;&\n)`] )
    | \$' (?P<escaped> (?: [^'\\] | \\. )*+ ) '?
    | ' (?P<single> [^']*+ ) '?
    | " (?P<double> (?: [^"\\] | \\. )*+ ) "?
    | \\ (?P<literal> .? )
    | (?P<bare> [^ \t\r\n|&;()<>`'"\\$]++ | \$ )
    """,
    re.VERBOSE | re.DOTALL,
)
_LOOKED_UP = r"\$\((?:which|command -v) ([\w.-]++)\)"  # $(which npm)
SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd"}
_KEYWORDS = {"{", "}", "!", "if", "then", "elif", "else", "while", "until", "do", "exec", "time"}
_RUNNERS = {
    *("env", "nice", "nohup", "timeout", "xargs", "setsid", "stdbuf", "watch", "doas", "find"),
    *("uv", "uvx", "pipx", "poetry", "pdm", "hatch", "pixi", "conda", "pipenv", "rye", "mise"),
}
_WRAPPERS = {"env", "nice", "nohup", "timeout", "xargs", "setsid", "stdbuf", "watch", "doas", "cross-env"}
_LAUNCHERS = {"npx", "pnpx", "bunx", "uvx"}
_LAUNCHING_VERBS = {
    **dict.fromkeys(("uv", "pipx", "poetry", "pdm", "hatch", "pixi", "conda", "pipenv", "rye"), ("run",)),
    **dict.fromkeys(("pnpm", "yarn", "npm", "bundle", "mise"), ("exec", "dlx")),
}
_OPTIONS_WITH_A_VALUE = {"-u", "-n", "-I", "--with", "--python", "--group", "--extra", "--package", "--project"}
_INTERPRETERS = {"node", "ruby", "php", "sh", "bash"}
_DEEPEST = 4  # how far programs that start programs, and scripts inside scripts, are followed


class Command:
    def __init__(self, piped_from: "Command | None" = None) -> None:
        self.words: list[str] = []
        self.prefixes: list[str] = []  # `sudo` or `command`, before the program
        self.variables: list[str] = []  # as in `CI=1`, before the program
        self.input = ""  # from a heredoc or a here-string
        self.outputs: list[tuple[str, bool]] = []  # each file that standard output goes to, and whether it appends
        self.piped_from = piped_from
        self.group: list[Command] = []  # the commands in the braces or loop that this one closes

    @property
    def program(self) -> str:
        return program_name(self.words[0]) if self.words else ""

    @property
    def runs_another(self) -> bool:
        """Whether it may start another program. An option in first place is what ``sudo -u`` leaves."""
        return self.program in _RUNNERS or self.program.startswith("-")

    def invocations(self, *, through_runners: bool = True) -> Iterator[list[str]]:
        """Its words, and those of each program that it starts. ``uv run`` is a runner; ``env`` is not."""
        if "sudo" in self.prefixes:
            yield ["sudo", *self.words]
        words = self.words
        if "command" in self.prefixes and words[:1] in (["-v"], ["-V"]):
            return
        for _ in range(_DEEPEST):
            words = _past_options(words)
            if words:
                yield words
                words = _started_by(words, through_runners)

    def words_from(self, is_wanted: Callable[[str], bool]) -> list[str]:
        """The words from the name of a wanted program on, whether this command is that program or runs it."""
        names = map(program_name, self.words if self.runs_another else self.words[:1])
        return next((self.words[index:] for index, name in enumerate(names) if is_wanted(name)), [])


def program_name(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")


def _past_options(words: list[str]) -> list[str]:
    """The words from the first that can be a program: no option, option's value, duration or variable."""
    for index, word in enumerate(words):
        is_value = index > 0 and words[index - 1] in _OPTIONS_WITH_A_VALUE
        if not (is_value or word[:1] in "-0123456789" or "=" in word):
            return words[index:]
    return []


def _started_by(words: list[str], through_runners: bool) -> list[str]:
    """The words of the command that this one starts. Empty if it starts none."""
    program, verb = program_name(words[0]), "".join(words[1:2])
    if program in _WRAPPERS or (through_runners and program in _LAUNCHERS):
        return words[1:]
    if is_python(program) and verb == "-m":
        return words[2:] if through_runners or words[2:3] == ["pip"] else []
    if program in _INTERPRETERS or is_python(program):
        return words[1:] if "." in verb or "/" in verb else []  # a script
    if not through_runners:
        return []
    if verb in _LAUNCHING_VERBS.get(program, ()):
        return words[2:]
    return words[1:] if program in ("pnpm", "yarn") and verb != "npm" else []  # `pnpm prisma`


def is_python(name: str) -> bool:
    return name.rstrip("0123456789.") in ("python", "py")


def parse(script: str, depth: int = 0) -> list[Command]:
    """The script's commands in order, with those inside ``sh -c``, ``eval`` and substitutions."""
    parser = _ScriptParser(re.sub(_LOOKED_UP, r"\1", script) if "$(" in script else script)
    commands = parser.read()
    if depth >= _DEEPEST:
        return commands
    found = []
    for command in commands:
        found.append(command)
        if inner := _inner_script(command):
            found += parse(inner, depth + 1)
    for inner in parser.substitutions:
        found += parse(inner, depth + 1)
    return found


def unescape(text: str) -> str:
    return text.replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'")


def _inner_script(command: Command) -> str:
    """The script that a command gives to ``eval`` or to a shell. Empty if there is none."""
    if command.program == "eval":
        return " ".join(command.words[1:])
    words = command.words_from(SHELLS.__contains__)
    if not words:
        return ""
    for index, word in enumerate(words):
        is_dash_c = word.startswith("-") and not word.startswith("--") and word.endswith("c")  # -c, -lc
        if is_dash_c or word.lower() in ("/c", "-command"):
            return " ".join(words[index + 1 :])
    source = command.piped_from
    if source and source.program in ("echo", "printf", "cat"):
        return source.input or unescape(" ".join(source.words[1:]))
    return command.input


class _ScriptParser:
    def __init__(self, script: str) -> None:
        self.script, self.position = script, 0
        self.commands = [Command()]
        self.substitutions: list[str] = []
        self.word: list[str] = []
        self.redirect = ""
        self.heredocs: list[tuple[Command, str]] = []
        self.groups: list[int] = []

    def read(self) -> list[Command]:
        while token := _TOKEN.match(self.script, self.position):
            self.position = token.end()
            kind = token.lastgroup or ""
            text = token[kind]
            if kind in ("blank", "redirect", "separator"):
                self._end_word()
            if kind == "redirect":
                self.redirect = text
            elif kind == "separator":
                self._end_command(text)
            elif kind == "bare" and text[0] == "#" and not self.word:
                end = self.script.find("\n", self.position)
                self.position = len(self.script) if end < 0 else end
            elif kind != "blank":
                self.word.append(self._unquoted(kind, text))
        self._end_word()
        return [command for command in self.commands if command.words or command.outputs]

    def _unquoted(self, kind: str, text: str) -> str:
        if kind == "double":
            live = text.replace("\\`", "").replace("\\$", "")
            if "$(" in live:
                self.substitutions.append(live.partition("$(")[2].rpartition(")")[0])
            self.substitutions += live.split("`")[1::2]
            return text.replace('\\"', '"').replace("\\$", "$").replace("\\`", "`").replace("\\\\", "\\")
        return unescape(text) if kind == "escaped" else text

    def _end_word(self) -> None:
        if not self.word:
            return
        word, command, redirect = "".join(self.word), self.commands[-1], self.redirect.lstrip("1&")
        self.word, self.redirect = [], ""
        if redirect == "<<<":
            command.input += word + "\n"
        elif redirect in ("<<", "<<-"):
            self.heredocs.append((command, word))
        elif redirect in (">", ">>", ">|"):
            command.outputs.append((word, redirect == ">>"))
        elif not redirect:
            self._add_word(command, word)

    def _add_word(self, command: Command, word: str) -> None:
        name, equals, _ = word.partition("=")
        if command.words:
            command.words.append(word)
        elif word in ("{", "do"):
            self.groups.append(len(self.commands) - 1)
        elif word in ("}", "done"):
            self._close_group()
        elif word in ("sudo", "command"):
            command.prefixes.append(word)
        elif equals and name.isidentifier():
            command.variables.append(word)
        elif word not in _KEYWORDS:
            command.words.append(word)

    def _close_group(self) -> None:
        if self.groups:
            start = self.groups.pop()
            if len(self.groups) < _DEEPEST:
                self.commands[-1].group = self.commands[start:-1]

    def _end_command(self, separator: str) -> None:
        last = self.commands[-1]
        if separator == "\n":
            self._read_heredocs()
            if last.piped_from and not last.words:
                return
        self.redirect = ""
        self.commands.append(Command(last if separator in ("|", "|&") else None))
        if separator in ("(", "$("):
            self.groups.append(len(self.commands) - 1)
        elif separator == ")":
            self._close_group()

    def _read_heredocs(self) -> None:
        for command, delimiter in self.heredocs:
            lines = []
            while self.position < len(self.script):
                end = self.script.find("\n", self.position) + 1 or len(self.script)
                line, self.position = self.script[self.position : end], end
                if line.strip() == delimiter:
                    break
                lines.append(line)
            command.input += "".join(lines)
        self.heredocs = []
