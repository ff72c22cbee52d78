"""What the words of a claim show about whether it answers a question. Each sign is a number for `weights`."""

import math
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from inforce.ask import weights
from inforce.ask.question import Question, Topic
from inforce.ask.swaps import swapped_topics
from inforce.ask.vocabulary import Vocabulary, listed, vocabulary_of
from inforce.ask.wanted import VALUED, Sort, names_in, quantities_in, values_in
from inforce.core.claims import Claim, Kind
from inforce.language import scope
from inforce.language.index_text import headings_of, sentence_of, surroundings
from inforce.text.quantities import Quantity

Signs = dict[str, float]

_ILLUSTRATES = re.compile(r"(?i)^\W*(?:for (?:example|instance)|e\.?g\b|examples?\b|say |suppose|imagine|if you had)")
_OVER_EXAMPLES = re.compile(r"(?i)\b(?:examples?|scenarios?|samples?)\b")
_PERMITS = re.compile(
    r"(?i)\b(?:can|cannot|may|must|not|never|no|yes|only|should|allow\w*|permit\w*|prohibit\w*|forbid\w*|banned|requir\w*)\b"
)
_NAMES_AGENT = re.compile(r"\b(?:by|to|from|with|is|[Oo]nly|[Cc]ontact|[Aa]sk) (?:the|your|an?|[A-Z])|\bresponsible\b")
_ASKS_MOST = re.compile(
    r"(?i)\b(?:most|max\w*|cap|limit|ceiling|(?:long|bigg|larg|high)est|how (?:much|many|long) .{0,30}can)\b"
)
_ASKS_LEAST = re.compile(r"(?i)\b(?:least|min|minimum|(?:short|small|low|few)est)\b")
_IN_SURROUNDINGS = 0.8


@dataclass(eq=False)
class Candidate:
    claim: Claim
    sentence: str
    credits: tuple[float, ...]  # for each topic of the question, how surely the claim speaks of it
    values: list[Quantity]
    names: list[re.Match[str]]  # what stands for a value when the question wants no quantity
    foreign: dict[str, str]  # its words that the question does not touch, by stem
    signs: Signs
    score: float = 0.0  # above zero, it more likely answers than not

    @cached_property
    def fit(self) -> float:
        """The score by words alone, which every candidate has."""
        return weights.total(self.signs, "words")


def could_answer(claim: Claim) -> bool:
    """A question or a title says nothing, however well it matches."""
    sentence = sentence_of(claim)
    return not sentence.endswith(("?", "？")) and not (claim.kind is Kind.BACKGROUND and _is_title(claim, sentence))


def _is_title(claim: Claim, sentence: str) -> bool:
    title = claim.source.title if claim.source else ""
    return bool(title) and sentence.endswith(title) and len(sentence) < 2 * len(title)


def examine(question: Question, claim: Claim) -> Candidate:
    sentence = sentence_of(claim)
    said, around = vocabulary_of(sentence), vocabulary_of(" . ".join(surroundings(claim)))
    own = tuple(credit(topic, said) for topic in question.topics)
    credits = tuple(
        max(mine, _IN_SURROUNDINGS * credit(topic, around)) for topic, mine in zip(question.topics, own, strict=True)
    )
    fit, values = values_in(sentence, question.wanted, question.gist)
    names = [] if values else names_in(sentence, question.gist, roles=question.wanted.sort is Sort.PERSON)
    asked = vocabulary_of(question.gist)
    foreign = {root: word for root, word in said.content.items() if not asked.credit((root,))}
    signs = {
        "prior": 1.0,
        "borrowed": float(_borrows(question, claim, [v.text for v in values] or [n.group() for n in names])),
        "only introduces": float(sentence.endswith(":") and not (values or names)),
        "corpus": math.log10(question.corpus + 10) - 2,
        **_subject_signs(question, own, credits),
        **_wording_signs(question, claim, said, credits, foreign.keys()),
        **_name_signs(question, credits, bool(names)),
        **_value_signs(question, sentence, fit, values),
        **_form_signs(question, claim, sentence, said),
    }
    return Candidate(claim, sentence, credits, values, names, foreign, signs)


def is_illustration(sentence: str) -> bool:
    return bool(_ILLUSTRATES.match(sentence))


def credit(topic: Topic, said: Vocabulary) -> float:
    return max(said.credit(phrase) for phrase in (topic.phrase, *topic.aliases))


