"""What a rule rules out: "never use X", "X is banned", "use Y, not X", "do not edit X"."""

import re
from dataclasses import replace

from inforce.checks.deriving import known, scopes, things
from inforce.checks.deriving.clauses import SPAN, Rule
from inforce.checks.deriving.cues import MANNER, Cue, cues_in
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.mentions import mentioned
from inforce.checks.deriving.places import is_path, is_vague
from inforce.checks.deriving.protected import not_by_hand, protected_by
from inforce.checks.deriving.rivals import against_all_but_one
from inforce.core.checks import CheckKind
from inforce.text.matcher import Matcher, Target
from inforce.text.matcher.commands import DIRECTLY
from inforce.text.matcher.shell import parse

_PRONOUN = re.compile(
    r"(?:bring )?(?:it|them|(?:these|those)(?: files)?|(?:the )?files(?: in)?$|(?:this|that) (?:file|folder|directory))"
    r"(?![\w-])",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    r"(?:(?:the|all|everything|anything|files|code|in|under) )*(\S+)(?: \w+)? (?:is|are|\w+s|can)\b", re.I
)
_CONDEMNS = re.compile(
    r"\b(?:is|are) (?:\w+ )?"
    r"(?:unsafe|insecure|deprecated|unmaintained|abandoned|archived|obsolete|legacy|broken|dangerous|end-of-life)$",
    re.IGNORECASE,
)
_REPLACES = re.compile(r"\b(?:drop|ditch|replac|migrat|mov|switch)\w+ ", re.IGNORECASE)
_KIND_OF_THING = re.compile(r"(?:(?!(?:in|under|for|on|to|with|from|of|as)\b)[\w-]+ ?){1,4}")
_ADVISED = re.compile(
    r"(?<!not )(?<!n't )(?<!never )(?<!nobody )\b(?:use|run|through|via|always|with) "
    rf"({SPAN}|(?:uv|poetry) run \w+|bundle exec \w+|make \w+)",
    re.IGNORECASE,
)


def prohibitions_in(rule: Rule) -> list[Draft]:
    drafts: dict[tuple[CheckKind, str], Draft] = {}
    for index in range(len(rule.clauses)):
        for draft in _in_clause(rule, index):  # of two readings that give one thing, the first is the likelier
            drafts.setdefault((draft.kind, draft.pattern.removeprefix(DIRECTLY)), draft)
    found = list(drafts.values())
    glossed = _glossed(rule) if all(draft.is_guess for draft in found) else []
    return glossed or found or not_by_hand(rule) or against_all_but_one(rule)


def _in_clause(rule: Rule, index: int) -> list[Draft]:
    clause, previous = rule.clauses[index], rule.clauses[index - 1] if index else ""
    topic = _topic_of(previous, rule)
    drafts = [draft for cue in cues_in(clause) for draft in _ruled_out(_with_antecedent(cue, topic, rule), rule)]
    if not drafts and _offers_a_substitute(clause, previous):
        return [replace(draft, is_guess=True) for draft in _ruled_out(Cue(things.USE, topic), rule)]
    return [replace(draft, paths=draft.paths or scopes.paths_of_lead_in(rule)) for draft in drafts] if index else drafts


def _offers_a_substitute(clause: str, previous: str) -> bool:
    """As in "X gives naive times, so write Y instead" and "X is deprecated: use Y"."""
    is_an_order = re.match(r"(?:always )?(?:use|write|call|run|switch to) ", clause, re.IGNORECASE)
    says_instead = clause.endswith((" instead", " in its place", " in their place"))
    return bool(is_an_order and (says_instead or _CONDEMNS.search(previous)))


def _glossed(rule: Rule) -> list[Draft]:
    """As in "No wildcard imports (`import *`)": the words name a kind of thing, and the brackets spell it."""
    for clause in rule.clauses if len(rule.glosses) == 1 else ():
        for cue in cues_in(clause):
            kind_of_thing = _KIND_OF_THING.match(cue.words)
            if kind_of_thing and (cue.verb or clause.lower().startswith("no ")) and not cue.is_contrast:
                spelled = replace(cue, words=f"{rule.glosses[0]} {cue.words[kind_of_thing.end() :]}".strip())
                return [replace(draft, is_guess=True) for draft in _ruled_out(spelled, rule)]
    return []


