"""Cues: the words before a thing, or round it, that rule it out, as in "never use X", "Y, not X", "leave X alone"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from inforce.checks.deriving.code_spans import DENIAL
from inforce.checks.deriving.verbs import ANY_VERB, EDIT, MANNER, RUN, USE, VERB, VERBS, verb_in

# Those for whom an act may be kept, so that it is not for an agent.
OTHERS = (
    r"(?:(?:the|an?|our) )?(?:[\w-]+ ){0,2}?(?:humans?|people|person|managers?|maintainers?|owners?|admins?|team|ops"
    r"|sres?|user|ci|cd|pipeline|workflow|job|bots?|automation|tool(?:ing)?|script|generator|codegen|service"
    r"|translators)"
)
FROZEN = (
    r"read[- ]only|frozen|immutable|append-only|untouched|untouchable|locked|(?:write-)?protected|sacred|hands[- ]off"
)
_NEVER = (
    r"(?:(?:must|should|shall|may|do|does|will|can|are to|is to) (?:\w+ly )?(?:not|never|no longer|neither))"
    r"|never(?: ever)?|no longer|stop(?:ped)?|quit|refrain from|are (?:not|no longer)(?= \w+ing )"
    r"|(?:is|are) (?:not|never|no longer) (?:allowed|permitted|supposed|ok|okay|acceptable|going|meant|to)(?: to)?"
    r"|(?:is|are) (?:\w+ly )?(?:forbidden|prohibited|banned|barred) (?:to|from)|not to"
    r"|(?:has|have) no business|(?:under no circumstances?|on no account|at no point)(?: (?:should|may|must) \w+)?"
)
# "nobody may", "no module in `core/` should"
_NOBODY = (
    r"(?:(?:nobody|no[ -]one)(?: else)?|nothing|no (?:agent|code|module|file)s?"
    r"|(?:no|none of (?:the|our)) (?P<who>(?:[\w-]+ )?[\w-]+)(?=(?: (?:in|under) \S+)? (?:may|should|can|must) ))"
    r"(?P<where> (?:in|under|inside|outside(?: of)?) \S+)?(?: (?:may|should|can|must|is to|is allowed to|gets to))?"
)
_CONTRAST = (
    r"instead of|rather than|in place of|as opposed to|(?:ha(?:s|ve) )?(?:replace[sd]|supersede[sd])(?! by| with)"
    r"|(?:takes?|took|ha(?:s|ve) taken) over from|is the (?:replacement for|successor to)|not"
)
_BANS = r"no(?: more)?|zero|neither|ban(?:s|ned|ning)?|forbids?|prohibits?|disallows?"
_GIVEN_UP = (
    r"rejects?|drop(?:ped|ping)?|ditch(?:ed)?|retired|abandoned|deprecated|removed|ripped out|(?:stay|keep) "
    r"(?:away from|off)|steer clear of|(?:got|get|getting) rid of|(?:gave|giving|given) up(?: on)?|phas(?:ed|ing) out"
    r"|say no to|(?:decided|voted) against|ruled out|(?:(?:must|should) )?(?:stays?|remains?|be|is|are) free "
    r"(?:of|from)|are done with|(?:migrat|mov|switch)\w+ (?:to \S+ )?(?:away from|off(?: of)?|from)|replace|swap"
    r"(?:ped)?(?: out)?"
)
_CUE = re.compile(
    rf"(?<![\w-])(?:(?P<negation>{_NEVER})|(?P<nobody>{_NOBODY})|"
    rf"(?P<frozen>(?:(?:must )?keep (?:your|their) )?hands off|(?:stay|keep) out of)|(?P<contrast>{_CONTRAST})|{_BANS}"
    rf"|(?P<implied>{_GIVEN_UP}))(?![\w-]),? (?=\S)",
    re.IGNORECASE,
)
AS_IT_IS = r"alone|untouched|unchanged|unmodified|(?:exactly )?as[ -](?:it is|they are|is)"
# Whole constructions: what may not be done, and where they have the thing. "where" is a place that they name.
_CONSTRUCTIONS = [
    (verb, re.compile(form, re.IGNORECASE), words)
    for verb, form, words in (
        (EDIT, rf"\b(?:leave|keep) (?P<thing>.+) (?:{AS_IT_IS})", "{thing}"),
        (EDIT, rf"\b(?:treat|consider|keep) (?P<thing>.+?) (?:as )?(?:{FROZEN}|generated)", "{thing}"),
        (USE, r"\bkeep (?P<thing>.+?) (?:out of|away from) (?P<where>.+)", "{thing} in {where}"),
        (USE, r"\bkeep (?P<where>.+?) (?:free|clear) (?:of|from) (?P<thing>.+)", "{thing} in {where}"),
        (USE, r"^(?P<thing>.+?) (?:(?:must|should) )?stays? out of (?P<where>.+)", "{thing} in {where}"),
        ("", rf"\bleave (?P<thing>.+?) to {OTHERS}$", "{thing}"),
        ("", rf"^only {OTHERS} (?:(?:may|can|should|ever|gets? to|(?:is|are) allowed to) )*(?P<thing>.+)", "{thing}"),
        (USE, r"^(?P<thing>.+?) (?:is|are) (?:for|reserved for) (?P<where>.+) only$", "{thing} outside {where}"),
        (
            USE,
            r"^(?P<thing>.+?) (?:is|are) (?:only for|(?:reserved|confined|restricted|limited) \w+) (?P<where>.+)",
            "{thing} outside {where}",
        ),
        (
            USE,
            r"^only (?P<where>.+?) (?:may|can|should|gets to|(?:is|are) allowed to) (?P<thing>.+)",
            "{thing} outside {where}",
        ),
        (
            USE,
            r"^(?:(?:use|call|import|read) )?(?P<thing>.+?)(?: (?:is|are|may|can|should|must|be|allowed|permitted|used"
            r"|called|imported|read|belongs?))* only(?: (?:be|allowed|permitted|used|called|imported|read|appears?))*"
            r" (?:in|under|inside|from) (?P<where>.+)",
            "{thing} outside {where}",
        ),
        (USE, r"\b(?:picked|chose|chosen|choose|use|went with|settled on) .+? over (?P<thing>.+)", "{thing}"),
        (
            RUN,
            r"^(?=.*\b(?:only|always)\b)(?:only |always )?(?:run|invoke) (?P<thing>.+?)(?: only)? (?:through|via) ",
            "{thing} directly",
        ),
        (USE, r"\bno-(?P<thing>\S+) (?:policy|rule)", "{thing}"),
        (USE, r"\b(?:is|are|stays?|remains?|keep \w+(?: \w+)?) (?P<thing>\S+)-free\b", "{thing}"),
        (USE, r"^(?:switch|migrate|convert|port) (?P<thing>.+?) (?:over )?to \S+", "{thing}"),
    )
]
# "ever import, install or call "
_VERB_CHAIN = re.compile(
    rf"(?:{MANNER},? )*(?:{VERB})(?:,? (?:or |and )?(?:{MANNER} )?(?P<last>{ANY_VERB}|delete|remove|rename|move))*"
    r"(?![\w-]) ?",
    re.IGNORECASE,
)
# "ORMs such as "
_INSTANCE = re.compile(r"(?:[\w-]+,? ){1,4}?(?:such as|like|namely|including) ", re.IGNORECASE)
# "deploy with "
_MEANS = re.compile(
    r"(?!stop|forget|mix|confus|combin|compar|interfer|conflict|bother|struggl)(?:[\w-]+ ){0,5}?"
    r"(?:with|via|using|through|by (?:running|calling|using)) (?=\S)",
    re.IGNORECASE,
)
# After one of these, "not" belongs to a statement and sets up no contrast.
_ONLY_NEGATES = re.compile(
    r"\b(?:is|are|be|was|were|do|does|did|has|have|had|can|could|will|must|should|may|if|whether|or|why"
    r"|\w+'(?:s|m|re))$",
    re.IGNORECASE,
)
# What follows "there is no" when it rules a thing out: one name, and then at most a place.
_NAME_ALONE = re.compile(r"\S+(?: \w+s)?(?:$|,| in | here)")


@dataclass(frozen=True, slots=True)
class Prohibition:
    """One way to parse a clause as forbidding something. Its thing is still in words."""

    verb: str  # what may not be done, or empty if the clause does not say
    words: str  # they start with the thing, give or take a few adjectives
    lead: str = ""  # what comes before, which may say who, where or instead of what
    is_contrast: bool = False
    is_means: bool = False  # "never deploy with X" forbids one use of X
    is_implied: bool = False  # "X is deprecated" forbids it only once a person accepts that as a rule


def prohibitions_by_cue(clause: str) -> Iterator[Prohibition]:
    for verb, construction, template in _CONSTRUCTIONS:
        if match := construction.search(clause):
            words = template.format_map(match.groupdict())
            yield from parses_of(Prohibition(verb, words, is_implied=verb != EDIT))
    for cue in _CUE.finditer(clause):
        if _rules_out(cue, clause):
            yield from _after_cue(cue, clause)


def _rules_out(cue: re.Match[str], clause: str) -> bool:
    """Whether a cue forbids what follows it, and does not only seem to."""
    before, words = clause[: cue.start()], clause[cue.end() :]
    if re.search(rf"\b(?:{DENIAL}) $", before, re.IGNORECASE) and not re.match(DENIAL, cue[0]):
        return False  # "do not stop using X", "nothing replaces X"
    if words.endswith(" everywhere") and not cue["contrast"]:
        return False  # only some uses are too many
    is_only_not_needed = cue[0].lower().startswith("does ") and words.startswith("require ")
    return not is_only_not_needed


def _after_cue(cue: re.Match[str], clause: str) -> Iterator[Prohibition]:
    before, words = clause[: cue.start()], clause[cue.end() :]
    lead = before.strip() + (cue["who"] or "") + (cue["where"] or "")
    follows_a_choice = lead and before.endswith((", ", "and ")) and cue[0].lower() in ("never ", "no ")
    if cue["frozen"]:
        yield Prohibition(EDIT, words, lead)
    elif cue["contrast"] or follows_a_choice:
        if not _ONLY_NEGATES.search(lead):
            yield from parses_of(Prohibition("", words, lead, is_contrast=True))
    elif lead.lower() in ("there is", "there are"):
        if _NAME_ALONE.match(words):
            yield from parses_of(Prohibition("", words, lead, is_implied=True))
    else:
        # "Does not use X" describes a package.
        is_a_remark = cue[0].lower().startswith("does ") and lead.lower() in ("", "this", "it")
        yield from parses_of(Prohibition("", words, lead, is_implied=bool(cue["implied"]) or is_a_remark))


def parses_of(prohibition: Prohibition) -> Iterator[Prohibition]:
    """The prohibition as it is, and with its words cut to start past a verb, "such as" or "with"; likeliest first."""
    words = _without_opening_modifiers(prohibition.words)
    chain = _VERB_CHAIN.match(words)
    past_the_verbs = words[chain.end() :] if chain else ""
    if chain and past_the_verbs:
        also_edits = chain["last"] and re.fullmatch(VERBS[EDIT], chain["last"], re.IGNORECASE)
        yield replace(prohibition, verb=EDIT if also_edits else verb_in(chain), words=past_the_verbs)
    yield replace(prohibition, words=words)
    if second := re.search(rf" or (?=(?:{ANY_VERB}) )", past_the_verbs):  # "never add X or edit Y"
        yield from parses_of(replace(prohibition, words=past_the_verbs[second.end() :]))
    if instance := _INSTANCE.match(words):
        verb = verb_in(chain) if chain else prohibition.verb
        yield replace(prohibition, verb=verb, words=words[instance.end() :])
    means = _MEANS.match(words)
    if means and prohibition.verb != EDIT:
        is_one_use = not words.lower().startswith(("with ", "via ", "through "))
        verb = RUN if means[0].endswith("running ") else USE
        yield replace(prohibition, verb=verb, words=words[means.end() :], is_means=is_one_use)


def _without_opening_modifiers(words: str) -> str:
    """The words past such as "ever be" in "ever be used", and "any manual" in "any manual edits"."""
    words = re.sub(rf"^(?:(?:{MANNER}|be),? )+", "", words, flags=re.IGNORECASE)
    return re.sub(
        rf"^(?:(?:any|all|manual|hand|direct|new|further) )+(?=(?:{ANY_VERB}) )", "", words, flags=re.IGNORECASE
    )
