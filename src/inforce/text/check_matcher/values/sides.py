"""Reads one side of a disagreement into what ``disputed.Value`` looks for. This runs in the worker, not in a hook."""

from collections.abc import Sequence

from inforce.text.negations import is_negated
from inforce.text.quantities import differing_amounts, find_quantities
from inforce.text.subjects import DETERMINERS, is_content, joined, proper_names, qualifiers_in
from inforce.text.words import row

_CHOOSING = set(row("use is are be with on in to by through via choose pick adopt prefer"))
_FEWEST_TERMS_ALONE = 3  # a rejected "start with the tests" must not deny every line that has those words
_FEWEST_TERMS_WITH_A_RIVAL = 2


def describe(statement: str, rivals: Sequence[str]) -> dict[str, list[str]] | None:
    """The arguments of ``disputed.Value`` for one side. None if it is too vague.

    What the sides share is the subject, and what only this one has is its value.
    """
    amounts, _ = differing_amounts(statement, rivals)
    words = _without_amounts(statement)
    shared = {word for rival in rivals for word in joined(_without_amounts(rival), set(words))}
    words = joined(words, shared)
    choice = [] if amounts else _choice(statement, rivals)
    content = [word for word in words if is_content(word) and word not in choice]
    if amounts or choice:
        subject = [word for word in content if word in shared] or content
        fewest_terms = 1
    else:
        subject = content
        fewest_terms = _FEWEST_TERMS_WITH_A_RIVAL if rivals else _FEWEST_TERMS_ALONE
    if len(set(subject)) < fewest_terms:
        return None
    return {
        "statement": words,
        "subject": sorted(set(subject)),
        "qualifiers": sorted(qualifiers_in(statement, words, subject)),
        "known": sorted({*words, *shared}),
        "sides": [statement, *rivals],
        "choice": choice,
        "rival_choices": [word for rival in rivals if choice for word in _choice(rival, [statement])],
    }


def _without_amounts(statement: str) -> list[str]:
    """The statement's words, with 0 for each amount. The noun of a count stays, as it may name the subject."""
    for quantity in reversed(find_quantities(statement)):
        noun = quantity.unit if quantity.kind == "number" and quantity.unit.lower() in quantity.text.lower() else ""
        statement = f"{statement[: quantity.start]} 0 {noun} {statement[quantity.end :]}"
    return row(statement)


def _choice(statement: str, rivals: Sequence[str]) -> list[str]:
    """The run of words that no rival has and that is most like a thing chosen."""
    words, theirs = _without_amounts(statement), [_without_amounts(rival) for rival in rivals]
    if not rivals or any(is_negated(statement) != is_negated(rival) for rival in rivals):
        return []
    shared, names = {word for rival in theirs for word in rival}, proper_names(statement)
    runs: list[list[str]] = []
    ranks: list[tuple[bool, bool]] = []  # whether each run follows a word of choosing, and whether it is a name
    previous = ""
    for word in words:
        if is_content(word) and word not in shared:
            if runs and runs[-1][-1] == previous and (word in names) == (previous in names):
                runs[-1].append(word)
            else:
                runs.append([word])
                ranks.append((previous in _CHOOSING, word in names))
        if word not in DETERMINERS:
            previous = word
    if len(runs) == 1:
        return runs[0]
    best = max(ranks, default=(False, False))
    return runs[ranks.index(best)] if any(best) else []
