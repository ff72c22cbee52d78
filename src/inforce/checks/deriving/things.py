"""What kind of thing a rule names: a command, a dependency or a name in code."""

import re

from inforce.checks.deriving import known
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, is_path
from inforce.core.checks import CheckKind

# What a rule says may not be done with a thing.
RUN, IMPORT, CALL, USE, EDIT, CREATE = "run", "install", "call", "use", "edit", "create"

_FIXED_PHRASE = re.compile(r"(?:[A-Z]{2,} )+(?:[A-Z]{2,}|\*)|TRUNCATE|as any|:latest")
_COMMAND_LINE = re.compile(r"[a-z./][\w./-]*(?: (?!= )[\w./:=@+*<>-]+)+")
_PLACEHOLDER = re.compile(r"<.*>|\.\.\.|…|\[.*\]|\*")
_QUALIFIED_NAME = re.compile(r"[@.]?[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*!?")
_SNIPPET = re.compile(
    r"""
      (?:\#|//)\ ?[\w@ :-]+ | @ts-[\w-]+ | eslint-[\w-]+ | \#\[[\w()]+\]      # a directive
    | [\w.-]+ (?:\ ?=\ ?|:\ ) [\w'"]+                                          # an argument or a key, with its value
    | (?:as|new|import|export|from|select|except)\ [\w.* ]+ | except: | !important | !!
    """,
    re.VERBOSE,
)


def drafts_for(name: str, verb: str, *, is_code: bool, is_construct: bool = False) -> list[Draft]:
    """``is_construct`` is for a thing that the sentence calls a type, a tag, a trigger or the like."""
    name = name.strip().removeprefix("$ ")
    if _FIXED_PHRASE.fullmatch(name):
        return [Draft(CheckKind.CALL, name)]
    has_arguments = is_command(name) or re.search(" -|^[a-z]+-[a-z]+ |:", name)
    if not name or (" " in name and not is_code and not has_arguments):
        return []
    if is_construct and re.fullmatch(r"[a-z]+(?:-[a-z]+)+", name):
        return [Draft(CheckKind.CALL, name, is_guess=True)]
    readings = (_program, _command, _dependency, _name_in_code, _unknown_package)
    return next(filter(None, (reading(name, verb, is_code) for reading in readings)), [])


def is_command(text: str) -> bool:
    """Whether it is a long flag, or a known program with arguments."""
    first, *rest = text.split() or [""]
    if re.fullmatch(r"--[a-z][\w=-]+", first):
        return True
    is_program = first in known.PROGRAMS or first.startswith("./")
    return is_program and bool(rest) and "(" not in text and rest[0] != "="


def _program(name: str, verb: str, is_code: bool) -> list[Draft]:
    program = known.PROGRAM_OF.get(name.lower(), name.lower())
    if program not in known.PROGRAMS or (verb == CALL and not is_code):
        return []
    running, installing = Draft(CheckKind.COMMAND, program), Draft(CheckKind.DEPENDENCY, program)
    if verb == IMPORT:
        return [installing]
    return [running, installing] if program in known.ALSO_PACKAGES and verb == USE else [running]


def _command(name: str, verb: str, is_code: bool) -> list[Draft]:
    is_run = verb == RUN and (is_code or "/" in name) and re.fullmatch(r"[\w./][\w./:=@ -]*", name)
    is_sure = bool(is_command(name) or is_run)
    looks_like_one = _COMMAND_LINE.fullmatch(name) and name.split()[0] not in known.OPENS_CODE
    line = " ".join(word for word in name.split() if not _PLACEHOLDER.fullmatch(word))
    if not (is_sure or looks_like_one) or re.search(r"&&|;|>", line):
        return []
    is_any_programs_flag = line.startswith("-") and " " not in line and line != "--no-verify"
    return [Draft(CheckKind.COMMAND, line, is_guess=is_any_programs_flag or not is_sure)]


