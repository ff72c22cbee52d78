"""What kind of thing a rule names: a command, a dependency or a name in code."""

import re

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, is_path
from inforce.checks.deriving.verbs import ANY_VERB, CALL, IMPORT, MANNER, RUN, USE
from inforce.core.checks import CheckKind
from inforce.text.words import STOP_WORDS

_FIXED_PHRASE = re.compile(r"(?:[A-Z]{2,} )+(?:[A-Z]{2,}|\*)|TRUNCATE|ADD|MAINTAINER|as any|:latest")
_COMMAND_LINE = re.compile(r"[a-z./][\w./-]*(?: (?!= )[\w./:=@+*<>-]+)+")
_PLACEHOLDER = re.compile(r"<.*>|\.\.\.|…|\[.*\]|\*")
_QUALIFIED_NAME = re.compile(r"[@.]?[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*!?")
_ENGLISH = (
    r"[a-z-]{3,}(?:tion|sion|ment|ness|ity|ance|ence|ism|ed|ly|ous|ive|able|ward)|[a-z]{3,}(?:ing|[^js]s)|ones?|both"
)
_OWN_CODE = ("src/", "app/", "apps/", "internal/", "pkg/")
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
    readings = (_program, _command, _dependency, _name_in_code, _unknown_tool, _snippet)
    return next(filter(None, (reading(name, verb, is_code) for reading in readings)), [])


def is_command(text: str) -> bool:
    """Whether it is a long flag, or a known program with arguments."""
    first, *rest = text.split() or [""]
    if re.fullmatch(r"--[a-z][\w=-]+|-[A-Za-z]{1,3}|-[a-z]+(?:-[a-z]+)+|-[DP]\w[\w.=]+", first):
        return True
    is_program = first in known_tools.PROGRAMS or first.startswith("./")
    return is_program and bool(rest) and "(" not in text and rest[0] != "="


def _program(name: str, verb: str, is_code: bool) -> list[Draft]:
    program = known_tools.PROGRAM_OF.get(name.lower(), name.lower())
    if program not in known_tools.PROGRAMS or (verb == CALL and not is_code and known_tools.is_everyday_word(name)):
        return []
    running, installing = Draft(CheckKind.COMMAND, program), Draft(CheckKind.DEPENDENCY, program)
    if verb == IMPORT:
        return [installing]
    return [running, installing] if program in known_tools.ALSO_PACKAGES and verb == USE else [running]


def _command(name: str, verb: str, is_code: bool) -> list[Draft]:
    is_run = (
        (verb == RUN or name.endswith(".sh")) and (is_code or "/" in name) and re.fullmatch(r"[\w./][\w./:=@ -]*", name)
    )
    is_sure = bool(is_command(name) or is_run)
    looks_like_one = _COMMAND_LINE.fullmatch(name) and name.split()[0] not in known_tools.OPENS_CODE
    line = " ".join(word for word in name.split() if not _PLACEHOLDER.fullmatch(word))
    if not (is_sure or looks_like_one) or line.startswith("//") or re.search(r"&&|;|>|\|\W*$", line):
        return []
    is_any_programs_flag = line.startswith("-") and " " not in line and line != "--no-verify"
    could_be_code = [Draft(CheckKind.CALL, line, is_guess=True)] * (not is_sure and " -" not in line)
    return [Draft(CheckKind.COMMAND, line, is_guess=is_any_programs_flag or not is_sure), *could_be_code]


def _dependency(name: str, verb: str, is_code: bool) -> list[Draft]:
    if imported := re.fullmatch(r"import ([\w.]+)", name):
        return [Draft(CheckKind.DEPENDENCY, imported[1])]
    if not re.fullmatch(r"@?\w[\w./:@-]*", name) or verb == CALL:
        return []
    is_hosted = name.startswith(known_tools.HOSTS) and "/" in name
    is_in_gos_library = re.fullmatch(r"(?:io|net|math|crypto)/\w+", name)
    if name.lower().removesuffix(".js") in known_tools.LIBRARIES or is_hosted or is_in_gos_library:
        return [Draft(CheckKind.DEPENDENCY, "io/ioutil" if name == "ioutil" else name.lower())]
    is_a_class = is_code and re.fullmatch(r"[A-Z]\w+", name)
    is_plain_english = not is_code and re.fullmatch(r"[a-z]+s|anything|\w+ly", name)
    if verb == IMPORT and (name.endswith("/") or name.startswith(_OWN_CODE)):
        folder = re.sub(r"^(?:src|apps?)/(?=.)", "", name.rstrip("/"))  # imports seldom spell out the root
        return [Draft(CheckKind.DEPENDENCY, f"{folder}/")]
    if re.fullmatch(r"[A-Z]\w+\.js|[A-Z]\d", name) and not is_code:
        return [Draft(CheckKind.DEPENDENCY, name.lower(), is_guess=True)]
    if verb == IMPORT and not (is_a_class or is_plain_english):
        return [Draft(CheckKind.DEPENDENCY, name if is_code else name.lower(), is_guess=not is_code or is_path(name))]
    has_an_owner = re.fullmatch(r"[\w-]+/[\w-]+(?:@\w+)?|[a-z][\w.-]+:[a-z][\w.-]+", name)
    return [Draft(CheckKind.DEPENDENCY, name.partition("@")[0], is_guess=True)] if has_an_owner else []


