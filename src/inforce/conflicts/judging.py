"""How sure the model must be before two claims that search brought together are a conflict."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from inforce.conflicts.keys import is_compared, wording_key
from inforce.core.claims import Claim, Kind
from inforce.core.results import Comparison, Label
from inforce.documents.folder_names import is_among_records
from inforce.language import proofs
from inforce.language.compare import Thresholds, compare_all
from inforce.language.restate import is_chosen_option
from inforce.text.markup import LINK
from inforce.text.subjects import is_content
from inforce.text.words import terms

ClaimPair = tuple[Claim, Claim]
Ranks = Mapping[tuple[str, str], int]  # by the ids of a decision and a rule: 1 if that is its nearest rule, and so on

REVISION = 7  # raise it with any change to how pairs are found or judged, so that stored ones are judged again

# The more pairs are looked at, the fewer of them are conflicts. `python -m training figures` shows what these give.
FOR_A_DECISION = Thresholds(conflict=0.76, possible=0.6)
BETWEEN_DOCUMENTS = Thresholds(conflict=0.95, possible=0.85)
_RANK_EXPONENT = 0.8  # the odds that a conflict needs grow with the rule's rank to this power
_USUAL_RANK = 3  # of a rule that was not found as one of a decision's nearest


def is_from_session(claim: Claim) -> bool:
    return claim.session is not None


def why_not_compared(a: Claim, b: Claim) -> str | None:
    only_one_is_a_rename = (a.kind is Kind.RENAME) != (b.kind is Kind.RENAME)
    if not is_compared(a) or not is_compared(b) or only_one_is_a_rename:
        return "one of them settles nothing that the other could go against"
    has_a_decision = is_from_session(a) or is_from_session(b)
    if has_a_decision and Kind.REMARK in (a.kind, b.kind):
        return "only a rule can hold a decision"
    if any(LINK.fullmatch(claim.quote.strip("*_.")) for claim in (a, b) if not is_from_session(claim)):
        return "one of them is only a link"
    return None if has_a_decision else _why_not_between_documents(a, b)


def judge(pairs: Sequence[ClaimPair], ranks: Ranks | None = None) -> list[Comparison]:
    """One result for each pair. Copies of two wordings are read once, though each copy's scope counts."""
    results: dict[int, Comparison] = {}
    copies: defaultdict[tuple[Thresholds, frozenset[str]], list[int]] = defaultdict(list)
    for index, (a, b) in enumerate(pairs):
        if why := why_not_compared(a, b):
            results[index] = Comparison(Label.COMPATIBLE, why)
        elif a.kind is not Kind.RENAME and (harmony := proofs.proof_of_harmony(a, b)):
            results[index] = harmony
        else:
            copies[_thresholds(a, b, ranks or {}), frozenset(map(wording_key, (a, b)))].append(index)
    found = compare_all([pairs[indexes[0]] for indexes in copies.values()], [thresholds for thresholds, _ in copies])
    for indexes, comparison in zip(copies.values(), found, strict=True):
        results |= dict.fromkeys(indexes, comparison)
    return [results[index] for index in range(len(pairs))]


def _why_not_between_documents(a: Claim, b: Claim) -> str | None:
    if a.kind is Kind.RENAME:
        return None
    if _only_points_elsewhere(a) or _only_points_elsewhere(b):
        return "one of them only points to other text"
    if _choose_for_other_questions(a, b):
        return "each is the option that its record chose, and the records' titles share no subject"
    if a.kind is b.kind is Kind.REMARK:
        if is_among_records(a.path or "") and is_among_records(b.path or ""):
            return "neither is a rule, and each record gives the facts of its own day"
        if not proofs.differ_in_amount_or_negation(a, b):
            return "neither is a rule, and they differ in no amount and no negation"
    if a.path is not None and a.path == b.path and not _plainly_clash(a, b):
        return "they are parts of one page, and do not plainly clash"
    return None


def _plainly_clash(a: Claim, b: Claim) -> bool:
    """Whether two sentences of a page, not items of one list, state measures that code can prove to conflict."""
    in_one_list = bool(a.context) and a.context[:1] == b.context[:1]
    if in_one_list:
        return False
    return _states_a_measure(a) and _states_a_measure(b) and bool(proofs.proof_of_conflict(a, b))


def _choose_for_other_questions(a: Claim, b: Claim) -> bool:
    """Whether both are a record's "Chosen option" line. Such lines look alike, so only the titles show the subject."""
    if not (a.source and b.source and is_chosen_option(a.quote) and is_chosen_option(b.quote)):
        return False
    titles = [set(filter(is_content, terms(source.title))) for source in (a.source, b.source)]
    return all(titles) and titles[0].isdisjoint(titles[1])


def _only_points_elsewhere(claim: Claim) -> bool:
    """Whether it is a lead-in, or a link with a word beside it."""
    has_little_but_a_link = bool(LINK.search(claim.quote)) and len(terms(LINK.sub("", claim.quote))) <= 1
    return has_little_but_a_link or _last_mark(claim) == ":"


def _states_a_measure(claim: Claim) -> bool:
    """False of a count, a version or a labelled value ("Size: 4 MB"), which more often belong to their own section."""
    kinds = {each.kind for each in proofs.sentence_in(claim).quantities}
    return _last_mark(claim) == "." and bool(kinds - {"number", "version"})


def _last_mark(claim: Claim) -> str:
    return claim.quote.rstrip("*_")[-1:]


def _thresholds(a: Claim, b: Claim, ranks: Ranks) -> Thresholds:
    """How sure the model must be of this pair: surer the further down a rule is among a decision's nearest."""
    if is_from_session(a) == is_from_session(b):
        return FOR_A_DECISION if is_from_session(a) else BETWEEN_DOCUMENTS
    odds = FOR_A_DECISION.conflict / (1 - FOR_A_DECISION.conflict)
    odds *= ranks.get((a.id, b.id), _USUAL_RANK) ** _RANK_EXPONENT
    return replace(FOR_A_DECISION, conflict=odds / (1 + odds))
