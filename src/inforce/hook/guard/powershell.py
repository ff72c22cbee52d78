"""Reads PowerShell into the commands that a POSIX shell would do the same with. It runs nothing."""

import re

from inforce.text.check_matcher.shell import Command, program_name

_TOKEN = r"""
      @' [ \t]* \r?\n (?P<verbatim> .*? ) \r?\n '@
    | @" [ \t]* \r?\n (?P<expanded> .*? ) \r?\n "@
    | ' (?P<single> (?: [^'] | '' )*+ ) '?
    | " (?P<double> (?: [^"`] | `. | "" )*+ ) "?
    | (?P<blank> [ \t\r]+ | `\r?\n | \#[^\n]* | @?\( | [),]
               | (?i: foreach(?:-object)? | % ) \s* \{ (?= \s* \$_ ) | \} (?= \s* \| ) )  # a block run on each line
    | (?P<mark> && | \|\| | \d?>&\d | [\d*]?>>? | \+= | [|;\n{}=&] )
    | (?P<bare> \$\w+ (?= \+?= ) | -[A-Za-z]+: | [^\s'"(),|;{}>]+ )
"""
_WRITERS = {"set-content": False, "out-file": False, "new-item": False, "tee-object": False, "add-content": True}
_ALIASES = {
    "ac": "add-content",
    "ni": "new-item",
    "tee": "tee-object",
    "gc": "get-content",
    "cat": "get-content",
    "echo": "write-output",
    "write": "write-output",
}
_CHANGE_FOLDER = ("set-location", "sl", "push-location")
_PATH_PARTS = {"join-path": 2, "resolve-path": 1, "convert-path": 1}
_PASS_TEXT_ON = ("out-string", "sort-object")
_SWITCHES = ("-append", "-force", "-nonewline", "-noclobber", "-raw", "-passthru")
_ESCAPES = {"n": "\n", "t": "\t", "r": ""}
_DEEPEST = 3

_Token = tuple[str, bool]  # its text, and whether it was quoted


def parse(script: str, depth: int = 0) -> list[Command]:
    translator = _Translator(depth)
    stage: list[_Token] = []
    for token in re.finditer(_TOKEN, script + "\n", re.VERBOSE | re.DOTALL):
        kind, text = token.lastgroup, token[token.lastgroup or 0]
        if kind == "mark" and text in ("|", ";", "\n", "{", "}", "&&", "||"):
            translator.read(stage, is_piped=text == "|")
            stage = []
        elif kind != "blank" and text != "&":
            text = translator.expanded(text) if kind in ("double", "expanded") else text
            stage.append((_unquoted(kind, text), kind not in ("mark", "bare")))
    return translator.commands