def _dependency(name: str, verb: str, is_code: bool) -> list[Draft]:
    if imported := re.fullmatch(r"import ([\w.]+)", name):
        return [Draft(CheckKind.DEPENDENCY, imported[1])]
    if not re.fullmatch(r"@?\w[\w./:@-]*", name) or verb == CALL:
        return []
    is_hosted = name.startswith(known.HOSTS) and "/" in name
    is_in_gos_library = re.fullmatch(r"(?:io|net|math|crypto)/\w+", name)
    if name.lower().removesuffix(".js") in known.LIBRARIES or is_hosted or is_in_gos_library:
        return [Draft(CheckKind.DEPENDENCY, "io/ioutil" if name == "ioutil" else name.lower())]
    is_a_class = is_code and re.fullmatch(r"[A-Z]\w+", name)
    is_plain_english = not is_code and re.fullmatch(r"[a-z]+s|anything|\w+ly", name)
    if verb == IMPORT and name.endswith("/"):
        return [Draft(CheckKind.DEPENDENCY, f"{name.split('/')[-2]}/")]
    if verb == IMPORT and not (is_a_class or is_plain_english):
        return [Draft(CheckKind.DEPENDENCY, name if is_code else name.lower(), is_guess=not is_code or is_path(name))]
    has_an_owner = re.fullmatch(r"[\w-]+/[\w-]+(?:@\w+)?|[a-z][\w.-]+:[a-z][\w.-]+", name)
    return [Draft(CheckKind.DEPENDENCY, name.partition("@")[0], is_guess=True)] if has_an_owner else []


def _name_in_code(name: str, verb: str, is_code: bool) -> list[Draft]:
    pattern = _pattern_in_code(name, verb, is_code)
    could_be_an_example = re.fullmatch(r"[A-Z][a-z]+|[A-Z_]+|.+\(.+\)", pattern)
    is_guess = bool(could_be_an_example) or (not is_code and pattern.isalpha())
    return [Draft(CheckKind.CALL, pattern, is_guess=is_guess)] if pattern else []


def _pattern_in_code(name: str, verb: str, is_code: bool) -> str:
    """Brackets ask for a call, and a leading dot for a method. Empty if the name does not look like code."""
    bare = re.sub(r"\((?:\.\.\.|…)?\);?$", "", name)
    is_called = bare != name or (verb == CALL and is_code and bare.isalpha() and bare.islower())
    if re.fullmatch(r"[\w:]+!", bare):
        return bare
    if bare in known.METHODS:
        return f".{bare}()"
    if bare in known.MACROS or bare in known.FUNCTIONS or (is_called and re.fullmatch(r"\.?\w+", bare)):
        return f"{bare}()"
    if bare in known.KEYWORDS and (is_code or bare != "global"):
        return bare
    if re.fullmatch(r"[\w.:]+\([^()]+\)", name) or name.startswith("new "):
        return name
    if _QUALIFIED_NAME.fullmatch(bare):
        is_shaped = re.search(r"[a-z][A-Z]|[._:!@]", bare) or (is_code and bare[0].isupper())
        return bare if is_shaped and not _is_a_file(bare) else ""
    return bare if _SNIPPET.fullmatch(bare) else ""


def _is_a_file(name: str) -> bool:
    is_a_property = name.startswith(".") and as_glob(name) == name and not name.startswith((".env", ".git"))
    return is_path(name) and not is_a_property and not name.startswith(("process.", "import."))


def _unknown_package(name: str, verb: str, is_code: bool) -> list[Draft]:
    """An unknown name that one can "use" is most often a package. If it is not, its check matches nothing."""
    is_a_name = is_code or name[0].isupper() or re.search(r"[\d-]", name)
    is_package = verb == USE and is_a_name and re.fullmatch(r"[A-Za-z][\w-]+", name) and not name.isupper()
    return [Draft(CheckKind.DEPENDENCY, name.lower(), is_guess=True)] if is_package else []
