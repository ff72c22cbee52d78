"""Amounts as code writes them: ``16 * time.Minute``, ``timedelta(minutes=16)``, ``env.PORT ?? 8080``, ``PT16M``."""

import re
from math import prod

from inforce.text.quantities import Quantity, find_quantities, units
from inforce.text.words import spaced, words

_LONGEST_EXPRESSION = 200
_FALLBACKS = (" ?? ", "??", "||", " or ", " ?: ")
_CONVERSIONS = {"int", "float", "number", "parseint", "parsefloat", "str", "some", "duration", "timeout", "ms", ""}
_DEFAULTS = {"unwrap_or", "orelse", "default", "getorelse"}
_LOOK_UPS = ("get", "env", "fetch")
_NUMBER = r"(\d[\d_]{0,20}(?:\.\d+)?(?:e\d)?)(?:[Llfu]|_?[uif](?:\d\d|size))?"  # 30_000, 1.5e3, 30L, 30_u64
_POWER = r"(\d{1,6}) *(<<|\^) *(\d\d?)"  # 1 << 20, 2^20
_HIGHEST_EXPONENT = 40


class Amount:
    """A value in a base unit: seconds, bytes and so on. A bare number has no kind."""

    def __init__(self, value: float, kind: str = "", per: str = "") -> None:
        self.value, self.kind, self.per = value, kind, per

    @classmethod
    def of(cls, quantity: Quantity) -> "Amount":
        return cls(quantity.low, "" if quantity.kind == "number" else quantity.kind, quantity.per)


def unit_named(word: str) -> Amount | None:
    """One of the unit that a part of a name, such as ``ms`` or ``Megabytes``, stands for."""
    word = {"milli": "ms", "mins": "minute"}.get(word, word)
    if len(word) < 2 or word in ("min", "mo", "mi", "quarter"):
        return None
    if word in units.DURATION_NAMES:
        return Amount(units.DURATIONS[units.DURATION_NAMES[word]][0], "duration")
    if word in units.SIZE_POWERS:
        return Amount(1000 ** units.SIZE_POWERS[word], "size")
    return {"percent": Amount(1, "percent"), "pct": Amount(1, "percent"), "cents": Amount(0.01, "money")}.get(word)


def expression_at(line: str, start: int) -> str:
    """The text from this position to the end of its argument or statement."""
    return _split(line[start : start + _LONGEST_EXPRESSION], (",", ";"))[0].rstrip()


def arguments_at(line: str, start: int) -> list[str]:
    """The arguments of the call whose bracket opens just before this position."""
    return [argument.strip() for argument in _split(line[start : start + _LONGEST_EXPRESSION], (",",))]


def evaluate(expression: str) -> Amount | None:
    """The amount that the expression, or the default that it falls back on, comes to. None unless it is constant."""
    expression = expression.strip().removesuffix(" as const")
    if not any(map(str.isdigit, expression)):
        return None
    if expression.replace(".", "", 1).isdecimal():
        return Amount(float(expression))
    options = _split(expression, _FALLBACKS)
    if len(options) > 1:
        return evaluate(options[-1])
    factors = _split(expression.replace("**", "^"), ("*",))
    if len(factors) > 1:
        return _product([evaluate(factor) or _unit_constant(factor) for factor in factors])
    if expression.endswith(")") and (call := re.fullmatch(r"(?:new )?(.*?)\((.*)\)", _last_call(expression))):
        return _result(call[1], arguments_at(call[2], 0))
    return _literal(expression.strip("\"'`"))


def _split(text: str, separators: tuple[str, ...]) -> list[str]:
    """The text cut at the separators outside brackets and quotes, up to a bracket that closes an outer one."""
    parts: list[str] = []
    start, depth, quote = 0, 0, ""
    for at, mark in enumerate(text):
        if quote:
            if mark == quote:
                quote = ""
        elif mark in "\"'`":
            quote = mark
        elif mark in "([{":
            depth += 1
        elif mark in ")]}":
            if not depth:
                return [*parts, text[start:at]]
            depth -= 1
        elif not depth and at >= start and text.startswith(separators, at):
            separator = next(each for each in separators if text.startswith(each, at))
            parts.append(text[start:at])
            start = at + len(separator)
    return [*parts, text[start:]]


def _last_call(expression: str) -> str:
    """The last call of a chain: ``unwrap_or(5)`` of ``var("X").unwrap_or(5)``."""
    links = _split(expression, (".",))
    return links[-1] if any("(" in link for link in links[:-1]) else expression


def _product(factors: list[Amount | None]) -> Amount | None:
    known = [factor for factor in factors if factor]
    kinds = [factor.kind for factor in known if factor.kind]
    if len(known) < len(factors) or len(kinds) > 1:
        return None
    return Amount(prod(factor.value for factor in known), "".join(kinds))


def _unit_constant(name: str) -> Amount | None:
    """The unit that a constant such as ``time.Second``, ``TimeUnit.SECONDS`` or ``MiB`` stands for."""
    return unit_named(name.strip().rpartition(".")[2].lower())


def _result(function: str, arguments: list[str]) -> Amount | None:
    """The amount that a call gives, if it converts a value, falls back on one, or names its unit."""
    name = re.split(r"\.|::", function)[-1].lower()
    matches = (re.fullmatch(r"(\w+) *[=:] *(.+)", each) for each in arguments)
    keywords = {match[1]: match[2] for match in matches if match}
    if "default" in keywords:
        return evaluate(keywords["default"])
    if keywords:
        parts = [_product([evaluate(value), unit_named(key)]) for key, value in keywords.items()]
        known = [part for part in parts if part and part.kind == "duration"]
        return Amount(sum(part.value for part in known), "duration") if len(known) == len(arguments) else None
    unit = next(filter(None, map(unit_named, words(spaced(function)))), None)
    if name in _CONVERSIONS and (len(arguments) == 1 or name.startswith("parse")):
        return evaluate(arguments[0])
    if name in _DEFAULTS or (len(arguments) > 1 and any(word in function.lower() for word in _LOOK_UPS)):
        return evaluate(arguments[-1])
    return _product([evaluate(arguments[0]), unit]) if unit and len(arguments) == 1 else None


def _literal(text: str) -> Amount | None:
    text = re.sub(r"^\$\{[\w.]+:[-=]?(.*)\}$", r"\1", text)  # ${TIMEOUT:-30}
    if number := re.fullmatch(_NUMBER, text):
        return Amount(float(number[1].replace("_", "")))
    if power := re.fullmatch(_POWER, text.replace("**", "^")):
        base, exponent = int(power[1]), int(power[3])
        return Amount(base << exponent if power[2] == "<<" else float(base) ** min(exponent, _HIGHEST_EXPONENT))
    text = re.sub(r"^PT?(\d+[DHMS])$", lambda iso: iso[1].lower(), text)  # PT30S
    text = re.sub(r"^([\d_]+)\.([a-z]+)$", r"\1 \2", text)  # 30.seconds
    text = re.sub(r"^(\d+)([MG])$", r"\1\2B", text)  # 512M
    found = find_quantities(text) if text[:1].isdigit() or text[:1] == "$" else []
    is_whole = len(found) == 1 and (found[0].text == text or bool(found[0].per))
    return Amount.of(found[0]) if is_whole and found[0].bound != "range" else None