def _name_in_code(name: str, verb: str, is_code: bool) -> list[Draft]:
    pattern = _pattern_in_code(name, verb, is_code)
    could_be_an_example = re.fullmatch(r"[A-Z][a-z]+|[A-Z_]+|.+\(.+\)", pattern)
    is_guess = bool(could_be_an_example) or (not is_code and pattern.isalpha())
    could_be_a_package = not is_code and verb == USE and re.fullmatch(r"[A-Z]\w*[A-Z]\w*|[a-z]+(?:_[a-z]+)+", pattern)
    package = [Draft(CheckKind.DEPENDENCY, pattern.lower(), is_guess=True)] * bool(could_be_a_package)
    return [Draft(CheckKind.CALL, pattern, is_guess=is_guess), *package] if pattern else []


def _pattern_in_code(name: str, verb: str, is_code: bool) -> str:
    """Brackets ask for a call, and a leading dot for a method. Empty if the name does not look like code."""
    name = re.sub(r"^from \S+ (?=import \*)", "", name)
    bare = re.sub(r"\((?:\.\.\.|…|[a-z])?\);?$", "", name)
    is_called = bare != name or (verb == CALL and is_code and bare.isalpha() and bare.islower())
    if re.fullmatch(r"[\w:]+!", bare):
        return bare
    if bare in known_tools.METHODS:
        return f".{bare}()"
    if bare in known_tools.MACROS or bare in known_tools.FUNCTIONS or (is_called and re.fullmatch(r"\.?\w+", bare)):
        return f"{bare}()"
    if bare.removesuffix("s") in known_tools.KEYWORDS - {"global"}:
        return bare.removesuffix("s")
    if bare == "global" and is_code:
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


def _unknown_tool(name: str, verb: str, is_code: bool) -> list[Draft]:
    """An unknown name may be a package, a program or a name in code. A wrong reading matches nothing."""
    is_english = name.lower() in STOP_WORDS or re.fullmatch(
        f"(?i:{ANY_VERB}|{MANNER})|{_ENGLISH}|[A-Z]\\w+(?:ing|ed|ly|ive|[^jesi]s)", name
    )
    is_a_name = is_code or name[0].isupper() or re.search(r"[\d-]", name)
    if not re.fullmatch(r"[A-Za-z][\w-]+", name) or name.isupper() or is_english or not (is_a_name or verb == RUN):
        return []
    kinds = [CheckKind.DEPENDENCY] * (verb == USE) + [CheckKind.COMMAND] * (
        verb == RUN or (verb == USE and name.islower())
    )
    drafts = [Draft(kind, name.lower(), is_guess=True) for kind in kinds]
    key_or_function = Draft(CheckKind.CALL, name if "-" in name else f"{name}()", is_guess=True)
    return [*drafts, key_or_function] if is_code and verb == USE and name.islower() else drafts


def _snippet(name: str, verb: str, is_code: bool) -> list[Draft]:
    """Any other short piece of code, such as ``== null`` or ``<img>``, stands for itself."""
    if element := re.fullmatch(r"(<\w+) ?/?>", name):
        return [Draft(CheckKind.CALL, element[1], is_guess=True)]
    name = re.sub(r" ?(?:\.\.\.|…)\W*$", "", name)
    is_address = re.fullmatch(r"\d+(?:\.\d+){3}\S*", name)
    is_particular = re.search(r"[A-Za-z]{2}", name) and re.search(r"[=({\[@!:]", name) and len(name.split()) < 5
    is_a_template = re.search(r"\.\.\.|…|<\w+>|\||\w:$", name)
    is_literal = is_code and verb in (USE, CALL) and (is_address or is_particular) and not is_a_template
    return [Draft(CheckKind.CALL, name, is_guess=True)] if is_literal else []
