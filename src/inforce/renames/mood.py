"""Whether a sentence rules that a name changes, or only asks, supposes, denies or describes it.

Everything here reads `Sentence.words`, where § stands for a name.
"""

from inforce.renames.cues import CHOSEN, CONTROL, FORMER, FROM_NOW, KIND, RENAME, TERM, pattern

_CHANGE = rf"""(?:{RENAME}|chang(?:e|ed|ing)|becom(?:e|ing)|replac(?:e|ed|ing)|switch\w*|going\ with|retir\w+|drop\w*
    |adopt\w*)"""
_NEGATED = rf"""
      (?:not|never|nobody|nothing|no\ one|neither|against|no\ (?:plans?|need|reason|intention|decision)|without
        |refus\w+|block\w+)
      \ (?:[a-z]+\ ){{0,4}}(?:{_CHANGE}|(?:call(?:ing)?|refer\w*\ to)\ (?:the\ )?§\ (?:as\ )?(?:the\ |an?\ )?§)
    | no\ {RENAME} | not\ (?:true|the\ case|(?:the|a)\ (?:new|rename|rebrand)) | (?:myth|false|untrue)\ (?::|that)
    | (?:revert\w*|undo\w*|undid|cancel\w*|reject\w*|shelv\w+|veto\w*|postpon\w+|roll\w*\ back|hold\ off|ignore
        |abandon\w*|scrapp\w+|disregard)\ (?:\w+\ ){{0,4}}(?:{RENAME}|note|memo|message|email|plan)
"""
_SUPPOSED = rf"""
      if(?!\ (?:\w+\ ){{1,3}}(?:see|says?|missed|asks?)\ ) | unless | whether | might | could | would(?!\ (?:like|have))
    | may\ (?:be|{_CHANGE}|call|want|get|end) | maybe | perhaps | possibly | probably | propos\w+ | suggest\w*
    | consider(?:s|ed|ing)?(?!\ §\ renamed) | tried
    | (?:think|thinking|thought|talked|talk)\ (?:about|of) | i\ think | wish
    | idea\ (?:of|to|is|was|:)
    | (?:wants?|wanted|asked|asking|tried|planned|supposed|meant|pushing|tempted|(?:was|were)\ going)\ (?:\w+\ )?to
    | hop(?:e|ing) | (?<!as\ )(?:discuss|debat)\w* | float\w+ | rumou?r\w* | imagine | suppose | (?:what|how)\ about
    | option
    | tbd | wonder\w* | for\ example | e\.g | almost | nearly | (?:request|motion)\ to | vote\ on | question | leaning
    | toy(?:ed|ing) | explor(?:e|ing) | evaluat(?:e|ing) | (?:not\ sure|unsure|undecided) | poll\ : | hypothetically
"""
_APPROVED = r"""(?<!\ not\ )(?<!\ be\ )(?<!\ if\ )(?<!\ yet\ )(?<!\ nobody\ )
    (?:approved|accepted|agreed|carried|passed|ratified|signed\ off
    |(?:settled|landed)\ on|picked|chose|decided\ (?!against|not))"""
