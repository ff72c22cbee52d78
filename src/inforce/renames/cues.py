"""The words beside a name that cast it as the old one or the new one.

Cues are matched on `Sentence.words`. Any cue for an old name can pair with any cue for a new one, so each way of
wording one half is written once.
"""

import re
from enum import IntEnum
from functools import cache

from inforce.renames.mentions import Mention, Sentence
from inforce.renames.words import KINDS_OF_THING

_REACH = 14


class Force(IntEnum):
    NONE = 0
    HINT = 1  # "from X", "use Y": means nothing unless the text speaks of naming
    SWAP = 2  # "Y replaces X": as true of tools and people as of names
    TURN = 3  # "X is now Y"
    NAMING = 4  # "X is now called Y"


TERM = r"(?:names?|terms?|words?|labels?|titles?|wording|terminology|phrase|brand(?:ing)?|moniker|codename|spelling)"
RENAME = r"(?:re-?(?:nam|titl)(?:e|es|ed|ing)|re-?(?:brand|christen|badg|designat|label)\w*)"
FROM_NOW = r"""(?:now|hencefor\w+|hereafter|from\ (?:now|here|today|this\ point)|(?:going|moving)\ forwards?
    |effective|as\ of|starting|in\ (?:the\ )?future)"""
CHOSEN = r"(?:new|official|canonical|preferred|approved|correct|final|agreed|chosen|right|proper|real|replacement)"
FORMER = r"(?:old|former|previous|prior|original|deprecated|legacy|retired|obsolete|outgoing|working|banned|existing)"
KIND = f"(?:{'|'.join(sorted(KINDS_OF_THING))})s?"
_IT = rf"(?:it|them|this|these|those|that|things|(?:the|this|that|these|our)\ (?:\w+\ )?{KIND})"
_ADVERBS = r"""(?:(?:now|today|\w+ly|hereby|henceforth|hereafter|just|all|also|always|therefore|instead|from\ now\ on)
    \ ){0,3}"""
_BE = rf"""(?:(?:is|are|was|were|be|has|have|been|being|will|shall|should|must|gets?|getting|got|going|needs?|to)
    \ {_ADVERBS}){{1,4}}"""
_CALLED = r"""(?:called|named|titled|labell?ed|termed|dubbed|branded|styled|designated
    |(?:known|referred\ to|marketed|branded|sold)\ (?:\w+ly\ )?as)"""
_CALL = rf"(?:(?:call|calls|called|calling|name|naming|label|dub|dubbing)(?:\ {_IT})?|refer\w*\ to(?:\ {_IT}\ as)?)"
_SAY = r"(?:say|says|saying|write|writing)"
_RETIRE = r"""(?:retir(?:e|es|ed|ing)|drop(?:s|ped|ping)?|kill(?:ed|ing)?(?:\ off)?|scrap(?:ped|ping)?|ditch(?:ed|ing)?
    |deprecat(?:e|ed|ing)|sunset(?:ting)?|abandon(?:ed|ing)?|ban(?:ned|ning)?|phas(?:e|ed|ing)\ out|axe|axing|lose
    |(?:get|getting)\ rid\ of|(?:moving|move|moved)\ away\ from|forget(?:\ about)?|done\ with|avoid|strike|scratch
    |(?:cross|strike|rub)\ out|scrub|purge|expunge|bury|shelv(?:e|ing)|let(?:ting)?\ go\ of|park(?:ing)?)"""
_RETIRED = r"""(?:out|dead|gone|history|retired|deprecated|banned|obsolete|dropped|no\ more|going\ away|finished|toast
    |withdrawn|discontinued|phased\ out|scrapped|no\ longer\ (?:to\ be\ )?(?:used|in\ use)|not\ (?:to\ )?be\ used
    |no\ longer\ be\ used|retiring|(?<=is\ )(?:done|over)|do(?:es)?\ not\ exist)"""
