"""Where code or configuration gives a name a value. Comparisons, increments, styles and queries give none."""

import re
from collections.abc import Iterator
from functools import cached_property

from inforce.text import syntax
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.lines import LONGEST_LINE, above
from inforce.text.check_matcher.values.expressions import Amount, arguments_at, evaluate, expression_at, unit_named
from inforce.text.syntax import SourceText
from inforce.text.words import words

_NAME = r"(?P<name>[A-Za-z_](?:[\w.-]*\w)?)"
# Each of these ends where the value starts. This one matches `timeout: int = `, `"timeout": ` and `PORT ?? `.
_ASSIGNED = (
    rf"(?<![\w.]){_NAME}(?P<closers>[\"'\])]*)(?:: ?[A-Za-z_&][\w.:|\[\]<> ]{{0,40}}?(?= ?=[^=>]))?"
    r"[ \t]*(?P<operator>(?:[:?]|\?\?|\|\|)?=(?![=~])>?|:(?!:)-?|\?\?|\|\||(?<= )or )[ \t]*"
)
_CALLED = rf"(?<![\w]){_NAME}\([ ]*(?:[\"'](?P<key>[\w.-]+)[\"'] *, *)?"  # getenv("TIMEOUT",
_FLAG = rf"(?<![\w-])--{_NAME}(?:[\"'], *| +)(?=[\"']?\d)"  # --timeout
_DIRECTIVE = rf"^[ \t]*(?:(?:ENV|ARG|#define|set) +)?{_NAME}[ \t]+(?=[\"']?\d\S*\s*$)"  # ENV TIMEOUT
_ELEMENT = rf"<{_NAME}>(?=[^<]+</)"  # <timeout>
_CODE_LINE = r"\s*(?:[\w:<>]+ ){0,4}[{\"']*[A-Za-z]\w*(?:_|[a-z][A-Z])\w+[\"']?(?:: \w+)? ?(?::?=|:)"  # const maxAge =
_HUMP = r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"  # between the words of maxHTTPRetries
_GO_TYPES = ("time.Duration", "int", "int32", "int64", "uint", "uint32", "uint64", "float64")
# Settings of common tools whose names do not say what they set.
ALSO_KNOWN_AS = {
    "fail_under": "min_coverage",
    "cov_fail_under": "min_coverage",
    "printWidth": "line_length",
    "lineWidth": "line_length",
    "max_width": "line_length",
    "requires_python": "min_python_version",
    "python_requires": "min_python_version",
    "per_page": "page_size",
    "minSdkVersion": "minSdk",
    "targetSdkVersion": "targetSdk",
    "compileSdkVersion": "compileSdk",
    **dict.fromkeys(("sourceCompatibility", "targetCompatibility", "jvmTarget"), "java_version"),
}
_STANDS_FOR_ANOTHER = ("value", "default")  # the name is then on the line before, as in Kubernetes
_AROUND_A_KEY = 4  # characters: a string that is longer than its name by more is a message


_Site = tuple[str, int, int, str]  # a name, where it starts, where its value starts, and the value


class Setting:
    """A name as it is written on one of a file's lines, after the text ``before``, and the value that it is given."""

    def __init__(self, written: str, expression: str, span: Span, source: SourceText, before: str, index: int) -> None:
        *self._qualifiers, name = written.split(".")
        self.expression = expression
        self.span = span
        self.path = source.path
        self._lines = source.code_lines
        self._index = index
        self._before = before
        self._callee = _callee(before)
        if name in _STANDS_FOR_ANOTHER and index and "name:" in self._lines[index - 1]:
            name = self._lines[index - 1].partition("name:")[2]
        self.name = re.sub(_HUMP, "_", ALSO_KNOWN_AS.get(name.replace("-", "_"), name))
        self.is_configuration = source.language not in syntax.PROGRAMMING
        is_in_a_call = bool(self._callee) and not self.is_configuration
        # A parameter's default, or a field of a struct, is no argument.
        self.is_argument = is_in_a_call and not re.search(r"\b(?:def|function|fun) |\w\{", before)

    @cached_property
    def owner(self) -> str:
        """The object, call or key that it directly belongs to."""
        return "".join(self._qualifiers[-1:]) or self._callee or "".join(above(self._lines, self._index)[:1])

    @cached_property
    def surroundings(self) -> str:
        """Whatever may say what it is the setting of."""
        on_its_line = [*self._qualifiers, self._before.partition("=")[0], self._callee]
        return "\n".join([self.path, *on_its_line, *above(self._lines, self._index)])

    def amount(self) -> Amount | None:
        """The value, if it is a constant. A bare number takes the unit that its name gives."""
        amount, parts = evaluate(self.expression), words(self.name)
        if amount is None or amount.kind or amount.per:
            return amount
        for previous, word in zip(["", *parts], parts, strict=False):
            unit = unit_named({"s": "second"}.get(word, word))
            if previous == "per" and (unit or word == "min"):
                return Amount(amount.value, per={"min": "minute", "sec": "second"}.get(word, word))
            if unit:
                return Amount(amount.value * unit.value, unit.kind)
        return amount


def looks_like_code(line: str) -> bool:
    """Whether a line of a document gives a value to an identifier."""
    return bool(re.match(_CODE_LINE, line))


