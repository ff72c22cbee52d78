"""What exact code can show about two statements, with no model: that they clash, or that they cannot."""

from itertools import product
from operator import or_

from inforce.core.claims import Claim
from inforce.core.results import Comparison, Label
from inforce.language import index_text, markers
from inforce.language.compare_amounts import Amounts, described, match_amounts
from inforce.language.scope import Relation, Scope, relate, setting_of
from inforce.language.sentence import is_universal, read, scope_in
from inforce.text import sentences, subjects, words
from inforce.text.parsed_sentence import Sentence
from inforce.text.quantities import Quantity

_MOST_PARTS = 6
_LONG, _MOSTLY = 5, 0.6  # terms, and their share
_ONE_OF_SEVERAL = ("weekday", "date", "version", "time")  # supporting one does not rule out another
# Often the one who acts rather than a limit: "engineers rotate keys every 90 days".
_LOOSE = (("function", "engineer"), ("rank", "manager"), ("environment", "production"))


def sentence_in(claim: Claim) -> Sentence:
    return read(index_text.sentence_of(claim))


def proof_of_harmony(a: Claim, b: Claim) -> Comparison | None:
    """Why both can hold, if their scopes or their values show it."""
    ours, theirs = sentence_in(a), sentence_in(b)
    settings = setting_of(a), setting_of(b)
    scopes = scope_in(ours) | settings[0], scope_in(theirs) | settings[1]
    amounts = match_amounts(ours, theirs)
    # With no other value in sight, a place or a team may itself be what was chosen.
    values_differ = bool(amounts.exclusive)
    if relate(*settings) is Relation.DISJOINT or (values_differ and relate(*scopes) is Relation.DISJOINT):
        return Comparison(Label.COMPATIBLE, f"they have separate scopes: {scopes[0]} and {scopes[1]}")
    if _name_different_things(ours, theirs, amounts):
        return Comparison(Label.COMPATIBLE, "each is about a thing that the other does not name")
    if values_differ:
        return _carve_out(ours, theirs, scopes)
    if set(ours.subject) != set(theirs.subject) or ours.negated != theirs.negated or not _markers_match(ours, theirs):
        return None
    if amounts.fitting:
        return Comparison(Label.COMPATIBLE, f"{described(amounts.fitting, 'and')} can both be met")
    if ours.text == theirs.text or (amounts.equal and len(ours.quantities) == len(theirs.quantities)):
        return sameness(amounts)
    return None


def proof_of_conflict(a: Claim, b: Claim) -> Comparison | None:
    """A conflict if they are the same words, but for one amount or a negation.

    One may be a single sentence of the other. Two rows that only share a sentence may have different subjects.
    """
    one, other = sentence_in(a), sentence_in(b)
    for ours, theirs in ((one, other), *product([one], _parts(other)), *product(_parts(one), [other])):
        if not ours.subject or set(ours.subject) != set(theirs.subject):
            continue
        amounts = match_amounts(ours, theirs)
        if _differ_in_one_amount(ours, theirs, amounts) or _differ_in_negation(ours, theirs, amounts):
            return Comparison(Label.CONFLICT, difference(ours, theirs))
    return None


def differ_in_amount_or_negation(a: Claim, b: Claim) -> bool:
    ours, theirs = sentence_in(a), sentence_in(b)
    return ours.negated != theirs.negated or bool(match_amounts(ours, theirs).exclusive)


def looks_like_a_clash(ours: Sentence, theirs: Sentence) -> bool:
    """Whether they give other amounts for mostly the same words."""
    return subjects.are_alike(ours.subject, theirs.subject) and bool(match_amounts(ours, theirs).exclusive)


def looks_like_an_edit(ours: Sentence, theirs: Sentence) -> bool:
    """Whether they are one long sentence, with a few of its words replaced."""
    one, other = set(ours.subject), set(theirs.subject)
    return len(one & other) >= max(_LONG, _MOSTLY * max(len(one), len(other)))


def looks_like_siblings(ours: Sentence, theirs: Sentence) -> bool:
    """Whether they give other amounts for names that differ in one word, as in "read" or "write timeout"."""
    return subjects.are_siblings(ours.subject, theirs.subject) and bool(match_amounts(ours, theirs).exclusive)


def looks_like_a_range(ours: Sentence, theirs: Sentence) -> bool:
    """Whether one gives a floor and the other a ceiling above it, and no other amounts differ."""
    amounts = match_amounts(ours, theirs)
    return not amounts.exclusive and any({a.bound, b.bound} == {"floor", "ceiling"} for a, b in amounts.fitting)


def difference(ours: Sentence, theirs: Sentence) -> str:
    """In words, what two statements that clash share, and where they part."""
    shared = _written(ours, set(ours.subject) & set(theirs.subject))
    about = f'both are about "{shared}"' if shared else "both are about one thing, in other words"
    if exclusive := match_amounts(ours, theirs).exclusive:
        return f"{about}: {described(exclusive, 'against')}"
    if ours.negated != theirs.negated:
        return f"{about}: one permits what the other rules out"
    own = (
        _written(ours, set(ours.subject) - set(theirs.subject)),
        _written(theirs, set(theirs.subject) - set(ours.subject)),
    )
    return f'{about}: "{own[0]}" against "{own[1]}"' if all(own) else about


