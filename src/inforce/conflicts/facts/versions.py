"""The version of a tool that a project uses or requires."""

import re
from collections.abc import Iterator

from inforce.conflicts.facts.fact import Fact, FactKind, Line
from inforce.conflicts.facts.pages import is_for_contributors, is_front_page

# Each tool's other names, and how many numbers of its version tell one release from the next.
_TOOLS = {
    "Node": (r"node(?:\.?js)?", 1),
    "Python": ("python", 2),
    "Go": ("(?-i:Go)|golang", 2),
    "Ruby": ("ruby", 2),
    "Rust": ("rustc?|msrv", 2),
    "Java": ("java|(?:open)?jdk", 1),
    "PostgreSQL": ("postgres(?:ql)?", 1),
    ".NET": (r"\.net(?: sdk)?", 1),
    "Next.js": (r"next\.?js", 1),
    "Vue": (r"vue(?:\.?js)?", 1),
    "Tailwind": ("tailwind ?(?:css)?", 1),
    **{name: (name, 1) for name in ("React", "Angular", "TypeScript", "Vite", "Electron", "Svelte", "Redis", "MySQL")},
    **{name: (name, 1) for name in ("npm", "pnpm", "Yarn", "Gradle", "Laravel", "Symfony", "Spring Boot")},
    **{name: (name, 1) for name in ("Nuxt", "Astro", "Prisma", "Expo", "Bootstrap", "Pydantic", "Elasticsearch")},
    **{name: (name, 2) for name in ("Remix", "Bun", "Deno", "Dart", "Scala", "GHC", "Zig", "CMake")},
    **{name: (name, 2) for name in ("PHP", "Rails", "Django", "Terraform", "Kotlin", "Swift", "Elixir", "Flutter")},
}
_NAMES = list(_TOOLS)
# "Node.js 20", "Python >= 3.11", "Ruby 3.2 or later"
_VERSION = re.compile(
    rf"(?i)(?<![\w/.-])(?:{'|'.join(f'({pattern})' for pattern, _ in _TOOLS.values())})"
    r"(?:[ :|(]{1,4}|(?=[>≥])|[^()\d]{0,20}\([^()\d]{1,60}currently )"
    r"(?:(?:version|at least|is) )*(?P<floor>(?:>=?|≥) ?)?[v^~]?"
    r"(?P<number>\d{1,2}(?:\.\d{1,2}){0,2})(?:\.x)?(?![\w%-]|\.\d)"
    r"(?P<open>\+|(?: \([^()]{1,30}\)|\))? \(?(?:or|and) (?:later|higher|newer|above|greater|up))?"
)
# "Current version: 1.4.2"
_OWN_VERSION = re.compile(
    r"(?i)^\W*(?:the )?(?:(?:current|latest) (?:stable |project |release |documentation )?|project )(?:version|release)"
    r"(?: is|\W) ?\W?v?(\d+\.\d+\.\d+)\b"
)
_STATES_A_NEED = re.compile(
    r"(?i)\b(?:requir|prerequisite|pre-requisite|need|must|minimum|install|stack\b|technolog|dependenc|runtime"
    r"|built (?:with|on)|written in|us(?:es?|ing)\b|runs? on|target|language|framework|apps?\b"
    r"|set ?up|environment|version)"
)
_SPANS_VERSIONS = re.compile(r"(?i)migrat|upgrad|compatib|trouble|instead of")
_IS_A_MINIMUM = re.compile(r"(?i)\b(?:minimum|at least|msrv)\b")
# What stands before a version that is not simply required: "if you have ", "tested on ".
_QUALIFIER = re.compile(
    r"(?i)\b(?:if|when|unless)\b|\b(?:since|before|older|earlier|below|not|only|for|in|from|tested"
    r"|(?<!built )(?<!runs )(?:with|on))(?: \S+)? $"
)
# What follows a version in a list, a range or a ceiling: ", 20", " to 3.12", " or older".
_MORE_VERSIONS = re.compile(r" ?(?:[ ,/–-]|or|and|to|through) ?[v>=^]*\d| (?:and|or) (?:earlier|older|below)")
_INSTALLERS = {"nvm": "Node", "fnm": "Node", "pyenv": "Python", "uv python": "Python", "rbenv": "Ruby", "rvm": "Ruby"}
_INSTALLS = re.compile(
    rf"^(?:({'|'.join(_INSTALLERS)}) (?:install|use|local|pin) |(?:brew install|asdf install|mise use|npm i\w* -g) )"
)


def versions(line: Line) -> Iterator[Fact]:
    if line.is_code and not is_for_contributors(line.path, line.claim.headings):
        return  # a user's guide installs any version, to show how
    text = _install_in_words(line.spans[0]) if line.is_code else line.text
    if not _STATES_A_NEED.search(f"{text} {line.lead} {line.heading}"):
        return
    found = [(_tool(match), match) for match in _VERSION.finditer(text)]
    if not found or _SPANS_VERSIONS.search(" ".join([line.path, *line.claim.headings, text])):
        return
    for tool, match in found:
        _, precision = _TOOLS[tool]
        numbers = match["number"].split(".")[:precision]
        is_one_of_several = sum(other == tool for other, _ in found) > 1 or _MORE_VERSIONS.match(text, match.end())
        if len(numbers) < precision or is_one_of_several or _QUALIFIER.search(text[: match.start()]):
            continue
        is_floor = match["floor"] or match["open"] or _IS_A_MINIMUM.search(f"{text} {line.heading}")
        plus = "+" if is_floor else ""
        yield Fact(FactKind.VERSION, f"the version of {tool}", ".".join(numbers) + plus, match["number"] + plus)


def own_version(line: Line) -> Iterator[Fact]:
    found = _OWN_VERSION.search(line.text)
    if found and is_front_page(line.path) and not _VERSION.search(line.text):
        yield Fact(FactKind.VERSION, "the current version", found[1], found[1])


def versions_fit(one: str, other: str) -> bool:
    """Whether both can be right: they are equal, or one is a minimum that the other, an exact version, meets."""
    if one.endswith("+") == other.endswith("+"):
        return one == other
    floor, exact = (one, other) if one.endswith("+") else (other, one)
    return _numbers(exact) >= _numbers(floor)


def _install_in_words(command: str) -> str:
    """The command in words, as "install Node 20" for `nvm install 20`. Empty if it installs no tool."""
    installs = _INSTALLS.match(command)
    if installs is None:
        return ""
    return " ".join(["install", *_INSTALLERS.get(installs[1], "").split(), command[installs.end() :].replace("@", " ")])


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.removesuffix("+").split(".")]


def _tool(match: re.Match[str]) -> str:
    return next(name for name, said in zip(_NAMES, match.groups(), strict=False) if said)