def _unquoted(kind: str | None, text: str) -> str:
    if kind in ("double", "expanded"):
        return re.sub(r"`(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text.replace('""', '"'))
    return text.replace("''", "'") if kind == "single" else text


class _Piped:
    """What a pipeline carries: known text, or a file's text with replacements."""

    def __init__(self, text: str = "", file: str = "", edits: tuple[str, ...] = ()) -> None:
        self.text, self.file, self.edits = text, file, edits


class _Translator:
    def __init__(self, depth: int) -> None:
        self.commands: list[Command] = []
        self._depth, self._piped, self._target = depth, _Piped(), ""
        self._variables = {"$pwd": _Piped(".")}

    def expanded(self, text: str) -> str:
        """The text with each variable whose value is known filled in."""
        return re.sub(r"(?<!`)\$\w+", lambda name: self._value([(name[0], False)]).text or name[0], text)

    def read(self, stage: list[_Token], *, is_piped: bool) -> None:
        if not stage:
            return
        stage, earlier = self._with_paths(stage), ""
        if stage[0][0].startswith("$") and stage[1:2] in ([("=", False)], [("+=", False)]):
            self._target, adds, stage = stage[0][0].lower(), stage[1][0] == "+=", stage[2:]
            earlier = self._variables.get(self._target, _Piped()).text if adds else ""
        self._variables["$_"] = self._piped
        redirect = next(
            (at for at, token in enumerate(stage) if re.fullmatch(r"[1*]?>>?", token[0]) and not token[1]), None
        )
        self._piped = self._result(stage[:redirect]) if stage[:redirect] else _Piped()
        if earlier:
            self._piped = _Piped(f"{earlier}\n{self._piped.text}")
        if redirect is not None and stage[redirect + 1 :]:
            self._write(stage[redirect + 1][0], self._piped, append=stage[redirect][0].endswith(">>"))
        if not is_piped:
            self._variables[self._target], self._piped, self._target = self._piped, _Piped(), ""

    def _with_paths(self, stage: list[_Token]) -> list[_Token]:
        """The stage, with a path in place of each command that only makes one."""
        for at in reversed(range(len(stage))):
            text, is_quoted = stage[at]
            if text.lower() in _PATH_PARTS and not is_quoted:
                rest = [token for token in range(at + 1, len(stage)) if not stage[token][0].startswith("-")]
                parts = rest[: _PATH_PARTS[text.lower()]]
                path = "/".join(self._value([stage[part]]).text or stage[part][0] for part in parts)
                stage = [*stage[:at], (path, True), *stage[max(parts, default=at) + 1 :]]
        return stage

    def _result(self, stage: list[_Token]) -> _Piped:
        first, is_quoted = stage[0]
        name = _ALIASES.get(first.lower(), first.lower())
        if name == "sc" and any("." in text for text, _ in stage[1:3]):  # with no file, it controls a service
            name = "set-content"
        if name in _PASS_TEXT_ON:
            return self._piped
        if name in _WRITERS:
            named, rest = _arguments(stage[1:])
            path = next(
                (named[key] for key in ("-path", "-literalpath", "-filepath", "-name") if key in named), rest[:1]
            )
            given = named.get("-value") or named.get("-inputobject") or (rest[1:] if path == rest[:1] else rest)
            piped = _replaced(self._value(given), stage) if given else self._piped
            file = self._value(path).text
            if "-path" in named and "-name" in named:
                file += "/" + self._value(named["-name"]).text
            self._write(file, piped, append=_WRITERS[name] or "-append" in named)
            return piped
        if method := re.fullmatch(r"\[(?:system\.)?io\.file\]::(write|append)all\w+", name):
            given = stage[2:] if name.endswith("lines") else stage[2:3]
            self._write(self._value(stage[1:2]).text, self._value(given), append=method[1] == "append")
        elif name == "get-content":
            operands = [token for token in stage[1:] if token[1] or not token[0].startswith("-")]
            return _replaced(_Piped(file=self._value(operands[:1]).text), stage)
        elif name == "write-output" or name.startswith("$") or (is_quoted and program_name(first) != "inforce"):
            return _replaced(self._value(stage[1:] if name == "write-output" else stage), stage)
        else:
            self._run([text for text, _ in stage])
        return _Piped()

    def _value(self, tokens: list[_Token]) -> _Piped:
        if tokens and tokens[0][0].startswith("$") and not tokens[0][1]:
            return self._variables.get(tokens[0][0].lower().removesuffix(".replace"), _Piped())
        return _Piped("\n".join(text for text, _ in tokens))

    def _run(self, words: list[str]) -> None:
        at = next((at for at, word in enumerate(words) if word.lower() in ("-command", "-c")), None)
        if program_name(words[0]) in ("pwsh", "powershell") and at and self._depth < _DEEPEST:
            self.commands += parse(" ".join(words[at + 1 :]), self._depth + 1)
        else:
            self._add(["cd", *words[1:]] if words[0].lower() in _CHANGE_FOLDER else words)

    def _write(self, path: str, piped: _Piped, *, append: bool) -> None:
        path = path.replace("\\", "/")
        if piped.edits:
            self._add(["perl", "-pi", "-e", ";".join(piped.edits), path])
        elif path:
            command = self._add(["cat"])
            command.input, command.outputs = piped.text and piped.text + "\n", [(path, append)]

    def _add(self, words: list[str]) -> Command:
        command = Command()
        command.words = words
        self.commands.append(command)
        return command


def _arguments(tokens: list[_Token]) -> tuple[dict[str, list[_Token]], list[_Token]]:
    """The named arguments, and the rest."""
    named: dict[str, list[_Token]] = {}
    rest: list[_Token] = []
    name = ""
    for token in tokens:
        text, is_quoted = token
        continues_a_list = name == "-value" and is_quoted
        if text.startswith("-") and not is_quoted:
            name = text.lower().removesuffix(":")
            named[name] = []
        elif name and name not in _SWITCHES and (not named[name] or continues_a_list):
            named[name].append(token)
        else:
            rest.append(token)
    return named, rest


def _replaced(piped: _Piped, stage: list[_Token]) -> _Piped:
    """What is piped after each ``-replace`` or ``.Replace`` of the stage."""
    edits = [
        f"s\x01{old if operator.startswith('-') else re.escape(old)}\x01{new}\x01g"
        for (operator, _), (old, _), (new, _) in zip(stage, stage[1:], stage[2:], strict=False)
        if operator.lower().endswith(("-replace", "-creplace", ".replace"))
    ]
    return _Piped(file=piped.file, edits=(*piped.edits, *edits)) if edits else piped
