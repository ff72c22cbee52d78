"""What a document says of itself in a sentence, a banner or its title."""

import re
from collections.abc import Sequence

from inforce.documents.field_names import ITSELF, RECORD, Name
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.period import note_dates, note_retirement
from inforce.documents.headers.references import MENTION
from inforce.documents.headers.status import ASIDE_LABEL, UNMISTAKABLE, current_text, read_notice
from inforce.documents.headers.status_words import Stage
from inforce.documents.headers.supersession import note_stated
from inforce.text.dates import find_dates, without_dates
from inforce.text.markup import plain_text

_OPENING_DATE = r"(?:(?:as of|from|on|effective|starting|with effect from) .{4,30}?\d,? )?"
_NEWLY = r"the (?:new|revised|updated|amended) (?:rules|policy|terms|standard|arrangements)\b|these changes\b"
_SELF = re.compile(rf"(?i){_OPENING_DATE}(?:{ITSELF}|(?:the )?policy\b|{_NEWLY})")
_PRONOUN = re.compile(r"(?i)(?:it|this|they)\b(?= (?:are|will|took|came|no|\w+s|\w+ed)\b)")
_BY_NAME = re.compile(r"(?:The|Our) ((?:[\w&-]+ ){1,5}?)(?:Policy|Standard|policy)\b")
_FORMAL = re.compile(
    rf"(?i){_OPENING_DATE}this (?:is (?:the|our|a) )?(?:[\w-]+ ){{0,3}}(?:policy|standard|directive)\b"
)
_FRAGMENT = re.compile(
    r"""(?:v(?:ersion|\.)?[ ]?[\d.]+\W+)?
    (?: effective | in[ ](?:effect|force) | valid | applies | applicable | expire[sd]
      | not[ ](?:yet[ ])?(?:in[ ]force|in[ ]effect|effective) | approved | adopted | issued
      | (?:takes|took|comes|came)[ ](?:into[ ])?(?:effect|force) | with[ ]effect | commenc\w+ | for(?=[ ].*[ ]only\W*$)
      | (?:last[ ])?(?:updated|edited|reviewed|modified|published) | supersedes | replaces )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_OWN_VERB = re.compile(r"\b(?:is|are|must|may|will|shall|can|should|gets?|receives?|have|has|needs?)\b")
_RULE = re.compile(
    r"[$€£¥%]|\b(?:must|shall|may|requires?|sets?)\b|(?<![\w.-])(?<!version )(?!(?:19|20)\d\d\b)\d+ [a-z]"
)

_IS_A = re.compile(r" is (?:an? |the |our )?((?:[\w-]+ ){0,2}\w+)(?:[.,;]|$)")
_BECAME = re.compile(
    r"(?i)\W*(?:\([^()]*\) )?(?:is|are|was|were|ha(?:s|ve)(?: been)?|remains|(?=no longer)) ?(?P<state>.*)"
)
_VAGUE_SUBJECT = re.compile(
    rf"(?i)proposal|version|code|page|rules|terms|pilot|scheme|program|^(?:the )?policy|^these .*{RECORD}s?$"
)
_CONDITION = re.compile(r"\b(?:if|when|where|unless|once)\b")

_A_DOCUMENT = r"(?:process|procedure|policy|guide(?:line)?|handbook|document|page|standard|runbook|workflow)(?:e?s)?"
_ITS_OWN_NAME = rf"(?:this|these) (?:\w+ )?(?:{_A_DOCUMENT}|instructions|steps|approach)"
_SENDS_AWAY = re.compile(
    rf"""(?: ^ | [.;:!—–][ ] ) (?:for[ ]new[ ][\w ]{{1,30}},[ ])? (?:please[ ])?
    (?: (?:use|follow) [ ][^.;]{{0,80}}? \b{_A_DOCUMENT}\b [^.;]{{0,80}}? [ ]instead (?:[ ]of[ ]this(?:[ ]\w+)?)?
      | (?:use|follow|see) [ ][^.;]{{1,80}}? [ ]instead[ ]of[ ](?-x:{_ITS_OWN_NAME})
      | instead,?[ ](?:please[ ])?(?:use|follow) [ ][^.;]{{0,80}}? \b{_A_DOCUMENT}
      | (?:(?:we[ ])?(?:do[ ]not|don['’]t)|we(?:[ ]are|['’]re)?[ ]no[ ]longer) [ ](?:use|using|follow(?:ing)?)
        [ ](?-x:{_ITS_OWN_NAME}) (?:[ ]any[ ]?(?:more|longer))?
      | (?:kept|retained|preserved) [ ](?:here[ ])?(?:only[ ])?for[ ]historical[ ]\w+ (?:[ ]only)?
      | (?-x:{_ITS_OWN_NAME}) [ ](?: (?:is|are|has[ ]been)[ ](?:now[ ])?
                                     (?:no[ ]longer[ ](?:used|followed|in[ ]use|active|current|valid)
                                       |deprecated|retired|obsolete)
                                   | (?:has|have)[ ](?:been[ ])?(?:moved|replaced|superseded)\b[^.;]* )
    ) (?=[.;:!,]|[ ][—–-]|$)""",
    re.IGNORECASE | re.VERBOSE,
)
# "For contractors, use the other process instead" limits the page, and does not retire it.
_ONLY_SOMETIMES = re.compile(
    r"(?i)\b(?:if|when|where|unless|(?<!reference )(?<!purposes )(?<!record )only"
    r"|for(?! reference| histor| archiv| the record| new| all))\b|\?"
)

_APPLIES_TO = re.compile(
    r"""(?: ^for | \b(?<!not[ ]) (?: appl(?:ies|y|icable) (?:[ ](?:only|solely|exclusively))?
                                     (?:[ ](?:from|as[ ]of)[ ][^,]{4,20}?)? [ ](?:to|in|across|at|for)
                                   | (?:specific|limited|restricted)[ ]to | governs(?:[ ].{1,40}?[ ](?:by|for))?
                                   | covers(?:[ ]only)? | (?:is|are)[ ](?:only[ ])?for ) )
    :?[ ] (?P<scope>[^;]{1,120}?) (?:[ ]only)?
    (?= ,?[ ](?: and[ ](?:is|was|takes|took|comes|came|applies|replaces|supersedes|expires)
               | effective | with[ ]effect | (?:from|as[ ]of|on[ ]or[ ]after|until)[ ](?:\d|\w+[ ]\d) )
      | [.;](?:[ ]|$) | $ )""",
    re.IGNORECASE | re.VERBOSE,
)
# "This policy covers meals and hotels" gives a subject, not a scope.
_WHO_OR_WHERE = re.compile(
    r"\b(?:[A-Z]\w+|employees?|staff|personnel|people|every(?:one|body)|anyone|those|interns|students|hires|members"
    r"|\w+(?:er|or|ee|ant)s|teams?|departments?|offices?|sites?|regions?|countries|subsidiar\w+|company|roles?|clients"
    r"|organi[sz]ation|production|staging|development|environments?|services|systems|workforce|worldwide|globally)\b"
)


def note_sentence(facts: HeaderFacts, sentence: str, line: int, links: Sequence[str], *, in_header: bool) -> bool:
    """Note what a sentence says of the document, and return whether it says nothing else."""
    sentence = current_text(sentence)
    text = ASIDE_LABEL.sub("", plain_text(sentence), count=1)
    subject = _subject(facts, text, in_header)
    relations = note_stated(facts, sentence, links, in_header=in_header)
    stage = _stage(text, subject, in_header)
    if stage is Stage.SUPERSEDED and (" by " in text or relations) and Name.REPLACED_BY not in relations:
        stage = None
    if stage is Stage.REJECTED and text.startswith("Not ") and facts.stage is Stage.PROPOSED:
        stage = Stage.PROPOSED  # "Proposal. Not adopted." has not been turned down
    facts.note_stage(stage)
    facts.formal |= bool(_FORMAL.match(text))
    kind = _IS_A.match(text, subject.end()) if subject and in_header else None
    if kind:
        facts.texts.setdefault(Name.KIND, kind[1])
    fragment = in_header and bool(_FRAGMENT.match(text)) and not _OWN_VERB.search(text)
    facts.last_was_about_itself = bool(subject or fragment or stage)
    if Name.REPLACED_BY in relations or (stage and stage.is_retired):
        note_retirement(facts, text, line, stage)
    elif not facts.last_was_about_itself:
        return in_header and bool(relations)
    else:
        noted = (note_dates(facts, text, line), note_scope(facts, text), fragment and find_dates(text))
        if not (relations or stage or any(noted)):
            return False
    return not _RULE.search(MENTION.sub("", without_dates(text)))


def sends_readers_away(banner: str) -> bool:
    """Whether a banner says to follow another document in place of this one."""
    text = ASIDE_LABEL.sub("", plain_text(current_text(banner[:600])), count=1)
    return bool(_SENDS_AWAY.search(text)) and not _ONLY_SOMETIMES.search(text)


def note_scope(facts: HeaderFacts, text: str) -> bool:
    """Note a short statement of scope, and return whether there was one. A long one is a rule in its own right."""
    applies = _APPLIES_TO.search(text)
    if not applies or not _WHO_OR_WHERE.search(applies["scope"]) or re.search(r"[$€£¥%]", text):
        return False
    facts.texts.setdefault(Name.SCOPE, applies["scope"])
    return True


def _subject(facts: HeaderFacts, text: str, in_header: bool) -> re.Match[str] | None:
    if named := _BY_NAME.match(text):
        return named if named[1].lower().strip() in facts.title.lower() else None
    return _SELF.match(text) or (_PRONOUN.match(text) if in_header and facts.last_was_about_itself else None)


def _stage(text: str, subject: re.Match[str] | None, in_header: bool) -> Stage | None:
    if not subject:
        labels_a_rule = re.match(r"[A-Z][a-z]+: ", text)
        return read_notice(text) if in_header and UNMISTAKABLE.search(text) and not labels_a_rule else None
    if subject[0].lower().endswith("this draft") and in_header:
        return Stage.PROPOSED
    became = _BECAME.fullmatch(text, subject.end())
    if not became or not UNMISTAKABLE.search(became["state"]):
        return None
    if not in_header and _VAGUE_SUBJECT.search(subject[0]):
        return None
    stage = read_notice(became["state"])
    return None if _CONDITION.search(text) and stage is not Stage.PROPOSED else stage
