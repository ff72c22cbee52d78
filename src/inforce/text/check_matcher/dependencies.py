"""A dependency that is ruled out: its imports, its line in a manifest, and the commands that install it."""

import re
from collections.abc import Callable, Iterator

from inforce.text import syntax
from inforce.text.check_matcher import cues
from inforce.text.check_matcher.hits import Span
from inforce.text.check_matcher.scripts import commands_in
from inforce.text.check_matcher.shell import Command, program_name
from inforce.text.syntax import SourceText

# Packages that are imported by another name, which comes last. A rule against that name does not bring in the others.
_ALIASES = (
    ("pyyaml", "yaml"), ("beautifulsoup4", "beautifulsoup", "bs4"), ("pillow", "pil"), ("scikit-learn", "sklearn"),
    ("python-dateutil", "dateutil"), ("opencv-python", "opencv", "cv2"), ("python-dotenv", "dotenv"),
    ("psycopg2-binary", "psycopg2", "psycopg2"), ("pytorch", "torch"), ("pyjwt", "jwt"), ("python-jose", "jose"),
    ("guava", "com.google.common"), ("joda-time", "joda", "org.joda"), ("rest-client", "restclient"),
    ("pymupdf", "fitz"), ("pycryptodome", "pycrypto", "crypto.cipher"), ("attrs", "attr"), ("kafka-python", "kafka"),
    ("material-ui", "mui", "@material-ui", "@mui"), ("chakra-ui", "chakra", "@chakra-ui"),
    ("tailwind", "tailwind-css", "tailwindcss"), ("redux", "@reduxjs"), ("drizzle", "drizzle-orm"),
    ("spring", "org.springframework"), ("lombok", "org.projectlombok"), ("logback", "ch.qos.logback"),
    ("dagger", "com.google.dagger"),
    ("activesupport", "active-support"), ("rxjava", "io.reactivex"), ("okhttp", "okhttp3"), ("retrofit", "retrofit2"),
)  # fmt: skip
_VENDORS = ("google", "apache", "fasterxml", "squareup", "alibaba", "jetbrains", "eclipse")
_INSTALL = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "deno"), ("install", "i", "add")),
    **dict.fromkeys(("pip", "pip3", "pipenv", "conda", "mamba", "gem"), ("install",)),
    **dict.fromkeys(("uv", "poetry", "pdm", "rye", "pixi", "cargo", "bundle"), ("add", "install")),
    "go": ("get", "install"),
    "composer": ("require",),
}
_QUOTED = r"""["'`](?P<name>[^"'`\s]+)["'`]"""
_REQUIREMENT = r"(?P<name>[A-Za-z][\w.-]*)"
_IMPORTS = {
    syntax.PYTHON: (
        r"(?:^|[;:])[ \t]*from (?P<name>[\w.]+) import\b(?P<members>[^\n(]*)",
        r"(?:^|[;:])[ \t]*import (?P<name>[\w., ]+)",
        rf"\b(?:import_module|__import__)\({_QUOTED}",
    ),
    syntax.JAVASCRIPT: (rf"(?<![\w.])(?:from|import|require)\s*\(?\s*{_QUOTED}",),
    syntax.GO: (rf"^(?:import)?[ \t(]*(?:[\w.]+ +)?{_QUOTED}[ \t\r)]*$",),
    syntax.RUST: (
        r"\b(?:use|extern crate) +(?:::)?(?P<name>\w+(?:::\w+)*)",
        r"(?<![\w:])(?<!use )(?P<name>\w+(?:::\w+)+)",
    ),
    syntax.JVM: (r"^[ \t]*import +(?:static +)?(?P<name>[\w.]+)", r"""(?<=["'])(?P<name>[\w.-]+:[\w.-]+)(?=[:"'])"""),
    syntax.RUBY: (
        rf"(?<!\w)(?:require|gem|add_\w*dependency)[ (]+{_QUOTED}",
        r"(?:\b(?:include|extend) +|(?<![\w:])(?=[A-Z]\w+(?:\.|::)))(?P<name>[A-Z]\w+)",
    ),
    syntax.SQL: (r"""(?i)\bcreate extension (?:if not exists )?"?(?P<name>[\w-]+)""",),
    syntax.CONFIG: (r"""^[ \t-]*(?:uses:|source +=) *["']?(?P<name>[\w./-]+)""",),
    syntax.STYLES: (rf"@(?:import|use) +{_QUOTED}",),
    syntax.C_LIKE: (r"^[ \t]*(?:using|import) +(?P<name>[\w.]+)",),
}
_TOML_KEY = r"""^[ \t]*["']?(?P<name>[\w-]+)["']?(?:\.workspace)? *="""  # serde =
_TOML_TABLE = r"dependencies\.(?P<name>[\w-]+)\]"  # [dependencies.serde]
_LISTED = rf"""["']{_REQUIREMENT} *(?:[\[=<>~!;@(][^\n]*?)?["']"""  # "httpx>=0.27"
_OPEN_LIST = r"""\[(?:[^\]"']|"[^"]*"|'[^']*')*+"""  # a list that has not been closed yet
# For each manifest: how a dependency is written, and what the section or list that it stands in is called.
_MANIFESTS = {
    "package.json": ((rf"{_QUOTED}\s*:\s*\"", r"ependencies\"\s*:\s*\{[^{}]*\Z"),),
    "pyproject.toml": (
        (_LISTED, rf"(?:(?:dependencies|requires) *= *|\[[\w.-]*dependenc[\w.-]*\]\s(?:(?!\n\[).)*){_OPEN_LIST}\Z"),
        (_TOML_KEY, r"dependencies\]\s(?:(?!\n\[).)*\Z"),
    ),
    "setup.py": ((_LISTED, rf"require\w* *= *(?:\{{[^}}]*|{_OPEN_LIST})\Z"),),
    "setup.cfg": ((rf"^[ \t]+{_REQUIREMENT}", r"requires? *=(?:(?!\n\S).)*\Z"),),
    "composer.json": ((rf"{_QUOTED}\s*:\s*\"", r"require(?:-dev)?\"\s*:\s*\{[^{}]*\Z"),),
    "pipfile": ((_TOML_KEY, r"packages\]\s(?:(?!\n\[).)*\Z"),),
    "environment.yml": ((rf"^ *- +{_REQUIREMENT}", "dependencies:"),),
    "cargo.toml": ((_TOML_KEY, r"dependencies\]\s(?:(?!\n\[).)*\Z"), (_TOML_TABLE, "")),
    "go.mod": ((r"^(?:require)?[ \t]+(?P<name>\S+) v\d\S*+(?! *// *indirect| *=>)", ""),),
    "pom.xml": ((r"<(?:artifactId|groupId)>(?P<name>[^<]+)<", r"<dependency>(?:(?!</dependency>|<exclusion>).)*\Z"),),
    "libs.versions.toml": ((r"""(?<=")(?P<name>[\w.-]+:[\w.-]+)(?=[:"])""", ""),),
    "requirements": ((rf"^{_REQUIREMENT}", ""),),
}  # fmt: skip
_IMAGE = r"""^(?:FROM (?:--\S+ )?|[ \t-]*image: *["']?)(?P<image>[\w./-]+)(?::(?P<tag>[\w.-]+))?"""
_LATER_VERSION = r"v[2-9]/"  # it lies in the folder of the first, but is another package
_SECTION_REACH = 20_000


