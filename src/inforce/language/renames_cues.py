"""The words beside a name that cast it as the old one or the new one.

Cues are matched on `Sentence.words`. Any cue for an old name can pair with any cue for a new one, so each way of
wording one half is written once.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

from inforce.language.renames_mentions import Mention, Sentence
from inforce.language.renames_words import KINDS_OF_THING

_REACH = 14


class Force(IntEnum):
    NONE = 0
    HINT = 1  # "from X", "use Y": means nothing unless the text speaks of naming
    SWAP = 2  # "Y replaces X": as true of tools and people as of names
    TURN = 3  # "X is now Y"
    NAMING = 4  # "X is now called Y"


@dataclass(frozen=True, slots=True)
class Cast:
    is_old: bool
    force: Force


TERM = r"(?:names?|terms?|words?|labels?|titles?|wording|terminology|phrase|brand|branding|moniker|codename|spelling)"
RENAME = r"(?:re-?(?:nam|titl)(?:e|es|ed|ing)|re-?(?:brand|christen|badg|designat)\w*|re-?label\w*)"
FROM_NOW = r"""(?:now|henceforth|hereafter|from\ (?:now|here|today|this\ point)|(?:going|moving)\ forwards?
    |effective|as\ of|starting|in\ (?:the\ )?future)"""
_KIND = f"(?:{'|'.join(sorted(KINDS_OF_THING))})s?"
_IT = rf"(?:it|them|this|these|those|that|things|(?:the|this|that|these|our)\ (?:\w+\ )?{_KIND})"
_ADVERBS = r"(?:(?:now|\w+ly|hereby|henceforth|hereafter|just|all|also|always|therefore|instead|from\ now\ on)\ ){0,3}"
_BE = rf"""(?:(?:is|are|was|were|be|has|have|been|being|will|shall|should|must|gets?|getting|got|going|needs?|to)
    \ {_ADVERBS}){{1,4}}"""
_CALLED = (
    r"(?:called|named|titled|labell?ed|termed|dubbed|branded|(?:known|referred\ to|marketed|branded)\ (?:\w+ly\ )?as)"
)
_CALL = rf"(?:(?:call|calls|called|calling|name|naming|label|dub|dubbing)(?:\ {_IT})?|refer\w*\ to(?:\ {_IT}\ as)?)"
_SAY = r"(?:say|says|saying|write|writing)"
_FORMER = r"(?:old|former|previous|prior|original|deprecated|legacy|retired|obsolete|outgoing|working|banned|existing)"
_CHOSEN = r"(?:new|official|canonical|preferred|approved|correct|final|agreed|chosen|right|proper|replacement|only)"
_RETIRE = r"""(?:retir(?:e|es|ed|ing)|drop(?:s|ped|ping)?|kill(?:ed|ing)?(?:\ off)?|scrap(?:ped|ping)?|ditch(?:ed|ing)?
    |deprecat(?:e|ed|ing)|sunset(?:ting)?|abandon(?:ed|ing)?|ban(?:ned|ning)?|phas(?:e|ed|ing)\ out|axe|axing|lose
    |(?:get|getting)\ rid\ of|(?:moving|move|moved)\ away\ from|forget(?:\ about)?|done\ with|avoid|strike)"""
_RETIRED = r"""(?:out|dead|gone|history|retired|deprecated|banned|obsolete|dropped|no\ more|going\ away|finished|toast
    |withdrawn|discontinued|phased\ out|scrapped|no\ longer\ (?:to\ be\ )?(?:used|in\ use)|not\ (?:to\ )?be\ used)"""
_STOP = r"(?:stop|stopped|stopping|quit|cease|done|no\ longer|no\ more|not|never|avoid|nobody\ (?:should|is\ to))"
_BECOMES = r"(?:becomes?|becoming|became|(?:turns?|turning|turned)\ into)"
_IS = r"(?::|=|is|are|-|will\ be|shall\ be|should\ be)"

# Between a cue and its name: 'call it [the] X', 'retire [the name] X', 'the X [feature (in beta)] is now'.
_LEAD_IN = rf"(?::\ )?(?:(?:the|an?|our|all|every|each|its|their|your)\ ){{0,2}}(?:(?:{_FORMER}\ |new\ )?(?:{TERM}|{_KIND})\ )?"
_LEAD_OUT = (
    rf"(?:(?:{TERM}|{_KIND})\ )?(?:\([^()]{{1,70}}\)\ |,[^,]{{1,70}},\ |,\ which\ |(?:in|on)\ (?:\w+\ ){{1,3}}?)?"
)

_OLD_BEFORE = {
    Force.NAMING: rf"""
          {RENAME}(?:\ of)? | (?:{RENAME}|{TERM})\ (?:\S+\ ){{0,6}}from | fka | f\ /\ k\ /\ a | n[ée]e
        | formerly | (?:formerly|previously|originally|once|hitherto|currently|was|were)\ (?:{_CALLED}|{_CALL})
        | (?:used\ to|ha(?:ve|s|d)\ (?:\w+\ )?been|were)\ (?:be\ )?(?:{_CALLED}|{_CALL}|{_SAY}|know\ as)
        | (?:what|whatever|thing|that|which)\ (?:\w+\ ){{1,3}}(?:{_CALL}|kn[oe]w\ as) | knew\ (?:{_IT}\ )?as
        | {_STOP}\ (?:(?:be|being|keep|to|going|ever)\ ){{0,3}}(?:{_CALLED}|{_CALL}|{_SAY})
        | (?:{_FORMER}|current)\ (?:\w+\ )?{TERM}(?:\ (?:{_IS}|was|,|\())? | {TERM}\ (?:was|used\ to\ be)
        | new\ {TERM}\ (?:for|of) | name\ change(?:\ for)? | (?:chang|updat)\w+\ the\ {TERM}(?:\ of)?
        | (?:{_RETIRE}|{_STOP}\ (?:\w+\ )?us(?:e|ing)|replac\w+|supersed\w+)\ (?:the|that)\ (?:\w+\ )?{TERM}
        | (?:references?\ to|(?:mentions?|instances?|occurrences?)\ of) | (?:find|search)\ (?:and|&|/)\ replace
        | (?:wherever|anywhere|everywhere|where|if|whenever)\ (?:\w+\ ){{1,3}}(?:see|says?|said|wrote|reads?)
    """,
    Force.TURN: rf"""
          used\ to\ be | what\ was | [(,]\ (?:previously|was|ex\ -?) | goodbye(?:\ to)?(?:\ ,)? | bye | farewell(?:\ to)?(?:\ ,)?
        | rip | out\ with | so\ long(?:\ ,)? | (?:old|was|before|previously)\ : | (?:is|are)\ no\ longer
    """,
    Force.SWAP: rf"""
          instead\ of | rather\ than | in\ place\ of | replac(?:e|es|ing) | supersed(?:es?|ing) | no\ more | {_RETIRE}
        | (?:takes?|taking)\ (?:over\ from|the\ place\ of) | [,(-]\ (?:and\ )?(?:not|never) | and\ not
    """,
    Force.HINT: rf"""
          from | over | not | never | chang(?:e|ed|ing) | swap(?:ped|ping)?(?:\ out)? | switch(?:ed|ing)? | replaced
        | updat(?:e|ed|ing) | beats? | {_STOP}\ (?:\w+\ )?us(?:e|ing) | previously | was | until\ now | {TERM}\ (?:for|of)
    """,
}
_OLD_AFTER = {
    Force.NAMING: rf"""
          (?:{_BE}|{_ADVERBS}){RENAME} | (?:{_BE}|[:,-]\ now\ )(?:{_CALLED}(?!\ (?:by|from|when|with|on))|go(?:es)?\ by)
        | {_ADVERBS}(?:will\ (?:now\ )?)?go(?:es)?\ by | (?:{_BE})?(?:has|have|gets?|getting|got|given|needs)\ a\ (?:new|better)\ {TERM}
        | (?:{_BE})?chang\w+\ (?:its\ |their\ )?{TERM} | (?:is|was)\ (?:\w+\ ){{1,3}}{_FORMER}\ {TERM}
        | was\ (?:\w+\ ){{1,3}}(?:{TERM}|placeholder) | as\ a\ {TERM} | new\ {TERM} | {_BE}(?:read|spelled|spelt|written)\ (?!only)
        | (?:should|must|will)\ (?:now\ )?(?:read|say)
    """,
    Force.TURN: rf"""
          (?:is|are)\ (?:\w+ly\ )?(?:now|henceforth|hereby) | (?:{_BE}|{_ADVERBS}){_BECOMES} | → | [(,]\ now
        | (?:is|are|=|(?:will|shall)\ be)\ (?:an?\ |the\ )?(?:\S+\ ){{1,3}}(?:,\ )?{FROM_NOW} | (?:will|shall)\ (?:now|henceforth)\ be
    """,
    Force.SWAP: rf"""
          (?:{_BE})?{_RETIRED}(?!\ (?:of|for)\b) | {_BE}(?:replaced|superseded) | (?:gives?|giving|makes?)\ way | no\ more
        | {_BE}chang(?:ed|ing)\ to | changes\ to | has\ to\ go | goes\ away
    """,
    Force.HINT: r"is | are | = | will\ be | shall\ be | should\ be",
}
_NEW_BEFORE = {
    Force.NAMING: rf"""
          {RENAME}\ (?:\S+\ ){{0,9}}(?:to|as|into|→) | {RENAME}\ {_IT} | {_BE}{RENAME} | {_CALLED} | go(?:es|ing)?\ by
        | {_CALL}(?<=\ it)| (?:call|calling|name|naming|label|dub)\ {_IT} | (?:call|calling)\ (?:the\ |an?\ )?§
        | refer\w*\ to\ (?:\S+\ ){{1,4}}as | (?:we|please|now|just|to|always|should|[,;:.-]|^)\ ?{_SAY}
        | {_CHOSEN}\ (?:\w+\ )?{TERM}(?:\ (?:for|of)\ (?:\S+\ ){{1,5}}{_IS}|\ {_IS}|\ ,|\ \()?
        | {TERM}\ (?:(?:going\ forward|from\ now\ on|now|we\ \w+)\ )?{_IS}(?:\ now)? | under\ the\ {TERM}
        | {TERM}\ (?:\S+\ ){{0,7}}(?:chang\w+|from\ §)\ to | (?:use|adopt\w*|with)\ the\ {TERM} | know\ {_IT}\ as
    """,
    Force.TURN: rf"""
          (?:is|are|be)\ (?:\w+ly\ )?(?:now|henceforth|hereby)(?:\ \w+ly|\ just)? | {_BECOMES} | → | [(,]\ now
        | hello(?:\ to)?(?:\ ,)? | long\ live | in\ with | (?:new|now|after)\ : | (?:will|shall)\ (?:now|henceforth)\ be
    """,
    Force.SWAP: rf"""
          in\ favou?r\ of | (?:go|going|went)\ with | (?:settled|landed|decided|agreed|standardi[sz]\w+)\ on
        | (?:replaced|superseded)\ (?:by|with) | way\ (?:to|for) | meet | introducing | welcome(?:\ to)?
        | (?:it|that|this)\ (?:is|will\ be)(?:\ just)? | its | they\ are | chang(?:es|ed|ing)\ to | make\ (?:it|that)
    """,
    Force.HINT: rf"""
          to | with | for | us(?:e|ing) | prefer | adopt(?:ed|ing)? | cho(?:se|sen|ose) | pick(?:ed)? | is | are | be | = | read
        | {_SAY} | {FROM_NOW}(?:\ on)?(?:\ ,)? | §
    """,
}
_NEW_AFTER = {
    Force.NAMING: rf"""
          (?:is|are|will\ be|becomes|as)\ {_ADVERBS}(?:the|our|its|their)\ (?:{_CHOSEN}\ ){{0,2}}(?:\w+\ )?{TERM}
        | is\ (?:what|how)\ (?:\S+\ ){{1,6}}(?:call\w*|refer\w*|say) | [(,-]\ (?:formerly|fka|f\ /\ k|n[ée]e|renamed\ from)
        | [(,-]\ (?:previously|originally)\ {_CALLED} | (?:was|were)\ (?:formerly|previously\ {_CALLED})
    """,
    Force.TURN: r"[(,]\ (?:previously|was|ex)\ | is\ the\ new\ §",
    Force.SWAP: rf"""
          (?:{_BE}|{_ADVERBS})(?:replac(?:es?|ing)|supersed(?:es?|ing)|tak(?:es?|ing)\ (?:over|(?:the|its)\ place))
        | (?:is\ |are\ )?in\ (?:[.,;!-]|$) | it\ is\ (?:[.,;!-]|$|then) | wins | won
    """,
    Force.HINT: rf"instead | rather\ than | [,(-]\ (?:not|never) | {FROM_NOW} | over | in\ place\ of",
}


def _before(cues: dict[Force, str]) -> dict[Force, re.Pattern[str]]:
    return {force: re.compile(rf"(?<![\w-])(?:{cue})\ {_LEAD_IN}$", re.VERBOSE) for force, cue in cues.items()}


def _after(cues: dict[Force, str]) -> dict[Force, re.Pattern[str]]:
    return {
        force: re.compile(rf"^\ {_LEAD_OUT}(?:{cue})(?:(?<=\ )|(?![\w-]))", re.VERBOSE) for force, cue in cues.items()
    }


_CUES = ((True, _before(_OLD_BEFORE), _after(_OLD_AFTER)), (False, _before(_NEW_BEFORE), _after(_NEW_AFTER)))
_FIRST_OBJECT = re.compile(rf"\ (?:call|calling|refer(?:ring)?\ to)\ {_LEAD_IN}$", re.VERBOSE)
_SECOND_OBJECT = re.compile(rf"^\ (?:{_KIND}\ )?(?:as\ |(?:the\ |an?\ )?§|the\ |an?\ )", re.VERBOSE)


def cast_of(sentence: Sentence, mention: Mention) -> Cast:
    """The stronger cue wins, and on a tie the old: "no longer called X" holds the cue "called X"."""
    before = sentence.words(mention.start - _REACH, mention.start)
    after = sentence.words(mention.end, mention.end + _REACH + 4)
    if _FIRST_OBJECT.search(before) and _SECOND_OBJECT.match(after):
        return Cast(True, Force.NAMING)
    for force in (Force.NAMING, Force.TURN, Force.SWAP, Force.HINT):
        for is_old, leading, trailing in _CUES:
            if trailing[force].match(after) or leading[force].search(before):
                return Cast(is_old, force)
    return Cast(True, Force.NONE)
