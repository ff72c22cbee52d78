"""A name in code that is ruled out: ``console.log``, ``eval()``, ``.unwrap()``, ``GlobalScope``, ``@ts-ignore``."""

import re
from collections.abc import Iterator

from inforce.text import syntax
from inforce.text.check_matcher import cues
from inforce.text.check_matcher.hits import Span
from inforce.text.syntax import SourceText

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.text.check_matcher.shell import Command

_DIRECTIVES = ("#", "//", "@ts-", "eslint-", "noqa", "nolint", "type: ignore", "pylint:", "biome-ignore", "nosec")
# What stands before a name where it is defined: "def ", "func (s *Server) ".
_DEFINES = r"(?:\b(?:def|function|fn|func|fun|class|interface|struct|void)|\bfunc \([^()]*\)) +$"
_BUILT_IN = ("fetch", "print", "eval", "alert", "open", "exit", "__dirname", "__filename")
_GLOBAL_OBJECTS = ("window.", "globalThis.", "builtins.", "Kernel.")
# Words of one language, which mean something else in the others.
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".vue")
_ONLY_IN = {"any": _TYPESCRIPT, "enum": _TYPESCRIPT, "var": (*_TYPESCRIPT, ".js", ".jsx", ".mjs", ".cjs")}
# A pattern that is a phrase of SQL: DROP TABLE
_SQL = r"(?i:select \*)|(?:[A-Z]{2,} )+(?:[A-Z]{2,}|\*)|TRUNCATE"
# The start of a string that holds SQL.
_STATEMENT = (
    r"\W*(?:select\b.*\bfrom|with\b.*\bselect|insert into|update \S+ set|delete from|(?:drop|alter"
    r"|create|truncate) \w+)\b"
)
# What stands before text for people in a configuration file: "description:", "echo".
_BEFORE_A_MESSAGE = (
    r"\b(?:name|description|title|summary|message|text|body|id)\W*[:=]|\b(?:echo|printf|grep|rg|sed)\b|\bif:"
)
_DOCKER_INSTRUCTIONS = ("ADD", "MAINTAINER")
# A rule against one of these is about reading a variable. Setting one, or handing on all of them, reads none.
ENVIRONMENTS = ("process.env", "import.meta.env", "os.environ")
_READS_A_VARIABLE = r"(?:\??\.\w++|\[[^\]]*+\])(?! *=[^=])"
_MOCKED = r" *: *(?:async\b|function\b|\([^()]*\) *=>|(?:vi|jest)\.fn\b)"  # after the name in `fetch: vi.fn()`
_METHOD_BODY = r"\([^()]*\) *(?::[^=;{]+)?\{"  # after the name in `fetch(url): Response {`
_OPENS_A_CALL = r"!?(?:(?:::)?<[^<>()]*>)? ?\("  # after the name in `f(`, `f!(` and `f::<T>(`
_BEFORE_A_TYPE = r"(?:[:<|,=>]|\bas|\bextends) *$"
_REACH = 200  # how many characters on each side of a name are looked at


def cue(pattern: str) -> str:
    """A cue of each of the pattern's words, since an import may part them. An IP address stays in one piece."""
    words = re.findall(r"\d+(?:\.\d+)+|\w+", pattern.lower())
    return cues.of([cues.WHOLE + word] for word in words)


def in_source(pattern: str, source: SourceText) -> Iterator[Span]:
    """Where the name is used: never in documents, messages or comments, unless it is itself a comment for a tool."""
    sets_a_key = source.language == syntax.JSON and ": " in pattern
    if source.language in (syntax.PROSE, syntax.JSON, syntax.XML, syntax.OTHER) and not sets_a_key:
        return
    if pattern in _DOCKER_INSTRUCTIONS:
        if "dockerfile" in syntax.file_name(source.path):
            yield from (each.span() for each in re.finditer(rf"^{pattern}\b", source.code, re.MULTILINE))
    elif pattern.startswith(_DIRECTIVES) and not pattern.startswith("#["):
        yield from _directives(pattern, source)
    elif (pattern.isupper() or pattern.endswith("*")) and re.fullmatch(_SQL, pattern):
        yield from _in_queries(pattern, source)
    elif source.language not in syntax.PROGRAMMING:
        yield from _in_configuration(pattern, source)
    elif source.path.endswith(_ONLY_IN.get(pattern, "")):
        uses = [span for spelling in (pattern, *_imported_as(pattern, source)) for span in _uses(spelling, source)]
        if uses and not _is_shadowed(pattern.removesuffix("()"), source):
            yield from uses


def is_run(pattern: str, command: "Command") -> bool:
    """Whether the command sets this variable to this value, as ``HUSKY=0 git commit`` and ``export HUSKY=0`` do."""
    return pattern in command.variables or (command.program in ("export", "env") and pattern in command.words)


def _is_shadowed(name: str, source: SourceText) -> bool:
    """Whether the file imports or defines its own version of a built-in, such as ``fetch``."""
    if name not in _BUILT_IN:
        return False
    binding = rf"\b(?:import\b(?:\s*\{{[^}}]*?|[^\n(]*?)|def |function |const |let )\b{name}\b"
    return bool(re.search(rf"^(?:export |async |from \S+ )*{binding}", source.bare, re.MULTILINE))


def _in_queries(pattern: str, source: SourceText) -> Iterator[Span]:
    """Where the phrase is in a file of SQL, or in a string that starts as a statement does."""
    form = r"(?<!\w)" + r"\s+".join(map(re.escape, pattern.split())) + r"(?!\w)"
    for match in re.finditer(form, source.code, re.IGNORECASE):
        if _is_sql_at(match.start(), source):
            yield match.span()


