"""Splits a shell script into simple commands. It expands nothing and runs nothing."""

import re
from collections.abc import Callable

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
_LOOKED_UP = r"\$\((?:which|command -v) ([\w.-]++)\)"
_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd"}
_KEYWORDS = {"{", "}", "!", "if", "then", "elif", "else", "while", "until", "do", "sudo", "command", "exec", "time"}
_RUNNERS = {
    *("env", "nice", "nohup", "timeout", "xargs", "setsid", "stdbuf", "watch", "doas", "find"),
    *("uv", "uvx", "pipx", "poetry", "pdm", "hatch", "pixi", "conda", "pipenv", "rye", "mise"),
}
_DEEPEST = 4


class Command:
    def __init__(self, piped_from: "Command | None" = None) -> None:
        self.words: list[str] = []
        self.input = ""  # from a heredoc or a here-string
        self.outputs: list[tuple[str, bool]] = []  # each file that standard output goes to, and whether it appends
        self.piped_from = piped_from
        self.group: list[Command] = []  # the commands in the braces or loop that this one closes

    @property
    def program(self) -> str:
        return program_name(self.words[0]) if self.words else ""

    @property
    def runs_another(self) -> bool:
        """An option in first place is what ``sudo -u`` and ``time -p`` leave."""
        return self.program in _RUNNERS or self.program.startswith("-")

    def words_from(self, is_wanted: Callable[[str], bool]) -> list[str]:
        """From the name of such a program on, whether this command is it or runs it."""
        names = map(program_name, self.words if self.runs_another else self.words[:1])
        return next((self.words[index:] for index, name in enumerate(names) if is_wanted(name)), [])


def program_name(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")


def is_python(name: str) -> bool:
    return name.rstrip("0123456789.") in ("python", "py")


def parse(script: str, depth: int = 0) -> list[Command]:
    """In order, with the commands inside ``sh -c``, ``eval`` and substitutions."""
    reader = _Reader(re.sub(_LOOKED_UP, r"\1", script) if "$(" in script else script)
    found = []
    for command in reader.read():
        found.append(command)
        if depth < _DEEPEST and (inner := _inner_script(command)):
            found += parse(inner, depth + 1)
    for inner in reader.substitutions if depth < _DEEPEST else ():
        found += parse(inner, depth + 1)
    return found


def unescape(text: str) -> str:
    return text.replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'")


def _inner_script(command: Command) -> str:
    if command.program == "eval":
        return " ".join(command.words[1:])
    if not (words := command.words_from(_SHELLS.__contains__)):
        return ""
    for index, word in enumerate(words):
        if word.lower() in ("/c", "-command") or (word[:1] == "-" and word[1:2] != "-" and word.endswith("c")):
            return " ".join(words[index + 1 :])
    source = command.piped_from
    if source and source.program in ("echo", "printf", "cat"):
        return source.input or unescape(" ".join(source.words[1:]))
    return command.input


class _Reader:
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
        elif word not in _KEYWORDS and not (equals and name.isidentifier()):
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
