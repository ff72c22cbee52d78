"""What an erasure takes with it."""

from dataclasses import dataclass

from inforce.core.claims import Claim
from inforce.core.erasure import contains_quote
from inforce.core.event_bodies import Erased
from inforce.core.identity import essence, fingerprint
from inforce.ledger.view import View

_WORDS_OF_A_SENTENCE = 4  # fewer, such as "Production", turn up in headings and reasons that are about other things


@dataclass(frozen=True, slots=True)
class Reach:
    copies: list[Claim]  # the claim, and those that say the same
    containing: list[Claim]  # other claims that have its words in theirs

    def body(self, containing: bool = False) -> Erased:
        """The erasure of the copies or, with ``containing``, of all that has the words."""
        quote = self.copies[0].quote
        going = [*self.copies, *self.containing] if containing else self.copies
        ids, sentence = tuple(claim.id for claim in going), fingerprint(quote)
        longer = tuple(sorted({fingerprint(claim.quote) for claim in going} - {sentence}))
        if containing or (_is_sentence(quote) and not self.containing):
            return Erased(claims=ids, fingerprint=sentence, more_fingerprints=longer)
        everywhere = _is_sentence(quote)
        return Erased(claims=(), only_claims=ids, everywhere=everywhere, fingerprint=sentence, more_fingerprints=longer)


def reach(view: View, claim: Claim) -> Reach:
    """The claims that have this one's words, on every branch and in every version that was ever read."""
    found = [
        each
        for each in view.everything().all_claims()
        if each.id != claim.id and contains_quote(each.quote, claim.quote)
    ]
    copies = [each for each in found if _is_copy(each, claim.quote)]
    return Reach([claim, *copies], [each for each in found if not _is_copy(each, claim.quote)])


def _is_copy(claim: Claim, quote: str) -> bool:
    """Whether it has the same words, alone or, in a session, after a lead-in such as "We decided:"."""
    said, sought = (essence(text).rstrip(".!") for text in (claim.quote, quote))
    return said == sought or (claim.session is not None and _is_sentence(quote) and said.endswith(f":{sought}"))


def _is_sentence(quote: str) -> bool:
    return len(quote.split()) >= _WORDS_OF_A_SENTENCE
