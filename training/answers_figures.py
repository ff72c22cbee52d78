"""Score `ask`, and the rules given for a task, in workspaces made from held-out documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean

from inforce.ask.answer import ask
from inforce.ask.tasks import rules_for_task
from inforce.core.claims import Claim
from inforce.core.results import Outcome
from inforce.ledger.checkout import Checkout
from training.answers_data import answers_to, written
from training.documents import Corpus, Label, held_out_corpora, labelled_files, loaded


def repository_figures(scratch: Path) -> dict[str, float]:
    count: Counter[str] = Counter()
    for corpus in held_out_corpora():
        count.update(outcomes(corpus, checkout_of(labelled_files(corpus.repository), scratch / corpus.repository)))
    return shares(count)


def policy_figures(scratch: Path) -> dict[str, float]:
    right, reported = [], []
    for case in (*written("held_out_policies"), *written("held_out_varied")):
        files, expected = [(each["path"], each["text"]) for each in case["documents"]], case["expect"]
        answer = ask(checkout_of(files, scratch / case["id"]), case["question"], case["as_of"])
        governing = answer.governing and answer.governing.path
        right.append((answer.status, governing) == (expected["status"], expected["governing"]))
        if expected["dissent"]:
            reported.append(set(expected["dissent"]) <= {claim.path for claim in answer.dissent})
    return {"policy_accuracy": mean(right), "policy_reporting": mean(reported)}


def checkout_of(files: Iterable[tuple[str, str]], root: Path) -> Checkout:
    with loaded(files, root):
        return Checkout.open(root)


def outcomes(corpus: Corpus, checkout: Checkout) -> Iterator[str]:
    for label in corpus.labelled("question", "unanswerable"):
        answer = ask(checkout, label.texts[0])
        shown = [claim for claim in (answer.governing, *answer.dissent, *answer.related) if claim][:5]
        fits = [is_labelled(claim, corpus, label) for claim in shown]
        is_right = answer.status is Outcome.SETTLED and fits[0]
        yield from (label.kind, *["right"] * is_right, *["in_first_five"] * any(fits))
        if answer.status is not Outcome.UNKNOWN and not is_right:
            yield "confidently_wrong"
    for label in corpus.labelled("task", "routine"):
        given = {rule.path for rule in rules_for_task(checkout, label.texts[0])}
        wanted = {corpus.claims[at].path for at in label.about}
        yield from (label.kind, *["task_recall"] * bool(given & wanted), *["task_noise"] * bool(given - wanted))


def is_labelled(claim: Claim, corpus: Corpus, label: Label) -> bool:
    return any(claim.quote == answer.quote for answer in answers_to(corpus, label))


def shares(count: Counter[str]) -> dict[str, float]:
    return {
        "right": count["right"] / count["question"],
        "in_first_five": count["in_first_five"] / count["question"],
        "confidently_wrong": count["confidently_wrong"] / (count["question"] + count["unanswerable"]),
        "task_recall": count["task_recall"] / count["task"],
        "task_noise": count["task_noise"] / (count["task"] + count["routine"]),
    }
