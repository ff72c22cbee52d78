"""The forms of words that are read with no model."""

import re

from inforce.capture.utterance import Act, Utterance
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.negation_words import DENIALS

# The words in which any decision may be put, whatever it is about.
PHRASING = frozenset(
    words.terms(
        "understood got okay ok agreed decided decision confirmed noted settled now going go forward use set setting "
        "let make keep change new all every always don won recorded recording then great done locked in"
    )
).union(DENIALS)

_FLAGS = re.IGNORECASE | re.VERBOSE
_OPENERS = r"""(?:
    (?: ok | okay | so | and | also | actually | hm+ | nah | nope | wait | sorry | please | yes | yeah | oh | oops | ugh
      | again | no (?= [,.!] | \ (?:no|wait|make|let|use|go|set|change|scra\w+)\b | \ \d ) )
    [,.!:]?\  )*+"""
_LABEL = r"(?:(?:final|my|our|new|team|we)\ )?(?:decision|decided|ruling|rule)"
_DECLARED = re.compile(
    rf"""{_OPENERS} (?: {_LABEL} (?::|\ [-–—]) \ (?=\S+\ \S)
                      | we (?:['’]ve|\ have)?\ (?:decided|agreed)\ that\ (?!.{{0,20}}(?:\bago\b|,)) )""",
    _FLAGS,
)
_DECLARING_LEAD = re.compile(r"(?:\w+\ )?decisions (?:\ (?:from|of|for|made)\b[^:]{0,60})? :", _FLAGS)
_TEXT_TO_WORK_ON = re.compile(
    r"(?:please\ |can\ you\ )? (?:translate|summari[sz]e|proofread|rewrite|reword|rephrase)\b .*:$", _FLAGS
)
_ALWAYS_OR_NEVER = re.compile(
    r"(?:always|never)\ (?!(?:mind|an?|the|been|seen|heard|\w+[^\Ws]s|\w+ed|\w{3,}ing)\b) \w+\ \S", _FLAGS
)
_TAKES_BACK = r"""(?: (?:scrap|scratch|strike|forget|disregard)\ (?:that|what\ i\ (?:just\ )?said)
                    | i\ take\ (?:that|it)\ back ) (?= [.!]*$ | [,;:] | \ [-–—]\  | \ (?:make|use|let|go|we)\b )"""
_RETRACTION = re.compile(rf"{_OPENERS} {_TAKES_BACK}", _FLAGS)
_NAMED_RETRACTION = re.compile(
    rf"""{_OPENERS} (?:scrap|scratch|forget|disregard)
    \ (?: what\ i\ said\ about\ [^,;?]+ | the\ [^,;?]+\ (?:rule|decision) [.!]* )""",
    _FLAGS,
)
SECOND_THOUGHTS = r"(?: change\ of\ plans? | (?:i(?:['’]ve|\ have)?\ )? changed\ my\ mind | on\ second\ thoughts? )"
_CHANGE_OF_MIND = re.compile(
    rf"""{_OPENERS}
    (?: {_TAKES_BACK} | {SECOND_THOUGHTS} | correction(?=[:,]) | (?:never\ ?mind|nvm)(?=,) )
    (?:[,.:;!]+|\ [-–—])? (?:\ |$)""",
    _FLAGS,
)
_OPENING = re.compile(_OPENERS, _FLAGS)
_DOUBT = re.compile(
    r"""\? | ["“]
      | \b(?: maybe | perhaps | might | could | would | if | whether | probably | think | suppose | imagine | tbd
            | undecided | pending | not\ (?:sure|decided) | for\ now | here | yet | this\ (?:task|session|time|run|file)
            | says | said | was | were | used\ to | currently | already | too | why | how | thinks | claims
            | pretend | looks\ like )\b""",
    _FLAGS,
)
_ONLY_THIS_ONCE = re.compile(
    r"""(?<!not\ )(?<!not\ just\ )(?<!not\ only\ )(?<!even\ )
        \b(?: (?:for|during)\ this\ (?:task|session|conversation|run)
            | (?:just|only)\ (?:for\ )?(?:today|this\ once) )\b""",
    _FLAGS,
)
_STILL_OPEN = re.compile(r"\?$|\b(?:tbd|undecided|pending|not yet|postponed|deferred)\b", re.IGNORECASE)
_COMMITMENT = re.compile(
    r"""\b(?: from\ (?:now|here)\ on | going\ forward | henceforth | (?:effective|as\ of)\ (?:today|immediately)
            | we (?:['’]ve|\ have)?\ (?:decided|settled)\ on | we (?:['’]ll|\ will)\ (?:go\ with|stick\ with|adopt)
            | we (?:['’]re|\ are)\ (?:going\ with|switching|moving|dropping|adopting|standardi[sz]ing) )\b""",
    _FLAGS,
)
_RULE = re.compile(
    r"""(?:don['’]?t|do\ not)\ (?:ever|use)\ \S+\ \S
      | we (?:['’]ll|\ will|\ always|\ never|\ only|\ don['’]?t)?\ use\b
      | (?:let['’]?s\ )? (?:use|go\ with)\ (?-i:[A-Z])\S*\ (?:for|as)\ (?:the|all|our)\b
      | (?:all|every|no)\ .{1,60}\ must\b | .{1,60}\ (?:must|should)\ (?:always|never)\b""",
    _FLAGS,
)
_SETTING = re.compile(
    r"""\b(?: window | timeout | limit | cap | quota | threshold | ttl | retention | interval | budget | period
            | maximum | minimum | default | expiry | lifetime | deadline | size )\b""",
    _FLAGS,
)
_VALUED_SETTING = re.compile(rf"{_SETTING.pattern} [^,.]{{0,40}}? \b(?:is|are|to|at|be)\ (?:now\ )?\W?\d", _FLAGS)
_AS_SUBJECT = re.compile(
    rf"(?:let['’]?s\ )? (?:set\ |make\ )? (?:the\ |our\ )? (?:[\w-]+\ ){{0,3}} {_SETTING.pattern}", _FLAGS
)
_ASKS_FOR_A_CHOICE = re.compile(r"(?:which|what)\ .{0,40}should\ (?!i\ ) .{1,60}\ (?:use|be)\b", _FLAGS)
_NO_CHOICE = re.compile(r"\b(?:no|not|don['’]?t|up to you|whatever|either|later|skip)\b", re.IGNORECASE)


