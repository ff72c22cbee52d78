"""From a firm rule's sentence to its checks. A sentence that is hedged, or not understood to its end, gives none.

Negations come from the tokeniser's list wherever any of them will do. The patterns that name some tell them apart:
"never use X" orders, "Y, not X" contrasts, and "nobody may" has a subject.
"""

from functools import lru_cache

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.clauses import firm_clauses
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.prohibitions import prohibitions_in
from inforce.checks.deriving.values import values_in


@lru_cache(maxsize=20_000)
def derive(sentence: str) -> tuple[Draft, ...]:
    """The checks of a sentence, which keeps its Markdown."""
    rule = firm_clauses(sentence)
    ruled_out, values = prohibitions_in(rule), values_in(rule)
    is_doubtful = all(draft.is_guess and not known_tools.is_known(draft.pattern) for draft in ruled_out)
    drafts = values if values and is_doubtful else ruled_out
    return tuple(dict.fromkeys(draft.exempting(rule.exempt) for draft in drafts))
