"""Whether a sentence rules that a name changes, or only asks, supposes, denies or describes it."""

import re

from inforce.language.renames_cues import FROM_NOW, RENAME, TERM

_CHANGE = (
    rf"(?:{RENAME}|chang(?:e|ed|ing)|becom(?:e|ing)|replac(?:e|ed|ing)|switch\w*|going\ with|retir\w+|drop\w*|adopt\w*)"
)
NEGATED = re.compile(
    rf"\ (?:not|never|nobody|no\ one|neither|against|no\ (?:plans?|need|reason|intention|decision)|without|refus\w+)"
    rf"\ (?:[a-z]+\ ){{0,4}}{_CHANGE}\ | \ no\ {RENAME}\ | \ not\ (?:true|the\ case|(?:the|a)\ new)\ ",
    re.VERBOSE,
)
_SUPPOSED = re.compile(
    rf"""\ (?: if(?!\ (?:\w+\ ){{1,3}}(?:see|says?|missed|ask|asks)\ ) | unless | whether | might | could | would(?!\ like)
        | may\ (?:be|{_CHANGE}|call|want|get|end) | maybe | perhaps | possibly | probably | propos\w+ | suggest\w*
        | consider(?:s|ed|ing)? | (?:think|thinking|thought|talked|talk)\ (?:about|of) | i\ think | idea | wish | hop(?:e|ing)
        | (?:wants?|wanted|asked|asking|tried|planned|supposed|meant|pushing|tempted|(?:was|were)\ going)\ (?:\w+\ )?to
        | discuss\w* | debat\w+ | float\w+ | rumou?r\w* | imagine | suppose | (?:what|how)\ about | option | tbd | wonder\w*
        | for\ example | e\.g | almost | nearly | request\ to | motion\ to | vote\ on | open\ question | leaning )\ """,
    re.VERBOSE,
)
_APPROVED = re.compile(
    r"(?<!\ not)(?<!\ be)(?<!\ if)(?<!\ yet)(?<!\ once)(?<!\ nobody)\ (?:approved|accepted|agreed|carried|passed|ratified|signed\ off)\ ",
    re.VERBOSE,
)
_DESCRIBES_A_FEATURE = re.compile(
    rf"""\ (?: (?:can|able\ to|how\ to|let\ us\ \w+|allows?\ \w+\ to|when(?:ever)?\ (?:\w+\ ){{0,3}}\w+|after\ you|ability\ to)
               \ (?:\w+\ )?(?:{RENAME}|change|call|name|replace) | click\w* | right-click | tap | press | select | go\ to | navigate
           | (?:wrongly|mistakenly|incorrectly|accidentally|sometimes|often|automatically|temporarily) | by\ mistake )\ 
        | ^\ to\ {RENAME}\ | ^\ (?:when|once|after)\ (?:an?|you|the\ user)\ """,
    re.VERBOSE,
)
_FAILED = rf"""
      (?:never|not)\ (?:(?:actually|really|yet|been|be|going\ to|get|got)\ ){{0,2}}
        (?:land\w*|happen\w*|ship(?:ped)?|stick|stuck|approved|agreed|decided|adopted|go(?:ing)?\ (?:ahead|through)
          |went\ (?:ahead|through|anywhere)|t(?:ook|ake)\ (?:effect|off)|c(?:aught|atch)\ on|made\ it|final|official|pass(?:ed)?)
    | (?:was|were|is|been|got|but|:|-|,)\ (?:\w+\ )?(?:rejected|reverted|reversed|cancell?ed|shelved|abandoned|postponed|vetoed
          |declined|deferred|undone|tabled|paused|blocked|rolled\ back|called\ off|voted\ down|turned\ down|on\ hold)
    | fell\ through | decided\ (?:against|not\ to) | said\ no | no\ decision | nothing\ (?:is\ |has\ been\ )?decided
    | under\ (?:discussion|review|consideration) | (?:only|just)\ an?\ (?:idea|proposal|suggestion) | changed\ (?:it\ )?back
    | (?:pending|awaiting|subject\ to)\ (?:\S+\ )?(?:approval|sign-off|review) | just\ kidding | scratch\ that | never\ mind
    | {RENAME}\ (?:\S+\ ){{0,8}}(?:is\ off|failed|stalled|(?:was|been|got)\ (?:dropped|scrapped|withdrawn))
"""
FAILED = re.compile(rf"\ (?:{_FAILED})\ ", re.VERBOSE)
_WOULD = re.compile(r"^\ (?:would|could|might)\ |\ (?:if|unless)\ (?:\S+\ ){1,3}(?:approv|agree|sign)", re.VERBOSE)
_UNDOING = re.compile(
    rf"\ (?:revert\w*|undo\w*|undid|cancel\w*|reject\w*|shelv\w+|veto\w*|postpon\w+|roll\w*\ back)\ (?:\w+\ ){{0,4}}{RENAME}\ ",
    re.VERBOSE,
)
KEPT = re.compile(
    r"\ (?:still|keep|keeping|kept|stays?|staying|remains?|stick(?:ing)?\ (?:with|to)|continue\ to)\ (?:[a-z]+\ ){0,4}$",
    re.VERBOSE,
)
_ASKS = re.compile(
    r"^\ (?:should|shall|can|could|would|why|is|are|was|did|does|has|have|do(?!\ not))\ (?:we|i|you|it|they|anyone|not|§|the)\ ",
    re.VERBOSE,
)
_ASKS_FOR_VIEWS = re.compile(
    r"^\ (?:thoughts|wdyt|(?:any\ )?objections|what\ do\ you\ think|agree|right)\ \?", re.VERBOSE
)
_CLAUSE_BREAK = re.compile(r"\ (?:;|,\ (?:so|but|and)|but|so|therefore)(?=\ )", re.VERBOSE)

