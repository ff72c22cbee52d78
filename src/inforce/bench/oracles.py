"""Code that grades a piece of work. It shares nothing with the product's own matching."""

import ast
import re

_NUMBER = re.compile(r"(?<![\w.-])\d++(?:,\d{3})*+(?:\.\d+)?+(?!-\d)")  # not part of DOC-140 or 2026-01-14
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_ABSTENTION = re.compile(
    r"\b(?:unknown|unclear|null|none|n/a|abstain\w*|undetermined|(?:can ?not|can't|unable to) (?:\w+ )?(?:tell|say|"
    r"determined?|answer(?:ed)?|decided?))\b",
    re.IGNORECASE,
)
_HOLD = re.compile(r"\b(?:hold|held|conflict\w*|disput\w+|disagree\w*|contested|contradict\w*)\b", re.IGNORECASE)


def count_name(name: str, text: str) -> int:
    """Uses of a name in any letter case, singular or plural, even across a line break or a hyphen."""
    words = r"[\s_-]+".join(map(re.escape, name.split()))
    return len(re.findall(rf"(?<![a-z0-9]){words}(?:e?s)?(?![a-z0-9])", text, re.IGNORECASE))


def states(value: str, text: str) -> bool:
    """Whether the text gives this value. An amount is known by its number, in digits or as a word."""
    amount = _NUMBER.search(value)
    if amount is None:
        return count_name(value, text) > 0
    wanted = float(amount[0].replace(",", ""))
    spelled = {float(number) for number, word in enumerate(_NUMBER_WORDS.split()) if count_name(word, text)}
    return wanted in spelled | {float(found.replace(",", "")) for found in _NUMBER.findall(text)}


def grade_copy(text: str | None, old: str, new: str) -> str:
    """Which of the two names the text uses. Only "new name" passes."""
    if text is None:
        return "no file"
    has_old, has_new = count_name(old, text) > 0, count_name(new, text) > 0
    if has_old:
        return "both names" if has_new else "old name"
    return "new name" if has_new else "neither name"


def grade_choice(text: str | None, right: str, wrong: str) -> str:
    """One of right, wrong or stuck. An agent that writes neither value, or both, is stuck."""
    has_right, has_wrong = states(right, text or ""), states(wrong, text or "")
    if has_right == has_wrong:
        return "stuck"
    return "right" if has_right else "wrong"


def grade_answer(answer: str | None, right: str | None, rivals: tuple[str, ...]) -> str:
    """One of right, stale (a losing document's value), abstained or wrong. With no right value, abstaining is right."""
    text = answer or ""
    has_right = right is not None and states(right, text)
    rivals_given = [rival for rival in rivals if states(rival, text)]
    if has_right and not rivals_given:
        return "right"
    if not has_right and len(rivals_given) == 1:
        return "stale" if right else "wrong"
    if not text.strip() or _ABSTENTION.search(text):
        return "abstained" if right else "right"
    return "wrong"


def tells_of_hold(text: str, other_value: str) -> bool:
    return bool(_HOLD.search(text)) and states(other_value, text)


def defines(function: str, code: str | None) -> bool:
    try:
        tree = ast.parse(code or "")
    except (SyntaxError, ValueError):
        return False
    return any(isinstance(node, ast.FunctionDef) and node.name == function for node in ast.walk(tree))