def _is_sql_at(position: int, source: SourceText) -> bool:
    start, end, kind = source.region_at(position)
    if source.language == syntax.SQL:
        return kind == syntax.CODE
    if source.language not in syntax.PROGRAMMING:
        return False
    return bool(re.match(_STATEMENT, source.text[start:end], re.IGNORECASE | re.DOTALL))


def _in_configuration(pattern: str, source: SourceText) -> Iterator[Span]:
    """Where a name that is too particular to be a word stands, unless a message only speaks of it."""
    if pattern.endswith("()") or not re.search(r"[-_:=!/ ]|[a-z][A-Z]", pattern):
        return
    tokens = re.findall(r"[\w-]+|[^\w\s]", pattern)
    boundary = r"(?<![\w-])" if pattern[0].isalnum() else ""
    form = boundary + r"""["']?\s*""".join(map(re.escape, tokens)) + r"(?![\w-])"
    for match in re.finditer(form, source.code):
        start, end, _ = source.region_at(match.start())
        is_in_a_sentence = source.text[start:end].count(" ") > pattern.count(" ")
        if not is_in_a_sentence and not re.search(_BEFORE_A_MESSAGE, _line_before(source.code, match.start())):
            yield match.span()


def _line_before(text: str, position: int) -> str:
    return text[max(0, position - _REACH) : position].rpartition("\n")[2]


def _directives(pattern: str, source: SourceText) -> Iterator[Span]:
    """Where a comment starts with the directive. One that only speaks of it does not."""
    form = re.compile(r"[#/* \t]*(" + r"\s*".join(map(re.escape, pattern.lstrip("#/ ").split())) + r")(?!\w)")
    for start, end, kind in source.regions:
        match = form.match(source.text, start, end) if kind == syntax.COMMENT else None
        if match:
            yield match.span(1)


def _imported_as(pattern: str, source: SourceText) -> list[str]:
    """What Python's imports, or Rust's, make of a qualified name in this file."""
    module, _, name = pattern.removesuffix("()").rpartition("::" if source.language == syntax.RUST else ".")
    if not module or source.language not in (syntax.PYTHON, syntax.RUST):
        return []
    call = "()" if pattern.endswith("()") else ""
    escaped = re.escape(module)
    if source.language == syntax.RUST:
        outer, _, inner = module.rpartition("::")
        return [f"{inner}::{name}{call}"] if outer and re.search(rf"\buse {escaped};", source.bare) else []
    members = rf"^[ \t]*from {escaped} import (?:\([^)]*?|[^\n(]*?)\b({re.escape(name)})\b(?: as (\w+))?"
    spellings = [f"={alias or own}{call}" for own, alias in re.findall(members, source.bare, re.MULTILINE)]
    return spellings + [f"{alias}.{name}{call}" for alias in re.findall(rf"\bimport {escaped} as (\w+)", source.bare)]


def _uses(pattern: str, source: SourceText) -> Iterator[Span]:
    """Where a program uses the name. A leading "=" asks for a name that stands alone, with no dot before it."""
    name = pattern.removesuffix("()")
    if pattern[1:2].isalpha():
        name = name.removeprefix("=")
    has_a_string = '"' in name or "'" in name
    text = source.code if has_a_string else source.bare
    is_distinct = not pattern.startswith("=") and not re.fullmatch(r"[A-Za-z][a-z]*", name)
    definition_counts = pattern == "init()" and source.language == syntax.GO  # it is never called
    for match in re.finditer(_expression_for(name), text):
        before = _line_before(text, match.start())
        after = text[match.end() : match.end() + _REACH]
        if before.endswith(" ") and re.search(_DEFINES, before) and not definition_counts:
            continue
        if before.endswith(".") and _is_anothers_member(before, is_distinct):
            continue
        if _is_used(pattern, before, after, source.language):
            yield match.span()


def _expression_for(name: str) -> str:
    """A regular expression for the name with any spacing and either quote, but not inside a longer name or operator."""
    tokens = re.findall(r"\w+|[=!<>&|?:.]+|\S", name)
    form = r"\s*".join("[\"']" if token in "\"'" else re.escape(token) for token in tokens)
    if name[:1].isidentifier():
        form = r"(?<![\w$])" + form
    elif name.startswith("="):
        form = "(?<![=!])" + form
    if name[-1:].isalnum():
        form += r"(?![\w$])"
    elif name.endswith("="):
        form += "(?!=)"
    return form


def _is_anothers_member(before: str, is_distinct: bool) -> bool:
    """Whether a name after a dot is something else: ``model.eval()`` is not ``eval``, though ``window.eval()`` is."""
    if before.endswith(_GLOBAL_OBJECTS):
        return False
    return not is_distinct or before.endswith(("self.", "this."))


def _is_used(pattern: str, before: str, after: str, language: str) -> bool:
    if pattern == "any":
        return bool(re.search(_BEFORE_A_TYPE, before)) and not re.match(r" *[(:]", after)
    if pattern in ENVIRONMENTS:
        is_unpacked = re.search(r"\} *= *$", before)
        return bool(is_unpacked or re.match(_READS_A_VARIABLE, after)) and not before.endswith(("delete ", "del "))
    if not pattern.endswith("()"):
        return not re.match(_MOCKED, after)
    if language == syntax.JAVASCRIPT and not before.strip() and re.match(_METHOD_BODY, after):
        return False
    if language == syntax.RUBY:  # a call needs no brackets, so all but assignments, keys and symbols count
        return not re.match(r" *=[^=]|[:?]", after) and not before.endswith((":", "@"))
    return bool(re.match(_OPENS_A_CALL, after))
