"""From a firm rule's sentence to its checks. A sentence that is hedged, or not understood to its end, gives none.

``clauses`` cuts the sentence up. ``cues``, ``predicates``, ``references`` and ``stances`` find its prohibitions, and
``prohibitions`` makes drafts of them. ``values`` does the same for a setting's value.

Negations come from the tokeniser's list wherever any of them will do. The patterns that name some tell them apart:
"never use X" orders, "Y, not X" contrasts, and "nobody may" has a subject.
"""

from functools import lru_cache

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.clauses import firm_clauses
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.prohibitions import drafts_against
from inforce.checks.deriving.values import value_drafts


@lru_cache(maxsize=20_000)
def derive(sentence: str) -> tuple[Draft, ...]:
    """The checks of a sentence, which keeps its Markdown."""
    rule = firm_clauses(sentence)
    ruled_out, values = drafts_against(rule), value_drafts(rule)
    is_doubtful = all(draft.is_guess and not known_tools.is_known(draft.pattern) for draft in ruled_out)
    drafts = values if values and is_doubtful else ruled_out
    return tuple(dict.fromkeys(draft.exempting(rule.exempt) for draft in drafts))