def sameness(amounts: Amounts) -> Comparison:
    respelled = [match for match in amounts.equal if match[0].text != match[1].text]
    return Comparison(Label.SAME, f"they say the same: {described(respelled, 'is')}".removesuffix(": "))


def _name_different_things(ours: Sentence, theirs: Sentence, amounts: Amounts) -> bool:
    """Whether each has a name of its own that is not what was chosen, since an amount or a negation differs too."""
    sides = [(side, set(side.subject) - set(other.subject)) for side, other in ((ours, theirs), (theirs, ours))]
    named = [bool(own & side.names) for side, own in sides]
    measures_differ = any(not one.bare and one.kind != "version" for one, _ in amounts.exclusive)
    if measures_differ and all(named):
        return True
    # A first word is capitalised anyway, so it counts as a name only if little else differs.
    opens_with_one = [side.text[:1].isupper() and own == set(side.subject[:1]) for side, own in sides]
    is_little_else = all(len(own) <= 2 for _, own in sides)
    each_has_one = any(named) and all(map(or_, named, opens_with_one))
    return (measures_differ or ours.negated != theirs.negated) and each_has_one and is_little_else


def _carve_out(ours: Sentence, theirs: Sentence, scopes: tuple[Scope, Scope]) -> Comparison | None:
    # A rule for some files is still the rule that a decision about that matter goes against.
    firm = [
        Scope(frozenset(term for term in scope.terms if term not in _LOOSE and term[0] != "files")) for scope in scopes
    ]
    relation = relate(*firm)
    if relation is Relation.CROSSING:
        return Comparison(Label.COMPATIBLE, f"they have different scopes: {scopes[0]} and {scopes[1]}")
    narrow, limit, wide = (ours, firm[0], theirs) if relation is Relation.NARROWER else (theirs, firm[1], ours)
    if relation is Relation.SAME or is_universal(wide):
        return None
    if 2 * len(set(wide.subject) & set(narrow.subject)) < len(wide.subject):
        return Comparison(Label.COMPATIBLE, f"one is only for {limit}")
    return Comparison(Label.EXCEPTION, f"one is the rule, and the other an exception for {limit}")


def _differ_in_one_amount(ours: Sentence, theirs: Sentence, amounts: Amounts) -> bool:
    matched = len(amounts.equal) + 1
    if len(amounts.exclusive) != 1 or not matched == len(ours.quantities) == len(theirs.quantities):
        return False
    one, other = amounts.exclusive[0]
    if one.kind == "number" and (_may_be_a_label(ours, one) or _may_be_a_label(theirs, other)):
        return False
    is_listed = one.kind in _ONE_OF_SEVERAL and one.bound == "exact"
    may_be_a_case = bool(amounts.equal) or {one.bound, other.bound} == {"floor", "ceiling"}
    is_alike = (one.kind, one.recurring) == (other.kind, other.recurring) and (
        one.kind != "number" or one.unit == other.unit
    )
    return is_alike and not (is_listed or may_be_a_case or ours.negated or theirs.negated)


def _may_be_a_label(sentence: Sentence, number: Quantity) -> bool:
    """Whether it follows a noun and has more said of it, as in "stage 2 is approved", or numbers the sentence."""
    if number.start == 0 and sentence.text[number.end :].startswith((". ", ") ")):
        return True
    before = words.words(sentence.text[: number.start])[-1:]
    rest = set(words.words(sentence.text[number.end :])) - set(number.cue.split())
    says_more = len(rest - words.STOP_WORDS) > 1 or not rest.isdisjoint(("is", "are"))
    return says_more and not words.STOP_WORDS.issuperset(before)


def _differ_in_negation(ours: Sentence, theirs: Sentence, amounts: Amounts) -> bool:
    same_amounts = len(amounts.equal) == len(ours.quantities) == len(theirs.quantities)
    once = len(markers.negations(ours.text)) + len(markers.negations(theirs.text)) == 1
    return once and same_amounts and ours.subject == theirs.subject and _markers_match(ours, theirs)


def _markers_match(ours: Sentence, theirs: Sentence) -> bool:
    return markers.conditions(ours.text) == markers.conditions(theirs.text)


def _parts(statement: Sentence) -> list[Sentence]:
    parts = sentences.split(statement.text) if ". " in statement.text else []
    return list(map(read, parts)) if 1 < len(parts) <= _MOST_PARTS else []


def _written(sentence: Sentence, terms: set[str]) -> str:
    """The first few words of the sentence that have these terms, as they are written there."""
    written = (word.strip(".,:;!?()\"'") for word in sentence.text.split())
    return " ".join(list(dict.fromkeys(word for word in written if terms.intersection(words.terms(word))))[:6])
