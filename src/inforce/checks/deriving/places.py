"""The paths that a rule's words name: "in `src/api/`", "in tests", "in the domain layer", "in Python code"."""

import re

from inforce.checks.deriving.code_spans import is_span, spelled
from inforce.text.check_matcher.globs import TESTS
from inforce.text.quantities.units import words_in

_CODE = r"(?:code(?:base)?|files?|sources?|modules?|packages?|crates?|paths?)"
_FOLDER = r"(?:folder|director(?:y|ies)|dir|package|module|layer|crate|tree|subtree|app|service)"
_EVERYWHERE = (
    r"(?:(?:this|the|our|any|new|committed|your) )*(?:repo|repository|project|monorepo|workspace"
    rf"|{_CODE}|app|application|build|tree|stack|dependencies|bundle|commits|prs)"
)
_NOT_TESTS = (
    rf"(?:(?:the|our|any) )?(?:production|prod|library|application|app|runtime|shipped|non-test|source)(?: {_CODE})?"
)
_TESTS = (
    r"(?:(?:the|our|any|unit|integration|e2e|new|playwright|cypress|browser) )*(?:tests?|specs?)"
    rf"(?: (?:{_CODE}|suite))?"
)
_FILES_OF = {
    "*.py": "python",
    "*.{ts,tsx}": "typescript ts",
    "*.{js,jsx,mjs,cjs}": "javascript js",
    "*.go": "go",
    "*.rs": "rust",
    "*.java": "java",
    "*.kt": "kotlin",
    "*.rb": "ruby",
    "*.swift": "swift",
    "*.php": "php",
    "*.cs": "c#",
    "*.sh": "shell bash",
    "*.{css,scss}": "css stylesheets",
    "*.sql": "sql",
    "*.tf": "terraform",
    "*.{yml,yaml}": "yaml",
    ".github/workflows/": "ci workflows",
    "*Dockerfile*": "dockerfile dockerfiles",
    "Makefile": "makefile makefiles",
    "{*.lock,*-lock.json,*-lock.yaml}": "lockfiles",
}
_LANGUAGES = {word: glob for glob, names in _FILES_OF.items() for word in names.split()}
# The parts of a program that its paths are usually named after.
_PARTS = words_in(
    """handler controller component model view migration service worker route script template serializer job task
    middleware resolver reducer domain core api ui server client web cli lib manifest chart repository router
    endpoint hook page store selector action util helper adapter entity schema command consumer plugin provider
    mailer lambda"""
)
_CONTENTS = "|".join([_CODE, "anything", "everything", *(f"{part}s" for part in sorted(_PARTS))])
_SUFFIXES_OF = {
    "component": ".tsx .jsx .vue .svelte",
    "template": ".html .vue .erb .j2 .jinja .hbs",
    "manifest": ".yaml .yml",
}
_FILE_SUFFIXES = words_in("""json mdx yaml yml toml lock md txt xml sql sum mod env py ts tsx js go rs rb java kt proto
    snap cfg ini html css svg po pot properties gradle tf csv graphql swift dart cs c h sh pbxproj
    tfstate tfvars jsx mjs scss pem key ipynb golden xlf plist""")
_FILE_NAMES = {"Makefile", "Dockerfile", "LICENSE", "CODEOWNERS", "Gemfile", "CHANGELOG", "VERSION", "NOTICE"}


def is_path(word: str) -> bool:
    if not re.fullmatch(r"[\w.*/{},@\[\]-]+", word) or not re.search(r"\w", word):
        return False
    is_hidden = bool(re.fullmatch(r"\.[\w.-]+", word))
    return "/" in word or "*" in word or _has_a_suffix(word) or word in _FILE_NAMES or is_hidden


def _has_a_suffix(word: str) -> bool:
    return "." in word and word.rpartition(".")[2] in _FILE_SUFFIXES


def glob_of_language(name: str) -> str:
    """The glob of a language's files, or else an empty string."""
    glob = _LANGUAGES.get(name.lower(), "")
    return glob if glob.startswith("*.") else ""