_DESCRIBES_A_FEATURE = rf"""
      (?:can|able\ to|how\ to|let\ us\ (?!not|just|all|now)\w+|allows?\ \w+\ to
        |when(?:ever)?\ (?:\w+\ ){{0,3}}\w+|after\ you|ability\ to)
      \ (?:\w+\ )?(?:{RENAME}|change|call|name|replace)
    | click\w* | right-click | tap | press | select | go\ to | navigate | by\ mistake
    | wrongly | mistakenly | incorrectly | accidentally | sometimes | often | commonly | automatically | temporarily
    | (?:(?:an?|the|one)\ (?:customer|user|client)|competitors?|rivals?)\ (?:\w+\ )?{RENAME}
    | (?<=^\ )(?:to\ {RENAME} | (?:when|once)\ an? | (?:when|once|after)\ (?:you|an?\ §|(?:an?|the)\ user))
"""
_FAILED = rf"""
      (?:never|not)\ (?:(?:actually|really|yet|been|be|going\ to|get|got)\ ){{0,2}}
      (?:land\w*|happen\w*|ship(?:ped)?|stick|stuck|approved|agreed|decided|adopted|final|official|pass(?:ed)?
        |(?:go|going|went)\ (?:ahead|through|anywhere)|t(?:ook|ake)\ (?:effect|off)|c(?:aught|atch)\ on|made\ it)
    | (?:was|were|is|been|got|but|[:,-])\ (?:\w+\ )?(?:rejected|reverted|reversed|cancell?ed|shelved|abandoned|postponed
        |vetoed|declined|deferred|undone|tabled|paused|parked|(?:rolled|walked)\ back|called\ off|on\ hold|overruled
        |(?:voted|turned|shot)\ down|undecided)
    | (?:rolled|walked|changed|switched)\ (?:it|that)\ back
    | fell\ through | (?:decided|voted)\ (?:against|not\ to) | said\ no | no\ decision | just\ kidding | never\ mind
    | nothing\ (?:is\ |was\ |has\ been\ )?(?:decided|final|agreed|approved|settled)
    | (?:nobody|no\ one)\ has\ (?:decided|agreed|approved)
    | (?:under|up\ for)\ (?:discussion|review|consideration)
    | (?:only|just)\ an?\ (?:idea|proposal|suggestion) | changed\ (?:it\ )?back | scratch\ that | went\ nowhere
    | (?:pending|awaiting|subject\ to)\ (?:\S+\ )?(?:approval|sign-off|review)
    | (?:{RENAME}|plan\ to|idea)\ (?:\S+\ ){{0,8}}
      (?:is\ off|failed|stalled|(?:was|been|got)\ (?:dropped|scrapped|withdrawn))
"""
_TAKEN_BACK = r"""
      (?<=^\ )(?:would|could|might) | (?:if|unless)\ (?:\S+\ ){1,3}(?:approv|agree|sign)\w* | join(?:s|ed|ing)
    | (?<=^\ )(?:when|once|after)\ (?:it|they|you|each|every|the\ first) | (?:but|and)\ (?:we\ )?(?:kept|stuck)
    | (?:which|that)\ is\ (?:fine|wrong|false|a\ myth|not\ (?:true|right))
    | (?:this|that)\ (?:week|time)\ only | (?:separate|different|distinct)\ (?:things|products|features)
"""
_KEEPS = r"(?:still|keep|keeping|kept|stays?|staying|remains?|stick(?:ing)?\ (?:with|to)|continue\ to)"
_ASKS = r"""\ (?:should|shall|can|could|would|why|is|are|was|did|does|has|have|do(?!\ not))
    \ (?:we|i|you|it|they|anyone|not|§|the)\ | \ any(?:one|body)\ (?:mind|object|against)"""
_ASKS_FOR_VIEWS = r"\ (?:thoughts|wdyt|(?:any\ )?objections|what\ do\ you\ think|agree|right)\ \?"
_CLAUSE_BREAK = r"\ (?:;|,\ (?:so|but|and)|but|so|therefore)(?=\ )"

_SPEAKS_OF_NAMES = rf"""
      {RENAME}(?!\ {CONTROL}) | naming | branding | terminology | glossary | vocabulary | nomenclature
    | wording | formerly
    | trademark\w* | needs?\ to\ say | name\ is\ final | (?:customer|user)-facing\ {TERM}
    | (?:the|that|this|its|their|a|of|product|feature|brand|{CHOSEN}|{FORMER})\ (?:§\ )?(?:names?|terms?|word|label)
      (?!\ (?:of\ (?!§|(?:the|this|that|our)\ (?:§|{KIND}))|[a-z]+\ (?:is|to)\ ))
    | (?:call|calling|called)\ (?:it|them) | we\ (?:say|call) | it\ is\ called | (?:two|both)\ names
    | when\ (?:you\ )?(?:talk|writ|refer)\w*\ (?:about|to)
    | same\ {KIND} | from\ (?:the|our|all)\ (?:docs|documentation|copy|ui)
    | (?:name|term)s?\ (?::|update|decision|change)
    | (?:in|across|throughout|update|all)\ (?:\S+\ ){{0,3}}(?:copy|ui|strings|text|materials|(?:customer|user)-facing)
    | (?:across|throughout)\ (?:the\ |our\ |all\ )?(?:app|product|docs|documentation|site|codebase)
    | everywhere | throughout\ \. | as\ (?:the|its|our)\ (?:\w+\ )?(?:name|term) | same\ (?:feature|thing)
    | style\ guide
"""
_SPEAKS_OF_CHANGE = rf"""
      {RENAME} | {FROM_NOW} | {FORMER} | new | formerly | previously | originally | officially | fka | f\ /\ k | n[ée]e
    | used\ to | no | not | never | instead | rather | will | shall | should | must | let\ us | please | going
    | being | any\ more
    | be\ (?:called|known|named|referred) | calling | decision | agreed | → | favou?r | over | was | from | avoid | out
    | (?:chang|replac|retir|drop|deprecat|decid|bec[oa]m|supersed|ditch|scrap|kill|switch|swap|stop|sunset|chose
        |substitut|succe|shorten|updat|turn)\w*
    | wherever | anywhere | place | (?:good)?bye | farewell | rip | dead | gone | hereby | knew | forget | way | goes
    | history | wins | settled | final | picked | again | carry | needs? | tak(?:es?|ing) | prefers? | outgr\w+
    | write | read | given | today | lieu | landed | resolved | insert | mov(?:ed|ing)
    | ruling | approved | official | anymore | only | done | make\ it
"""
_BREAKS_WITH_THE_PAST = rf"""
      formerly | previously | used\ to | no\ longer | any\ ?more | (?:new|{FORMER})\ {TERM} | stop | →
    | (?:retir|deprecat|decid|decision)\w* | everywhere | agreed | let\ us | please
    | (?:should|shall|must|is\ to)\ be\ (?:referred\ to|known)\ as | we\ (?:will|are)\ (?:call|refer)\w*
"""