def _with_antecedent(cue: Cue, topic: str, rule: Rule) -> Cue:
    """The cue with what "it" or "them" stands for."""
    words = re.sub(rf" {MANNER}\b", "", cue.words) if cue.words.startswith("files") else cue.words
    pronoun, antecedent = _PRONOUN.match(words), _topic_of(cue.lead, rule) or topic
    if not (pronoun and antecedent):
        return cue
    return Cue(things.USE if words.startswith("bring") else cue.verb, antecedent + words[pronoun.end() :])


def _topic_of(clause: str, rule: Rule) -> str:
    """The path, tool or call that a clause opens with, if any."""
    subject = _SUBJECT.match(clause)
    name = subject[1] if subject else ""
    return name if re.fullmatch(SPAN, name) or is_path(name) or known.is_known(name) or "(" in name else ""


def _ruled_out(cue: Cue, rule: Rule) -> list[Draft]:
    scope = scopes.scope_before(cue, rule)
    if scope is None:
        return []
    protected = protected_by(cue, rule)
    if protected or cue.verb in (things.EDIT, things.CREATE):
        return protected
    drafts, tail = mentioned(cue, rule)
    if all(draft.kind is not CheckKind.COMMAND for draft in drafts):
        tail = re.sub(r"^ on (?:main|master)\b", "", tail)
    are_known_tools = all(known.is_known(draft.pattern) for draft in drafts)
    are_tools = all(draft.kind is not CheckKind.CALL for draft in drafts)
    # A tool that another takes over from is out for whatever the two are for.
    is_replaced = are_tools and bool(cue.is_contrast or _REPLACES.search(rule.text))
    for_any_purpose = is_replaced and (are_known_tools or " for " not in tail + scope)
    paths = scopes.paths_after(tail, rule, scope, for_any_purpose=for_any_purpose)
    if paths is None:
        return []
    only_describes = cue.is_contrast and not are_known_tools and not scopes.is_an_order(cue.lead)
    is_guess = cue.is_means or only_describes or any(map(is_vague, paths))
    placed = (replace(draft, paths=paths, is_guess=draft.is_guess or is_guess) for draft in drafts)
    return [each for draft in placed for each in _sparing_the_alternative(draft, cue, rule)]


def _wrappers(cue: Cue, rule: Rule) -> tuple[str, ...]:
    """The module that the sentence says to go through must itself use the thing, and so must tools' configuration."""
    modules = [
        rule.spelled(span)
        for span in re.findall(rf"\b(?:from|through|via|in) ({SPAN})", rule.text.replace(cue.words, ""))
    ]
    last_parts = [
        re.split(r"[/.]", re.sub(r"\.(?:py|[jt]sx?|go|rs|rb)$", "", each))[-1]
        for each in modules
        if re.search("[/.]", each)
    ]
    says_directly = bool(re.search(r"\b(?:directly|raw)\b", cue.words))
    homes = tuple(f"{{{name},{name}.*}}" for name in last_parts if says_directly and re.fullmatch(r"[\w-]+", name))
    return homes + ("*.config.*",) * (says_directly and cue.words.startswith("§") and "env" in rule.spelled(cue.words))


def _sparing_the_alternative(draft: Draft, cue: Cue, rule: Rule) -> list[Draft]:
    """A check must let through what its own sentence says to do instead, such as ``uv run pytest`` for ``pytest``."""
    if draft.kind is not CheckKind.COMMAND:
        return [draft.exempting(_wrappers(cue, rule))]
    if draft.pattern.startswith("-"):
        return [draft]
    advised = [line for line in map(rule.spelled, _ADVISED.findall(rule.text)) if line not in draft.pattern]
    advised += [span for span in rule.spans if span.partition(" ")[0] not in draft.pattern.split()]
    advised += [f"{runner} {draft.pattern}" for runner in advised if runner.endswith((" run", " exec", " -m"))]
    commands = [command for line in advised for command in parse(line)]
    has_a_task = any(command.program in ("make", "just", "task") for command in commands)
    spares_runners = re.search(r"\b(?:directly|bare)\b", cue.words) and not has_a_task
    direct = replace(draft, pattern=DIRECTLY + draft.pattern)
    for candidate in [direct] if spares_runners else [draft, direct]:
        if not any(map(Matcher([Target(candidate.kind, candidate.pattern)]).in_command, commands)):
            return [candidate]
    return []