SPEAKS_OF_NAMES = re.compile(
    rf"""\ (?: {RENAME} | naming | (?<!\ file)(?<!\ domain)(?<!\ long)(?<!\ short)(?<!\ in)(?<!\ your)\ ?{TERM} | glossary
         | vocabulary | nomenclature | (?:call|calling|called)\ (?:it|them) | we\ (?:say|call)
         | (?:in|across|throughout|update|all)\ (?:\S+\ ){{0,3}}(?:copy|ui|strings) | throughout | everywhere )\ """,
    re.VERBOSE,
)
SPEAKS_OF_CHANGE = re.compile(
    rf"""\ (?: {RENAME} | {FROM_NOW} | new | old | former\w* | previous\w* | original\w* | fka | f\ /\ k | n[ée]e | used\ to | no | not | never
         | instead | rather | stop\w* | will | shall | should | must | let\ us | please | (?:is|are)\ (?:to\ be|being) | calling | going
         | chang\w+ | replac\w+ | retir\w+ | drop\w* | deprecat\w+ | decided | decision | agreed | becom\w+ | → | favou?r | over | was
         | from | avoid | out | supersed\w+ | legacy | obsolete | banned | ditch\w* | scrap\w* | kill\w* | switch\w* | swap\w* | wherever )\ """,
    re.VERBOSE,
)


def is_question(sentence: str) -> bool:
    return sentence.rstrip(" )").endswith("?") or bool(_ASKS.match(sentence))


def is_no_ruling(up_to_names: str, rest: str, following: str) -> bool:
    """Given a sentence's words up to its last name, those after it, and the next sentence's."""
    clause = _CLAUSE_BREAK.split(up_to_names)[-1]
    if is_question(up_to_names + rest[1:]) or NEGATED.search(clause) or _UNDOING.search(clause):
        return True
    if _DESCRIBES_A_FEATURE.search(clause) or FAILED.search(clause + rest[1:]) or _WOULD.search(rest):
        return True
    if _ASKS_FOR_VIEWS.match(following) or ("§" not in following and FAILED.search(" :" + following)):
        return True
    return bool(_SUPPOSED.search(clause)) and not _APPROVED.search(up_to_names + rest + following)