_STOP = r"(?:stop|stopped|stopping|quit|cease|done|no\ longer|no\ more|not|never|avoid|nobody\ (?:should|is\ to))"
_BECOMES = r"(?:becomes?|becoming|became|(?:turns?|turning|turned)\ into)"
_GOES_ON_AS = r"(?:(?:ship|launch|relaunch|appear|continu|trad)\w*|(?:live|carr|go)\w*\ (?:on|forward))"
_IS = r"(?::|=|is|are|-|(?:will|shall|should|must)\ be)"
_NOW = r"(?:now|today|hencefor\w+|hereby|hereafter|officially|from\ (?:now|here|today)\ on(?:wards?)?)"
CONTROL = r"(?:button|dialog|option|command|feature|action|tool|menu|flow|shortcut|endpoint|permission|screen|page)\b"
_NOT_A_NOUN = r"(?<!the\ )(?<!§\ )(?<!\ a\ )(?<!bulk\ )(?<!click\ )"
_NOT_PASSIVE = "".join(
    rf"(?<!\b{verb}\ )" for verb in ("be", "been", "is", "are", "was", "were", "being", "got", "gets", "getting", "now")
)
_RENAMED = r"re-?(?:nam|titl|brand|christen|badg|designat|labell?)ed"

# Between a cue and its name: 'call it [the] X', 'retire [the name] X', 'the X [feature (in beta)] is now'.
_LEAD_IN = rf"""(?::\ )?(?:(?:the|an?|our|all|every|each|its|their|your)\ ){{0,2}}
    (?:(?:{FORMER}\ |new\ )?(?:{TERM}|{KIND})\ )?"""
_LEAD_OUT = rf"""(?:(?:{TERM}|{KIND})\ )?
    (?:\([^()]{{1,70}}\)\ |,[^,]{{1,70}},\ |,\ which\ |(?:in|on)\ (?:\w+\ ){{1,3}}?)?"""

