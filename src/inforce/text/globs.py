"""Globs as in .gitignore, with braces. The usual ones need no regular expression, which a hook is slow to load."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

TESTS = (
    "{test,tests,__tests__,spec,e2e,testdata,fixtures,conftest.py,test_*,*_test.*,*_spec.*,*.test.*,*.spec.*,*Test.*}"
)
PIPELINES = "{.github,.circleci,.buildkite,.gitlab-ci.yml,Jenkinsfile,azure-pipelines.yml}"
MOST_CHOICES = 1_000


def covers(globs: "Sequence[str]", path: str) -> bool:
    """Whether the path is under one of the globs, if any are given, and under none that starts with "!"."""
    wanted = [glob for glob in globs if not glob.startswith("!")]
    if any(matches(glob[1:], path) for glob in globs if glob.startswith("!")):
        return False
    return not wanted or any(matches(glob, path) for glob in wanted)


def matches(glob: str, path: str) -> bool:
    """Whether the glob names this path or a folder above it. With no slash inside, it does so at any depth."""
    names = path.split("/")
    for plain in expanded(glob):
        parts = plain.removeprefix("./").strip("/").split("/")
        is_rooted = "/" in plain.rstrip("/")
        if _leads(parts if is_rooted else ["**", *parts], names[:-1] if plain.endswith("/") else names):
            return True
    return False


def expanded(glob: str) -> list[str]:
    """One glob for each choice in its braces: two for `*.{ts,tsx}`. With too many choices, the glob as it is."""
    plain: list[str] = []
    waiting = [glob]
    while waiting:
        next_glob = waiting.pop()
        inner, closed, after = next_glob.partition("}")
        before, opened, choices = inner.rpartition("{")
        if opened and closed:
            waiting += [before + choice + after for choice in reversed(choices.split(","))]
        else:
            plain.append(next_glob)
        if len(plain) + len(waiting) > MOST_CHOICES:
            return [glob]
    return plain


def _leads(parts: list[str], names: list[str]) -> bool:
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names)))
        else:
            reached = {at + 1 for at in reached if at < len(names) and _is_named(part, names[at])}
        if not reached:
            return False
    return True


def _is_named(part: str, name: str) -> bool:
    if "?" in part or "[" in part:
        from fnmatch import fnmatchcase

        return part == name or fnmatchcase(name, part)
    if "*" not in part:
        return part == name
    first, *middle, last = part.split("*")
    position = len(first)
    for piece in middle:
        position = name.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return name.startswith(first) and name.endswith(last) and position <= len(name) - len(last)
