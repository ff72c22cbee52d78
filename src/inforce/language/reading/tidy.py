"""Takes from a sentence what does not bear on its rule: markup, reasons given, and the value it replaces."""

import re

from inforce.core.documents import LONGEST_QUOTE
from inforce.text.markup import plain_text
from inforce.text.quantities import find_quantities
from inforce.text.quantities.units import DURATION_NAMES, MEASURES, SIZE_POWERS

_PLAIN_QUOTES = str.maketrans("’‘“”", "''\"\"")
_CODE = re.compile(r"(?<![:`])`([^`<>]{1,100})`(?![_`])")
_BULLET = re.compile(r"^(?:[-*+•>]|#+|\d{1,2}[.)]) (?:\[[ xX]\] )?")
_PREAMBLE = re.compile(
    r"""^(?:\[?\d\d?:\d\d\]?\ [\w .-]{1,30}:  # a chat line's time and speaker
         | (?=[^,:]{0,60}\b(?:having|talk|spok|discuss|chatt|synced|thinking|thought|debat|as\ per|as\ agreed)|per\b)
           [^,:]{0,80}[,:]  # how it was decided
         | (?:after|following|so|in\ the\ end)\b[^\d]{0,80}?
           (?=\bwe(?:'ve|\ have)?\ (?:decided|agreed|picked|chose|settled|went))
         | after\ (?:review|look|check|test|weigh|compar)ing\b[^\d]{0,60}?(?=\bwe\b|,)
        ),?\ ?""",
    re.VERBOSE | re.IGNORECASE,
)
_SETTING = re.compile(
    r"""`?\b(?P<key>[A-Za-z][A-Za-z\d]*(?:[_.][A-Za-z\d]+)+|[a-z]+(?:[A-Z][a-z]+)+|[A-Z]{3,}(?==))`?
        \s*(?:=|:|\bis\b|\bto\b)\s*`?(?P<value>[\w.%"'/-]*[\w%"'])`?""",
    re.VERBOSE,
)
_KEY_PARTS = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+")
_SWITCHES = ("true", "false", "on", "off")
_REASON = re.compile(
    r"""(?: \b(?:because|so\ that)
          | ,\ (?:since|so|as\ it|which|per|as\ per|as\ agreed|as\ discussed)
        )\b[^;]*""",
    re.VERBOSE,
)
_REPLACED = re.compile(
    r"""(?:\b(?:instead\ of|rather\ than|in\ place\ of|(?<![\w-])(?<![a-z]\ )(?:up|down)\ from)
         | (?<=\w\ )(?:up|down)\ from(?=\ [\d$€£])
         | [,(—–]\ ?(?:not(?!\ (?:more|less|to|be|even|later)\b)|was|previously|formerly|replacing)
        )\ (?P<old>[^,;()]*[^,;().\s])\)?""",
    re.VERBOSE,
)
_CHANGE = re.compile(
    r"""\b(?:chang|rais|increas|lower|reduc|cut|bump|mov|switch|migrat|extend|shorten|drop|go|upgrad)\w*\b
        [^,;]{0,60}?(?P<span>\ from\ (?P<old>[^,;]{1,30}?))\ to\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TRAILING_STRESS = re.compile(
    r"[,;—–-] ?(?:and )?(?:final|period|done|(?:nobody|no one|nothing) else|not negotiable)\W*$", re.IGNORECASE
)


def tidy(text: str) -> tuple[str, str]:
    """The sentence, and the alternative that it turns down, if it names one."""
    text = _BULLET.sub("", _without_markup(text[: 2 * LONGEST_QUOTE].translate(_PLAIN_QUOTES)))
    text = _SETTING.sub(_spelled_out, text).replace(" = ", " is ")
    if (preamble := _PREAMBLE.match(text)) and text.count(" ", preamble.end()) > 2:
        text = text[preamble.end() :]
    text = _TRAILING_STRESS.sub(lambda stress: " only" if "else" in stress[0] else "", text)
    if (reason := _REASON.search(text)) and _is_aside(reason, text):
        text = text[: reason.start()] + text[reason.end() :]
    if change := _CHANGE.search(text):
        return text[: change.start("span")] + text[change.end("span") :], change["old"]
    if replaced := _REPLACED.search(text):
        return text[: replaced.start()] + text[replaced.end() :], replaced["old"]
    return text.strip(), ""


def _without_markup(text: str) -> str:
    """Backticks stay, since they mark a name."""
    return plain_text(_CODE.sub("\1\\1\1", text)).replace("\1", "`")


def _is_aside(reason: re.Match[str], text: str) -> bool:
    rule = text[: reason.start()]
    return rule.count(" ") >= 3 and (bool(find_quantities(rule)) or not find_quantities(reason[0]))


def _spelled_out(setting: re.Match[str]) -> str:
    """``MAX_UPLOAD_MB=50`` becomes "max upload is 50 mb"."""
    key, value = setting["key"], setting["value"]
    if "=" not in setting[0] and "_" not in key and not value[0].isdigit():
        return setting[0]
    *name, last = [part.lower() for part in _KEY_PARTS.findall(key)]
    if name[-1:] == ["per"]:
        return f"{' '.join(name[:-1])} is {value} per {last}"
    if name and value[-1].isdigit() and (last in DURATION_NAMES or last in SIZE_POWERS or last in MEASURES):
        return f"{' '.join(name)} is {value} {last}"
    return f"{' '.join([*name, last])} is {value if value[0].isdigit() or value.lower() in _SWITCHES else f'`{value}`'}"