def settings_in(source: SourceText, index: int, position: int) -> Iterator[Setting]:
    """The settings on one line of ``source.code``, which starts at this position."""
    if source.language in (syntax.SQL, syntax.STYLES):
        return
    line = source.code_lines[index][:LONGEST_LINE].rstrip()
    is_program = source.language in syntax.PROGRAMMING
    file = syntax.file_name(source.path).replace(".nvmrc", ".node-version")
    if file.startswith(".") and file.endswith("-version"):
        yield Setting(file[1:].replace("-", "_"), line, (position, position + len(line)), source, "", index)
    for name, start, value_at, expression in _sites(line, source.language):
        opened, closed, kind = source.region_at(position + start)
        is_in_a_message = is_program and kind == syntax.STRING and closed - opened > len(name) + _AROUND_A_KEY
        if not expression or is_in_a_message:
            continue
        span = position + start, position + value_at + len(expression)
        setting = Setting(name, expression, span, source, line[:start], index)
        if not (is_program and _starts_a_count(setting, line[:start])):
            yield setting


def _sites(line: str, language: str) -> Iterator[_Site]:
    is_program = language in syntax.PROGRAMMING
    yield from _assignment_sites(line, language)
    if "(" in line and (is_program or language == syntax.PROSE):
        yield from _call_sites(line)
    if "--" in line:
        yield from _one_word_sites(_FLAG, line)
    if language == syntax.XML:
        yield from _one_word_sites(_ELEMENT, line)
    if not is_program or language in (syntax.JVM, syntax.RUBY) or line.startswith("#define"):
        yield from _one_word_sites(_DIRECTIVE, line)


def _assignment_sites(line: str, language: str) -> Iterator[_Site]:
    for match in re.finditer(_ASSIGNED, line):
        if not _assigns(match, line, language):
            continue
        name, start = match["name"], match.start()
        if name in _GO_TYPES and (declared := re.search(r"(\w+) +$", line[:start])):
            name, start = declared[1], declared.start()
        value = expression_at(line, match.end()).partition(" AS ")[0]  # a stage of a Dockerfile
        # In `TIMEOUT=30 make test`, a space ends the value.
        is_unspaced = language not in syntax.PROGRAMMING and match["operator"] == "=" and match[0].endswith("=")
        if is_unspaced and " " in value and value.strip():
            value = value.split()[0]
        yield name, start, match.end(), _closed(value)


def _one_word_sites(form: str, line: str) -> Iterator[_Site]:
    for match in re.finditer(form, line):
        value = re.split(r"[\s<,;\]]", line[match.end() :])[0]
        yield match["name"], match.start("name"), match.end(), _closed(value)


def _closed(value: str) -> str:
    """The value without the quote that ends a string around the whole setting, as in ``"TIMEOUT=30"``."""
    return value.partition('"')[0] if value.count('"') == 1 else value


def _assigns(match: re.Match[str], line: str, language: str) -> bool:
    operator, before = match["operator"], line[: match.start()]
    if operator in ("??", "||", "or "):
        return match["name"].rpartition(".")[2].isupper()  # a variable of the environment, with its default
    if ")" in match["closers"]:
        return False
    if operator == "=>":
        return bool(match["closers"]) or before.endswith(":")
    if operator == ":-":
        return before.endswith("${")
    if operator == ":":
        return language not in syntax.PROGRAMMING or not before.rstrip().endswith(("?", "case", "if"))
    return language != syntax.SHELL or not before.endswith(("$", "${"))


def _call_sites(line: str) -> Iterator[_Site]:
    """The sites in such calls as ``getenv("TIMEOUT", 30)``, ``.timeout(30)`` and ``WithTimeout(ctx, 30)``."""
    for match in re.finditer(_CALLED, line):
        arguments, function = arguments_at(line, match.end()), match["name"].rpartition(".")[2]
        if match["key"]:
            if re.search("get|set|env|fetch|default|option|flag", match["name"].lower()):
                keywords = (each.removeprefix("default=") for each in arguments if each.startswith("default="))
                default = next(keywords, arguments[0])
                yield match["key"], match.start("key"), line.find(default, match.end()), default
        elif len(arguments) == 2 and arguments[1].startswith("TimeUnit."):
            yield match["name"], match.start(), match.end(), "* ".join(arguments)
        elif len(arguments) == 2 and function.startswith("With"):
            yield match["name"], match.start(), line.find(arguments[1], match.end()), arguments[1]
        elif len(arguments) == 1:
            is_a_method = "." in line[max(0, match.start() - 1) : match.end()]
            if is_a_method or function.startswith("set"):
                yield match["name"], match.start(), match.end(), arguments[0]


def _callee(before: str) -> str:
    """The function whose brackets, or the type whose braces, are open at the end of this text."""
    if "{" in before and (literal := re.search(r"([\w.]+)\{[^{}()]*$", before)):
        return literal[1]
    depth = 0
    for at in range(len(before) - 1, -1, -1):
        depth += {")": 1, "(": -1}.get(before[at], 0)
        if depth < 0:
            return re.split(r"[^\w.]", before[:at])[-1]
    return ""


def _starts_a_count(setting: Setting, before: str) -> bool:
    """Whether the setting only starts a counter, as ``retries = 0`` does, and so sets no limit."""
    is_variable = not setting.name.isupper() and not setting.is_argument and "max" not in setting.name.lower()
    return is_variable and (setting.expression in ("0", "1") or "for " in before)
