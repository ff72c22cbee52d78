"""Mark which of a document's sentences are rules. Most are not, and only a rule can hold a decision."""

from dataclasses import replace

from inforce.core.claims import Kind, Wording
from inforce.core.event_bodies import Placed, Read
from inforce.indexing.prefetch import Embedding
from inforce.language import index_text
from inforce.language.english import is_english
from inforce.language.sentence import read as read_sentence
from inforce.text.words import words

REVISION = 2  # raise it with new weights or a new threshold, so that sources are read again

_OBLIGING = frozenset(("must", "shall", "should", "will", "always", "only", "required"))


def with_rules(read: Read, embedding: Embedding) -> Read:
    """The same version of a source, with the kind `decision` for each rule in its body."""
    body = _body(read)
    pools = embedding.rule_pools(embedded_texts(read))
    if pools is None:
        are_rules = [_is_plainly_a_rule(placed.wording) for placed in body]
    else:
        from inforce.language import rule_model

        logits = rule_model.logits([placed.wording for placed in body], pools, read.header.title, read.path)
        are_rules = [logit > rule_model.RULE_ABOVE for logit in logits]
    rules = {
        placed.claim for placed, is_rule in zip(body, are_rules, strict=True) if is_rule and _can_rule(placed.wording)
    }
    return replace(read, claims=tuple(_as_rule(placed) if placed.claim in rules else placed for placed in read.claims))


def embedded_texts(read: Read) -> list[str]:
    """What the embedder reads for each sentence of the body. Indexing asks for the same, and gets the same pass."""
    wordings = (placed.wording for placed in _body(read))
    return [index_text.headed(wording.statement, [read.header.title, *wording.headings]) for wording in wordings]


def _body(read: Read) -> list[Placed]:
    return [placed for placed in read.claims if placed.wording.kind is Kind.REMARK]


def _can_rule(wording: Wording) -> bool:
    return is_english(wording.quote) and not wording.statement.endswith("?")


def _is_plainly_a_rule(wording: Wording) -> bool:
    """Whether it fixes an amount, forbids or obliges: the test for when there is no model."""
    sentence = read_sentence(wording.statement)
    is_firm = bool(sentence.quantities) or sentence.negated or not _OBLIGING.isdisjoint(words(sentence.text))
    return is_firm and not sentence.text.endswith(":")


def _as_rule(placed: Placed) -> Placed:
    return replace(placed, wording=replace(placed.wording, kind=Kind.DECISION))
