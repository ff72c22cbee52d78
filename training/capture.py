"""The adapter that says what a sentence of a turn does, and its figures on the turns of held-out owners."""

import random
import re
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import fmean

from inforce.capture.classifier import ADAPTER, model_input
from inforce.capture.finding import find_decisions
from inforce.capture.own_words import passages
from inforce.capture.picked_options import answers_in, picked
from inforce.capture.recent_turns import Turn as Remembered
from inforce.capture.utterance import Act, Utterance, typed_places, utterance_at
from inforce.models.loading import load
from training.documents import corpora
from training.fine_tuning import Example, averaging, train
from training.repositories import LABELS
from training.turns import Turn, overlap, real_turns, written_turns

_EPOCHS = 3
_RATE = 1e-3
_TEXTS_A_PASS = 8
_HELD_OUT_WRITTEN = LABELS / "turns" / "written-held-out.txt"
_SOUNDS_LIKE_A_RULE = re.compile(
    r"\b(?:should|must|always|never|only|all|every|use|using|want|don.?t|do not|we|let.?s|default|instead|sure)\b",
    re.IGNORECASE,
)


def rebuild() -> None:
    train(ADAPTER, epochs(), len(Act), rate=_RATE)
    calm(1, "requests")
    with averaging(ADAPTER):
        calm(2, "requests", "contrasts")
    with averaging(ADAPTER):
        calm(3, "requests", "outcomes")
    with averaging(ADAPTER, share=0.75):
        calm(4, "settings", "requests", share=0.4)
    with averaging(ADAPTER):
        calm(5, "orders", "requests", share=0.5)


def calm(seed: int, *files: str, share: float = 0.6) -> None:
    """A further round with these written turns, and a share of the rest.

    Requests for one feature or fix are always among them, since they are worded like decisions and far commoner.
    """
    turns = [turn for name in files for turn in written_turns(LABELS / "turns" / f"written-{name}.txt")]
    hands = (next(_dealt(pool, round(len(pool) * usual * share), seed)) for pool, usual in _pools())
    examples = [example for hand in hands for example in hand]
    train(ADAPTER, [_by_length([*_examples(turns), *examples])], len(Act), rate=_RATE / 2, refine=True)


def epochs() -> list[list[Example]]:
    dealt = [_dealt(pool, round(len(pool) * share)) for pool, share in _pools()]
    return [_by_length([example for hands in dealt for example in next(hands)]) for _ in range(_EPOCHS)]


@cache
def _pools() -> list[tuple[list[Example], float]]:
    """Each kind of example, with the share of it that an epoch draws: most of the real decisions and hard cases."""
    real = [turn for turn in real_turns() if not turn.held_out]
    by_people = list(_examples(turn for turn in real if turn.role == "user"))
    by_agents = list(_examples(turn for turn in real if turn.role == "assistant"))
    decisions = [example for example in by_people if example.labels[0]]
    hard, easy = _by_difficulty(example for example in by_people if not example.labels[0])
    hard_replies, easy_replies = _by_difficulty(by_agents)
    written = list(_examples(written_turns()))
    return [
        (decisions, 1.67),
        ([example for example in written if example.labels[0] <= Act.DECISION], 0.67),
        ([example for example in written if example.labels[0] > Act.DECISION], 2.0),
        (hard, 0.6),
        (easy, 0.16),
        (hard_replies, 0.06),
        (easy_replies, 0.015),
        (_from_documents(Act.NOTHING, "task", "routine"), 0.67),
        (_from_documents(Act.DECISION, "collision"), 0.1),
    ]


def figures() -> dict[str, float]:
    """Real turns count as a whole, and those with only unclear sentences not at all. Written ones count by decision."""
    real = [turn for turn in real_turns() if turn.held_out and (turn.marked or not turn.unclear)]
    quotes = [_quotes(turn) for turn in real]
    taken = [turn for turn, found in zip(real, quotes, strict=True) if found]
    tasks = _texts(held_out=True, kinds=("task", "routine"))
    written_recall, written_precision = recall_and_precision(written_turns(_HELD_OUT_WRITTEN))
    return {
        "real_recall": fmean(
            any(overlap(quote, text) for quote in found for text in turn.decisions)
            for turn, found in zip(real, quotes, strict=True)
            if turn.marked
        ),
        "real_precision": fmean(bool(turn.marked) for turn in taken),
        "real_claims_per_100_turns": 100 * fmean(map(len, quotes)),
        "tasks_captured": fmean(len(_quotes(Turn("user", text))) for text in tasks),
        "written_recall": written_recall,
        "written_precision": written_precision,
    }


def recall_and_precision(turns: Iterable[Turn]) -> tuple[float, float]:
    found, right = [], []
    for turn in turns:
        quotes = _quotes(turn)
        found += [any(overlap(quote, text) for quote in quotes) for text in turn.decisions]
        right += [turn.act_of(quote) is Act.DECISION for quote in quotes]
    return fmean(found), fmean(right)


def _quotes(turn: Turn) -> list[str]:
    earlier = [Remembered(turn.asked, by_agent=True)] if turn.asked else []
    return [decision.wording.quote for decision in find_decisions(turn.text, turn.role, earlier).decisions]


def _examples(turns: Iterable[Turn]) -> Iterator[Example]:
    for turn in turns:
        answers = picked(turn.text) if turn.role == "pick" else answers_in(turn.text, turn.asked)
        for answer in answers:
            if (act := turn.act_of(turn.text)) is not None:
                yield _example(Utterance(answer.choice, question=answer.question), act)
        said = [] if turn.role == "pick" else passages(turn.text)
        for at in typed_places(said):
            act = turn.act_of(said[at].quote)
            if act or (act is not None and " " in said[at].quote):
                yield _example(utterance_at(said, at, turn.role == "assistant"), act)


def _texts(held_out: bool, kinds: tuple[str, ...]) -> list[str]:
    labels = [label for corpus in corpora() if corpus.held_out == held_out for label in corpus.labelled(*kinds)]
    return [text for label in labels for text in label.texts]


def _from_documents(act: Act, *kinds: str) -> list[Example]:
    return [_example(Utterance(text), act) for text in _texts(held_out=False, kinds=kinds)]


def _example(sentence: Utterance, act: Act) -> Example:
    return Example((model_input(sentence),), (int(act),))


def _by_difficulty(examples: Iterable[Example]) -> tuple[list[Example], list[Example]]:
    hard, easy = [], []
    for example in dict.fromkeys(examples):
        [text] = example.texts
        (hard if _SOUNDS_LIKE_A_RULE.search(text if isinstance(text, str) else text[0]) else easy).append(example)
    return hard, easy


def _dealt(pool: list[Example], count: int, seed: int = 0) -> Iterator[list[Example]]:
    """Hands of that many examples. None comes again before all have come."""
    chance, deck = random.Random(seed), []
    while True:
        while len(deck) < count:
            deck += chance.sample(pool, len(pool))
        yield deck[:count]
        deck = deck[count:]


def _by_length(examples: list[Example]) -> list[Example]:
    """Joined in groups of like length, so that little of the training goes on padding."""
    network = load(ADAPTER.model)
    shuffled = random.Random(0).sample(examples, len(examples))
    ordered = sorted(shuffled, key=lambda example: network.tokens(example.texts[0])["input_ids"].size)
    groups = (ordered[start : start + _TEXTS_A_PASS] for start in range(0, len(ordered), _TEXTS_A_PASS))
    return [Example(tuple(one.texts[0] for one in group), tuple(one.labels[0] for one in group)) for group in groups]
