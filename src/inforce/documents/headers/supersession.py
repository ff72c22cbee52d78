"""Statements that one document replaces another, in whole or in part."""

import re
from collections.abc import Iterator, Sequence

from inforce.documents.field_names import ITSELF, Name
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.references import MENTION, PART_OF_TITLED, read_references
from inforce.documents.headers.status_words import PARTLY, SUPERSEDED, Stage
from inforce.text.dates import without_dates
from inforce.text.markup import plain_text
from inforce.text.negation_words import NEGATIONS
from inforce.text.words import compounds

_ADVERBS = rf"{PARTLY}|fully|wholly|entirely|completely|hereby|also|now|since|later|effectively|formally|therefore"
_VERB = re.compile(
    rf"""\b(?:
        (?P<passive>
            (?:{SUPERSEDED}|overridden|(?P<amended>amended)) [*_]{{0,2}}
            (?: (?:[ ][^\s.;]+){{0,6}}? [ -](?:by|with)\b           # superseded on 1 May 2026 by
              | (?=[\s:,.(—–-]*+(?:see\b|[\[\d]|ADR\W*\d|\w+:`)) ) # Superseded [0019]
          | (?:deprecated|retired|withdrawn|rejected|abandoned|obsolete|dropped) [*_]{{0,2}}
            (?: (?:[ ][^\s.;]+){{0,4}}? [ ]in[ ]favou?r[ ]of\b | [ ]by(?=[ ](?:\[|ADR)) ) )
      | (?:super?[sc]e+d(?:es?|ing)|replac(?:es?|ing)|obsoletes|revokes|rescinds|deprecates|(?P<amends>amends)
          |takes[ ]the[ ]place[ ]of)\b
        (?:[ ]and[ ](?:replaces|supersedes|cancels|revokes|extends))?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINT = re.compile(r"^(?:[\s*_,.(—–-]|:(?!\w+:`))*(?:see:? )?")
_AUXILIARIES = re.compile(
    rf"(?:(?:^| )(?:is|are|was|were|has|have|been|being|be|will|shall|to|and|but|then|which|{_ADVERBS}))+$"
)
_CLAUSE_START = re.compile(r".*(?:[.;:,(—–→]|->| - )", re.DOTALL)
_WHOLE_SUBJECT = re.compile(
    rf"(?:{ITSELF}|this|it|we|status|note|accepted|approved|implemented|deprecated|obsolete|retired|withdrawn|rejected"
    r"|archived)(?:$| (?:is|was|has|takes|took|comes|came|applies|covers|on|in)\b.*)|"
)
_ACTS = re.compile(r"which|this|it|we")  # "This superseded ADR-2" is no "Superseded: ADR-2"
_AFTER_A_DATE = re.compile(r"^(?:(?:with effect )?from|as of|on|effective|starting) ")
_REVOKED = re.compile(
    r"(?P<named>[^.;,]{3,150}?) (?:is|are) hereby (?:revoked|withdrawn|rescinded|repealed|superseded|cancell?ed)\.?"
)
_IS_ITSELF = re.compile(rf"(?:{ITSELF}|this one|this$)")
_HEDGE = re.compile(
    rf"(?<![-<])\b(?:{'|'.join(sorted(NEGATIONS))}"
    r"|may|might|could|would|should|can|if|unless|when|once|until|whether)\b"
)
# A document replaces another once and for all. What is replaced on a condition or a schedule is a thing.
_OF_THINGS = re.compile(
    r"\b(?:if|when|where|wherever|unless|once|(?:after|every|within) (?:\w+ )?(?:hour|day|week|month|year)s?)\b"
)
_UNWRITTEN = re.compile(r"\b(?:an?|any|another|future|later|subsequent)\b|\b(?:to|will|must)$")
_IN_PART = re.compile(rf"\b{PARTLY}\b")
# Before a reference: "parts of", or "the meal limits in", but not "the decision made in".
_A_PART = re.compile(
    r"\b(?:parts?|portions?|sections?|clauses?|paragraphs?|aspects?|some|appendix|provisions?|half|only)\b"
    r"|\b(?!(?:made|recorded|described|documented|out|decision|all|versions?) )\w+ (?:in|of|from)$"
)
# After a reference: "'s second half", "for the storage layer", "(section 4 only)".
_LIMITED = re.compile(
    rf"['’]s\b|\W*(?:{PARTLY}|only|except|sections?|clause|§|decision \d|[\w -]{{1,40}} (?:only|parts?|portions?)\)"
    r"|for (?!reference|details|more|the reasons?|all|every)|regarding|with (?:respect|regard)|in respect"
    r"|as (?:it|regards|to)|insofar|to the extent|on the)"
)
_LIMITED_TITLE = re.compile(
    r"\b(?:only|except|in part|insofar|in respect of"
    r"|for (?!all\b)(?:\w+ ){0,2}(?:employees|staff|teams?|contractors|customers|those))\b"
)
_PARTIAL_FORM = {Name.REPLACES: Name.PARTLY_REPLACES, Name.REPLACED_BY: Name.PARTLY_REPLACED_BY}


def note_listed(facts: HeaderFacts, name: Name, value: str, links: Sequence[str]) -> None:
    """Note the documents that a field such as `Supersedes` names: one, or one to a line."""
    lines = value.split("\n")
    for entry in lines if all(map(MENTION.search, lines)) else [value]:
        relation = _PARTIAL_FORM.get(name, name) if _names_a_part(entry) else name
        facts.references[relation] += read_references(entry, links)


def note_stated(facts: HeaderFacts, sentence: str, links: Sequence[str], *, in_header: bool) -> set[Name]:
    """Note what a sentence says is replaced, and return the relations. Outside the header it needs a subject."""
    noted = set()
    revoked = _REVOKED.fullmatch(sentence)
    if revoked and not _IS_ITSELF.match(sentence.lower()):
        note_listed(facts, Name.REPLACES, revoked["named"], links)
        noted.add(Name.REPLACES)
    for name, references, already in _statements(sentence, links, facts.title, in_header):
        facts.references[name] += references
        noted.add(name)
        if name is Name.REPLACED_BY and already:
            facts.note_stage(Stage.SUPERSEDED)
    return noted


def _statements(text: str, links: Sequence[str], title: str, in_header: bool) -> Iterator[tuple[Name, list[str], bool]]:
    """Each relation that the text states, the documents that it names, and whether it has already happened."""
    for verb in _verbs(text):
        before, after = text[: verb.start()], text[verb.end() :]
        after = _JOINT.sub("", after, count=1)
        clause = _words(_CLAUSE_START.sub("", plain_text(before), count=1))
        subject = _AUXILIARIES.sub("", clause)
        if _HEDGE.search(clause.replace("no longer", "")) or not after:
            continue
        is_passive = verb["passive"] and not (verb[0].isalpha() and _ACTS.fullmatch(clause))
        name = Name.REPLACED_BY if is_passive else Name.REPLACES
        partly = bool(verb["amended"] or verb["amends"] or _IN_PART.search(f"{clause} {verb[0].lower()}"))
        has_clear_subject = in_header or subject not in ("", "it", "this", "we")
        if _IS_ITSELF.match(_words(after)):
            if _is_only_foreseen(before, clause, verb):
                continue
            name = Name.REPLACES if is_passive else Name.REPLACED_BY
            references, partly = _named_in(before), partly or _names_a_part(before)
        elif _is_whole(subject, title) and (has_clear_subject or _is_named(verb, after)):
            references, partly = read_references(after, links), partly or _names_a_part(after)
            if not MENTION.search(after) and _OF_THINGS.search(after):
                continue
        elif is_passive and _is_named(verb, after) and not MENTION.search(before):
            references, partly = read_references(after, links), True
        else:
            continue
        if references:
            is_future = re.search(r"\b(?:will|shall|to be)\b", clause)
            yield _PARTIAL_FORM[name] if partly else name, references, not is_future


def _is_only_foreseen(before: str, clause: str, verb: re.Match[str]) -> bool:
    """Whether the successor is yet to be written, as in "write a new ADR superseding this one"."""
    if any(len(before[mention.end() :].split()) < 3 for mention in MENTION.finditer(before)):
        return False
    return verb[0].endswith("ing") or bool(_UNWRITTEN.search(clause) or _OF_THINGS.search(_words(before)))


def _is_whole(subject: str, title: str) -> bool:
    subject = _AFTER_A_DATE.sub("", subject)
    return bool(_WHOLE_SUBJECT.fullmatch(subject)) or subject.removeprefix("the ") == _words(title)


def _is_named(verb: re.Match[str], after: str) -> bool:
    """Whether a reference follows "supersede" at once. Unlike "replace", that is always about documents."""
    mention = MENTION.search(after[:400])
    return verb[0].lower().startswith("sup") and bool(mention and len(after[: mention.start()].split()) < 2)


def _named_in(before: str) -> list[str]:
    mentions = list(MENTION.finditer(before))
    return read_references(before[mentions[0].start() :] if mentions else _AUXILIARIES.sub("", before.strip()))


def _names_a_part(text: str) -> bool:
    mention = MENTION.search(text)
    if not mention:
        words = _words(text.partition(". ")[0])
        return bool(_LIMITED_TITLE.search(words) or PART_OF_TITLED.match(plain_text(text)))
    leading, trailing = _words(text[: mention.start()]), plain_text("x" + text[mention.end() :])[1:].lower()
    return bool(_A_PART.search(f" {leading}") or _IN_PART.search(leading) or _LIMITED.match(trailing))


def _words(text: str) -> str:
    text = without_dates(text).lower().replace("§", " section ")
    return " ".join(text[start:end] for start, end in compounds(text, "-"))


def _verbs(text: str) -> list[re.Match[str]]:
    """The verbs of replacing, without those in a linked title such as "Replace Redis"."""
    verbs = list(_VERB.finditer(text))
    links = [mention.span() for mention in MENTION.finditer(text)] if verbs else []
    return [verb for verb in verbs if not any(start + 2 < verb.start() < end for start, end in links)][:5]
