"""What kind of thing a rule names: a command, a dependency or a name in code."""

import re

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.places import as_glob, is_path
from inforce.checks.deriving.verbs import ANY_VERB, CALL, IMPORT, MANNER, RUN, USE
from inforce.core.checks import CheckKind
from inforce.text.check_matcher import PACKAGE_NAME
from inforce.text.words import STOP_WORDS

# Keywords of SQL, Docker and TypeScript, which are looked for as written: `DROP TABLE`, `SELECT *`.
_FIXED_PHRASE = re.compile(r"(?:[A-Z]{2,} )+(?:[A-Z]{2,}|\*)|TRUNCATE|ADD|MAINTAINER|as any|:latest")
_FLAG = re.compile(r"--[a-z][\w=-]+|-[A-Za-z]{1,3}|-[a-z]+(?:-[a-z]+)+|-[DP]\w[\w.=]+")  # --force, -rf, -DskipTests
_COMMAND_LINE = re.compile(r"[a-z./][\w./-]*(?: (?!= )[\w./:=@+*<>-]+)+")  # deployctl push --all
_RUNNABLE = re.compile(r"[\w./][\w./:=@ -]*")  # scripts/reset.sh
_SHELL_OPERATOR = re.compile(r"&&|;|>|\|\W*$")
_PLACEHOLDER = re.compile(r"<.*>|\.\.\.|…|\[.*\]|\*")  # <branch>, [options]
_GO_STANDARD_PACKAGE = re.compile(r"(?:io|net|math|crypto)/\w+")
_JAVASCRIPT_LIBRARY = re.compile(r"[A-Z]\w+\.js|[A-Z]\d")  # Chart.js, D3
_OWNED_PACKAGE = re.compile(r"[\w-]+/[\w-]+(?:@\w+)?|[a-z][\w.-]+:[a-z][\w.-]+")  # actions/cache@v3, org.acme:core
_OWN_CODE = ("src/", "app/", "apps/", "internal/", "pkg/")
_QUALIFIED_NAME = re.compile(r"[@.]?[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*!?")  # os.system, std::mem::forget
_EMPTY_ARGUMENTS = re.compile(r"\((?:\.\.\.|…|[a-z])?\);?$")  # the end of f(), f(...) or f(x)
_COULD_BE_AN_EXAMPLE = re.compile(r"[A-Z][a-z]+|[A-Z_]+|.+\(.+\)")  # Manager, TODO, sleep(5)
_COULD_BE_A_PACKAGE = re.compile(r"[A-Z]\w*[A-Z]\w*|[a-z]+(?:_[a-z]+)+")  # AutoMapper, active_admin
# A verb, an adverb, or a word with an English ending: "caching", "Globals".
_ENGLISH_WORD = (
    rf"(?i:{ANY_VERB}|{MANNER})|[a-z-]{{3,}}(?:tion|sion|ment|ness|ity|ance|ence|ism|ed|ly|ous|ive|able|ward)"
    r"|[a-z]{3,}(?:ing|[^js]s)|ones?|both|[A-Z]\w+(?:ing|ed|ly|ive|[^jesi]s)"
)
_IP_ADDRESS = re.compile(r"\d+(?:\.\d+){3}\S*")
_TEMPLATE = re.compile(r"\.\.\.|…|<\w+>|\||\w:$")  # a part is left to fill in: f(..., x), get_<name>, a|b
_MOST_SNIPPET_WORDS = 4
_SNIPPET = re.compile(
    r"""
      (?:\#|//)\ ?[\w@ :-]+ | @ts-[\w-]+ | eslint-[\w-]+ | \#\[[\w()]+\]      # a directive
    | [\w.-]+ (?:\ ?=\ ?|:\ ) [\w'"]+                                          # an argument or a key, with its value
    | (?:as|new|import|export|from|select|except)\ [\w.* ]+ | except: | !important | !!
    """,
    re.VERBOSE,
)