def cue(pattern: str) -> str:
    """A cue of the package's names. A plain word must stand alone: `ent` or `log` is part of a word in most files."""
    parts = _longest_parts(pattern)
    is_a_plain_word = parts == {pattern} and pattern.isalpha()
    return cues.WHOLE + pattern if is_a_plain_word else cues.of([parts])


def _longest_parts(pattern: str) -> set[str]:
    """The longest part of each of the package's names, since a hyphen may be written as an underscore."""
    return {max(re.split(r"[-./:@]", name), key=len) for name in _names(pattern)}


def in_source(pattern: str, source: SourceText) -> Iterator[Span]:
    """Where the package is imported, declared or installed."""
    names, lines = _names(pattern), set()
    for span in (*_imported(names, source), *_declared(names, source), *_images(names, source)):
        line = source.text.rfind("\n", 0, span[0])
        if line not in lines:
            lines.add(line)
            yield span
    for word in _longest_parts(pattern):
        yield from (span for span, commands in commands_in(source, word) if any(is_run(pattern, c) for c in commands))


def is_run(pattern: str, command: Command) -> bool:
    """Whether the command installs the package."""
    for program, *words in command.invocations():
        verbs = _INSTALL.get(program_name(program), ())
        operands = [word for word in words if not word.startswith("-")]
        verb = next((at for at, word in enumerate(operands[:3]) if word in verbs), len(operands))
        packages = (re.split(r"(?<=.)[@=<>~!\[]", word)[0] for word in operands[verb + 1 :])
        if any(_is_package(package, _names(pattern)) for package in packages):
            return True
    return False


def _normal(name: str) -> str:
    return name.strip().lower().replace("_", "-").replace("::", ".").removeprefix("node:").removeprefix("npm:")


def _names(pattern: str) -> set[str]:
    """Every name under which the package may be written."""
    name = _normal(pattern)
    names = {name, name.removesuffix(".js"), re.sub(r"\.js$", "js", name)}
    if ":" in name:
        names.add(name.partition(":")[0])
    return names.union(*(same for same in _ALIASES if name in same[:-1]))


def _is_package(written: str, names: set[str]) -> bool:
    """Whether this is the package or a part of it, and not a longer name."""
    written = _normal(written)
    if written in names or any(written.startswith((f"{name}/", f"@{name}/")) for name in names):
        return True
    if ":" in written:
        group, _, artifact = written.partition(":")
        return not names.isdisjoint((artifact, artifact.rstrip("0123456789"))) or _is_jvm_package(group, names)
    host, *parts = written.split("/")
    if "." not in host.strip(".") or not parts:
        return False
    repository = parts[:2] if host.startswith(("github.", "gitlab.", "bitbucket.", "golang.")) else parts[:1]
    return "/".join(repository) in names or repository[-1].partition(".")[0] in names