_OLD_BEFORE = {
    Force.NAMING: rf"""
          {_NOT_A_NOUN}(?!{_RENAMED}){RENAME} | (?:^|(?:we|i|has|have|they)\ (?:\w+ly\ |just\ |now\ )?){_RENAMED}
        | {_NOT_PASSIVE}(?<!§\ )(?<!ly\ )(?<!by\ ){_RENAMED} | {RENAME}\ (?:of|:)
        | {RENAME}\ (?:\S+\ ){{1,9}}(?:to|as)\ §\ (?:,|and|,\ and)
        | {RENAME}(?!\ {CONTROL})\ (?:\S+\ ){{0,6}}from
        | (?:the|its|their|of)\ (?:\S+\ )?name\ (?:\S+\ ){{0,6}}from | fka | f\ /\ k\ /\ a | n[ée]e
        | (?:formerly|previously|originally|once|hitherto|currently|was|were)\ (?:{_CALLED}|{_CALL})
        | (?:used\ to|ha(?:ve|s|d)\ (?:\w+\ )?been|were)\ (?:be\ )?(?:{_CALLED}|{_CALL}|{_SAY}|know\ as)
        | (?:what|whatever|thing)\ (?:\w+\ ){{1,3}}(?:{_CALL}|kn[oe]w\ as) | knew\ (?:{_IT}\ )?as
        | you\ (?:\w+\ )?(?:know|remember)\ {_IT}\ as | (?:from|instead\ of|rather\ than)\ (?:{_CALL}|{_SAY})
        | (?:start|beg[aiu]n)\w*\ (?:life|out|off)\ as | {FORMER}\ {TERM}\ \)\ :
        | {_STOP}\ (?:(?:be|being|keep|to|going|ever)\ ){{0,3}}(?:{_CALLED}|{_CALL}|{_SAY})
        | (?<!§\ is\ the\ ){FORMER}\ (?:\w+\ )?{TERM}(?:\ (?:{_IS}|was|,|\())?
        | (?:the|its)\ {TERM}\ (?:was|used\ to\ be)
        | new\ {TERM}\ (?:for|of) | name\ change(?:\ for|\ !|(?:\ \w+)?\ :)?
        | (?:chang|updat|switch)\w+\ the\ {TERM}(?:\ of)?
        | (?:{_RETIRE}|{_STOP}\ (?:\w+\ )?us(?:e|ing)|replac\w+|swap|supersed\w+)\ (?:the|that)\ (?:\w+\ )?{TERM}
        | (?:(?<!\ as\ )references?\ to|(?:mentions?|instances?|occurrences?)\ of)
        | (?:find|search)\ (?:and|&|/)\ replace
        | (?:wherever|anywhere|everywhere|everything|anything|whenever|where|if(?!\ it))\ (?:\w+\ ){{1,4}}
          (?:see|says?|said|wr[io]te|written|used?)
    """,
    Force.TURN: r"""
          formerly | used\ to\ be | what\ (?:was|were)(?:\ \w+ly|\ once)? | [(,]\ (?:(?:it\ )?was|previously|ex\ -?)
        | (?:goodbye|bye|farewell|so\ long)(?:\ to|\ ,)? | rip | out\ (?:with|goes)
        | (?:old|was|before|previously|out)\ :
        | (?:is|are)\ no\ longer | §\ is\ the\ new | current\ {TERM}(?:\ is)?
    """,
    Force.SWAP: rf"""
          instead\ of | rather\ than | in\ (?:place|lieu)\ of | (?:pick|cho[o]?s)\w*\ (?:the\ )?§\ over
        | (?:incorrect|wrong)\ : | replac(?:e|es|ing) | supersed(?:es?|ing) | no\ more | {_RETIRE}
        | (?:takes?|taking)\ (?:over\ from|the\ place\ of) | [,(-]\ (?:and\ )?(?:not|never) | and\ not | ^not
        | (?:it|they)\ (?:is|are)\ not | there\ (?:is|are)\ no | no\ longer\ ha(?:ve|s)
        | prefers?\ (?:the\ )?§\ (?:to|over)
        | {_STOP}\ (?:\w+\ ){{0,2}}(?:us(?:e|ing)|see|hear) | succeeds | successor\ (?:\w+\ )?to
        | (?:substitute\ §|in|replacement)\ for | chang(?:e|ing) | swap(?:ping)?(?:\ out)?
    """,
    Force.HINT: rf"""
          from | over | not | never | changed | swapped(?:\ out)? | switch(?:ed|ing)? | replaced
        | updat(?:e|ed|ing) | beats? | previously | was | until\ now | {TERM}\ (?:for|of)
    """,
}
_OLD_AFTER = {
    Force.NAMING: rf"""
          {_BE}(?<!has\ )(?<!have\ ){RENAME} | rebrands
        | (?:has\ |have\ )?{_ADVERBS}{_RENAMED}\ (?:to|as|[§→.,:]|the\ §)
        | (?:{_BE}|[:,-]\ now\ ){_CALLED}(?!\ (?:by|from|when|with|on|to|after|in|for)\ )
        | (?:{_BE}|{_ADVERBS})(?:go(?:es)?\ by|answers?\ to\ the\ name)
        | (?:{_BE})?(?:has|have|gets?|getting|got|given|needs)\ a\ (?:new|better|different)\ (?:{TERM}|identity)
        | (?:{_BE})?chang\w+\ (?:its\ |their\ )?{TERM} | (?:is|was)\ (?:\w+\ ){{1,3}}{FORMER}\ {TERM}
        | is\ (?:not|no\ longer)\ (?:the|its|our)\ {TERM}(?!\ (?:of|for)\ )
        | was\ (?:\w+\ ){{1,3}}(?:{TERM}|placeholder) | as\ a\ {TERM} | new\ {TERM}
        | {_BE}(?:spelled|spelt|shortened|reworded) | (?:should|must)\ (?:now\ )?(?:read(?!\ only)|say)
    """,
    Force.TURN: rf"""
          (?:is|are)\ (?:\w+ly\ )?{_NOW} | (?:{_BE}|{_ADVERBS}){_BECOMES} | → | [(,:-]\ {_NOW}
        | (?:will|shall)\ {_NOW}\ be
        | (?:is|are|=|(?:will|shall)\ be)\ (?:an?\ |the\ )?(?:\S+\ ){{1,3}}(?:,\ )?{FROM_NOW}
    """,
    Force.SWAP: rf"""
          (?:{_BE}|will\ |should\ )?{_RETIRED}(?!\ (?:of|for)\b) | {_BE}(?:replaced|superseded) | no\ longer\ exists
        | (?:gives?|giving|makes?)\ way | {_BE}(?:chang|updat|switch)(?:ed|ing)\ to | changes\ to | has\ to\ go
        | goes\ (?:away|(?=[.,;!])) | (?:is|was)\ (?:\w+\ )?(?:confusing|misleading|a\ (?:bad|poor)\ name)
        | to\ (?:bed|rest) | out\ of\ (?:its\ misery|date)
        | (?:{_BE}|will\ )?{_GOES_ON_AS}\ as
    """,
    Force.HINT: r"is | are | = | (?:will|shall|should|must|(?:is\ going|needs|has)\ to)\ be",
}
_NEW_BEFORE = {
    Force.NAMING: rf"""
          (?<!click\ ){RENAME}(?!\ {CONTROL})\ (?:\S+\ ){{0,9}}(?:to|as|into|→) | {RENAME}\ {_IT}
        | (?:{_BE}(?<!has\ )(?<!have\ )|§\ ){_RENAMED} | (?:tak|giv|get|carr|bear|hav)\w*\ (?:it\ )?the\ name
        | needs?\ to\ (?:say|read) | (?:read|construed|understood)\ as(?:\ (?:a\ )?references?\ to)?
        | (?:re)?(?:style|designate|label|brand|title)\ (?:the\ )?§\ as
        | (?:{_BE}|(?:{_NOW}|it|them)\ ){_CALLED} | go(?:es|ing)?\ by | (?:call|calling|name|naming|dub)\ {_IT}
        | (?:call|calling|{RENAME})\ (?:the\ |an?\ )?§
        | refer\w*\ to\ (?:\S+\ ){{1,4}}as | know\ {_IT}\ as
        | (?:(?:we|please|now|just|always|(?:it|we|you|they)\ should|will|start)\ |[,;:.-]\ (?!says)|^){_SAY}
        | (?:shortened|reworded)\ to
        | {CHOSEN}\ (?:\w+\ )?{TERM}(?:\ (?:for|of)\ (?:\S+\ ){{1,5}}{_IS}(?:\ now)?|\ {_IS}|\ [,(])?
        | (?:the|its|their|\w+'s|{KIND})\ (?:name|term)\ (?:(?:{FROM_NOW}(?:\ on)?|(?:we|to)\ \w+)\ )?{_IS}(?:\ now)?
        | current\ {TERM}(?:\ is)?
        | (?:under|(?:mov|switch|chang)\w+\ to)\ the\ {TERM}
        | name\ (?:\S+\ ){{0,7}}(?:chang\w+|from\ §)\ to
        | (?:use|adopt\w*)\ the\ (?:name|term|word)
    """,
    Force.TURN: rf"""
          (?:is|are|be)\ (?:\w+ly\ )?{_NOW}(?:\ \w+ly|\ just)? | {_BECOMES} | → | [(,:-]\ {_NOW}
        | (?:will|shall)\ {_NOW}\ be | hello(?:\ to|\ ,)? | long\ live | in\ (?:with|comes) | (?:new|now|after|in)\ :
        | {FROM_NOW}(?:\ on)?(?:\ ,)?\ (?:it\ is|they\ are)
    """,
    Force.SWAP: rf"""
          in\ favou?r\ of | (?:go|going|went)\ with | (?:settled|landed|decided|agreed|standardi[sz]\w+)\ on
        | (?:replaced|superseded)\ (?:by|with) | way\ (?:to|for) | meet | introducing | welcome(?:\ to)?
        | (?:it|that|this|new\ one|replacement|winner)\ (?:is|will\ be|is\ going\ to\ be)(?:\ just)?
        | (?:^|[,;:.-]\ |so\ |ok\ )its
        | (?:they|you)\ are
        | (?:chang(?:es?|ed|ing)|be(?:ing|en)?\ updated)\ (?:{_IT}\ )?to | make\ (?:it|that)
        | (?:{_GOES_ON_AS}|released)\ (?:{_IT}\ )?as | substitute | insert
        | (?:correct|right)\ : | (?:has|have)\ been
    """,
    Force.HINT: rf"""
          to | with | for | us(?:e|ing) | prefers? | only | treat
        | (?:call|calling)\ the(?:\ [a-z]+){{1,3}}(?<!\ over) | : | adopt(?:ed|ing)? | cho(?:se|sen|ose)
        | pick(?:ed)? | is | are | be | =
        | we\ have | read | {_SAY} | {FROM_NOW}(?:\ on)?(?:\ ,)? | as
    """,
}
_NEW_AFTER = {
    Force.NAMING: rf"""
          (?:is|are|will\ be|becomes)\ {_ADVERBS}(?:the|our|its|their)\ (?:{CHOSEN}\ ){{0,2}}
          (?!{FORMER})(?:\w+\ )?{TERM}
        | is\ (?:what|how)\ (?:\S+\ ){{1,6}}(?:call\w*|refer\w*|say) | [(,-]\ (?:fka|f\ /\ k|n[ée]e|renamed\ from)
        | (?:[(,-]|was|were)\ (?:formerly|previously|originally)\ {_CALLED} | (?:,|as)\ (?:the|our|its)\ new\ {TERM}
        | used\ to\ be\ {_CALLED} | is\ the\ new\ one
    """,
    Force.TURN: r"[(,-]\ (?:formerly|previously|was|ex)\ | is\ the\ new\ § | (?:was|were)\ formerly | used\ to\ be",
    Force.SWAP: rf"""
          (?:{_BE}|{_ADVERBS})(?:replac(?:es?|ing)|supersed(?:es?|ing)|tak(?:es?|ing)\ (?:over|(?:the|its)\ place))
        | (?:is\ |are\ )?in\ (?:[.,;!-]|$) | in\ (?:its|their)\ (?:place|stead) | is\ [.!]
        | it\ is\ (?:[.,;!-]|$|then)
        | wins | won | stays\ (?=,\ (?:and\ )?§\ goes) | succeeds
        | as\ (?:the|our|its)\ (?:\w+\ )?(?:{TERM}|successor)
        | is\ (?:current|preferred|canonical|final|official|correct|approved)
    """,
    Force.HINT: rf"instead | rather\ than | [,(-]\ (?:not|never) | {FROM_NOW} | over | in\ place\ of",
}
_FIRST_OBJECT = rf"(?<!\ the)\ (?:call|calling|refer(?:ring)?\ to)\ {_LEAD_IN}$"
_ORDERED_TO_STYLE = r"\ (?:to|will|shall)\ (?:re)?(?:style|designate|label|brand|title)\ (?:the\ )?$"
_SECOND_OBJECT = rf"^\ (?:{KIND}\ )?(?:as\ |§|the\ |an?\ )"

