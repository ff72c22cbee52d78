"""From what the rules found, and the models if they are needed, to a label and its reason."""

from dataclasses import dataclass

from inforce import models
from inforce.core.results import Comparison, Label
from inforce.language.comparing import evidence
from inforce.language.comparing.case import Case
from inforce.language.comparing.difference import Point
from inforce.language.comparing.odds import chance
from inforce.language.comparing.subjects import Side, contrast
from inforce.language.reading.words import Part


@dataclass(frozen=True, slots=True)
class Caution:
    """The chances above which a pair is a conflict, is a possible one, and is worth the time of each model."""

    conflict: float
    possible: float
    entailment: float
    embeddings: float
    needs_a_shared_word: bool = True


_LONGEST_UNAIDED = 12
# The more pairs are looked at, the fewer of them are conflicts, and the stronger the evidence must be.
FOR_A_PAIR = Caution(conflict=0.75, possible=0.4, entailment=0.02, embeddings=0.005, needs_a_shared_word=False)
FOR_A_DECISION = Caution(conflict=0.75, possible=0.5, entailment=0.05, embeddings=0.02)
FOR_DOCUMENTS = Caution(conflict=0.85, possible=0.7, entailment=0.3, embeddings=0.3)
FOR_A_RETELLING = Caution(conflict=0.45, possible=0.3, entailment=0.02, embeddings=0.005)
FOR_CLOSE_SENTENCES = Caution(conflict=0.65, possible=0.5, entailment=0.2, embeddings=0.2)


def alarm(case: Case, caution: Caution) -> Comparison | None:
    """A conflict or a possible one."""
    if case.excepted is not None or (case.difference.point is Point.WORDING and not _suits_the_model(case)):
        return None
    likelihood = 1.0 if case.proven else _chance(case, caution)
    related = case.proven or not caution.needs_a_shared_word or _shares_a_word(case)
    if likelihood >= caution.conflict and related and not case.doubtful:
        return Comparison(Label.CONFLICT, f"{_about(case)}: {case.difference.reason}{_no_room(case)}")
    if likelihood >= caution.possible:
        return Comparison(Label.POSSIBLE, f"{case.difference.reason}, if they mean one setting{_doubt(case)}")
    return None


def harmony(case: Case) -> Comparison:
    """How two sentences that raise no alarm fit together."""
    a, b = case.a, case.b
    if case.difference.point is Point.WORDING:
        if _say_the_same(case):
            values = [f'"{x.quantity.text}" is "{y.quantity.text}"' for x, y in case.pairing.equal]
            return Comparison(Label.SAME, ": ".join(["they say the same", *values[:1]]))
        return Comparison(Label.COMPATIBLE, f"nothing in one rules out the other{_doubt(case)}")
    for narrow, wide, scopes in ((a, b, case.scopes), (b, a, case.scopes[::-1])):
        limit = str(scopes[0]) if case.excepted and case.excepted.terms <= scopes[0].terms else None
        if (limit := limit or _unlisted_limit(narrow, wide)) and _is_default_for(wide, narrow) and wide.shared:
            return Comparison(Label.EXCEPTION, f"one is the rule, and the other an exception for {limit}")
    return Comparison(Label.COMPATIBLE, f"they are about different settings{_doubt(case)}")


def _shares_a_word(case: Case) -> bool:
    return not (case.a.content and case.b.content) or any(word.part is Part.CONTENT for word in case.a.subject)


def _suits_the_model(case: Case) -> bool:
    """On long sentences it takes any changed word for a contradiction."""
    if case.difference.signs:
        return True
    agreed = case.pairing.equal or any(word.choice not in ("", "party") for word in case.a.shared)
    return (
        bool(case.a.own or case.b.own) and not agreed and min(len(case.a.words), len(case.b.words)) <= _LONGEST_UNAIDED
    )


def _chance(case: Case, caution: Caution) -> float:
    point, found = case.difference.point, evidence.from_words(case)
    likelihood = chance("words", point, found)
    if likelihood < caution.embeddings:
        return likelihood
    embedder = models.embedder()
    if embedder is None:
        return _unaided(case, likelihood)
    from inforce.language.comparing import model_evidence

    if point is not Point.WORDING and all(model_evidence.has_own_name(side, embedder) for side in (case.a, case.b)):
        return 0.0
    found |= model_evidence.from_embeddings(case, embedder)
    likelihood = chance("embeddings", point, found)
    if likelihood < caution.entailment or (entailer := models.entailer()) is None:
        return _unaided(case, likelihood)
    if point is Point.WORDING and not (case.difference.signs or model_evidence.contradict(case, entailer)):
        return 0.0
    return chance("entailment", point, found | model_evidence.from_entailment(case, entailer))


def _unaided(case: Case, likelihood: float) -> float:
    """Without the entailment model, only a difference that rules found counts, and for less."""
    return likelihood**2 if case.difference.point is not Point.WORDING or case.difference.signs else 0.0


def _say_the_same(case: Case) -> bool:
    a, b = case.a, case.b
    if case.scopes[0] != case.scopes[1] or any(side.reading.amounts for side in (a, b)) != bool(case.pairing.equal):
        return False
    if not (a.content or b.content):
        return bool(a.shared) or a.reading.text == b.reading.text
    if (a.frame == b.frame and contrast(a, b)) or (entailer := models.entailer()) is None:
        return bool(case.pairing.equal) and not (a.content and b.content) and not (a.limits or b.limits)
    from inforce.language.comparing.model_evidence import one_entails_the_other

    return one_entails_the_other(case, entailer)


def _unlisted_limit(narrow: Side, wide: Side) -> str | None:
    limits = [*narrow.limits.values()]
    return f'"{limits[0]}"' if limits and len(wide.nouns) <= wide.reading.defeasible else None


def _is_default_for(wide: Side, narrow: Side) -> bool:
    return not contrast(wide, narrow) and len(wide.nouns) <= len(wide.shared) * wide.reading.defeasible + 1


def _about(case: Case) -> str:
    shared = case.a.shared if _shares_a_word(case) else []
    subject = " ".join(dict.fromkeys(case.a.reading.text[word.start : word.end] for word in shared[:6]))
    return f'both are about "{subject}"' if subject else "both are about one setting, in other words"


def _no_room(case: Case) -> str:
    for wide, narrow in ((case.a, case.b), (case.b, case.a)):
        if wide.reading.universal and (narrow.limits or narrow.mentions) and not narrow.reading.universal:
            return ", and the wider one allows no exception"
    return ""


def _doubt(case: Case) -> str:
    if contrasting := contrast(case.a, case.b):
        return f' (one has "{contrasting[1].text}" where the other has "{contrasting[2].text}")'
    own = [" ".join(word.text for word in side.content[:3]) for side in (case.a, case.b) if side.content]
    return " (" + ", ".join(f'only one has "{words}"' for words in own) + ")" if own else ""