def is_vague(glob: str) -> bool:
    """Whether the glob only guesses at a part of the program by its name."""
    return glob.startswith("*{") and glob.endswith("}*")


def within(globs: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    """The globs for two places that are named together, as in "tests in `web/`": only what lies in both."""
    wanted = [glob for glob in (*globs, *others) if not glob.startswith("!")]
    kinds = [glob for glob in wanted if "/" not in glob and glob.startswith(("*", "{"))]
    folders = [glob.removesuffix("**").rstrip("/") + "/" for glob in wanted if glob not in kinds]
    if not (globs and others and len(kinds) == 1 and folders):
        return globs + others
    inside = folders if is_vague(kinds[0]) else [f"{folder}**/{kinds[0]}" for folder in folders]
    return (*inside, *(glob for glob in (*globs, *others) if glob not in wanted))


def as_glob(path: str) -> str:
    """A bare suffix, such as ``.snap``, stands for the files that have it."""
    if re.fullmatch(r"(?:\.\w{1,7})?\.\w+", path) and _has_a_suffix(path) and ".env" not in path:
        return f"*{path}"
    return path.removeprefix(".") if path.startswith("./") else path


def paths_for(words: str, spans: list[str]) -> tuple[str, ...] | None:
    """The globs of a check that holds "in" these words: none for everywhere. None if they name no place."""
    if re.fullmatch(_EVERYWHERE, words, re.IGNORECASE):
        return ()
    if re.fullmatch(_NOT_TESTS, words, re.IGNORECASE):
        return (f"!{TESTS}",)
    return place_named(words, spans) or None


def place_named(words: str, spans: list[str]) -> tuple[str, ...]:
    """Empty unless every part of a list names a place."""
    places = [_one_place(part, spans) for part in re.split(r",? (?:and|or) (?:in |under )?|, ", words)]
    return tuple(places) if all(places) else ()


def _one_place(words: str, spans: list[str]) -> str:
    if re.fullmatch(_TESTS, words, re.IGNORECASE):
        return TESTS
    if tests := re.fullmatch(rf"{_TESTS} (?:in|under|inside) (.+)", words, re.IGNORECASE):
        folder = _one_place(tests[1], spans)
        return folder and within((folder,), (TESTS,))[0]
    words = re.sub(
        rf"^(?:(?:the|our|any|all|new) )?(?:(?:\w+ )?(?:{_CONTENTS}) (?:in|under|inside) )?(?:the )?",
        "",
        words,
        flags=re.I,
    )
    words = re.sub(
        r"^(?:github )?(?:actions |ci )?(?:workflows?|pipelines?)(?: files)?$|^github actions$",
        "workflows",
        words,
        flags=re.I,
    )
    named = re.fullmatch(
        rf"(\S+)(?: ({_FOLDER})| {_CODE}| scripts| recipes| targets| steps| jobs)?",
        words.replace("lock files", "lockfiles"),
        re.IGNORECASE,
    )
    part = re.sub(rf" {_CODE}$", "", words.lower()).rpartition(" ")[2].removesuffix("s")
    part = re.sub("ie$", "y", part)
    is_a_part = part in _PARTS and words.count(" ") < 3 and "§" not in words
    spellings = [part.removesuffix("y"), part.title().removesuffix("y"), *_SUFFIXES_OF.get(part, "").split()]
    by_name = f"*{{{','.join(spellings)}}}*" if is_a_part else ""
    if named is None:
        return by_name
    name, is_code = spelled(named[1], spans), is_span(named[1])
    if is_path(name):
        return as_glob(name)
    if named[2] and re.fullmatch(r"[\w-]+", name) and name.lower() not in ("this", "that", "same", "root", "shared"):
        return f"{name if is_code else name.lower()}/"
    if name.lower() in ("frontend", "backend", "src", "pkg", "cmd", "internal", "vendor", "dist") and not is_code:
        return f"{name.lower()}/"
    return "" if is_code else _LANGUAGES.get(name.lower(), by_name)