_SUBJECT_OF_A_CHANGE = rf"\ (?:{_BE}|{_BECOMES}\ |→\ )(?:{_CALLED}\ )?(?:the\ |an?\ )?§"


def forces_of(sentence: Sentence, mention: Mention) -> tuple[Force, Force]:
    """How strongly the name is cast as old, and as new."""
    before = sentence.words(mention.start - _REACH, mention.start)
    after = sentence.words(mention.end, mention.end + _REACH + 4)
    if pattern(_FIRST_OBJECT).search(before) and pattern(_SECOND_OBJECT).match(after):
        return Force.NAMING, Force.NONE
    if pattern(_ORDERED_TO_STYLE).search(before) and after.startswith(" as "):
        return Force.NAMING, Force.NONE
    if before.endswith(" : ") and pattern(_SUBJECT_OF_A_CHANGE).match(after):
        before = " : "  # in "New name: X is now Y", the label introduces the sentence and not X
    led_as_old, led_as_new = _leading(_OLD_BEFORE, before), _leading(_NEW_BEFORE, before)
    old, new = max(led_as_old, _trailing(_OLD_AFTER, after)), max(led_as_new, _trailing(_NEW_AFTER, after))
    # "No longer called X" holds the cue "called X", and a hint yields to any real cue for the other part.
    if led_as_old >= max(Force.SWAP, led_as_new) or new is Force.HINT < old:
        return old, Force.NONE
    return (Force.NONE, new) if old is Force.HINT < new else (old, new)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use: most commands read no rename."""
    return re.compile(source, re.VERBOSE)


def _leading(cues: dict[Force, str], before: str) -> Force:
    """Each way of reading the last few words as a lead-in is tried, so a cue need only end where that starts."""
    words = before.split()
    cuts = [len(words) - size for size in range(min(6, len(words)) + 1)]
    stems = [" ".join(words[:cut]) for cut in cuts if pattern(_LEAD_IN).fullmatch(" ".join([*words[cut:], ""]))]
    return next((force for force, cue in cues.items() if any(map(_ending(cue).search, stems))), Force.NONE)


@cache
def _ending(cue: str) -> re.Pattern[str]:
    return pattern(rf"(?<![^\ ])(?:{cue})$")


def _trailing(cues: dict[Force, str], after: str) -> Force:
    return next((force for force, cue in cues.items() if _opening(cue).match(after)), Force.NONE)


@cache
def _opening(cue: str) -> re.Pattern[str]:
    return pattern(rf"\ {_LEAD_OUT}(?:{cue})(?:(?<=\ )|(?![\w-]))")
