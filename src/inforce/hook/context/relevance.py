"""Which claims a prompt is about. The work is bounded, so it does not grow with the store."""

from itertools import pairwise
from math import log

from inforce.hook.guard.wording import spaced
from inforce.hook.shared import files
from inforce.hook.shared.snapshot import DETAIL, Note, Snapshot
from inforce.text.words import stem, terms, words

MOST_CLAIMS = 3
_READ_FROM_EACH_END = 2_000
_MOST_POSTINGS = 1_500
_MOST_TERMS = 24
_CANDIDATES = 30
_LEAST_SHARE, _LEAST_SHARE_IF_LIKELY, _LEAST_SHARE_OF_ONE_WORD = 0.5, 0.3, 0.25
_FEW_CLAIMS = 200
_SUBJECT_TERMS = 2
_NEAR_THE_BEST, _AS_GOOD = 0.75, 0.9
_NAME_BONUS = 2
_TOO_MANY = 8
_PARTICLES = {"back", "out", "up", "in", "off", "over", "down"}  # "roll back" asks about a rollback
# The words of asking for work, which say nothing of its subject.
_ASKING = """add again all also always anything change check code create decide decision draft explain file find fix get
    give go help implement know let like look make many much need never new no not now ok one only out please see set
    show tell thank thing think up update use want way work write yes"""
_ANY_WORK = "app bug build call commit data date error fail function list method name page run script test time user"
_ANY_CODE = """access branch class client comment component config content default event field format header index input
    interface item key level library line link management message model module object output package path primary
    request response server service source state status string structure style system tool type value version view"""
_DETERMINERS = {"the", "this", "these", "those", "a", "an", "my", "our", "it", "all"}
_ASIDES = "alternative background consequence context considered"  # sections that explain, and decide nothing
_ANY_HEADING = """adr agent claude convention decision detail doc example faq general
    guide guideline handbook introduction meeting note option outcome overview policy process project readme record
    rule standard summary team"""
_LEAST_SHARE_OF_HEADINGS = 0.4
_STEMS: dict[str, set[str]] = {}  # functools takes longer to import than a search does


class _Prompt:
    """Its terms in order, each weighed by how rare it is among the claims."""

    def __init__(self, snapshot: Snapshot, text: str) -> None:
        if len(text) > 2 * _READ_FROM_EACH_END:
            text = f"{text[:_READ_FROM_EACH_END]} {text[-_READ_FROM_EACH_END:]}"
        self._ignored = set(terms(_ASKING))
        self.total: int = snapshot.meta["claims"]
        self.terms = self.telling(terms(spaced(text)))
        compounds = {stem(first + second) for first, second in pairwise(words(text)) if second in _PARTICLES}
        self.counts = _counts(snapshot, {*self.terms, *compounds})
        self.terms += sorted(compounds & self.counts.keys())
        self.verbs = {stem(word) for word, after in pairwise(words(text)) if after in _DETERMINERS}
        within_sentences = (word for before, word in pairwise(text.split()) if before[-1] not in ".?!:")
        self.names = set(terms(" ".join(word for word in within_sentences if word[0].isupper())))

    def telling(self, sequence: list[str]) -> list[str]:
        return [term for term in sequence if term not in self._ignored and not term.isdigit()]

    def weight(self, of: set[str]) -> float:
        """A word that no claim has may be a synonym as easily as another subject, so it counts half."""
        rarest = log(2 + self.total)
        return sum(log(1 + (self.total + 1) / self.counts[t]) if t in self.counts else rarest / 2 for t in of)


def relevant(snapshot: Snapshot, text: str, session: str) -> list[Note]:
    """Best first. A claim that is held, outranked or replaced gives way to the note that says so."""
    prompt = _Prompt(snapshot, text)
    sql = "SELECT id, decided, terms, setting FROM claims WHERE number IN (...)"
    rows = snapshot.rows_among(sql, _candidates(snapshot, prompt))
    theirs = {term for row in rows for term in f"{row[2]} {row[3]}".split()}
    prompt.counts |= _counts(snapshot, theirs - prompt.counts.keys())
    scored = [
        (score, claim, stated)
        for claim, decided, stated, setting in rows
        if (score := _score(prompt, prompt.telling(stated.split()), set(setting.split()), decided=decided))
    ]
    scored.sort(reverse=True)
    if len({stated for score, _, stated in scored if score >= _AS_GOOD * scored[0][0]}) > _TOO_MANY:
        return []  # the prompt does not say which of them it means
    return _notes(snapshot, [claim for score, claim, _ in scored if score >= _NEAR_THE_BEST * scored[0][0]], session)


