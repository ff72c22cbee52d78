"""The paths that a rule's words name: "in `src/api/`", "in tests", "in the domain layer", "in Python code"."""

import re

from inforce.checks.deriving.code_spans import is_span, unmasked
from inforce.text.globs import TESTS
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
_USUAL_FOLDERS = ("frontend", "backend", "src", "pkg", "cmd", "internal", "vendor", "dist")
_NOT_FOLDER_NAMES = ("this", "that", "same", "root", "shared")
# What comes before the place itself: "any code under the ".
_BEFORE_THE_PLACE = re.compile(
    rf"^(?:(?:the|our|any|all|new) )?(?:(?:\w+ )?(?:{_CONTENTS}) (?:in|under|inside) )?(?:the )?", re.IGNORECASE
)
_WORKFLOWS = re.compile(
    r"^(?:github )?(?:actions |ci )?(?:workflows?|pipelines?)(?: files)?$|^github actions$", re.IGNORECASE
)
# "billing package", "Python files", "`src/`"
_NAMED_PLACE = re.compile(
    rf"(?P<name>\S+)(?: (?P<folder>{_FOLDER})| {_CODE}| scripts| recipes| targets| steps| jobs)?", re.IGNORECASE
)
_MOST_WORDS_OF_A_PART = 3


def is_path(word: str) -> bool:
    if not re.fullmatch(r"[\w.*/{},@\[\]-]+", word) or not re.search(r"\w", word):
        return False
    if "/" in word or "*" in word:
        return True
    is_hidden = bool(re.fullmatch(r"\.[\w.-]+", word))
    return is_hidden or _has_a_suffix(word) or word in _FILE_NAMES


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
    both = globs + others
    if not globs or not others:
        return both
    exempt = [glob for glob in both if glob.startswith("!")]
    file_kinds = [glob for glob in both if "/" not in glob and glob.startswith(("*", "{"))]
    folders = [glob.removesuffix("**").rstrip("/") + "/" for glob in both if glob not in exempt + file_kinds]
    if len(file_kinds) != 1 or not folders:
        return both
    if is_vague(file_kinds[0]):
        return (*folders, *exempt)
    return (*(f"{folder}**/{file_kinds[0]}" for folder in folders), *exempt)


def as_glob(path: str) -> str:
    """The glob for a path. A bare suffix, such as ``.snap``, stands for the files that have it."""
    if re.fullmatch(r"(?:\.\w{1,7})?\.\w+", path) and _has_a_suffix(path) and ".env" not in path:
        return f"*{path}"
    return path.removeprefix(".") if path.startswith("./") else path


def paths_for(words: str, spans: list[str]) -> tuple[str, ...] | None:
    """The globs of a check that holds "in" these words. Empty for everywhere; None if they name no place."""
    if re.fullmatch(_EVERYWHERE, words, re.IGNORECASE):
        return ()
    if re.fullmatch(_NOT_TESTS, words, re.IGNORECASE):
        return (f"!{TESTS}",)
    return place_named(words, spans) or None


def place_named(words: str, spans: list[str]) -> tuple[str, ...]:
    """The globs for a place, or for a list of places. Empty unless every part of the list names one."""
    places = [_one_place(part, spans) for part in re.split(r",? (?:and|or) (?:in |under )?|, ", words)]
    return tuple(places) if all(places) else ()


def _one_place(words: str, spans: list[str]) -> str:
    """The glob for one place, or else an empty string."""
    if re.fullmatch(_TESTS, words, re.IGNORECASE):
        return TESTS
    if tests := re.fullmatch(rf"{_TESTS} (?:in|under|inside) (.+)", words, re.IGNORECASE):
        folder = _one_place(tests[1], spans)
        return within((folder,), (TESTS,))[0] if folder else ""
    words = _WORKFLOWS.sub("workflows", _BEFORE_THE_PLACE.sub("", words))
    named = _NAMED_PLACE.fullmatch(words.replace("lock files", "lockfiles"))
    if named is None:
        return _glob_of_part(words)
    name = unmasked(named["name"], spans)
    if is_path(name):
        return as_glob(name)
    is_a_folder = named["folder"] and re.fullmatch(r"[\w-]+", name) and name.lower() not in _NOT_FOLDER_NAMES
    if is_span(named["name"]):
        return f"{name}/" if is_a_folder else ""
    if is_a_folder or name.lower() in _USUAL_FOLDERS:
        return f"{name.lower()}/"
    return _LANGUAGES.get(name.lower()) or _glob_of_part(words)


def _glob_of_part(words: str) -> str:
    """A vague glob for a part of the program, such as ``*{handler,Handler}*`` for "request handlers". Else empty."""
    last_word = re.sub(rf" {_CODE}$", "", words.lower()).rpartition(" ")[2]
    part = re.sub("ie$", "y", last_word.removesuffix("s"))
    if part not in _PARTS or words.count(" ") >= _MOST_WORDS_OF_A_PART or "§" in words:
        return ""
    spellings = [part.removesuffix("y"), part.title().removesuffix("y"), *_SUFFIXES_OF.get(part, "").split()]
    return "*{" + ",".join(spellings) + "}*"
