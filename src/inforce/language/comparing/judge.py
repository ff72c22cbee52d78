"""From what the rules found, and the models if they are needed, to a label and its reason."""

from inforce.core.results import Comparison, Label
from inforce.language import models
from inforce.language.comparing import evidence
from inforce.language.comparing.case import Case
from inforce.language.comparing.difference import Point
from inforce.language.comparing.odds import chance
from inforce.language.comparing.subjects import Side, contrast
from inforce.language.reading.words import Part

SURE, WORTH_A_LOOK = 0.7, 0.35
_HOPELESS = 0.03


def alarm(case: Case, *, sure: float = SURE, hopeless: float = _HOPELESS) -> Comparison | None:
    """A conflict or a possible one. A model is asked only while the chance stays above ``hopeless``."""
    if case.excepted is not None or (case.difference.point is Point.WORDING and not (case.a.own or case.b.own)):
        return None
    likelihood = 1.0 if case.proven else _chance(case, hopeless)
    if likelihood >= sure:
        return Comparison(Label.CONFLICT, f"{_about(case)}: {case.difference.reason}{_no_room(case)}")
    if likelihood >= max(WORTH_A_LOOK, hopeless):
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
    if "one of several" in case.difference.doubts:
        return Comparison(Label.COMPATIBLE, "one adds to the other")
    return Comparison(Label.COMPATIBLE, f"they are about different settings{_doubt(case)}")


def _chance(case: Case, hopeless: float) -> float:
    point, found = case.difference.point, evidence.from_words(case)
    likelihood = chance("words", point, found)
    if likelihood < hopeless**2 or (embedder := models.embedder()) is None:
        return likelihood if point is not Point.WORDING or case.difference.signs else 0.0
    found |= evidence.from_embeddings(case, embedder)
    likelihood = chance("embeddings", point, found)
    if likelihood < hopeless or (entailer := models.entailer()) is None:
        return likelihood
    return chance("entailment", point, found | evidence.from_entailment(case, entailer))


def _say_the_same(case: Case) -> bool:
    a, b = case.a, case.b
    if case.scopes[0] != case.scopes[1] or any(side.reading.amounts for side in (a, b)) != bool(case.pairing.equal):
        return False
    if not (a.content or b.content):
        return bool(a.shared) or a.reading.text == b.reading.text
    if (a.frame == b.frame and contrast(a, b)) or (entailer := models.entailer()) is None:
        return bool(case.pairing.equal) and not (a.content and b.content) and not (a.limits or b.limits)
    found = evidence.from_entailment(case, entailer)
    return found["as written, one entails"] > 0.6 and found["as written, one contradicts"] < 0.3


def _unlisted_limit(narrow: Side, wide: Side) -> str | None:
    limits = [*narrow.limits.values()]
    return f'"{limits[0]}"' if limits and len(wide.content) <= wide.reading.defeasible else None


def _is_default_for(wide: Side, narrow: Side) -> bool:
    return not wide.content or (len(wide.content) <= len(wide.shared) and not contrast(wide, narrow))


def _about(case: Case) -> str:
    shared = [word for word in case.a.shared if word.part is Part.CONTENT] and case.a.shared
    subject = " ".join(dict.fromkeys(case.a.reading.text[word.start : word.end] for word in shared[:6]))
    return f'both are about "{subject}"' if subject else "both are about one setting, in other words"


def _no_room(case: Case) -> str:
    for wide, narrow in ((case.a, case.b), (case.b, case.a)):
        if wide.reading.universal and narrow.limits and not narrow.reading.universal:
            return ", and the wider one allows no exception"
    return ""


def _doubt(case: Case) -> str:
    if contrasting := contrast(case.a, case.b):
        return f' (one has "{contrasting[1].text}" where the other has "{contrasting[2].text}")'
    own = [" ".join(word.text for word in side.content[:3]) for side in (case.a, case.b) if side.content]
    return " (" + ", ".join(f'only one has "{words}"' for words in own) + ")" if own else ""
