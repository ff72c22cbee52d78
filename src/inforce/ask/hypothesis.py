"""Turn a question and a value into the statement that a true answer would entail."""

import re

_AUXILIARY = re.compile(r"(?i)\b(?:do|does|did|is|are|was|were|am|can|could|may|must|should|will|would|has|have)\b")
_CONTRACTION = re.compile(r"(?i)\b(what|who|where|when|how)['’]s\b")
_QUESTION_WORD = re.compile(r"(?i)\b(?:how(?: far)? \w+|what|which|whose|whom?|when|where|why|how)\b")
_PRONOUN = re.compile(r"(?i)(?:i|we|you|they|there|it)\b")


def as_statement(question: str, value: str) -> str:
    """The grammar is rough: the entailment model minds the words much more than their order."""
    question = _CONTRACTION.sub(r"\1 is", question).rstrip("?. ")
    asks = _QUESTION_WORD.search(question)
    if asks and _AUXILIARY.match(question) and " and " not in question[: asks.start()]:
        asks = None  # "Can I work when ill?"
    auxiliary = _AUXILIARY.search(question, asks.end() if asks else 0)
    if auxiliary is None:
        return f"{_QUESTION_WORD.sub(lambda _: value, question, count=1)}."
    verb, rest = auxiliary.group().lower(), question[auxiliary.end() :].strip()
    answer = ""
    if asks:
        noun = question[asks.end() : auxiliary.start()].strip()
        answer = value if not noun or noun[:3] in value else f"{value} {noun}"
    if verb in ("do", "does", "did"):
        parts = [rest, answer]
    elif subject := _PRONOUN.match(rest):
        parts = [subject.group(), verb, rest[subject.end() :].strip(), answer]
    elif asks and asks.group().lower() == "who" and verb != "is":
        parts = [answer, verb, rest]
    else:
        parts = [rest, verb if asks else "", answer]
    return " ".join(filter(None, parts)) + "."
