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
_DEFINES = r"(?:\b(?:def|function|fn|func|fun|class|interface|struct|void)|\bfunc \([^()]*\)) +$"
_BUILT_IN = ("fetch", "print", "eval", "alert", "open", "exit", "__dirname", "__filename")
_GLOBAL_OBJECTS = ("window.", "globalThis.", "builtins.", "Kernel.")
# Words of one language, which mean something else in the others.
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".vue")
_ONLY_IN = {"any": _TYPESCRIPT, "enum": _TYPESCRIPT, "var": (*_TYPESCRIPT, ".js", ".jsx", ".mjs", ".cjs")}
_SQL = r"(?i:select \*)|(?:[A-Z]{2,} )+(?:[A-Z]{2,}|\*)|TRUNCATE"
_STATEMENT = (
    r"\W*(?:select\b.*\bfrom|with\b.*\bselect|insert into|update \S+ set|delete from|(?:drop|alter"
    r"|create|truncate) \w+)\b"
)
_SPEAKS = r"\b(?:name|description|title|summary|message|text|body|id)\W*[:=]|\b(?:echo|printf|grep|rg|sed)\b|\bif:"
_DOCKER_INSTRUCTIONS = ("ADD", "MAINTAINER")
# A rule against one of these is about reading a variable. Setting one, or handing on all of them, reads none.
ENVIRONMENTS = ("process.env", "import.meta.env", "os.environ")
_READS_A_VARIABLE = r"(?:\??\.\w++|\[[^\]]*+\])(?! *=[^=])"
_MOCKED = r" *: *(?:async\b|function\b|\([^()]*\) *=>|(?:vi|jest)\.fn\b)"
_REACH = 200


def cue(pattern: str) -> str:
    """Each word by itself, since an import may part them. An address stays in one piece."""
    words = re.findall(r"\d+(?:\.\d+)+|\w+", pattern.lower())
    return cues.of([cues.WHOLE + word] for word in words)


def in_source(pattern: str, source: SourceText) -> Iterator[Span]:
    """Never in documents, messages or comments, unless the pattern is itself a comment for a tool."""
    sets_a_key = source.language == syntax.JSON and ": " in pattern
    if source.language in (syntax.PROSE, syntax.JSON, syntax.XML, syntax.OTHER) and not sets_a_key:
        return
    if pattern in _DOCKER_INSTRUCTIONS:
        is_a_dockerfile = "dockerfile" in syntax.file_name(source.path)
        yield from (each.span() for each in re.finditer(rf"^{pattern}\b", source.code, re.M) if is_a_dockerfile)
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
    """For a variable of the environment with its value, as in ``HUSKY=0 git commit`` or ``export HUSKY=0``."""
    return pattern in command.variables or (command.program in ("export", "env") and pattern in command.words)


def _is_shadowed(name: str, source: SourceText) -> bool:
    """A file that imports or defines its own ``fetch`` does not call the built-in one."""
    binding = rf"\b(?:import\b(?:\s*\{{[^}}]*?|[^\n(]*?)|def |function |const |let )\b{name}\b"
    return name in _BUILT_IN and bool(re.search(rf"^(?:export |async |from \S+ )*{binding}", source.bare, re.MULTILINE))


def _in_queries(pattern: str, source: SourceText) -> Iterator[Span]:
    """In a file of SQL, or in a string that starts as a statement does."""
    form = r"(?<!\w)" + r"\s+".join(map(re.escape, pattern.split())) + r"(?!\w)"
    for match in re.finditer(form, source.code, re.IGNORECASE):
        start, end, kind = source.region_at(match.start())
        is_a_query = source.language in syntax.PROGRAMMING and re.match(
            _STATEMENT, source.text[start:end], re.IGNORECASE | re.DOTALL
        )
        if kind == syntax.CODE if source.language == syntax.SQL else is_a_query:
            yield match.span()


