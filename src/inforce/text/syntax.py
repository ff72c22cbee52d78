"""Which language a file is in, and where its comments and strings are."""

from functools import cached_property

PROSE, PYTHON, JAVASCRIPT, GO, RUST, JVM, RUBY, C_LIKE = "prose python javascript go rust jvm ruby c".split()  # noqa: SIM905
SHELL, CONFIG, JSON, XML, SQL, STYLES, OTHER = "shell config json xml sql styles other".split()  # noqa: SIM905
PROGRAMMING = (PYTHON, JAVASCRIPT, GO, RUST, JVM, RUBY, C_LIKE)
CODE, COMMENT, STRING = range(3)

_SUFFIXES = {
    PROSE: "md markdown mdx mdc rst adoc asciidoc txt html htm eml tex",
    PYTHON: "py pyi pyw",
    JAVASCRIPT: "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    GO: "go",
    RUST: "rs",
    JVM: "java kt kts scala sbt groovy gradle",
    RUBY: "rb rake gemspec ru",
    C_LIKE: "c h cc cpp cxx hpp cs swift dart php m mm proto zig sol",
    SHELL: "sh bash zsh ksh fish ps1 mk dockerfile just",
    CONFIG: "yml yaml toml ini cfg conf env properties tf tfvars hcl in ex exs",
    JSON: "json jsonc json5",
    XML: "xml csproj props plist config",
    SQL: "sql",
    STYLES: "css scss sass less styl",
}
_NAMES = {
    PROSE: "readme contributing license licence notice authors install todo faq security .cursorrules .windsurfrules",
    RUBY: "gemfile rakefile podfile vagrantfile brewfile",
    JVM: "jenkinsfile",
    SHELL: "makefile gnumakefile dockerfile containerfile justfile .envrc",
}
_BY_SUFFIX = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_NAME = {name: language for language, names in _NAMES.items() for name in names.split()}
_INTERPRETERS = (("python", PYTHON), ("node", JAVASCRIPT), ("ruby", RUBY), ("sh", SHELL))
_TEXT_FOR_TOOLS = ("requirements", "constraints", "cmake", "robots.", "runtime.", "packages.", "conanfile.", "apt.")
_TEMPLATES = (".erb", ".example", ".sample", ".template", ".tmpl", ".j2", ".dist")
_LOCK_FILES = (".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", ".lock.hcl", ".lock.yml")
_GENERATED = ("go.sum", "go.work.sum", "shrinkwrap.json", "package.resolved", ".min.js", ".min.css", ".js.map")

_DOUBLE, _SINGLE = r'"(?:[^"\\\n]|\\.)*+"', r"'(?:[^'\\\n]|\\.)*+'"
_LONG_DOUBLE, _CHARACTER = r'"(?:[^"\\]|\\.)*+"', r"'(?:[^'\\\n]|\\[^\n]{1,9}?)'"
_TRIPLE = r'""".*?(?:"""|\Z)' + r"|'''.*?(?:'''|\Z)"
_BLOCK = r"/\*.*?(?:\*/|\Z)"
_SLASHES, _HASH = rf"//[^\n]*|{_BLOCK}", r"(?<!\S)\#[^\n]*"
_MARKUP_COMMENT = r"<!--.*?(?:-->|\Z)"
_REGEX_LITERAL = r"(?:(?<=[(=,:])|(?<=[(=,:] ))/(?:[^/\\\n]|\\.){1,200}+/"
_RUBY_HEREDOC = r"<<[~-]['\"]?(?P<end>[A-Z_]+).*?(?:\n[ \t]*(?P=end)\b|\Z)"
# The comments and the strings of each language.
_LEXICONS = {
    PYTHON: (r"\#[^\n]*", f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}"),
    JAVASCRIPT: (f"{_SLASHES}|{_MARKUP_COMMENT}", rf"{_DOUBLE}|(?<!\w){_SINGLE}|`(?:[^`\\]|\\.)*+`|{_REGEX_LITERAL}"),
    GO: (_SLASHES, f"{_DOUBLE}|{_CHARACTER}|`[^`]*+`"),
    RUST: (_SLASHES, rf'r\#+".*?(?:"\#+|\Z)|{_LONG_DOUBLE}|{_CHARACTER}'),
    JVM: (_SLASHES, f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}"),
    RUBY: (rf"{_HASH}|(?<![^\n])=begin.*?(?:\n=end|\Z)", f"{_RUBY_HEREDOC}|{_DOUBLE}|{_SINGLE}"),
    C_LIKE: (_SLASHES, f"{_DOUBLE}|{_SINGLE}"),
    SHELL: (_HASH, rf"{_LONG_DOUBLE}|{_SINGLE}"),
    CONFIG: (rf"{_HASH}|(?<![^\n])[ \t]*+(?:;|//)[^\n]*", rf"{_TRIPLE}|{_DOUBLE}|(?<!\w){_SINGLE}"),
    JSON: (_SLASHES, _DOUBLE),
    XML: (_MARKUP_COMMENT, _DOUBLE),
    SQL: (rf"--[^\n]*|{_BLOCK}", _SINGLE),
    STYLES: (rf"(?<!:)//[^\n]*|{_BLOCK}", f"{_DOUBLE}|{_SINGLE}"),
    OTHER: (rf"{_HASH}|(?<!\S)//[^\n]*", _DOUBLE),
    PROSE: (_MARKUP_COMMENT, "(?!)"),
}