def drafts_for(name: str, verb: str, *, is_code: bool, is_construct: bool = False) -> list[Draft]:
    """The checks against a named thing, of the first kind that it can be.

    ``is_construct`` is for a thing that the sentence calls a type, a tag, a trigger or the like.
    """
    name = name.strip().removeprefix("$ ")
    if not name:
        return []
    if _FIXED_PHRASE.fullmatch(name):
        return [Draft(CheckKind.CALL, name)]
    has_arguments = is_command(name) or re.search(" -|^[a-z]+-[a-z]+ |:", name)
    if " " in name and not (is_code or has_arguments):
        return []
    if is_construct and re.fullmatch(r"[a-z]+(?:-[a-z]+)+", name):
        return [Draft(CheckKind.CALL, name, is_guess=True)]
    for as_kind in (_as_program, _as_command, _as_dependency, _as_name_in_code, _as_unknown_tool, _as_snippet):
        if drafts := as_kind(name, verb, is_code):
            return drafts
    return []


def is_command(text: str) -> bool:
    """Whether the text starts with a flag, or is a known program with arguments."""
    first, *rest = text.split() or [""]
    if _FLAG.fullmatch(first):
        return True
    if not rest or rest[0] == "=" or "(" in text:
        return False
    return first in known_tools.PROGRAMS or first.startswith("./")


def _as_program(name: str, verb: str, is_code: bool) -> list[Draft]:
    program = known_tools.PROGRAM_OF.get(name.lower(), name.lower())
    if program not in known_tools.PROGRAMS:
        return []
    if verb == CALL and not is_code and known_tools.is_everyday_word(name):
        return []
    running = Draft(CheckKind.COMMAND, program)
    installing = Draft(CheckKind.DEPENDENCY, program)
    if verb == IMPORT:
        return [installing]
    if verb == USE and program in known_tools.ALSO_PACKAGES:
        return [running, installing]
    return [running]


def _as_command(name: str, verb: str, is_code: bool) -> list[Draft]:
    is_sure = is_command(name) or _is_said_to_run(name, verb, is_code)
    looks_like_one = _COMMAND_LINE.fullmatch(name) and name.split()[0] not in known_tools.OPENS_CODE
    if not (is_sure or looks_like_one):
        return []
    line = " ".join(word for word in name.split() if not _PLACEHOLDER.fullmatch(word))
    if line.startswith("//") or _SHELL_OPERATOR.search(line):
        return []
    is_any_programs_flag = line.startswith("-") and " " not in line and line != "--no-verify"
    command = Draft(CheckKind.COMMAND, line, is_guess=is_any_programs_flag or not is_sure)
    if is_sure or " -" in line:
        return [command]
    return [command, Draft(CheckKind.CALL, line, is_guess=True)]


def _is_said_to_run(name: str, verb: str, is_code: bool) -> bool:
    if verb != RUN and not name.endswith(".sh"):
        return False
    return (is_code or "/" in name) and bool(_RUNNABLE.fullmatch(name))


def _as_dependency(name: str, verb: str, is_code: bool) -> list[Draft]:
    if imported := re.fullmatch(r"import ([\w.]+)", name):
        return [Draft(CheckKind.DEPENDENCY, imported[1])]
    if verb == CALL or not re.fullmatch(PACKAGE_NAME, name):
        return []
    if _is_known_package(name):
        return [Draft(CheckKind.DEPENDENCY, "io/ioutil" if name == "ioutil" else name.lower())]
    if verb == IMPORT and (name.endswith("/") or name.startswith(_OWN_CODE)):
        folder = re.sub(r"^(?:src|apps?)/(?=.)", "", name.rstrip("/"))  # imports seldom spell out the root
        return [Draft(CheckKind.DEPENDENCY, f"{folder}/")]
    if not is_code and _JAVASCRIPT_LIBRARY.fullmatch(name):
        return [Draft(CheckKind.DEPENDENCY, name.lower(), is_guess=True)]
    is_a_class = re.fullmatch(r"[A-Z]\w+", name)
    if verb == IMPORT and is_code and not is_a_class:
        return [Draft(CheckKind.DEPENDENCY, name, is_guess=is_path(name))]
    is_plain_english = re.fullmatch(r"[a-z]+s|anything|\w+ly", name)
    if verb == IMPORT and not is_code and not is_plain_english:
        return [Draft(CheckKind.DEPENDENCY, name.lower(), is_guess=True)]
    if _OWNED_PACKAGE.fullmatch(name):
        return [Draft(CheckKind.DEPENDENCY, name.partition("@")[0], is_guess=True)]
    return []


def _is_known_package(name: str) -> bool:
    if name.startswith(known_tools.HOSTS) and "/" in name:
        return True
    return name.lower().removesuffix(".js") in known_tools.LIBRARIES or bool(_GO_STANDARD_PACKAGE.fullmatch(name))