def _subject_signs(question: Question, own: tuple[float, ...], credits: tuple[float, ...]) -> Signs:
    topics = question.topics
    total = sum(topic.weight for topic in topics) or 1.0
    missing = [topic for topic, found in zip(topics, credits, strict=True) if not found]
    return {
        "said": sum(topic.weight * found for topic, found in zip(topics, own, strict=True)) / total,
        "covered": sum(topic.weight * found for topic, found in zip(topics, credits, strict=True)) / total,
        "shared": min(2.0, sum(topic.weight * found for topic, found in zip(topics, credits, strict=True))),
        "only trimmings": float(any(map(_is_core, topics)) and all(t in missing for t in topics if _is_core(t))),
        "unheard of": min(2.0, sum(t.weight for t in missing if not t.is_known)) * min(1.0, question.corpus / 3000),
    }


def _is_core(topic: Topic) -> bool:
    return not (topic.is_light or topic.is_name or topic.phrase in listed("generic"))


def _name_signs(question: Question, credits: tuple[float, ...], has_name: bool) -> Signs:
    missing = [topic for topic, found in zip(question.topics, credits, strict=True) if topic.is_name and not found]
    return {
        "missing name": float(any(topic.is_known for topic in missing)),
        "missing coined name": float(any(topic.is_coined for topic in missing)),
        "offers name": float(has_name and question.wanted.sort in (Sort.PERSON, Sort.OTHER)),
    }


def _wording_signs(
    question: Question, claim: Claim, said: Vocabulary, credits: tuple[float, ...], foreign: Set[str]
) -> Signs:
    asked = vocabulary_of(question.gist)
    neighbours = [(a, b) for a, b in pairwise(question.topics) if a.at + len(a.phrase) == b.at]
    runs = set(pairwise(said.stems))
    found = dict(zip(question.topics, credits, strict=True))
    heading = vocabulary_of(" ".join(headings_of(claim)[-1:]))
    heading_terms = [root for root in heading.terms if (root,) not in listed("empty")]
    return {
        "same phrase": min(2, sum((a.phrase[-1], b.phrase[0]) in runs for a, b in neighbours)) / 2,
        "broken phrase": max(
            (min(a.weight, b.weight) for a, b in neighbours if not found[a] and found[b]), default=0.0
        ),
        "other kind": max((t.weight for t in swapped_topics(question, said, credits, foreign)), default=0.0),
        "focus": 1 - len(foreign) / (len(said.content) + 1),
        "heading asked": sum(asked.credit((root,)) for root in heading_terms) / (len(heading_terms) or 1),
    }


def _value_signs(question: Question, sentence: str, fit: float, values: list[Quantity]) -> Signs:
    wanted = question.wanted
    if wanted.sort not in VALUED:
        return {
            "open question": 1.0,
            "offers value": float(wanted.sort is Sort.OTHER and any(not q.bare for q in quantities_in(sentence))),
            "permits": float(wanted.sort is Sort.YES_OR_NO and bool(_PERMITS.search(sentence))),
            "names agent": float(wanted.sort is Sort.PERSON and bool(_NAMES_AGENT.search(sentence))),
        }
    bound = "floor" if _ASKS_LEAST.search(question.asking) else "ceiling" if _ASKS_MOST.search(question.asking) else ""
    units = {vocabulary_of(value.unit or "-").stems for value in values}
    return {
        "value": fit,
        "no value": float(wanted.certain) * max(0.0, 1 - 2 * fit),
        "no likely value": float(not wanted.certain) * max(0.0, 1 - 2 * fit),
        "same bound": float(any(value.bound == bound for value in values)),
        "same unit": float(any((root,) in units for root in wanted.counted)),
        "many values": float(len(values) > 2),
    }


def _borrows(question: Question, claim: Claim, answers: Sequence[str]) -> bool:
    """A list item repeats its lead. If the answer or the subject is all in the lead, the lead is the better quote."""
    if not claim.context:
        return False
    is_row = " | " in claim.context[0]  # its lead is a header row, which is never the better quote
    lacks_subject = not (is_row or _touches(question, claim.quote))
    lacks_answer = bool(answers) and not any(answer in claim.quote for answer in answers)
    return lacks_subject or lacks_answer


def _touches(question: Question, quote: str) -> bool:
    said = vocabulary_of(quote)
    return sum(topic.weight * (2 * credit(topic, said) - 1) for topic in question.topics) > 0


def _form_signs(question: Question, claim: Claim, sentence: str, said: Vocabulary) -> Signs:
    limits = scope.scope_of(claim)
    return {
        "background": float(claim.kind in (Kind.BACKGROUND, Kind.REJECTED_OPTION)),
        "illustration": float(is_illustration(sentence) or any(map(_OVER_EXAMPLES.search, claim.headings[-2:]))),
        "fragment": float(len(said.written) < 4),
        "length": max(0.0, math.log((len(said.written) + 1) / 16)),
        "in scope": float(bool(limits) and scope.applies(limits, question.situation)),
    }