def certain_act(sentence: Utterance) -> Act | None:
    """The act of a sentence whose form leaves no doubt."""
    text = plain_text(sentence.text)
    if (takes_back(text) and not without_preamble(text)) or _NAMED_RETRACTION.fullmatch(text):
        return Act.RETRACTION
    if text.endswith(":") or _TEXT_TO_WORK_ON.match(sentence.before):
        return Act.NOTHING
    is_listed = not sentence.by_agent and _DECLARING_LEAD.fullmatch(sentence.before)
    if (_DECLARED.match(text) or is_listed) and not _STILL_OPEN.search(text):
        return Act.DECISION
    return Act.NOTHING if _ONLY_THIS_ONCE.search(text) else None


def likely_act(sentence: Utterance) -> Act:
    """The cautious reading that stands in for the model's."""
    text = without_preamble(plain_text(sentence.text))
    if sentence.question:
        is_lasting = _ASKS_FOR_A_CHOICE.match(sentence.question) or gives_a_setting(sentence.question)
        return Act.DECISION if is_lasting and not (_NO_CHOICE.search(text) or _DOUBT.search(text)) else Act.NOTHING
    if not _stands_alone(sentence):
        return Act.NOTHING
    is_setting = _AS_SUBJECT.match(text) and gives_a_setting(text)
    is_a_persons_rule = not sentence.by_agent and (is_setting or _RULE.match(text) or _ALWAYS_OR_NEVER.match(text))
    return Act.DECISION if _COMMITMENT.search(text) or is_a_persons_rule else Act.NOTHING


def only_announces(lead: str) -> bool:
    """Whether a list's lead says no more than that decisions follow."""
    return bool(_DECLARING_LEAD.fullmatch(lead)) and not read_scope(lead)


def names_a_setting(text: str) -> bool:
    return bool(_SETTING.search(text))


def gives_a_setting(text: str) -> bool:
    return bool(_VALUED_SETTING.search(text))


def takes_back(text: str) -> bool:
    """Whether the sentence opens with "scrap that" or the like."""
    return bool(_RETRACTION.match(text))


def corrects(sentence: Utterance) -> bool:
    """Whether it firmly states something after "Correction:", "change of plan" or the like."""
    is_announced = _CHANGE_OF_MIND.match(sentence.text) or _CHANGE_OF_MIND.fullmatch(sentence.before)
    return bool(is_announced) and not _DOUBT.search(sentence.text)


def without_preamble(text: str) -> str:
    """The text without an opening "Decision:", "change of plan," or "hmm no"."""
    preamble = _CHANGE_OF_MIND.match(text) or _DECLARED.match(text) or _OPENING.match(text)
    return text[preamble.end() :] if preamble else text


def _stands_alone(sentence: Utterance) -> bool:
    return not (sentence.in_long_turn or sentence.before.endswith(":") or _DOUBT.search(sentence.text))
