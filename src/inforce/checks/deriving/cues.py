"""The words by which a clause rules something out, and where in the clause that thing then stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inforce.checks.deriving.things import CALL, CREATE, EDIT, IMPORT, RUN, USE

_VERBS = {
    EDIT: r"(?:hand-?)?(?:edit|modif[yi]e?|patch|touch|chang|alter|updat|tweak|rewrit|overwrit|reformat)(?:e|s"
    r"|es|d|ed|ing)?"
    r"(?: to| of)?|(?:writes?|writing|written) (?:to|in|into|under)|make (?:any )?(?:changes|edits)|mess with",
    RUN: r"(?:run|ran|execut|invok|pass|issu|typ)(?:e|s|es|ed|ing|ning)?",
    IMPORT: r"(?:import|install|requir)(?:e|s|es|ed|ing)?(?: from| of)?|depend(?:s|ing|ency|encies)? (?:up)?on"
    r"|(?:pull|bring)(?:s|ing)? in",
    CALL: r"call(?:s|ed|ing)?(?: to)?",
    CREATE: r"creat(?:e|es|ed|ing)",
    USE: r"(?:us|add|introduc|reintroduc|writ|leav|commit|put|contain|includ|ship|enabl|allow|accept|permit"
    r"|want|do|adopt|"
    r"referenc|sprinkl|start|launch|check in|merg|hav|set|land|appear|throw|rais|cast|read|access)(?:e|s|es|ed|ing|ted"
    r"|ting)?(?: of)?|(?:rely|relies|relying) on"
    r"|reach(?:es|ing)? for|bring back|(?:go|fall|switch) back to|resort to|turn on|shell out to",
}
_VERB = "|".join(f"(?P<{name}>{words})" for name, words in _VERBS.items())
ANY_VERB = "|".join(_VERBS.values())
MANNER = (
    r"(?:ever|directly|manually|by hand|at all|anywhere(?: else)?|everywhere|again|any ?more|yourself|here"
    r"|there|instead|please"
    r"|strictly|either|now|just|back|locally|whatsoever|entirely|altogether|for good|full stop|period"
    r"|going forward|from now on"
    r"|under any circumstances|in any form|for any reason|(?:from|on) (?:a|your|any) (?:\w+ )?(?:laptop"
    r"|machine|shell|terminal))"
)
_NEVER = (
    r"(?:must|should|shall|may|do|does|will|can|are to|is to) ?(?:not|n't|never)|cannot|can't|won't|dont|never"
    r"|no longer|stop(?:ped)?|quit"
    r"|(?:is|are)(?: not|n't) (?:allowed|permitted|supposed|ok|okay|acceptable) to|are(?: not|n't)(?= \w+ing )"
    r"|(?:is|are) forbidden (?:to|from)|it(?:'s"
    r"| is) forbidden to|refrain from"
    r"|under no circumstances(?: (?:should|may|must) \w+)?"
)
_NOBODY = (
    r"(?:nobody|no[ -]one|no (?:agent|code|module|file)s?|nothing)(?P<where> (?:in|under"
    r"|outside(?: of)?) \S+)?(?: (?:may|should|can|must|is to|is allowed to|gets to))?"
)
_BEFORE = re.compile(
    rf"(?<![\w-])(?:(?P<negation>{_NEVER})|(?P<nobody>{_NOBODY})|(?P<frozen>(?:keep your )?hands off"
    r"|stay out of|keep out of)"
    r"|(?P<contrast>instead of|rather than|in place of|(?:replaces|supersedes|replaced)(?! by| with)|not)"
    r"|(?P<plain>no(?: more)?|zero|ban(?:ned|ning)?|forbid|disallow|drop(?:ped|ping)?|ditch(?:ed)?|retired"
    r"|stay (?:away from|off)|steer clear of|(?:got|get|getting) rid of|removed|(?:gave|giving) up on"
    r"|phased out|say no to"
    r"|(?:migrat|mov|switch)\w+ (?:away from|off(?: of)?|from)|(?:are|'re) done with|replace))(?![\w-]),? (?=\S)",
    re.IGNORECASE,
)
_RULED_OUT = (
    r"banned|forbidden|prohibited|disallowed|ruled out|out of bounds|a no-go|verboten|outlawed|blocked"
    r"|unwelcome|retired|gone|out|removed|dropped|dead|history|a hard no|off the table|never the (?:answer"
    r"|fix)|not something .*|not for (?:agents|us|this \w+)"
    r"|(?:not|never|no longer) (?:allowed|permitted|accepted|acceptable|welcome|wanted|ok|okay|an option"
    r"|supported here)"
    r"|(?:replaced|superseded) (?:by|with) \S+"
)
_AFTER = re.compile(
    r" (?:(?:is|are|has been|have been|stays?|remains?)(?: (?:now|strictly|all|both))? (?:[\w -]+? and (?:is "
    r"|are )?)?(?:(?P<frozen>read-only|frozen|immutable|append-only|untouched)"
    rf"|off[- ]limits|{_RULED_OUT})|(?:is|are)n't (?:allowed|permitted|accepted)|(?:has|have) no place"
    r"|do(?:es)?(?: not|n't) belong"
    rf"|(?:(?:is|are) [\w -]+? and )?(?:(?:{_NEVER})(?: {MANNER})? be|(?:is|are) (?:never|no longer"
    rf"|not(?: to be)?|never to be)|never gets?)(?: {MANNER})? (?:(?:{_VERB})|a dependency|written)"
    rf"|(?:{_NEVER}) (?:appear|come back|be brought back))(?![\w-])",
    re.IGNORECASE,
)
_AROUND = re.compile(
    r"\b(?:leave (?P<frozen>.+) (?:alone|untouched|as (?:it is|they are|is))"
    r"|keep (?P<out>.+?) out of (?P<where>.+)|treat (?P<fixed>.+) as read-only)",
    re.IGNORECASE,
)
_VERB_CHAIN = re.compile(
    rf"(?:{MANNER},? )*(?:{_VERB})(?:,? (?:or |and )?(?:{MANNER} )?(?P<last>{ANY_VERB}|delete|remove))*(?![\w-]) ?",
    re.IGNORECASE,
)
_RESERVED = re.compile(
    r"only (?:the )?(?:[\w-]+ )?(?:script|bot|ci|tool|generator|humans?|maintainers) (?:may|can"
    rf"|should) (?:{_VERBS[EDIT]}|write) (.+)",
    re.I,
)
_CONFINED = re.compile(
    r"(?:(?:use|call|import) (?P<used>.+?) only|(?P<allowed>.+?) (?:is|are) (?:only (?:allowed|permitted)"
    r"|(?:allowed|permitted) only)) (?:in|under|inside|from) (?P<where>.+)",
    re.IGNORECASE,
)
_INSTANCE = re.compile(r"(?:[\w-]+ ){1,4}?(?:such as|like|namely) ", re.IGNORECASE)
_MEANS = re.compile(r"(?:[\w-]+ ){0,5}?(?:with|via|using|through|by (?:running|calling|using)) (?=\S)", re.IGNORECASE)
_PREAMBLE = re.compile(r"^(?:(?:for|as a matter of) [\w -]+? reasons?,? |the use of )", re.IGNORECASE)
# After one of these, "not" belongs to a statement and sets up no contrast.
_ONLY_NEGATES = re.compile(
    r"\b(?:is|are|be|was|were|do|does|did|has|have|had|can|could|will|must|should|may|if|whether|or|why"
    r"|\w+'(?:s|m|re))$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Cue:
    verb: str  # what may not be done, or empty if the clause does not say
    words: str  # they start with the thing, give or take a few adjectives
    lead: str = ""  # what comes before, which may say who, where or instead of what
    is_contrast: bool = False
    is_means: bool = False  # "never deploy with X" forbids one use of X


def cues_in(clause: str) -> Iterator[Cue]:
    for around in _AROUND.finditer(clause):
        if around["out"]:
            yield Cue(USE, f"{around['out']} in {around['where']}")
        else:
            yield Cue(EDIT, around["frozen"] or around["fixed"])
    if reserved := _RESERVED.fullmatch(clause):
        yield Cue(EDIT, reserved[1])
    if confined := _CONFINED.fullmatch(clause):
        yield Cue(USE, f"{confined['used'] or confined['allowed']} outside {confined['where']}")
    if after := _AFTER.search(clause):
        yield from _of_the_subject(clause, after)
    for before in _BEFORE.finditer(clause):
        yield from _of_the_object(clause, before)


def _of_the_subject(clause: str, cue: re.Match[str]) -> Iterator[Cue]:
    """As in "X is banned". What is off limits may be a path or a command, so it gets no verb."""
    verb = EDIT if cue["frozen"] else _verb_of(cue) or ("" if "limits" in cue[0] else USE)
    lead, subject = "", _PREAMBLE.sub("", clause[: cue.start()])
    if re.match(r"(?:in|under|outside) ", subject, re.IGNORECASE):
        lead, _, subject = subject.rpartition(", ")
    tail = clause[cue.end() :]
    if joined := re.fullmatch(r"(\S+) (?:is|\w+s) .* and(?: it)?|.* (?:is|are|use|uses) .*? and (.+)", subject):
        subject = joined[1] or joined[2]  # "X is slow and must not be used", "we use Y and X is banned"
    yield from _after_verbs(subject + tail, lead, verb)


def _of_the_object(clause: str, cue: re.Match[str]) -> Iterator[Cue]:
    """As in "never use X" and "use Y, not X"."""
    before, words = clause[: cue.start()], clause[cue.end() :]
    lead = before.strip(" ,") + (cue["where"] or "")
    follows_a_choice = lead and before.endswith((", ", "and ")) and cue[0].lower() in ("never ", "no ")
    if cue["frozen"]:
        yield Cue(EDIT, words, lead)
    elif not (cue["contrast"] or follows_a_choice):
        words = re.sub(r"^(?:manual|hand|direct|new) (?=edits|changes|calls|uses?|imports)", "", words)
        yield from _after_verbs(words, lead, "")
    elif not _ONLY_NEGATES.search(lead):
        yield from _after_verbs(words, lead, "", is_contrast=True)


def _after_verbs(words: str, lead: str, verb: str, *, is_contrast: bool = False) -> Iterator[Cue]:
    """The likeliest reading first."""
    words = re.sub(rf"^(?:(?:{MANNER}|be),? )+", "", words, flags=re.IGNORECASE)
    chain = _VERB_CHAIN.match(words)
    if chain and words[chain.end() :]:
        also_edits = chain["last"] and re.fullmatch(_VERBS[EDIT], chain["last"], re.IGNORECASE)
        yield Cue(EDIT if also_edits else _verb_of(chain), words[chain.end() :], lead, is_contrast)
    yield Cue(verb, words, lead, is_contrast)
    if instance := _INSTANCE.match(words):
        yield Cue(_verb_of(chain) if chain else verb, words[instance.end() :], lead, is_contrast)
    if means := _MEANS.match(words):
        yield Cue(
            USE,
            words[means.end() :],
            lead,
            is_contrast,
            is_means=not words.lower().startswith(("with ", "via ", "through ")),
        )


def _verb_of(match: re.Match[str]) -> str:
    return next((name for name in _VERBS if match[name]), "")