def _is_module(written: str, names: set[str]) -> bool:
    return any(f"{_normal(written)}.".startswith(f"{name}.") for name in names)


def _is_jvm_package(written: str, names: set[str]) -> bool:
    """Whether this is the package. Only known vendors' are looked into: ``com.acme.requests`` is no library."""
    parts = _normal(written).split(".")
    has_a_vendor = len(parts) > 1 and parts[1] in _VENDORS
    own = [*parts[2:4], "-".join(parts[2:4])] if has_a_vendor else parts[:2]
    return _is_module(written, names) or not names.isdisjoint([*own, *(part.rstrip("0123456789") for part in own)])


def _imported(names: set[str], source: SourceText) -> Iterator[Span]:
    for form in _IMPORTS.get(source.language, ()):
        for match in re.finditer(form, source.code, re.MULTILINE):
            opened, _, kind = source.region_at(match.start())
            is_quoted = kind != syntax.CODE and opened < match.start() - 1
            if not is_quoted and _imports(match, names, source) and not _is_past_the_imports(match, source):
                yield match.span("name")


def _imports(match: re.Match[str], names: set[str], source: SourceText) -> bool:
    """Whether an import, as ``_IMPORTS`` matched it, is of one of these names."""
    written = match["name"]
    if folders := [name for name in names if name.endswith("/")]:  # a layer of the project's own
        path = f"/{_normal(written).replace('.', '/')}/"
        return any(re.search(f"/{re.escape(folder)}(?!{_LATER_VERSION})", path) for folder in folders)
    if source.language == syntax.GO and re.fullmatch(rf"[\w/]+/{_LATER_VERSION}", f"{written}/"):
        return written in names  # in the standard library, math/rand/v2 is not math/rand
    if source.language == syntax.PYTHON:
        members = [f"{written}.{member}" for member in re.findall(r"\w+", match.groupdict().get("members") or "")]
        modules = [part.split()[0] for part in written.split(",") if part.strip()]
        return any(_is_module(module, names) for module in modules + members)
    if source.language == syntax.JVM and ":" not in written:
        return _is_jvm_package(written, names)
    if source.language == syntax.JVM:
        line = source.code[source.code.rfind("\n", 0, match.start()) + 1 : match.start()]
        return ".gradle" in source.path and "exclude" not in line and _is_package(written, names)
    if source.language == syntax.RUBY and written[0].isupper():
        return written.lower() in {name.replace("-", "") for name in names} and source.bare[match.start("name")] != " "
    if source.language in (syntax.RUST, syntax.C_LIKE):
        return _is_module(written, names)
    return _is_package(written, names)


def _is_past_the_imports(match: re.Match[str], source: SourceText) -> bool:
    """Whether it follows a declaration in Go, where a string alone on its line is then no import."""
    if source.language != syntax.GO:
        return False
    return bool(re.search(r"^(?:func|var|const|type)\b", source.bare[: match.start()], re.MULTILINE))


def _images(names: set[str], source: SourceText) -> Iterator[Span]:
    """Where a container image has the name, or has it as the variant in its tag, as ``python:3.12-alpine`` does."""
    if source.language not in (syntax.SHELL, syntax.CONFIG):
        return
    for match in re.finditer(_IMAGE, source.code, re.MULTILINE):
        image, tag = match["image"], match["tag"] or ""
        variants = {part.rstrip("0123456789.") for part in tag.split("-")}
        if not names.isdisjoint({image, image.rpartition("/")[2], *variants}):
            yield match.start("image"), match.end()


def _declared(names: set[str], source: SourceText) -> Iterator[Span]:
    is_maven = syntax.file_name(source.path) == "pom.xml"

    def is_wanted(name: str) -> bool:
        # Maven gives the group and the artifact apart, and this may be either.
        return _is_package(name, names) or (is_maven and _is_package(f"{name}:{name}", names))

    return declared(source, is_wanted)


def declared(source: SourceText, is_wanted: Callable[[str], bool]) -> Iterator[Span]:
    """Where a manifest names the wanted ones among its dependencies."""
    name = syntax.file_name(source.path)
    if name.endswith((".txt", ".in")) and ("requirements" in source.path.lower() or "constraints" in name):
        name = "requirements"
    text = source.text if name == "go.mod" else source.code
    for form, section in _MANIFESTS.get(name, ()):
        for match in re.finditer(form, text, re.MULTILINE):
            start = match.start()
            if not is_wanted(match["name"]) or source.region_at(start)[2] == syntax.COMMENT:
                continue
            if re.search(section, text[max(0, start - _SECTION_REACH) : start], re.DOTALL):
                yield match.span("name")