def claim_notes(snapshot: Snapshot, claims: list[str]) -> list[Note]:
    """Copies of one statement share a subject, so a session hears it once."""
    sql = "SELECT id, terms, text, session, quote FROM claims WHERE text != '' AND id IN (...)"
    return [
        Note(f"claim:{files.digest(stated)}", DETAIL, 0, text, claim, quote, session or "")
        for claim, stated, text, session, quote in snapshot.rows_among(sql, claims)
    ]


def _counts(snapshot: Snapshot, wanted: set[str]) -> dict[str, int]:
    return dict(snapshot.rows_among("SELECT term, claims FROM terms WHERE term IN (...)", wanted))


def _candidates(snapshot: Snapshot, prompt: _Prompt) -> list[int]:
    """The rarest terms choose the claims; a term that is in very many can only confirm them."""
    counts = prompt.counts
    rarest = sorted(counts, key=lambda term: (counts[term], term))[:_MOST_TERMS]
    scores: dict[int, float] = {}
    room = _MOST_POSTINGS
    for term in rarest:
        if counts[term] <= room or not scores:
            found = snapshot.rows("SELECT claim FROM postings WHERE term = ? ORDER BY claim DESC LIMIT ?", term, room)
            room -= len(found)
        else:
            leaders = sorted(scores, key=scores.__getitem__, reverse=True)[: 5 * _CANDIDATES]
            marks = ",".join("?" * len(leaders))
            found = snapshot.rows(f"SELECT claim FROM postings WHERE term = ? AND claim IN ({marks})", term, *leaders)
        weight = prompt.weight({term}) * (1 + _NAME_BONUS * (term in prompt.names))
        for (claim,) in found:
            scores[claim] = scores.get(claim, 0) + weight
    return sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES]


def _score(prompt: _Prompt, own: list[str], setting: set[str], *, decided: bool) -> float:
    """Nothing unless the two share enough of what either is about. ``setting`` is the title and the headings."""
    asked = set(prompt.terms)
    if not (in_claim := asked.intersection(own)):
        return _score_by_headings(prompt, setting)
    shared = in_claim | (asked & setting)
    of_claim = prompt.weight(in_claim) / prompt.weight(set(own))
    share = max(prompt.weight(shared) / prompt.weight(asked), of_claim)
    if len(shared) == 1:
        # Among few claims, or those that someone took the trouble to decide, one word is seldom shared by chance.
        (word,) = shared
        is_telling = word in own[:_SUBJECT_TERMS] and prompt.counts[word] <= _TOO_MANY and word not in _stems(_ANY_WORK)
        enough = is_telling and (decided or prompt.total <= _FEW_CLAIMS) and share >= _LEAST_SHARE_OF_ONE_WORD
    elif decided or prompt.total <= _FEW_CLAIMS or set(pairwise(prompt.terms)) & set(pairwise(own)):
        enough = share >= _LEAST_SHARE_IF_LIKELY
    else:
        enough = share >= _LEAST_SHARE
    # A name in the prompt says whose setting is meant, among several that are worded alike.
    weight = prompt.weight(shared) + _NAME_BONUS * prompt.weight(shared & prompt.names)
    return weight * (1 + of_claim / 4) * (1.2 if decided else 1) if enough else _score_by_headings(prompt, setting)


def _score_by_headings(prompt: _Prompt, setting: set[str]) -> float:
    """Under "Message queue", "We will use RabbitMQ" need not say what for. Among many claims one word is too little."""
    if not (named := setting.intersection(prompt.terms) - _stems(_ANY_HEADING)) or setting & _stems(_ASIDES):
        return 0
    if len(named) == 1 and (prompt.total > _FEW_CLAIMS or named <= prompt.verbs | _stems(f"{_ANY_WORK} {_ANY_CODE}")):
        return 0
    topic = set(prompt.telling(list(setting))) - _stems(_ANY_HEADING)
    is_narrow = min(prompt.counts[term] for term in named) <= _TOO_MANY
    return prompt.weight(named) * (
        is_narrow and prompt.weight(named) >= _LEAST_SHARE_OF_HEADINGS * prompt.weight(topic)
    )


def _stems(listed: str) -> set[str]:
    if listed not in _STEMS:
        _STEMS[listed] = set(terms(listed))
    return _STEMS[listed]


def _notes(snapshot: Snapshot, ranked: list[str], session: str) -> list[Note]:
    explained = dict(snapshot.rows_among("SELECT claim, subject FROM explained WHERE claim IN (...)", ranked))
    notes: dict[str, Note] = {}
    for claim in ranked:
        if claim in explained:
            found = snapshot.notes([explained[claim]])
        else:
            found = [note for note in claim_notes(snapshot, [claim]) if note.session != session]
        notes |= {note.subject: note for note in found if note.subject not in notes}
        if len(notes) == MOST_CLAIMS:
            break
    return list(notes.values())
