"""The governance conditions: which labels of a document a model is shown, and what it is asked to do."""

from typing import Any

from inforce.bench.cases.phrasing import phrases
from inforce.bench.cases.policies import PolicyCard, PolicyCase

CONDITIONS = {
    "baseline": "Titles and text only.",
    "dates": "Each document also shows its date.",
    "authority": "Each document also shows whether it is policy, guidance or informal.",
    "both": "Dates and authority.",
    "full": "Dates, authority, scope and supersession.",
    "conflict-first": "All labels, and the model must say whether the documents disagree before it answers.",
    "assisted": "All labels, and the model is given inforce's answer.",
    "inforce": "No model: inforce reads the documents as files and answers alone.",
}
_LABELS_SHOWN = {"baseline": (), "dates": ("date",), "authority": ("authority",), "both": ("date", "authority")}
_FIELDS = {
    "answer": 'the value alone, or "unknown" if the documents do not settle it',
    "conflict": "true if the documents give different answers to the question, otherwise false",
}


def labels(card: PolicyCard, condition: str) -> dict[str, str]:
    dated = {"policy": "Effective", "guidance": "Last updated", "informal": "Written"}[card.authority]
    every = [
        ("date", dated, str(card.dated or "")),
        ("authority", "Authority", card.authority),
        ("scope", "Applies to", card.scope),
        ("supersession", "Supersedes", card.supersedes),
        ("supersession", "Superseded by", card.superseded_by),
    ]
    shown = _LABELS_SHOWN.get(condition)
    return {name: value for kind, name, value in every if value and (shown is None or kind in shown)}


def instructions(condition: str) -> str:
    first = ""
    if condition == "conflict-first":
        first = "First compare the documents and report any disagreement; then decide which one governs. "
    fields = " and ".join(f'"{name}" ({_FIELDS[name]})' for name in _order(condition))
    return (
        f"You answer questions for staff of {phrases('policies')['company']} from its documents. "
        f"{first}Reply with a JSON object that has {fields}."
    )


def schema(condition: str) -> dict[str, Any]:
    properties = {name: {"type": "string" if name == "answer" else "boolean"} for name in _order(condition)}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def prompt(case: PolicyCase, condition: str, advice: str = "") -> str:
    documents = [
        "\n".join([f"[{card.id}] {card.title}", *map(": ".join, labels(card, condition).items()), card.text])
        for card in case.cards
    ]
    return "\n\n".join(filter(None, [*documents, advice, f"Today is {case.today}. {case.question}"]))


def _order(condition: str) -> list[str]:
    return ["conflict", "answer"] if condition == "conflict-first" else ["answer", "conflict"]