def speaks_of_a_ruling(words: str) -> bool:
    return _has(rf"{FROM_NOW}(?<!now) | final | settled | ruling | owner | wherever | anywhere", words)


def announces_a_rename(words: str) -> bool:
    return _has(rf"(?:name\ change|{RENAME})\ [:!.]", words)


def marks_a_break(words: str) -> bool:
    """Narrower than `speaks_of_change`, whose words any long sentence has."""
    return _has(rf"{RENAME} | {FROM_NOW} | {_BREAKS_WITH_THE_PAST}", words)


def speaks_of_names(words: str) -> bool:
    return _has(_SPEAKS_OF_NAMES, words)


def speaks_of_change(words: str) -> bool:
    """Alone, "X is known as Y" gives a second name. It takes a word such as "now" to retire the first."""
    return _has(_SPEAKS_OF_CHANGE, words)


def is_kept(before_name: str) -> bool:
    return bool(pattern(rf"(?<!\ not)\ {_KEEPS}\ (?:(?!not\ )[a-z]+\ ){{0,4}}$").search(before_name))


def was_kept(before_name: str) -> bool:
    """Narrower, for an old name: people who "still say X" are often why a ruling is written."""
    return bool(
        pattern(r"(?<!\ not)\ (?:kept|keeping|st[iu]ck(?:ing)?\ with)\ (?:the\ )?(?:name\ )?$").search(before_name)
    )


def is_denied(words: str) -> bool:
    return _has(_FAILED, words) or _has(_NEGATED, words)


def is_question(words: str) -> bool:
    return words.rstrip(" )").endswith("?") or bool(pattern(_ASKS).match(words))


def reports_a_failure(words: str) -> bool:
    """Compare "Y never caught on; we say X" with "X never caught on, so it is now Y"."""
    last_clause = pattern(rf"{_CLAUSE_BREAK}|\ \.(?=\ \S)").split(words)[-1]
    is_ruled = _has(rf"{RENAME} | {FROM_NOW} | new | will | instead | going\ with | becom\w+ | let\ us", last_clause)
    return _has(_FAILED, words) and (not is_ruled or _has(r"still | for\ now", last_clause))


def is_no_ruling(up_to_name: str, rest: str, following: str) -> bool:
    """Given a sentence's words up to its last name, those after it, and the next sentence's."""
    clause = pattern(_CLAUSE_BREAK).split(up_to_name)[-1]
    if is_question(up_to_name + rest[1:]) or _has(_NEGATED, clause) or _has(_DESCRIBES_A_FEATURE, clause):
        return True
    if _has(_FAILED, clause + rest[1:]) or _has(_TAKEN_BACK, rest) or pattern(_ASKS_FOR_VIEWS).match(following):
        return True
    if "§" not in following and _has(_FAILED, " :" + following):
        return True
    return _has(_SUPPOSED, clause) and not _has(_APPROVED, up_to_name + rest + following)


def _has(phrases: str, words: str) -> bool:
    return bool(pattern(rf"\ (?:{phrases})(?=\ |(?<=\ ))").search(words))