def file_name(path: str) -> str:
    """The last part of a path, in lower case and without a template's ending."""
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    return name.rpartition(".")[0] if name.endswith(_TEMPLATES) else name


def language_of(path: str, text: str = "") -> str:
    """Text with no path is prose."""
    name = file_name(path)
    stem, _, suffix = name.rpartition(".")
    if not name:
        return PROSE
    if text.startswith("#!"):
        first_line = text[:200].partition("\n")[0]
        return next((language for word, language in _INTERPRETERS if word in first_line), OTHER)
    if suffix == "txt" and (any(word in name for word in _TEXT_FOR_TOOLS) or "requirements/" in path):
        return CONFIG
    if stem and suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if name.startswith("dockerfile."):
        return SHELL
    return _BY_NAME.get(name, CONFIG if name.startswith(".") or name == "pipfile" else OTHER)


def is_generated(path: str) -> bool:
    """Whether a tool writes this file: a lock file or a minified one."""
    return file_name(path).endswith(_LOCK_FILES + _GENERATED)


class Source:
    """A text, and views of it in which every character keeps its position."""

    def __init__(self, text: str, path: str, language: str = "") -> None:
        self.text, self.path = text, path
        self.language = language or language_of(path, text)

    @cached_property
    def regions(self) -> list[tuple[int, int, int]]:
        """The start, end and kind of each comment and string, in order."""
        import re

        comments, strings = _LEXICONS[self.language]
        matches = re.finditer(f"(?P<comment>{comments})|{strings}", self.text, re.DOTALL)
        return [(*match.span(), COMMENT if match["comment"] else STRING) for match in matches]

    @cached_property
    def code(self) -> str:
        """With the comments blanked."""
        return self._blanked([(start, end) for start, end, kind in self.regions if kind == COMMENT])

    @cached_property
    def code_lines(self) -> list[str]:
        return self.code.split("\n")

    @cached_property
    def bare(self) -> str:
        """With the comments and the insides of strings blanked. Code that a string interpolates stays."""
        spans = []
        for start, end, kind in self.regions:
            spans += [(start, end)] if kind == COMMENT else self._literal_parts(start, end)
        return self._blanked(spans)

    def region_at(self, position: int) -> tuple[int, int, int]:
        """The comment or string that holds this position, or else an empty region of code."""
        from bisect import bisect_left

        index = bisect_left(self.regions, (position + 1,)) - 1
        if index >= 0 and position < self.regions[index][1]:
            return self.regions[index]
        return position, position, CODE

    def _literal_parts(self, start: int, end: int) -> list[tuple[int, int]]:
        text, opener = self.text, self._interpolation_opener(start)
        parts, position = [], start + 1
        while opener and (opened := text.find(opener, position, end)) >= 0:
            closed = text.find("}", opened, end)
            if closed < 0:
                break
            is_escaped = text.startswith("{{", opened)
            parts.append((position, closed if is_escaped else opened))
            position = closed + (not is_escaped)
        return [*parts, (position, max(position, end - 1))]

    def _interpolation_opener(self, start: int) -> str:
        quote, prefix = self.text[start], self.text[max(0, start - 2) : start].lower()
        if self.language == PYTHON:
            return "{" if prefix.endswith(("f", "fr")) else ""
        return {(JAVASCRIPT, "`"): "${", (JVM, '"'): "${", (RUBY, '"'): "#{"}.get((self.language, quote), "")

    def _blanked(self, spans: list[tuple[int, int]]) -> str:
        parts, done = [], 0
        for start, end in spans:
            blank = "\n".join(" " * len(line) for line in self.text[start:end].split("\n"))
            parts += [self.text[done:start], blank]
            done = end
        return "".join([*parts, self.text[done:]])