def _in_configuration(pattern: str, source: SourceText) -> Iterator[Span]:
    """Only a name too particular to be a word, and not where a key's text or a message speaks of it."""
    if pattern.endswith("()") or not re.search(r"[-_:=!/ ]|[a-z][A-Z]", pattern):
        return
    form = r"(?<![\w-])" * pattern[0].isalnum() + r"""["']?\s*""".join(
        map(re.escape, re.findall(r"[\w-]+|[^\w\s]", pattern))
    )
    for match in re.finditer(form + r"(?![\w-])", source.code):
        start, end, _ = source.region_at(match.start())
        before = source.code[max(0, match.start() - _REACH) : match.start()].rpartition("\n")[2]
        is_in_a_sentence = source.text[start:end].count(" ") > pattern.count(" ")
        if not is_in_a_sentence and not re.search(_SPEAKS, before):
            yield match.span()


def _directives(pattern: str, source: SourceText) -> Iterator[Span]:
    """A comment that only speaks of a directive does not start with it."""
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
    call, escaped = "()" * pattern.endswith("()"), re.escape(module)
    if source.language == syntax.RUST:
        outer, _, inner = module.rpartition("::")
        return [f"{inner}::{name}{call}"] if outer and re.search(rf"\buse {escaped};", source.bare) else []
    members = rf"^[ \t]*from {escaped} import (?:\([^)]*?|[^\n(]*?)\b({re.escape(name)})\b(?: as (\w+))?"
    spellings = [f"={alias or own}{call}" for own, alias in re.findall(members, source.bare, re.MULTILINE)]
    return spellings + [f"{alias}.{name}{call}" for alias in re.findall(rf"\bimport {escaped} as (\w+)", source.bare)]


def _uses(pattern: str, source: SourceText) -> Iterator[Span]:
    """A leading "=" asks for a name that stands alone."""
    name = pattern.removeprefix("=").removesuffix("()") if pattern[1:2].isalpha() else pattern.removesuffix("()")
    tokens = re.findall(r"\w+|[=!<>&|?:.]+|\S", name)
    form = r"\s*".join("[\"']" if token in "\"'" else re.escape(token) for token in tokens)
    form = (r"(?<![\w$])" if name[:1].isidentifier() else "(?<![=!])" * name.startswith("=")) + form
    form += r"(?![\w$])" if name[-1:].isalnum() else r"(?!=)" * name.endswith("=")
    has_a_string = '"' in name or "'" in name
    text = source.code if has_a_string else source.bare
    is_distinct = not pattern.startswith("=") and not re.fullmatch(r"[A-Za-z][a-z]*", name)
    for match in re.finditer(form, text):
        before = text[max(0, match.start() - _REACH) : match.start()].rpartition("\n")[2]
        after = text[match.end() : match.end() + _REACH]
        is_never_called = pattern == "init()" and source.language == syntax.GO
        is_defined = before.endswith(" ") and re.search(_DEFINES, before) and not is_never_called
        if is_defined or (before.endswith(".") and not _is_reached(before, is_distinct)):
            continue
        if _is_used(pattern, before, after, source.language):
            yield match.span()


def _is_reached(before: str, is_distinct: bool) -> bool:
    """``model.eval()`` is not ``eval``, and ``self.time.sleep`` is not ``time.sleep``."""
    return before.endswith(_GLOBAL_OBJECTS) or (is_distinct and not before.endswith(("self.", "this.")))


def _is_used(pattern: str, before: str, after: str, language: str) -> bool:
    if pattern == "any":
        return bool(re.search(r"(?:[:<|,=>]|\bas|\bextends) *$", before)) and not re.match(r" *[(:]", after)
    if pattern in ENVIRONMENTS:
        is_unpacked = re.search(r"\} *= *$", before)
        return bool(is_unpacked or re.match(_READS_A_VARIABLE, after)) and not before.endswith(("delete ", "del "))
    if not pattern.endswith("()"):
        return not re.match(_MOCKED, after)
    if re.match(r"\([^()]*\) *(?::[^=;{]+)?\{", after) and not before.strip() and language == syntax.JAVASCRIPT:
        return False  # a method is defined
    if language == syntax.RUBY:
        return not re.match(r" *=[^=]|[:?]", after) and not before.endswith((":", "@"))
    return bool(re.match(r"!?(?:(?:::)?<[^<>()]*>)? ?\(", after))