def _as_name_in_code(name: str, verb: str, is_code: bool) -> list[Draft]:
    pattern = _pattern_in_code(name, verb, is_code)
    if not pattern:
        return []
    could_be_english = not is_code and pattern.isalpha()
    call = Draft(CheckKind.CALL, pattern, is_guess=could_be_english or bool(_COULD_BE_AN_EXAMPLE.fullmatch(pattern)))
    if not is_code and verb == USE and _COULD_BE_A_PACKAGE.fullmatch(pattern):
        return [call, Draft(CheckKind.DEPENDENCY, pattern.lower(), is_guess=True)]
    return [call]


def _pattern_in_code(name: str, verb: str, is_code: bool) -> str:
    """The pattern of a check against a name in code. Empty if the name does not look like code.

    In a pattern, brackets ask for a call, and a leading dot for a method.
    """
    name = re.sub(r"^from \S+ (?=import \*)", "", name)
    bare = _EMPTY_ARGUMENTS.sub("", name)
    if re.fullmatch(r"[\w:]+!", bare):  # a macro
        return bare
    if bare in known_tools.METHODS:
        return f".{bare}()"
    if bare in known_tools.MACROS or bare in known_tools.FUNCTIONS:
        return f"{bare}()"
    is_said_to_be_called = verb == CALL and is_code and bare.isalpha() and bare.islower()
    if (bare != name or is_said_to_be_called) and re.fullmatch(r"\.?\w+", bare):
        return f"{bare}()"
    if bare.removesuffix("s") in known_tools.KEYWORDS - {"global"}:
        return bare.removesuffix("s")
    if bare == "global" and is_code:
        return bare
    has_arguments = re.fullmatch(r"[\w.:]+\([^()]+\)", name)
    if has_arguments or name.startswith("new "):
        return name
    if _QUALIFIED_NAME.fullmatch(bare):
        looks_like_code = re.search(r"[a-z][A-Z]|[._:!@]", bare) or (is_code and bare[0].isupper())
        return bare if looks_like_code and not _is_a_file(bare) else ""
    return bare if _SNIPPET.fullmatch(bare) else ""


def _is_a_file(name: str) -> bool:
    if not is_path(name) or name.startswith(("process.", "import.")):
        return False
    is_a_property = name.startswith(".") and as_glob(name) == name and not name.startswith((".env", ".git"))
    return not is_a_property


def _as_unknown_tool(name: str, verb: str, is_code: bool) -> list[Draft]:
    """A guess for each thing that an unknown name may be: a package, a program or a name in code.

    A wrong guess does no harm, since it matches nothing.
    """
    if not re.fullmatch(r"[A-Za-z][\w-]+", name) or name.isupper():
        return []
    if name.lower() in STOP_WORDS or re.fullmatch(_ENGLISH_WORD, name):
        return []
    program = Draft(CheckKind.COMMAND, name.lower(), is_guess=True)
    if verb == RUN:
        return [program]
    looks_like_a_name = is_code or name[0].isupper() or re.search(r"[\d-]", name)
    if verb != USE or not looks_like_a_name:
        return []
    package = Draft(CheckKind.DEPENDENCY, name.lower(), is_guess=True)
    if not name.islower():
        return [package]
    key_or_function = Draft(CheckKind.CALL, name if "-" in name else f"{name}()", is_guess=True)
    return [package, program, key_or_function] if is_code else [package, program]


def _as_snippet(name: str, verb: str, is_code: bool) -> list[Draft]:
    """A guess that any other short piece of code, such as ``== null`` or ``<img>``, stands for itself."""
    if element := re.fullmatch(r"(<\w+) ?/?>", name):
        return [Draft(CheckKind.CALL, element[1], is_guess=True)]
    name = re.sub(r" ?(?:\.\.\.|…)\W*$", "", name)
    if not is_code or verb not in (USE, CALL) or _TEMPLATE.search(name):
        return []
    has_a_word_and_a_symbol = re.search(r"[A-Za-z]{2}", name) and re.search(r"[=({\[@!:]", name)
    is_distinctive = has_a_word_and_a_symbol and len(name.split()) <= _MOST_SNIPPET_WORDS
    if is_distinctive or _IP_ADDRESS.fullmatch(name):
        return [Draft(CheckKind.CALL, name, is_guess=True)]
    return []
